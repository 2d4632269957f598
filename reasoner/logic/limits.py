"""How large a term may be."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from reasoner.errors import LimitError

MAX_LENGTH = 100_000
"""Characters in the text of one term."""

MAX_DEPTH = 100
"""Levels of nesting that every function accepts, and beyond which text is refused."""

MAX_STEPS = 500_000
"""Steps of one reduction or one type inference, since either can be exponential."""

TOO_DEEP = f"the term is nested more than {MAX_DEPTH} levels deep"


@contextmanager
def bounded_depth() -> Iterator[None]:
    """Refuse a term that was built in Python and is too deep for the stack."""
    try:
        yield
    except RecursionError:
        raise LimitError(TOO_DEEP) from None
