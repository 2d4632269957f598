"""The relations between parts of a network that share nothing but the calendar.

Any path from one part to another passes through the origin. So a point is known to be before a
point of another part just if its latest time is before the other's earliest, and sorting by those
times finds the pairs without a closure of the whole.
"""

from __future__ import annotations

import math
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import accumulate
from operator import or_
from typing import TypeAlias

from reasoner.errors import LimitError
from reasoner.formats.owltime.vocabulary import WITHIN
from reasoner.knowledge.graph.points import ORIGIN, Edge, Points, tight
from reasoner.knowledge.graph.settling import TimeFact, nodes_of
from reasoner.temporal import Network, Relation
from reasoner.temporal.constraints import Amount
from reasoner.temporal.relations import convex_parts, endpoint_bounds

MAX_DATED = 30_000
"""The most dated intervals. Each distinct bound takes a bit for every one of them."""

_Limit: TypeAlias = tuple[Amount, int]
"""A time, and 1 or -1 if a point can only be just after it or just before it."""

Filter: TypeAlias = Callable[[Hashable], bool]

_PROPERLY_WITHIN = WITHIN & ~Relation.EQUALS


class Bridges:
    """`parts` are those of a convex `network`. A set of nodes is a bit for each of `_nodes`."""

    def __init__(self, network: Network, parts: Sequence[Sequence[TimeFact]]) -> None:
        self._network = network
        groups = [*map(nodes_of, parts)]
        self._points = points = Points(node for group in groups for node in group)
        facts = (fact.content for part in parts for fact in part)
        edges = [*points.lengths(), *(edge for fact in facts for edge in points.edges(fact))]
        bounds = {ORIGIN: (0, 0), **{p: network.bounds(endpoint) for p, endpoint in points}}
        self._limits = [
            _limits({point: each[is_latest] for point, each in bounds.items()}, edges, is_latest)
            for is_latest in (False, True)
        ]
        self._nodes: list[Hashable] = []
        self._strangers: list[int] = []  # for each node, a mask that leaves out its own part
        for group in groups:
            dated = [node for node in group if self._is_dated(node)]
            self._strangers += [~((1 << len(dated)) - 1 << len(self._nodes))] * len(dated)
            self._nodes += dated
            if len(self._nodes) > MAX_DATED:
                raise LimitError(f"a query about time takes up to {MAX_DATED:,} dated intervals")
        self._ladders = [[self._ladder(side, end) for end in (0, 1)] for side in self._limits]

    def pairs(
        self, relation: Relation, firsts: Filter = lambda _: True, seconds: Filter = lambda _: True
    ) -> Iterator[tuple[Hashable, Hashable]]:
        """Yield the nodes of different parts that surely have a property's relation."""
        wanted = sum(1 << number for number, node in enumerate(self._nodes) if seconds(node))
        for number, node in enumerate(self._nodes):
            if firsts(node):
                related = self._related(number, relation) & wanted
                yield from ((node, self._nodes[other]) for other in _members(related))

    def _related(self, number: int, relation: Relation) -> int:
        if relation is not _PROPERLY_WITHIN:
            return sum(self._entailed(number, part) for part in convex_parts(relation))
        found = self._entailed(number, Relation.STARTS | Relation.DURING)
        found |= self._entailed(number, Relation.FINISHES | Relation.DURING)
        # Either end of these may touch, and only their lengths can say whether both may at once.
        for other in _members(self._entailed(number, WITHIN) & ~found):
            if self._network.relation(self._nodes[number], self._nodes[other]) in relation:
                found |= 1 << other
        return found

    def _entailed(self, number: int, relation: Relation) -> int:
        span, found = self._points.span(self._nodes[number]), self._strangers[number]
        earliest, latest = self._limits
        for earlier, later, is_strict in endpoint_bounds(relation):
            if earlier < later:
                limit = latest.get(span[earlier], (math.inf, 0))
                limits, below = self._ladders[0][later - 2]
                search = bisect_right if is_strict else bisect_left
                found &= below[-1] ^ below[search(limits, limit)]
            else:
                limit = earliest.get(span[later], (-math.inf, 0))
                limits, below = self._ladders[1][earlier - 2]
                found &= below[(bisect_left if is_strict else bisect_right)(limits, limit)]
        return found

    def _is_dated(self, node: Hashable) -> bool:
        return any(point in side for point in self._points.span(node) for side in self._limits)

    def _ladder(self, side: dict[int, _Limit], end: int) -> tuple[list[_Limit], list[int]]:
        """The distinct limits of starts or of ends, in order, and the nodes below each."""
        nodes: dict[_Limit, int] = defaultdict(int)
        for number, node in enumerate(self._nodes):
            if limit := side.get(self._points.span(node)[end]):
                nodes[limit] |= 1 << number
        limits = sorted(nodes)
        return limits, [*accumulate(map(nodes.__getitem__, limits), or_, initial=0)]


def _limits(times: dict[int, Amount], edges: Sequence[Edge], is_latest: bool) -> dict[int, _Limit]:
    """Keep the finite bounds. One is out of reach if a `<` lies on a path that gives it."""
    finite = {point: time for point, time in times.items() if math.isfinite(time)}
    onward, stack = defaultdict(list), []
    for source, target, edge in tight(edges, finite, is_latest=is_latest):
        onward[source].append(target)
        stack += [target] * edge.is_strict
    unattained = set()
    while stack:
        unattained.add(point := stack.pop())
        stack += onward.pop(point, ())
    nudge = -1 if is_latest else 1
    return {point: (time, nudge * (point in unattained)) for point, time in finite.items()}


def _members(bits: int) -> Iterator[int]:
    return (match.start() for match in re.finditer("1", f"{bits:b}"[::-1]))
