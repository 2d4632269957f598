"""Connected facts about numbered intervals, and the quickest ways to search them."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import product
from typing import TypeAlias, cast

from reasoner.errors import LimitError
from reasoner.temporal import Constraint, Gap, Network, Relation
from reasoner.temporal.distances import DistanceGraph
from reasoner.temporal.links import Link, ends_of, link_for
from reasoner.temporal.relations import (
    END,
    START,
    Bound,
    convex_hull,
    convex_parts,
    endpoint_bounds,
    satisfying,
)

Pair: TypeAlias = tuple[int, int]

MAX_VISITS = 500_000_000
"""The most intervals that all the searches for one relation may pass."""

_PAIR_COST = 300
"""Comparing two intervals takes as long as passing this many in a search of arrays."""


class Part:
    """Any facts at all. Those that are convex and measure nothing are searched in arrays."""

    _visit_cost = 1

    def __init__(self, facts: Sequence[Constraint | Gap]) -> None:
        self._facts = facts

    @cached_property
    def size(self) -> int:
        return len({end for fact in self._facts for end in ends_of(fact)})

    def is_consistent(self) -> bool:
        return self._network.is_consistent()

    def closure(self) -> Iterable[tuple[int, Relation, int]]:
        return cast("Iterable[tuple[int, Relation, int]]", self._network.closure())

    def relation(self, first: int, second: int) -> Relation:
        return self._network.relation(first, second)

    def support(self, first: int, bound: Bound, second: int) -> list[Constraint | Gap]:
        """Find facts that imply a bound which is known to hold."""
        proof = self._network.explain(first, second, satisfying(bound))
        return [each.content for each in proof.premises or [proof]]

    def pairs(self, firsts: set[int], relation: Relation, seconds: set[int]) -> Iterator[Pair]:
        """Yield the different intervals that surely have a relation."""
        searches = min(len(firsts), len(seconds))
        if (suspects := self._suspects(firsts, relation, seconds)) is not None:
            yield from ((a, b) for a, b in suspects if a != b and self.relation(a, b) in relation)
        elif searches == len(seconds):
            yield from self._search(firsts, relation, seconds)
        else:
            yield from ((a, b) for b, a in self._search(seconds, relation.converse, firsts))

    def _search(self, firsts: set[int], relation: Relation, seconds: set[int]) -> Iterator[Pair]:
        for done, second in enumerate(sorted(seconds)):
            if done * self.size * self._visit_cost > MAX_VISITS:
                raise LimitError(
                    f"an answer in full needs {len(seconds):,} searches of {self.size:,} connected"
                    " intervals; narrow one end of each temporal property"
                )
            yield from ((a, second) for a in self._related(second, relation) if a in firsts)

    def _related(self, second: int, relation: Relation) -> Iterable[int]:
        return cast("list[int]", self._network.related(second, relation))

    def _suspects(
        self, firsts: set[int], relation: Relation, seconds: set[int]
    ) -> Iterable[Pair] | None:
        """Pairs among which are all that have a relation, if trying them beats searching."""
        searches = min(len(firsts), len(seconds))
        affordable = min(searches * self.size, MAX_VISITS) // _PAIR_COST
        if len(firsts) * len(seconds) <= affordable:
            return product(sorted(firsts), sorted(seconds))
        if searches < _PAIR_COST:
            return None
        # What must hold does so in any one timeline.
        if (pairs := self._placed(firsts, relation, seconds, affordable)) is not None:
            return pairs
        pairs = self._placed(seconds, relation.converse, firsts, affordable)
        return None if pairs is None else ((a, b) for b, a in pairs)

    def _placed(
        self, firsts: set[int], relation: Relation, seconds: set[int], most: int
    ) -> Iterable[Pair] | None:
        """Find up to `most` pairs whose starts, or whose ends, lie as a relation has them."""
        times = self._timeline
        for edge in (START, END):
            ranked = sorted(firsts, key=lambda each: (times[each][edge], each))
            places = [times[each][edge] for each in ranked]
            below = [b for b in _all_bounds(relation) if b.later == edge]
            above = [b for b in _all_bounds(relation) if b.earlier == edge]
            spans, total = [], 0
            for second in sorted(seconds):
                span = times[second]
                lows = (
                    (bisect_right if s else bisect_left)(places, span[e - 2]) for e, _, s in below
                )
                tops = (
                    (bisect_left if s else bisect_right)(places, span[e - 2]) for _, e, s in above
                )
                low, top = max(lows, default=0), min(tops, default=len(places))
                spans.append((second, low, top))
                if (total := total + max(top - low, 0)) > most:
                    break
            else:
                return ((a, b) for b, low, top in spans for a in ranked[low:top])
        return None

    @cached_property
    def _network(self) -> Network:
        return Network(self._facts)

    @cached_property
    def _timeline(self) -> dict[int, tuple[float, float]]:
        return cast("dict[int, tuple[float, float]]", self._network.timeline())


class MeasuredPart(Part):
    """Convex facts with amounts of time in them, which are searched by shortest paths."""

    _visit_cost = 100

    def is_consistent(self) -> bool:
        return self._graph.is_consistent

    def closure(self) -> Iterable[tuple[int, Relation, int]]:
        return self._graph.closure()

    def relation(self, first: int, second: int) -> Relation:
        return self._graph.relation(first, second)

    def support(self, first: int, bound: Bound, second: int) -> list[Constraint | Gap]:
        return [self._facts[link.origin] for link in self._graph.path(first, bound, second)]

    def _related(self, second: int, relation: Relation) -> Iterable[int]:
        sure, doubtful = split(relation)
        found = {each for part in sure for each in self._graph.entailed(part, second)}
        suspects = self._graph.entailed(doubtful, second) - found if doubtful else set()
        found |= {each for each in suspects - {second} if self.relation(each, second) in relation}
        return sorted(found - {second})

    def _suspects(self, firsts: set[int], relation: Relation, seconds: set[int]) -> None:
        return None

    @cached_property
    def _graph(self) -> _Distances:
        numbers = {end: cast(int, end) for fact in self._facts for end in ends_of(fact)}
        return _Distances(link_for(fact, numbers, place) for place, fact in enumerate(self._facts))


class _Distances(DistanceGraph):
    """A path leads from a later point to an earlier one, and is negative if they cannot meet."""

    def entailed(self, relation: Relation, second: int) -> set[int]:
        """Find the intervals that surely have a convex relation to one."""
        found = []
        for earlier, later, is_strict in endpoint_bounds(relation):
            ours, theirs = sorted((earlier, later))
            lengths, _ = self._shortest(2 * second + theirs - 2, backwards=ours == later)
            points = (point for point, length in lengths.items() if length <= -is_strict)
            found.append({point // 2 for point in points if point % 2 == ours})
        return set.intersection(*found)

    def path(self, first: int, bound: Bound, second: int) -> Collection[Link]:
        points = 2 * first, 2 * first + END, 2 * second, 2 * second + END
        edges = self._path(points[bound.later], points[bound.earlier])
        return [edge.link for edge in edges if edge.link]


@cache
def split(relation: Relation) -> tuple[tuple[Relation, ...], Relation]:
    """Give convex relations that imply one, and one that leaves it in doubt, if any can.

    Convex facts that allow only "before" or "after" must allow just one of them. But they may let
    either end of one interval touch another's, and only lengths then say if both can at once.
    """
    if relation.is_convex or not relation.is_neighbourhood:
        return convex_parts(relation), Relation.NONE
    parts = (relation & ~basic for basic in relation)
    return tuple(each for each in parts if each.is_convex), convex_hull(relation)


@cache
def _all_bounds(relation: Relation) -> list[Bound]:
    pairs = [*product((0, 1), (2, 3)), *product((2, 3), (0, 1))]
    bounds = (Bound(*pair, is_strict) for pair in pairs for is_strict in (False, True))
    return [bound for bound in bounds if relation in satisfying(bound)]
