"""What reading a file asks of the user's disk, noted down so that another machine can read it.

Every function through which a reader looks at that disk is marked `@consults_disk`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import wraps
from typing import Any, TypeAlias, TypeVar, TypeVarTuple

from reasoner.errors import InputError, detached

_Arguments = TypeVarTuple("_Arguments")
_Reply = TypeVar("_Reply")

Notes: TypeAlias = dict[tuple[str, ...], Any]
"""For a function's name and arguments, what it returned or the `InputError` that it raised."""

_in_use: ContextVar[tuple[Notes, bool] | None] = ContextVar("notes", default=None)


class NotNotedError(Exception):
    """A reader that is away from the disk asked what its notes do not say."""


def consults_disk(function: Callable[[*_Arguments], _Reply]) -> Callable[[*_Arguments], _Reply]:
    @wraps(function)
    def consult(*arguments: *_Arguments) -> _Reply:
        if (in_use := _in_use.get()) is None:
            return function(*arguments)
        notes, has_disk = in_use
        question = (function.__name__, *map(str, arguments))
        if question not in notes:
            if not has_disk:
                raise NotNotedError(*question)
            try:
                notes[question] = function(*arguments)
            except InputError as error:
                notes[question] = detached(error)
        reply: _Reply | InputError = notes[question]
        if isinstance(reply, InputError):
            raise copy(reply)  # so that the noted one gains no history
        return reply

    return consult


@contextmanager
def using(notes: Notes, *, has_disk: bool) -> Iterator[None]:
    """Reply from the notes. What they lack is added from the disk, or is a `NotNotedError`."""
    token = _in_use.set((notes, has_disk))
    try:
        yield
    finally:
        _in_use.reset(token)
