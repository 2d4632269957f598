"""Compiling with numba, once for each installation."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function, **options: Any) -> _Function:
    try:
        return cast(_Function, njit(cache=True, **options)(function))
    except RuntimeError:  # there is no folder that a cache can be written to
        return cast(_Function, njit(**options)(function))


def kernel(function: _Function) -> _Function:
    """Compile a function that allocates nothing, and so need not count references to arrays."""
    return compiled(function, nogil=True, error_model="numpy", _nrt=False)
