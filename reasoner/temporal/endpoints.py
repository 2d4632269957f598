"""Convex constraints as a graph of `≤` and `<` between endpoints.

They can all hold unless a cycle has a `<` in it, and paths give the tightest relations: van Beek,
"Reasoning about Qualitative Temporal Information", 1992.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import compress
from typing import TypeAlias

from reasoner.errors import LimitError
from reasoner.temporal.constraints import Amount
from reasoner.temporal.graphs import membership, strong_components
from reasoner.temporal.links import Link
from reasoner.temporal.relations import END, START, Bound, Relation, endpoint_bounds, satisfying

MAX_CLOSURE = 10_000
"""The most connected intervals that can be closed. The table takes a byte for each pair."""

MAX_TABULATED = 2_000
"""Above this many connected intervals, a single question is cheaper without the table."""

_Edges: TypeAlias = list[list[tuple[int, bool, Link | None]]]


def check_closable(connected: int) -> None:
    if connected > MAX_CLOSURE:
        raise LimitError(
            f"{connected:,} intervals are connected, and a closure takes {MAX_CLOSURE:,}"
        )


class EndpointOrder:
    """What some links say about endpoints. A link that is not convex counts as its hull."""

    def __init__(self, links: Sequence[Link]) -> None:
        self._intervals = sorted({end for link in links for end in (link.first, link.second)})
        # An interval's start is an even point, and its end is the next.
        self._starts = {interval: 2 * place for place, interval in enumerate(self._intervals)}
        self._edges: _Edges = []
        successors: list[list[int]] = []
        for start in self._starts.values():
            self._edges += [(start + END, True, None)], []
            successors += [start + END], []
        for link in links:
            points = self._points(link.first, link.second)
            for earlier, later, strict in endpoint_bounds(link.relation):
                self._edges[points[earlier]].append((points[later], strict, link))
                successors[points[earlier]].append(points[later])
        self._instants = strong_components(successors)
        self._instant_of = membership(self._instants)
        self.is_consistent = not self._points_before_themselves()

    def cycles(self) -> Iterator[list[Link]]:
        """Yield the links of one impossible cycle from each tangle of endpoints."""
        points = {self._instant_of[point]: point for point in self._points_before_themselves()}
        for instant, point in points.items():
            yield self._path(point, point, strict=True, within=instant)

    def support(self, first: int, relation: Relation, second: int) -> list[Link]:
        """Find links that imply a convex relation which is known to hold."""
        points = self._points(first, second)
        paths = (
            self._path(points[earlier], points[later], strict=strict)
            for earlier, later, strict in endpoint_bounds(relation)
        )
        return list(dict.fromkeys(link for path in paths for link in path))

    def relation(self, first: int, second: int) -> Relation:
        """Find the tightest relation. The links must be consistent."""
        if first == second:
            return Relation.EQUALS
        if first not in self._starts or second not in self._starts:
            return Relation.ANY
        if len(self._intervals) > MAX_TABULATED:
            forward, backward = self._tabulate([first, second])
            return decode(forward[1], backward[0])
        row, column = self._starts[first] // 2, self._starts[second] // 2
        return decode(self._table[row][column], self._table[column][row])

    def relations_to(self, second: int) -> dict[int, Relation]:
        """Find the tightest relation to one interval of each of which anything is known."""
        forward, backward = defaultdict[int, int](int), defaultdict[int, int](int)
        for theirs in (START, END):
            point = self._starts[second] + theirs
            for earlier, bits in _reached(self._reversed_edges, point).items():
                forward[earlier // 2] |= bits << 4 * (earlier % 2) + theirs
            for later, bits in _reached(self._edges, point).items():
                backward[later // 2] |= bits << 4 * theirs + later % 2
        places = forward.keys() | backward.keys()
        return {self._intervals[each]: decode(forward[each], backward[each]) for each in places}

    def closure(self) -> Iterator[tuple[int, Relation, int]]:
        """Yield each pair of which anything is known, from both sides."""
        intervals = self._intervals
        check_closable(len(intervals))
        table = self._table
        for row, first in enumerate(intervals):
            for column, forward in compress(enumerate(table[row]), table[row]):
                backward = table[column][row]
                if row != column:
                    yield first, decode(forward, backward), intervals[column]
                if not backward:
                    yield intervals[column], decode(backward, forward), first

    def count_before(self, intervals: Sequence[int]) -> int:
        """Count the pairs of some intervals in which one is before the other, listing none."""
        instant_of = self._instant_of
        starts = [self._starts[each] for each in intervals if each in self._starts]
        # For each instant, a bit for each interval that starts no earlier, and that starts later.
        no_earlier, later = [0] * len(self._instants), [0] * len(self._instants)
        for place, start in enumerate(starts):
            no_earlier[instant_of[start]] |= 1 << place
        for instant, points in enumerate(self._instants):
            for point in points:
                for step, strict, _ in self._edges[point]:
                    no_earlier[instant] |= no_earlier[instant_of[step]]
                    later[instant] |= (no_earlier if strict else later)[instant_of[step]]
        return sum(later[instant_of[start + END]].bit_count() for start in starts)

    def timeline(self) -> dict[int, tuple[Amount, Amount]]:
        """Number the instants, of which the latest come first among the components."""
        last, instant_of = len(self._instants) - 1, self._instant_of
        return {
            interval: (last - instant_of[start], last - instant_of[start + END])
            for interval, start in self._starts.items()
        }

    def _points(self, first: int, second: int) -> tuple[int, int, int, int]:
        one, other = self._starts[first], self._starts[second]
        return one, one + END, other, other + END

    def _points_before_themselves(self) -> list[int]:
        instant_of = self._instant_of
        return [
            point
            for point, edges in enumerate(self._edges)
            for later, strict, _ in edges
            if strict and instant_of[later] == instant_of[point]
        ]

    def _path(self, source: int, goal: int, strict: bool, within: int | None = None) -> list[Link]:
        """Find a shortest path that is known to exist, through a `<` if `strict`."""
        # A state is a point, and whether the way to it was strict enough.
        start, state = (source, not strict), (goal, True)
        came_by: dict[tuple[int, bool], tuple[tuple[int, bool], Link | None]] = {}
        queue = deque([start])
        while (current := queue.popleft()) != state:
            for later, is_strict, link in self._edges[current[0]]:
                step = later, current[1] or is_strict
                if step not in came_by and within in (None, self._instant_of[later]):
                    came_by[step] = current, link
                    queue.append(step)
        links = []
        while state != start:
            state, link = came_by[state]
            if link:
                links.append(link)
        return list(dict.fromkeys(reversed(links)))

    @cached_property
    def _reversed_edges(self) -> _Edges:
        reverse: _Edges = [[] for _ in self._edges]
        for point, edges in enumerate(self._edges):
            for later, strict, link in edges:
                reverse[later].append((point, strict, link))
        return reverse

    @cached_property
    def _table(self) -> list[bytes]:
        return self._tabulate(self._intervals)

    def _tabulate(self, intervals: Sequence[int]) -> list[bytes]:
        """Compare each of some intervals with each, in one sweep from the latest instant back.

        A point's bit set has a byte for each interval. Bits 0 and 1 say that the point is no later
        than its start and its end; bits 2 and 3, that it is earlier. In the result, an interval's
        row has its start's bits in the low half of each byte and its end's in the high half.
        """
        instant_of = self._instant_of
        starts = [self._starts[interval] for interval in intervals]
        no_later = int.from_bytes(b"\x03" * len(starts), "little")
        reach = [0] * len(self._instants)
        for place, start in enumerate(starts):
            reach[instant_of[start]] |= 1 << 8 * place + START
            reach[instant_of[start + END]] |= 1 << 8 * place + END
        for instant, points in enumerate(self._instants):
            weakly = strictly = 0
            for point in points:
                for later, strict, _ in self._edges[point]:
                    if strict:
                        strictly |= reach[instant_of[later]]
                    else:
                        weakly |= reach[instant_of[later]]
            reach[instant] |= weakly | strictly | (strictly & no_later) << 2
        rows = (reach[instant_of[start]] | reach[instant_of[start + END]] << 4 for start in starts)
        return [row.to_bytes(len(starts), "little") for row in rows]


def _reached(edges: _Edges, source: int) -> dict[int, int]:
    """Give each point in reach bit 0, and bit 2 as well if some way to it has a `<`."""
    reached, pending = {source: 0b001}, [source]
    while pending:
        point = pending.pop()
        for step, strict, _ in edges[point]:
            if (bits := reached[point] | strict << 2) > reached.get(step, 0):
                reached[step] = bits
                pending.append(step)
    return reached


@cache
def decode(forward: int, backward: int) -> Relation:
    """Read one interval's byte for another, and that one's for it: see `_tabulate`."""
    relation = Relation.ANY
    for bound in (*_bounds(forward, 0, 2), *_bounds(backward, 2, 0)):
        relation &= satisfying(bound)
    return relation


def _bounds(byte: int, own_start: int, other_start: int) -> Iterable[Bound]:
    bits = (bit for bit in range(8) if byte >> bit & 1)
    return (Bound(own_start + bit // 4, other_start + bit % 2, bool(bit & 2)) for bit in bits)
