"""A network's constraints at one moment: numbered, split into islands, and ready to be cited."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

from reasoner.evidence import Statement
from reasoner.temporal.constraints import Constraint, Gap
from reasoner.temporal.islands import Island, islands_of
from reasoner.temporal.links import Link, ends_of, link_for


class Snapshot:
    """Intervals and links are put in an order of their own, so that results ignore the input's."""

    def __init__(
        self,
        constraints: Sequence[Constraint | Gap],
        statements: Callable[[], Iterable[Statement[Any]]],
        budget: int,
    ) -> None:
        self._statements = statements
        named = {end: None for each in constraints for end in ends_of(each)}
        self.intervals: tuple[Hashable, ...] = tuple(sorted(named, key=repr))
        self.numbers = {interval: number for number, interval in enumerate(self.intervals)}
        self.constraints = sorted(constraints, key=self._rank)
        """A link's origin is its place here, and in `statements`."""
        links = [link_for(each, self.numbers, place) for place, each in enumerate(self.constraints)]
        self.islands, self._island_of = islands_of(len(self.intervals), links, budget)

    @cached_property
    def is_consistent(self) -> bool:
        return all(island.case is not None for island in self.islands)

    @property
    def is_known_consistent(self) -> bool:
        return vars(self).get("is_consistent") is True

    @cached_property
    def statements(self) -> tuple[Statement[Any], ...]:
        return tuple(sorted(self._statements(), key=self._place))

    def cite(self, links: Iterable[Link]) -> tuple[Statement[Any], ...]:
        return tuple(self.statements[link.origin] for link in links)

    def island_of(self, first: Hashable, second: Hashable) -> Island | None:
        """The island that holds both intervals, if one does."""
        one, other = self.numbers.get(first), self.numbers.get(second)
        if one is None or other is None or self._island_of[one] is not self._island_of[other]:
            return None
        return self._island_of[one]

    def _rank(self, constraint: Constraint | Gap) -> tuple[Any, ...]:
        if isinstance(constraint, Gap):
            one, other, least, most = constraint
            ends = self.numbers[one.interval], self.numbers[other.interval]
            return *ends, -1, one.is_end, other.is_end, least, most
        first, relation, second = constraint
        return self.numbers[first], self.numbers[second], relation._value_

    def _place(self, statement: Statement[Any]) -> tuple[object, ...]:
        position = statement.source.position if statement.source else ()
        rank = self._rank(statement.content)
        return rank, -statement.confidence, position, statement.claim, statement.rule
