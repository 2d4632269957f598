"""Numbering the intervals that millions of constraints name.

A dict that large misses the cache on every look-up, and takes longer than all the reasoning. So
each name is touched once, and equal names are brought together by sorting their hashes.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, count
from operator import getitem
from typing import Any

import numpy as np

from reasoner.temporal.constraints import Constraint
from reasoner.temporal.facts import Array

_BATCH = 512  # constraints whose names stay in the cache between two passes


def number_ends(constraints: Sequence[Constraint]) -> tuple[list[Hashable], Array]:
    """List the intervals, and give the places in that list of each constraint's two."""
    if (ends := _as_small_integers(constraints)) is not None:
        named = distinct(ends)
        return named.tolist(), renumbered(named, ends).reshape(-1, 2)
    hashes, identities = np.empty((2, 2 * len(constraints)), np.int64)
    for places, batch in _batches(constraints):
        hashes[places] = np.fromiter(map(hash, batch), np.int64, len(batch))
        identities[places] = np.fromiter(map(id, batch), np.int64, len(batch))
    leaders = _first_alike(hashes)
    is_leader = leaders == np.arange(len(leaders))
    names = _ends_at(constraints, np.flatnonzero(is_leader))
    numbers = (np.cumsum(is_leader, dtype=np.int32) - 1)[leaders]
    # A name that only shares its leader's hash is numbered after all the others.
    doubtful = np.flatnonzero(identities[leaders] != identities)
    own = _ends_at(constraints, doubtful)
    differs = own != names[numbers[doubtful]]
    others: dict[Hashable, int] = defaultdict(count(len(names)).__next__)
    numbers[doubtful[differs]] = [others[name] for name in own[differs]]
    return [*names.tolist(), *others], numbers.reshape(-1, 2)


def distinct(numbers: Array) -> Array:
    """Sort the distinct numbers among some small ones, in linear time."""
    is_present = np.zeros(numbers.max(initial=0) + 1, bool)
    is_present[numbers] = True
    return np.flatnonzero(is_present)


def renumbered(order: Array, numbers: Array) -> Array:
    """Replace each number with its place in `order`."""
    places = np.empty(order.max(initial=0) + 1, np.int32)
    places[order] = np.arange(len(order))
    return places[numbers]


def _batches(constraints: Sequence[Constraint]) -> Iterator[tuple[slice, list[Any]]]:
    for start in range(0, len(constraints), _BATCH):
        ends = [*chain.from_iterable(constraints[start : start + _BATCH])]
        del ends[1::3]
        yield slice(2 * start, 2 * start + len(ends)), ends


def _as_small_integers(constraints: Sequence[Constraint]) -> Array | None:
    ends = np.empty(2 * len(constraints), np.int64)
    for places, batch in _batches(constraints):
        if set(map(type, batch)) != {int}:
            return None
        try:
            ends[places] = np.fromiter(batch, np.int64, len(batch))
        except OverflowError:
            return None
    return ends if ends.min() >= 0 and ends.max() < 4 * len(ends) else None


def _first_alike(hashes: Array) -> Array:
    """Find, for each hash, the first that agrees with it in the bits that a place leaves free."""
    bits = len(hashes).bit_length()
    keys = hashes << bits
    keys |= np.arange(len(hashes), dtype=np.int32)
    keys.sort()
    places = (keys & (1 << bits) - 1).astype(np.int32)
    keys >>= bits
    starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
    leaders = np.empty_like(places)
    leaders[places] = np.repeat(places[starts], np.diff(starts, append=len(keys)))
    return leaders


def _ends_at(constraints: Sequence[Constraint], places: Array) -> Array:
    rows = map(constraints.__getitem__, (places // 2).data)
    return np.fromiter(map(getitem, rows, (places % 2 * 2).data), object, len(places))
