"""Temporal facts as edges between numbered points."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple

from reasoner.knowledge.graph.time.settling import TimeFact
from reasoner.temporal import EPOCH, Constraint, Endpoint, Gap, Instant
from reasoner.temporal.constraints import Amount
from reasoner.temporal.links import link_for
from reasoner.temporal.relations import endpoint_bounds

ORIGIN = 0
"""The point of `EPOCH`."""

_ROUNDING = 1e-9  # a network keeps times to the nanosecond


class Edge(NamedTuple):
    """That `later` is at least `least` after `earlier`. `least` may be negative."""

    earlier: int
    later: int
    least: Amount = 0
    fact: TimeFact | None = None
    is_strict: bool = False


class Points:
    """An interval starts at twice its number and ends at the next point. An instant only starts."""

    def __init__(self, nodes: Iterable[Hashable]) -> None:
        self.nodes = [*dict.fromkeys([EPOCH, *nodes])]
        self._numbers = {node: number for number, node in enumerate(self.nodes)}

    def __len__(self) -> int:
        return 2 * len(self.nodes)

    def __iter__(self) -> Iterator[tuple[int, Endpoint]]:
        return (each for node in self.nodes[1:] for each in self.endpoints(node))

    def endpoints(self, node: Hashable) -> Iterator[tuple[int, Endpoint]]:
        for point in dict.fromkeys(self.span(node)):
            yield point, Endpoint(node, is_end=point % 2 == 1)

    def span(self, node: Hashable) -> tuple[int, int]:
        start = 2 * self._numbers[node]
        return start, start if isinstance(node, Instant) else start + 1

    def lengths(self) -> Iterator[Edge]:
        """An interval starts before it ends."""
        return (Edge(start, start + 1, is_strict=True) for start in range(0, len(self), 2))

    def edges(self, content: Constraint | Gap, fact: TimeFact | None = None) -> Iterator[Edge]:
        """All that edges can say of a constraint or a gap."""
        if isinstance(content, Gap):
            first, second = (self.span(node)[is_end] for node, is_end in content[:2])
            if math.isfinite(content.least):
                yield Edge(first, second, content.least, fact)
            if math.isfinite(content.most):
                yield Edge(second, first, -content.most, fact)
            return
        link = link_for(content, self._numbers)
        points = 2 * link.first, 2 * link.first + 1, 2 * link.second, 2 * link.second + 1
        for earlier, later, is_strict in endpoint_bounds(link.relation):
            yield Edge(points[earlier], points[later], 0, fact, is_strict)


def tight(
    edges: Iterable[Edge], times: Mapping[int, Amount], *, is_latest: bool
) -> Iterator[tuple[int, int, Edge]]:
    """Yield the edges that give a point its earliest or latest time, as from, to and edge."""
    for edge in edges:
        earlier, later = edge[:2]
        if earlier in times and later in times:
            slack = times[later] - times[earlier] - edge.least
            if -_ROUNDING < slack < _ROUNDING:
                yield (later, earlier, edge) if is_latest else (earlier, later, edge)
