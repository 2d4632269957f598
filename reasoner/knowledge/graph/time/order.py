"""Which intervals have a relation to which, found without closing a large network."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cache, cached_property
from itertools import count, islice
from typing import NamedTuple, TypeAlias, cast

from reasoner.knowledge.graph.time.ordinal import ordinal
from reasoner.knowledge.graph.time.parts import MeasuredPart, Part
from reasoner.temporal import EPOCH, Constraint, Endpoint, Gap, Instant, Relation
from reasoner.temporal.distances import MAX_CLOSURE
from reasoner.temporal.endpoints import EndpointOrder
from reasoner.temporal.graphs import connected_labels
from reasoner.temporal.links import as_seen, ends_of, link_for, modelled
from reasoner.temporal.network import LARGE
from reasoner.temporal.relations import endpoint_bounds

Nodes: TypeAlias = Collection[Hashable] | None
"""None is all of them."""

Kinds: TypeAlias = tuple[bool, bool]
"""Whether the first of two nodes is an instant, and whether the second is."""

_Fact: TypeAlias = Constraint | Gap

_SEARCH_COST = 5
"""One search of a part costs about as much as this many rows of its closure."""

_FEW = 500
"""Up to this many intervals, a closure is quick whatever is asked."""

_MOST_SWEPT, _MOST_COUNTED = 30_000, 10_000
"""Counting takes four bits for each pair of an interval that is swept and one that is counted."""

_TOUCHING = (
    Relation.MEETS,
    Relation.MET_BY,
    Relation.STARTS | Relation.EQUALS | Relation.STARTED_BY,
    Relation.FINISHES | Relation.EQUALS | Relation.FINISHED_BY,
)
"""Each makes two endpoints coincide, so one timeline shows the few pairs that can have it."""


class Question(NamedTuple):
    """Which nodes of two kinds surely have a relation."""

    relation: Relation
    kinds: Kinds


class Order:
    """A network in the form that is quickest to search: in parts, and with numbers for names."""

    def __init__(self, facts: Sequence[_Fact]) -> None:
        numbers: dict[Hashable, int] = defaultdict(count().__next__)
        numbered = [_numbered(fact, numbers) for fact in facts]
        self.nodes = [*numbers]
        self.is_convex = all(r.is_convex for r in {f[1] for f in facts if type(f) is Constraint})
        restated = ordinal(numbered, len(numbers)) if self.is_convex else None
        self._is_split = self.is_convex and restated is None and EPOCH in numbers
        self._is_ordinal = restated is not None
        self._numbers = dict(numbers)
        self._places = cast("dict[_Fact, int | None]", restated or dict(zip(numbered, count())))

    @property
    def needs_bridges(self) -> bool:
        """Whether `pairs` leaves out some that nothing but the calendar relates."""
        return self._is_split and len(self._dated_parts) > 1

    def count_dated(self, nodes: Nodes) -> int:
        """Count those that a date is connected to, if the network needs bridges."""
        parts = self._by_part(nodes)
        return sum(len(parts[label]) for label in parts.keys() & self._dated_parts)

    def is_consistent(self) -> bool:
        is_in_arrays = self._is_ordinal and len(self._places) >= LARGE
        parts = [self._whole] if is_in_arrays else self._parts.values()
        return all(part.is_consistent() for part in parts)

    def support(self, goal: Constraint) -> list[int] | None:
        """Give the places of convex facts that imply a relation, or None if it does not follow."""
        first, second = self._numbers.get(goal.first), self._numbers.get(goal.second)
        if first is None or second is None:
            return None
        known, wanted = self._whole.relation(first, second), _as_modelled(goal)
        if as_seen(goal.first, known, goal.second) not in goal.relation:
            return None
        bounds = endpoint_bounds(wanted if wanted.is_convex else known)
        facts = (fact for bound in bounds for fact in self._whole.support(first, bound, second))
        return [place for place in dict.fromkeys(map(self._places.get, facts)) if place is not None]

    def pairs(
        self, questions: Sequence[Question], firsts: Nodes, seconds: Nodes
    ) -> Iterator[tuple[Hashable, int, Hashable]]:
        """Yield two different nodes for each answer, with the place of the question between."""
        asked = [Question(_modelled(*each), each.kinds) for each in questions]
        ones, others = self._by_part(firsts), self._by_part(seconds)
        are_neighbours = all(any(q.relation in each for each in _TOUCHING) for q in asked)
        closable = _FEW if self._is_ordinal and are_neighbours else MAX_CLOSURE
        for label in sorted(ones.keys() & others.keys() & self._parts.keys()):
            part, sides = self._parts[label], (ones[label], others[label])
            searches = min(map(len, sides)) * len({each.relation for each in questions})
            is_closed = part.size <= min(closable, searches * _SEARCH_COST)
            find = self._from_closure if is_closed else self._by_search
            for one, place, other in find(part, asked, *sides):
                yield self.nodes[one], place, self.nodes[other]

    def fewest_before(self, intervals: Collection[Hashable]) -> int:
        """Quickly count pairs of which one is surely before the other. There may be more."""
        if len(self.nodes) > _MOST_SWEPT:
            return 0
        facts = [fact for fact in self._places if type(fact) is Constraint]
        numbers = {end: cast(int, end) for fact in facts for end in ends_of(fact)}
        convex = (fact for fact in facts if fact.relation.is_convex)
        order = EndpointOrder([link_for(fact, numbers, at) for at, fact in enumerate(convex)])
        counted = [self._numbers[each] for each in islice(intervals, _MOST_COUNTED)]
        return order.count_before(counted) if order.is_consistent else 0

    def _from_closure(
        self, part: Part, asked: Sequence[Question], ones: set[int], others: set[int]
    ) -> Iterator[tuple[int, int, int]]:
        @cache
        def answered(known: Relation, kinds: Kinds) -> list[int]:
            return [i for i, q in enumerate(asked) if q.kinds == kinds and known in q.relation]

        is_instant = self._is_instant
        for one, known, other in part.closure():
            if one in ones and other in others:
                for place in answered(known, (is_instant[one], is_instant[other])):
                    yield one, place, other

    def _by_search(
        self, part: Part, asked: Sequence[Question], ones: set[int], others: set[int]
    ) -> Iterator[tuple[int, int, int]]:
        @cache
        def of_kind(is_second: bool, is_instant: bool) -> set[int]:
            side = others if is_second else ones
            return {each for each in side if self._is_instant[each] == is_instant}

        for place, (relation, kinds) in enumerate(asked):
            pairs = part.pairs(of_kind(False, kinds[0]), relation, of_kind(True, kinds[1]))
            yield from ((one, place, other) for one, other in pairs)

    def _by_part(self, nodes: Nodes) -> dict[int, set[int]]:
        numbers = range(len(self.nodes)) if nodes is None else map(self._numbers.get, nodes)
        found, labels, origin = defaultdict(set), self._labels, self._numbers.get(EPOCH)
        for number in numbers:
            if number is not None and number != origin:
                found[labels[number]].add(number)
        return found

    @cached_property
    def _dated_parts(self) -> set[int]:
        origin, joined = self._numbers[EPOCH], zip(self._places, self._joints, strict=True)
        return {self._labels[a] for fact, (a, _) in joined if origin in ends_of(fact)}

    @cached_property
    def _is_instant(self) -> list[bool]:
        return [type(node) is Instant for node in self.nodes]

    @cached_property
    def _joints(self) -> list[tuple[int, int]]:
        """The two intervals that each fact puts in one part."""
        ends = cast("list[tuple[int, int]]", [*map(ends_of, self._places)])
        if not self._is_split:
            return ends
        origin = self._numbers[EPOCH]
        return [(b if a == origin else a, a if b == origin else b) for a, b in ends]

    @cached_property
    def _labels(self) -> Sequence[int]:
        size = max(len(self.nodes), max(map(max, self._joints), default=0) + 1)
        return connected_labels(size, self._joints)

    @cached_property
    def _parts(self) -> dict[int, Part]:
        groups, labels = defaultdict(list), self._labels
        for fact, (first, _) in zip(self._places, self._joints, strict=True):
            groups[labels[first]].append(fact)
        if len(groups) == 1:
            return dict.fromkeys(groups, self._whole)
        return {label: self._part(facts) for label, facts in groups.items()}

    @cached_property
    def _whole(self) -> Part:
        return self._part([*self._places])

    def _part(self, facts: list[_Fact]) -> Part:
        is_measured = self.is_convex and Gap in map(type, facts)
        return MeasuredPart(facts) if is_measured else Part(facts)


def _as_modelled(constraint: Constraint) -> Relation:
    first, relation, second = constraint
    return _modelled(relation, (type(first) is Instant, type(second) is Instant))


def _numbered(fact: _Fact, numbers: dict[Hashable, int]) -> _Fact:
    """Restate a fact about numbered intervals. An instant is the start of one."""
    if isinstance(fact, Constraint):
        return Constraint(numbers[fact.first], _as_modelled(fact), numbers[fact.second])
    first, second = (Endpoint(numbers[node], is_end) for node, is_end in fact[:2])
    return Gap(first, second, fact.least, fact.most)


@cache
def _modelled(relation: Relation, kinds: Kinds) -> Relation:
    first, second = (EPOCH if is_instant else None for is_instant in kinds)
    return modelled(Constraint(first, relation, second)) if any(kinds) else relation
