"""Exact answers for any relations, by backtracking over their convex parts.

Ladkin and Reinefeld, "Effective Solution of Qualitative Interval Constraint Problems", 1992.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from reasoner.errors import ReasonerError
from reasoner.temporal.endpoints import EndpointOrder, Link
from reasoner.temporal.relations import Relation, convex_hull, union


class UndecidedError(ReasonerError):
    """The search for an exact answer ran out of budget."""


class Search:
    """The effort for one question. Only choices cost anything, so convex links are free."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._spent = 0

    def cases(self, links: Sequence[Link]) -> Iterator[EndpointOrder]:
        """Yield consistent convex networks whose timelines, together, are those of the links."""
        disjunctive = [link for link in links if not link.relation.is_convex]
        pending: list[tuple[Link, ...]] = [()]
        while pending:
            choices = pending.pop()
            if choices:
                self._spend(len(links))
            order = EndpointOrder([*links, *choices])
            if not order.is_consistent:
                continue
            undecided = [
                link._replace(relation=link.relation & known)
                for link in disjunctive
                if (known := order.relation(link.first, link.second)) not in link.relation
            ]
            if not undecided:
                yield order
                continue
            link = min(undecided, key=lambda link: len(_convex_parts(link.relation)))
            parts = _convex_parts(link.relation)
            pending += ((*choices, link._replace(relation=part)) for part in reversed(parts))

    def is_consistent(self, links: Sequence[Link]) -> bool:
        return next(self.cases(links), None) is not None

    def entails(self, links: Sequence[Link], goal: Link) -> bool:
        if all(link.relation.is_convex for link in links):
            return EndpointOrder(links).relation(goal.first, goal.second) in goal.relation
        return not self.is_consistent([*links, goal._replace(relation=~goal.relation)])

    def relation(self, links: Sequence[Link], first: int, second: int) -> Relation:
        """Gather what is possible, asking each time for a timeline that shows something new."""
        possible = Relation.NONE
        while case := next(self.cases([*links, Link(first, ~possible, second)]), None):
            possible |= case.relation(first, second)
        return possible

    def closure(self, links: Sequence[Link]) -> Iterator[tuple[int, Relation, int]]:
        """Yield the pairs of which something is known in every case."""
        cases = self.cases(links)
        known = {(first, second): relation for first, relation, second in next(cases).closure()}
        for case in cases:
            self._spend(len(known) // 10)  # a look-up is about a tenth of the work of a link
            widened = ((pair, old | case.relation(*pair)) for pair, old in known.items())
            known = {pair: relation for pair, relation in widened if relation is not Relation.ANY}
        return ((first, relation, second) for (first, second), relation in known.items())

    def _spend(self, effort: int) -> None:
        self._spent += effort
        if self._spent > self._budget:
            raise UndecidedError(
                f"too many alternatives to try within a budget of {self._budget:,}; raise it"
            )


@cache
def _convex_parts(relation: Relation) -> tuple[Relation, ...]:
    parts: list[Relation] = []
    while remaining := relation & ~union(parts):
        part = Relation.NONE
        for basic in remaining:
            if (grown := convex_hull(part | basic)) in remaining:
                part = grown
        parts.append(part)
    return tuple(parts)
