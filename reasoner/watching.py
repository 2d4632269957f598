"""How long loops in the library tell a program of their progress."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

_Item = TypeVar("_Item")

Watcher = Callable[[Iterable[Any], int, str], Iterator[Any]]
"""Passes items on, given their number and a name for the work."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def watched(items: Iterable[_Item], total: int, name: str) -> Iterator[_Item]:
    watcher = _watcher.get()
    return watcher(items, total, name) if watcher and total > 1 else iter(items)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
