"""A network's constraints at one moment: numbered, split into islands, and ready to be cited."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

from reasoner.evidence import Statement
from reasoner.temporal.constraints import EPOCH, Amount, Constraint, Gap, Instant
from reasoner.temporal.facts import Statements, precedence
from reasoner.temporal.islands import Island, islands_of
from reasoner.temporal.links import Link, as_seen, ends_of, link_for
from reasoner.temporal.reasons import UnshrunkConflictError, disjoint_conflicts
from reasoner.temporal.relations import Relation
from reasoner.temporal.search import Search, UndecidedError

_SHRINKING = 2  # a minimal conflict takes many searches, so it gets this many budgets


class PartialConflictsError(UndecidedError):
    """A network cannot hold, but the budget ran out before all its conflicts were found and shrunk.

    `minimal` are conflicts as usual. `unshrunk` cannot hold either, but may have facts to spare.
    """

    def __init__(self, minimal: list[Statements], unshrunk: list[Statements]) -> None:
        super().__init__(minimal, unshrunk)
        self.minimal = minimal
        self.unshrunk = unshrunk

    def __str__(self) -> str:
        return "the constraints cannot all hold, but the budget is too small to say which; raise it"


class Snapshot:
    """Intervals and links are put in an order of their own, so that results ignore the input's."""

    def __init__(
        self,
        constraints: Sequence[Constraint | Gap],
        statements: Callable[[], Iterable[Statement[Any]]],
        budget: int,
    ) -> None:
        self._statements = statements
        self._budget = budget
        named = {end: None for each in constraints for end in ends_of(each)}
        self.intervals: tuple[Hashable, ...] = tuple(sorted(named, key=repr))
        self.numbers = {interval: number for number, interval in enumerate(self.intervals)}
        self.constraints = sorted(constraints, key=self._rank)
        """A link's origin is its place here, and in `statements`."""
        links = [link_for(each, self.numbers, place) for place, each in enumerate(self.constraints)]
        self.islands, self._island_of = islands_of(len(self.intervals), links, budget)

    @cached_property
    def is_consistent(self) -> bool:
        undecided = None
        for island in self.islands:
            try:
                if island.case is None:
                    return False
            except UndecidedError as error:
                undecided = error  # a later island may yet settle it
        if undecided:
            raise undecided
        return True

    @property
    def is_known_consistent(self) -> bool:
        return vars(self).get("is_consistent") is True

    @cached_property
    def statements(self) -> Statements:
        return tuple(sorted(self._statements(), key=self._place))

    def conflicts(self) -> list[Statements]:
        minimal, unshrunk, undecided = list[Statements](), list[Statements](), None
        for island in self.islands:
            unexplained: Sequence[Link] = ()
            try:
                if island.case is None:
                    unexplained = island.links
                    for conflict in disjoint_conflicts(
                        island.links, Search(_SHRINKING * self._budget)
                    ):
                        minimal.append(self.cite(sorted(conflict, key=lambda link: link.origin)))
                        unexplained = ()
            except UndecidedError as error:
                undecided = error
                links = error.links if isinstance(error, UnshrunkConflictError) else unexplained
                unshrunk += [self.cite(links)] if links else []
        if undecided:
            raise PartialConflictsError(minimal, unshrunk) if minimal or unshrunk else undecided
        return minimal

    def relation(self, first: Hashable, second: Hashable) -> Relation:
        """Find the tightest relation, with instants still modelled as intervals."""
        island = self.island_of(first, second)
        return (
            island.relation(self.numbers[first], self.numbers[second]) if island else Relation.ANY
        )

    def related(self, interval: Hashable, relation: Relation) -> list[Hashable]:
        def is_wanted(number: int, found: Relation) -> bool:
            return as_seen(self.intervals[number], found, interval) in relation

        own = self.island_of(interval, interval)
        found = [*own.related(self.numbers[interval], is_wanted)] if own else []
        # Other islands count only if what is asked is true of any interval, or of any instant.
        if any(as_seen(each, Relation.ANY, interval) in relation for each in (None, EPOCH)):
            others = (number for number, each in enumerate(self._island_of) if each is not own)
            found += (number for number in others if is_wanted(number, Relation.ANY))
        return [self.intervals[number] for number in sorted(found)]

    def timeline(self) -> dict[Hashable, tuple[Amount, Amount]]:
        times = {}
        for island in self.islands:
            own = island.timeline()
            zero = own.get(self.numbers.get(EPOCH, -1), min(own.values()))[0]
            for number, (first, last) in own.items():
                interval = self.intervals[number]
                times[interval] = (
                    first - zero,
                    (first if type(interval) is Instant else last) - zero,
                )
        return {each: times[each] for each in sorted(times, key=times.__getitem__) if each != EPOCH}

    def cite(self, links: Iterable[Link]) -> Statements:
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
        return self._rank(statement.content), precedence(statement)
