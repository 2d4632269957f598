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
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple, TypeAlias

from reasoner.errors import LimitError
from reasoner.knowledge.graph.time.order import Nodes, Order
from reasoner.knowledge.graph.time.parts import split
from reasoner.knowledge.graph.time.points import ORIGIN, Edge, Points, tight
from reasoner.knowledge.graph.time.settling import TimeFact, nodes_of
from reasoner.temporal import Network, Relation
from reasoner.temporal.constraints import Amount
from reasoner.temporal.relations import endpoint_bounds

MAX_DATED = 30_000
"""The most dated nodes at the narrower end of a relation. Each bound takes a bit for each."""

_Limit: TypeAlias = tuple[Amount, int]
"""A time, and 1 or -1 if a point can only be just after it or just before it."""

_Limits: TypeAlias = tuple[_Limit | None, _Limit | None]
"""Those of a start and of an end."""


class _Dated(NamedTuple):
    node: Hashable
    part: int
    earliest: _Limits
    latest: _Limits


def check_width(order: Order, firsts: Nodes, seconds: Nodes) -> None:
    """Refuse what `Bridges.pairs` has no room for, before any part is searched."""
    ends = firsts, seconds
    may_be_wide = all(len(order.nodes if each is None else each) > MAX_DATED for each in ends)
    if may_be_wide and order.needs_bridges and min(map(order.count_dated, ends)) > MAX_DATED:
        raise LimitError(
            f"a temporal property has more than {MAX_DATED:,} dated intervals and instants at"
            " each end; narrow one of them"
        )


class Bridges:
    """`parts` are those of a convex `network`."""

    def __init__(self, network: Network, parts: Sequence[Sequence[TimeFact]]) -> None:
        self._network = network
        groups = [*map(nodes_of, parts)]
        points = Points(node for group in groups for node in group)
        facts = (fact.content for part in parts for fact in part)
        edges = [*points.lengths(), *(edge for fact in facts for edge in points.edges(fact))]
        bounds = {ORIGIN: (0, 0), **{p: network.bounds(endpoint) for p, endpoint in points}}
        sides = [
            _limits({point: each[is_latest] for point, each in bounds.items()}, edges, is_latest)
            for is_latest in (False, True)
        ]
        self._dated: dict[Hashable, _Dated] = {}
        for part, group in enumerate(groups):
            for node in group:
                first, last = points.span(node)
                earliest, latest = ((side.get(first), side.get(last)) for side in sides)
                if any(earliest + latest):
                    self._dated[node] = _Dated(node, part, earliest, latest)

    def pairs(
        self, relation: Relation, firsts: Nodes = None, seconds: Nodes = None
    ) -> Iterator[tuple[Hashable, Hashable]]:
        """Yield the nodes of different parts that surely have a property's relation."""
        ones, others = self._among(firsts), self._among(seconds)
        if len(ones) < len(others):
            return ((a, b) for b, a in self._pairs(others, relation.converse, ones))
        return self._pairs(ones, relation, others)

    def _among(self, nodes: Nodes) -> list[_Dated]:
        if nodes is None:
            return [*self._dated.values()]
        return [self._dated[node] for node in nodes if node in self._dated]

    def _pairs(
        self, firsts: list[_Dated], relation: Relation, seconds: list[_Dated]
    ) -> Iterator[tuple[Hashable, Hashable]]:
        ladders, (sure, doubtful) = _Ladders(seconds), split(relation)
        for first in firsts if seconds else ():
            found = reduce(or_, (ladders.entailed(first, each) for each in sure))
            for other in _members(ladders.entailed(first, doubtful) & ~found) if doubtful else ():
                if self._network.relation(first.node, seconds[other].node) in relation:
                    found |= 1 << other
            yield from ((first.node, seconds[other].node) for other in _members(found))


class _Ladders:
    """Nodes in the order of their limits. A set of them is a bit for each."""

    def __init__(self, nodes: Sequence[_Dated]) -> None:
        self._all = (1 << len(nodes)) - 1
        self._parts: dict[int, int] = defaultdict(int)
        for number, node in enumerate(nodes):
            self._parts[node.part] |= 1 << number
        self._earliest = [_ladder(node.earliest[end] for node in nodes) for end in (0, 1)]
        self._latest = [_ladder(node.latest[end] for node in nodes) for end in (0, 1)]

    def entailed(self, first: _Dated, relation: Relation) -> int:
        """The nodes of other parts to which one surely has a convex relation."""
        found = self._all ^ self._parts.get(first.part, 0)
        for earlier, later, is_strict in endpoint_bounds(relation):
            if earlier < later:
                limit = first.latest[earlier] or (math.inf, 0)
                limits, below = self._earliest[later - 2]
                search = bisect_right if is_strict else bisect_left
                found &= below[-1] ^ below[search(limits, limit)]
            else:
                limit = first.earliest[later] or (-math.inf, 0)
                limits, below = self._latest[earlier - 2]
                found &= below[(bisect_left if is_strict else bisect_right)(limits, limit)]
        return found


def _ladder(of_nodes: Iterable[_Limit | None]) -> tuple[list[_Limit], list[int]]:
    """The distinct limits in order, and the nodes below each."""
    nodes: dict[_Limit, int] = defaultdict(int)
    for number, limit in enumerate(of_nodes):
        if limit:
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
