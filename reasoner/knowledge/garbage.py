"""Holding off Python's collector of cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY_OBJECTS = 200_000
_PASSES_OF_LONG_WORK = 5


@contextmanager
def uncollected() -> Iterator[None]:
    """Passing again and again over millions of new tuples would take as long as making them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def seldom_collected() -> Iterator[None]:
    """For long work that leaves cycles behind, but whose objects mostly die young without help."""
    thresholds, passes = gc.get_threshold(), _passes()
    if not 0 < thresholds[0] < _MANY_OBJECTS:
        yield
        return
    gc.set_threshold(_MANY_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
    if _passes() - passes > _PASSES_OF_LONG_WORK:
        gc.collect()  # the full pass that is now due would otherwise stall some short task


def _passes() -> int:
    return sum(each["collections"] for each in gc.get_stats())
