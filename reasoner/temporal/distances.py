"""Convex relations and distances together, as a graph of limits on differences of endpoints.

They can all hold unless a cycle is negative, and shortest paths give the tightest limits: Dechter,
Meiri and Pearl, "Temporal Constraint Networks", 1991. The graph keeps one solution, which a new
link only nudges: Cotton and Maler, "Fast and Flexible Difference Constraint Propagation", 2006.
"""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from itertools import combinations, count, product
from typing import NamedTuple

from reasoner.errors import LimitError
from reasoner.temporal.calendar.gregorian import tidy
from reasoner.temporal.constraints import Amount
from reasoner.temporal.graphs import strong_components
from reasoner.temporal.links import Link
from reasoner.temporal.relations import END, Relation, endpoint_bounds, union

MAX_CLOSURE = 3_000
"""The most connected intervals with dates or durations that can be closed."""

# A weight is whole ticks in its high bits, less one for each `<` on the way. A tick divides a
# nanosecond, and a third or any other small fraction of a unit.
_TICKS, _STRICT_BITS = 10**9 * 9 * 7 * 11 * 13, 40


class _Edge(NamedTuple):
    """That the time of `head` is at most that of `tail` plus `weight`."""

    tail: int
    head: int
    weight: int
    link: Link | None


class DistanceGraph:
    """What some links say about endpoints. A link that is not convex counts as its hull.

    An interval's start is the point twice its number, and its end is the next.
    """

    def __init__(self, links: Iterable[Link] = ()) -> None:
        self._time: dict[int, int] = {}
        self._out: defaultdict[int, list[_Edge]] = defaultdict(list)
        self._in: defaultdict[int, list[_Edge]] = defaultdict(list)
        for link in links:
            self._introduce(link)
            for edge in _edges(link):
                self._connect(edge)
        self._cycle = self._solve()
        self.is_consistent = self._cycle is None

    def cycles(self) -> Iterator[list[Link]]:
        """Yield the links of an impossible cycle, if there is one."""
        if self._cycle:
            yield _links(self._cycle)

    def add(self, link: Link) -> bool:
        """Take in a link if it can hold with the others, and say whether it can."""
        self._introduce(link)
        added: list[_Edge] = []
        for edge in _edges(link):
            if not self._make_room(edge):
                self._disconnect(added)
                return False
            self._connect(edge)
            added.append(edge)
        return True

    def remove(self, link: Link) -> None:
        self._disconnect(_edges(link))

    def allows(self, link: Link) -> bool:
        if is_allowed := self.add(link):
            self.remove(link)
        return is_allowed

    def relation(self, first: int, second: int) -> Relation:
        """Find the tightest relation. The links must be consistent."""
        return union(basic for basic in Relation.ANY if self.allows(Link(first, basic, second)))

    def limits(self, first: int, second: int) -> tuple[Amount, Amount]:
        """Find the least and the most time from one point to another."""
        ahead, back = self._shortest(first)[0].get(second), self._shortest(second)[0].get(first)
        return -_amount(back), _amount(ahead)

    def limits_from(self, first: int) -> dict[int, tuple[Amount, Amount]]:
        """Find the limits from one point to every other, at the cost of two searches."""
        ahead, back = self._shortest(first)[0], self._shortest(first, backwards=True)[0]
        return {
            point: (-_amount(back.get(point)), _amount(ahead.get(point))) for point in self._time
        }

    def support_of_limits(self, first: int, second: int) -> list[Link]:
        return _links([*self._path(first, second), *self._path(second, first)])

    def support(self, first: int, relation: Relation, second: int) -> list[Link]:
        """Find links that imply all that is known of two intervals, and so any such relation."""
        pairs = product(_points(first, second), repeat=2)
        return _links(edge for tail, head in pairs for edge in self._path(tail, head))

    def closure(self) -> Iterator[tuple[int, Relation, int]]:
        """Yield each pair of which anything is known, from both sides."""
        intervals = sorted({point // 2 for point in self._time})
        if len(intervals) > MAX_CLOSURE:
            raise LimitError(
                f"{len(intervals):,} intervals are connected by dates or durations,"
                f" and their closure takes {MAX_CLOSURE:,}"
            )
        rows = {point: self._shortest(point)[0] for point in self._time}
        for first, second in combinations(intervals, 2):
            points = _points(first, second)
            if rows[2 * second].get(2 * first + END, 0) < 0:
                relation = Relation.BEFORE
            elif rows[2 * first].get(2 * second + END, 0) < 0:
                relation = Relation.AFTER
            else:
                relation = _possible(
                    tuple(rows[a].get(b, math.inf) for a in points for b in points)
                )
            if relation is not Relation.ANY:
                yield from ((first, relation, second), (second, relation.converse, first))

    def timeline(self) -> dict[int, tuple[Amount, Amount]]:
        """Give the solution, with each `<` made as wide as is safe, up to one unit."""
        half = 1 << _STRICT_BITS - 1
        ticks = {point: time + half >> _STRICT_BITS for point, time in self._time.items()}
        steps = {point: time - (ticks[point] << _STRICT_BITS) for point, time in self._time.items()}
        edges = (edge for each in self._out.values() for edge in each)
        slacks = (_ticks(edge.weight) + ticks[edge.tail] - ticks[edge.head] for edge in edges)
        spread = max(steps.values(), default=0) - min(steps.values(), default=0) + 1
        step = min([Fraction(_TICKS), *(Fraction(slack, spread) for slack in slacks if slack)])
        at = {point: tidy((ticks[point] + steps[point] * step) / _TICKS) for point in ticks}
        return {point // 2: (at[point], at[point + END]) for point in at if not point % 2}

    def _introduce(self, link: Link) -> None:
        for point in (2 * link.first, 2 * link.second):
            if point not in self._time:
                self._time[point], self._time[point + END] = 0, 1
                self._connect(_Edge(point + END, point, -1, None))

    def _connect(self, edge: _Edge) -> None:
        self._out[edge.tail].append(edge)
        self._in[edge.head].append(edge)

    def _disconnect(self, edges: Iterable[_Edge]) -> None:
        for edge in edges:
            self._out[edge.tail].remove(edge)
            self._in[edge.head].remove(edge)

    def _solve(self) -> list[_Edge] | None:
        """Run Bellman and Ford's algorithm, latest points first, and give any negative cycle."""
        time, points = self._time, sorted(self._time)
        place = {point: index for index, point in enumerate(points)}
        earlier = [[place[e.head] for e in self._out[each] if e.weight <= 0] for each in points]
        queue = deque(points[i] for part in reversed(strong_components(earlier)) for i in part)
        queued, came_by, changes = set(points), dict[int, _Edge](), count(1)
        while queue:
            queued.remove(point := queue.popleft())
            for edge in self._out[point]:
                if time[point] + edge.weight < time[edge.head]:
                    time[edge.head], came_by[edge.head] = time[point] + edge.weight, edge
                    if not next(changes) % len(points) and (cycle := _cycle_in(came_by)):
                        return cycle
                    if edge.head not in queued:
                        queued.add(edge.head)
                        queue.append(edge.head)
        return None

    def _make_room(self, edge: _Edge) -> bool:
        """Move the edge's head earlier or its tail later, whichever disturbs fewer points."""
        excess = self._time[edge.head] - self._time[edge.tail] - edge.weight
        if excess <= 0:
            return True
        lowered: dict[int, int] = {}
        raised: dict[int, int] = {}
        ways = (
            (self._spread(edge.head, excess, lowered, backwards=False), lowered, edge.tail, -1),
            (self._spread(edge.tail, excess, raised, backwards=True), raised, edge.head, 1),
        )
        while True:
            for search, moved, other_end, sign in ways:
                if (point := next(search, None)) == other_end:
                    return False
                if point is None:
                    for each, slack in moved.items():
                        self._time[each] += sign * (excess - slack)
                    return True

    def _spread(
        self,
        source: int,
        within: float,
        slacks: dict[int, int],
        backwards: bool,
        came_by: dict[int, _Edge] | None = None,
    ) -> Iterator[int]:
        """Yield points by their slack from a source: Dijkstra's algorithm, on reduced weights."""
        time, adjacent, order = self._time, self._in if backwards else self._out, count()
        heap: list[tuple[int, int, int, _Edge | None]] = [(0, next(order), source, None)]
        while heap:
            slack, _, point, last = heappop(heap)
            if point in slacks:
                continue
            slacks[point] = slack
            if last and came_by is not None:
                came_by[point] = last
            yield point
            for edge in adjacent[point]:
                further = slack + edge.weight + time[edge.tail] - time[edge.head]
                following = edge.tail if backwards else edge.head
                if further < within and following not in slacks:
                    heappush(heap, (further, next(order), following, edge))

    def _shortest(
        self, source: int, backwards: bool = False
    ) -> tuple[dict[int, int], dict[int, _Edge]]:
        slacks, came_by = dict[int, int](), dict[int, _Edge]()
        if source not in self._time:
            return {source: 0}, came_by
        deque(self._spread(source, math.inf, slacks, backwards, came_by), maxlen=0)
        sign, time = -1 if backwards else 1, self._time
        return {p: slack + sign * (time[p] - time[source]) for p, slack in slacks.items()}, came_by

    def _path(self, tail: int, head: int) -> list[_Edge]:
        came_by, path = self._shortest(tail)[1], []
        while edge := came_by.get(head):
            path.append(edge)
            head = edge.tail
        return path


def _points(first: int, second: int) -> tuple[int, int, int, int]:
    return 2 * first, 2 * first + END, 2 * second, 2 * second + END


def _edges(link: Link) -> Iterator[_Edge]:
    points = _points(link.first, link.second)
    for earlier, later, strict in endpoint_bounds(link.relation):
        yield _Edge(points[later], points[earlier], -strict, link)
    if link.distance:
        from_end, to_end, least, most, strict = link.distance
        one, other = points[from_end], points[2 + to_end]
        for tail, head, limit in ((one, other, most), (other, one, -least)):
            if limit != math.inf:
                weight = round(Fraction(limit) * _TICKS) << _STRICT_BITS
                yield _Edge(tail, head, weight - strict, link)


def _links(edges: Iterable[_Edge]) -> list[Link]:
    return list(dict.fromkeys(edge.link for edge in edges if edge.link))


def _ticks(weight: int) -> int:
    return -(-weight >> _STRICT_BITS)


def _amount(weight: int | None) -> Amount:
    return math.inf if weight is None else tidy(Fraction(_ticks(weight), _TICKS))


def _cycle_in(came_by: dict[int, _Edge]) -> list[_Edge] | None:
    visited: dict[int, int] = {}
    for origin in came_by:
        point = origin
        while point in came_by and point not in visited:
            visited[point], point = origin, came_by[point].tail
        if visited.get(point) == origin:
            cycle = [came_by[point]]
            while cycle[-1].tail != point:
                cycle.append(came_by[cycle[-1].tail])
            return cycle
    return None


@lru_cache(maxsize=4096)
def _possible(shortest: tuple[float, ...]) -> Relation:
    """Find the basic relations that the distances among four endpoints leave open.

    Limits on pairs are not enough: nothing contains what is longer than itself.
    """

    def allows(basic: Relation) -> bool:
        table = [list(shortest[row : row + 4]) for row in range(0, 16, 4)]
        for earlier, later, strict in endpoint_bounds(basic):
            table[later][earlier] = min(table[later][earlier], -strict)
        for via, tail, head in product(range(4), repeat=3):
            table[tail][head] = min(table[tail][head], table[tail][via] + table[via][head])
        return all(table[point][point] >= 0 for point in range(4))

    return union(filter(allows, Relation.ANY))
