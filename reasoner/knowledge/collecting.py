"""Holding off Python's collector of cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY_OBJECTS = 200_000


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
    thresholds = gc.get_threshold()
    if 0 < thresholds[0] < _MANY_OBJECTS:
        gc.set_threshold(_MANY_OBJECTS)
    try:
        yield
    finally:
        if thresholds[0] != _MANY_OBJECTS:  # or else another call will put them back
            gc.set_threshold(*thresholds)
