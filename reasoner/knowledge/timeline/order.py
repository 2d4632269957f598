"""An order for events, and what each directly follows, in one sweep over their endpoints.

The sweep is Kahn's ("Topological Sorting of Large Networks", 1962). It carries the set of events
that have ended, and the set of those that some event in the first set follows. The difference is
the transitive reduction, without the closure ever being held.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import pairwise
from typing import Any, NamedTuple

from reasoner.errors import LimitError
from reasoner.knowledge.graph.time.points import Edge
from reasoner.knowledge.timeline.results import Window
from reasoner.temporal.graphs import membership, strong_components

MAX_LINKS = 3_000_000
"""If a thousand events are in March and a thousand in May, a million pairs follow directly."""


class Span(NamedTuple):
    """An event's points. Where the order is open, the event with the lower `rank` comes first."""

    start: int
    end: int
    rank: tuple[Any, ...]


class _Numbers(NamedTuple):
    """All the numbers below `base`, and those that `bits` marks from there. A chain has no bits."""

    base: int = 0
    bits: int = 0

    def union(self, other: _Numbers) -> _Numbers:
        if self is other:
            return self
        high, low = (self, other) if self.base >= other.base else (other, self)
        return _packed(high.base, high.bits | low.bits >> high.base - low.base)

    def with_highest(self, number: int) -> _Numbers:
        return _packed(self.base, self.bits | 1 << number - self.base)

    def without(self, subset: _Numbers) -> Iterator[int]:
        bits = ((self.bits + 1 << self.base - subset.base) - 1) & ~subset.bits
        while bits:
            highest = bits.bit_length() - 1
            yield subset.base + highest
            bits ^= 1 << highest


def _packed(base: int, bits: int) -> _Numbers:
    run = (bits ^ bits + 1).bit_length() - 1
    return _Numbers(base + run, bits >> run)


class _Past(NamedTuple):
    ended: _Numbers = _Numbers()
    superseded: _Numbers = _Numbers()

    def union(self, other: _Past) -> _Past:
        return _Past(self.ended.union(other.ended), self.superseded.union(other.superseded))


def arrange(
    spans: Sequence[Span], size: int, edges: Iterable[Edge], windows: Mapping[int, Window]
) -> dict[int, list[int]]:
    """Map each span's index, in order, to those that it directly follows, among `size` points."""
    successors = _successors(size, edges, windows)
    moments = strong_components(successors)
    moment_of = membership(moments)
    later = [
        {moment_of[each] for point in points for each in successors[point]} - {moment}
        for moment, points in enumerate(moments)
    ]
    starting, ending = defaultdict(list), defaultdict(list)
    for index in sorted(range(len(spans)), key=lambda each: spans[each].rank):
        starting[moment_of[spans[index].start]].append(index)
        if spans[index].start != spans[index].end:
            ending[moment_of[spans[index].end]].append(index)
    ranks = {moment: spans[first].rank for moment, (first, *_) in starting.items()}

    sweep, pending = _Sweep(), dict[int, _Past]()
    for moment in _sorted(later, ranks):
        here = starting.get(moment, [])
        instants = [each for each in here if spans[each].start == spans[each].end]
        past = sweep.end(ending.get(moment, []), pending.pop(moment, _Past()))
        sweep.start(instants, past)
        past = sweep.end(instants, past)
        sweep.start([each for each in here if spans[each].start != spans[each].end], past)
        for each in later[moment]:
            pending[each] = pending[each].union(past) if each in pending else past
    return sweep.follows


class _Sweep:
    def __init__(self) -> None:
        self.follows: dict[int, list[int]] = {}
        self._finished: list[int] = []  # an event's number in a set is its place here
        self._ended_before: dict[int, _Numbers] = {}
        self._links = 0

    def start(self, events: Sequence[int], past: _Past) -> None:
        for event in events:
            self._ended_before[event] = past.ended
            self.follows[event] = [self._finished[n] for n in past.ended.without(past.superseded)]
            self._links += len(self.follows[event])
            if self._links > MAX_LINKS:
                raise LimitError(
                    f"more than {MAX_LINKS:,} pairs of events directly follow each other;"
                    " load fewer sources"
                )

    def end(self, events: Sequence[int], past: _Past) -> _Past:
        for event in events:
            ended = past.ended.with_highest(len(self._finished))
            past = _Past(ended, past.superseded.union(self._ended_before.pop(event)))
            self._finished.append(event)
        return past


def _successors(size: int, edges: Iterable[Edge], windows: Mapping[int, Window]) -> list[list[int]]:
    """Lead from each point to those that are no earlier, by way of a new point for each date."""
    dates = sorted({date for window in windows.values() for date in window if math.isfinite(date)})
    point_of = {date: point for point, date in enumerate(dates, size)}
    successors: list[list[int]] = [[] for _ in range(size + len(dates))]
    for edge in edges:
        if edge.least >= 0:
            successors[edge.earlier].append(edge.later)
    for earlier, later in pairwise(point_of.values()):
        successors[earlier].append(later)
    for point, (earliest, latest) in windows.items():
        if earliest in point_of:
            successors[point_of[earliest]].append(point)
        if latest in point_of:
            successors[point].append(point_of[latest])
    return successors


def _sorted(later: Sequence[set[int]], ranks: Mapping[int, tuple[Any, ...]]) -> Iterator[int]:
    """Yield each moment after all that lead to it. One with no rank goes as soon as it can."""
    waiting = [0] * len(later)
    for moments in later:
        for each in moments:
            waiting[each] += 1
    ready = [(ranks.get(each, ()), each) for each, count in enumerate(waiting) if not count]
    heapify(ready)
    while ready:
        yield (moment := heappop(ready)[1])
        for each in later[moment]:
            waiting[each] -= 1
            if not waiting[each]:
                heappush(ready, (ranks.get(each, ()), each))
