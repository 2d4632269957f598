"""Following a network through small changes, by nudging one timeline that satisfies it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count

from reasoner.temporal.constraints import Constraint, Gap
from reasoner.temporal.distances import DistanceGraph
from reasoner.temporal.links import Link, link_for
from reasoner.temporal.relations import Relation, convex_parts


class Witness:
    """A convex part of each constraint, such that the parts can all hold.

    Constraints that found no room wait until something is retracted. Where all are convex, nothing
    was chosen, so the witness then decides the network exactly.
    """

    def __init__(
        self, intervals: Sequence[Hashable], case: Iterable[tuple[Constraint | Gap, Link]]
    ) -> None:
        """`case` pairs each constraint of a consistent network with its part."""
        fresh = count(len(intervals))
        self._numbers: dict[Hashable, int] = defaultdict(lambda: next(fresh))
        self._numbers.update((interval, number) for number, interval in enumerate(intervals))
        self._parts: defaultdict[Constraint | Gap, list[Link]] = defaultdict(list)
        self._waiting: list[Constraint | Gap] = []
        self._choices = 0
        for constraint, part in case:
            self._keep(constraint, part)
        self._graph = DistanceGraph(part for parts in self._parts.values() for part in parts)

    @property
    def is_exact(self) -> bool:
        return not self._choices

    @property
    def is_consistent(self) -> bool | None:
        """None if other choices might have left room."""
        return True if not self._waiting else False if self.is_exact else None

    def add(self, constraint: Constraint | Gap) -> None:
        link = link_for(constraint, self._numbers)
        parts = (link._replace(relation=part) for part in convex_parts(link.relation))
        if part := next(filter(self._graph.add, parts), None):
            self._keep(constraint, part)
        else:
            self._waiting.append(constraint)

    def retract(self, constraint: Constraint | Gap) -> None:
        if constraint in self._waiting:
            self._waiting.remove(constraint)
            return
        self._graph.remove(self._parts[constraint].pop())
        self._choices -= self._is_choice(constraint)
        waiting, self._waiting = self._waiting, []
        for each in waiting:
            self.add(each)

    def relation(self, first: Hashable, second: Hashable) -> Relation:
        return self._graph.relation(self._numbers[first], self._numbers[second])

    def _keep(self, constraint: Constraint | Gap, part: Link) -> None:
        self._parts[constraint].append(part)
        self._choices += self._is_choice(constraint)

    def _is_choice(self, constraint: Constraint | Gap) -> bool:
        return not link_for(constraint, self._numbers).relation.is_convex
