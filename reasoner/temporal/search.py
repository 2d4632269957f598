"""Exact answers for any relations, by backtracking over their convex parts.

Ladkin and Reinefeld, "Effective Solution of Qualitative Interval Constraint Problems", 1992.
That needs no compiler and takes distances, so it comes first. Where the choices among relations
prove too many, the search is handed over to `dense`.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from reasoner.errors import ReasonerError
from reasoner.temporal.constraints import Amount
from reasoner.temporal.distances import DistanceGraph
from reasoner.temporal.endpoints import EndpointOrder
from reasoner.temporal.links import Distance, Link
from reasoner.temporal.relations import Relation, convex_parts

Order: TypeAlias = EndpointOrder | DistanceGraph

_COST_OF_LOADING_NUMBA = 50_000  # in units of budget, each about one link looked at in Python
_TRIANGLES_PER_UNIT = 20_000


class UndecidedError(ReasonerError):
    """The search for an exact answer ran out of budget."""


class _Outcome(NamedTuple):
    case: list[Link] | None = None
    core: list[Link] | None = None


def order_of(links: Sequence[Link]) -> Order:
    """Decide the links' convex hulls, by the cheaper means if there is no distance among them."""
    return DistanceGraph(links) if any(link.distance for link in links) else EndpointOrder(links)


class Search:
    """The effort for one question. Only choices cost anything, so convex links are free."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._spent = 0

    def case(self, links: Sequence[Link]) -> list[Link] | None:
        """Narrow each link to a convex part of it so that all can hold, if that is possible."""
        return self._decide(links).case

    def core(self, links: Sequence[Link]) -> list[Link] | None:
        """If the links cannot all hold, give some that cannot. They need not be minimal."""
        return self._decide(links).core

    def is_consistent(self, links: Sequence[Link]) -> bool:
        return self.case(links) is not None

    def entails(self, links: Sequence[Link], goal: Link) -> bool:
        if not goal.distance and all(link.relation.is_convex for link in links):
            return order_of(links).relation(goal.first, goal.second) in goal.relation
        return not any(self.is_consistent([*links, denial]) for denial in denials(goal))

    def relation(self, links: Sequence[Link], first: int, second: int) -> Relation:
        """Gather what is possible, asking each time for a timeline that shows something new."""
        possible = Relation.NONE
        while case := self.case([*links, Link(first, ~possible, second)]):
            possible |= order_of(case[:-1]).relation(first, second)
        return possible

    def limits(self, links: Sequence[Link], first: int, second: int) -> tuple[Amount, Amount]:
        """Widen the limits on the time between two points until no timeline passes them."""
        least: Amount = math.inf
        most: Amount = -math.inf
        case = self.case(links)
        while case is not None:
            low, high = DistanceGraph(case[: len(links)]).limits(first, second)
            least, most = min(least, low), max(most, high)
            known = Distance(bool(first % 2), bool(second % 2), least, most)
            beyond = denials(Link(first // 2, Relation.ANY, second // 2, distance=known))
            case = next(filter(None, (self.case([*links, each]) for each in beyond)), None)
        return least, most

    def closure(self, links: Sequence[Link]) -> Iterator[tuple[int, Relation, int]]:
        """Start from one case's closure, and widen it by each case that some pair lacks."""
        hull = {(first, second): each for first, each, second in order_of(links).closure()}
        found = order_of(self.case(links) or ()).closure()
        known = {(first, second): each for first, each, second in found if first < second}
        for pair in [*known]:
            while (relation := known.get(pair)) and relation is not hull.get(pair):
                self.spend(len(links) // 10)
                if not (case := self.case([*links, Link(pair[0], ~relation, pair[1])])):
                    break
                other = {(a, b): each for a, each, b in order_of(case[:-1]).closure()}
                widened = ((key, old | other.get(key, Relation.ANY)) for key, old in known.items())
                known = {key: each for key, each in widened if each is not Relation.ANY}
        for (first, second), relation in known.items():
            yield from ((first, relation, second), (second, relation.converse, first))

    def spend(self, effort: int) -> None:
        self._spent += effort
        if self._spent > self._budget:
            raise UndecidedError(
                f"too many alternatives to try within a budget of {self._budget:,}; raise it"
            )

    def _decide(self, links: Sequence[Link]) -> _Outcome:
        open_places = [place for place, link in enumerate(links) if not link.relation.is_convex]
        pending = [list(links)]
        while pending:
            order = order_of(narrowed := pending.pop())
            if not order.is_consistent:
                continue
            undecided = []
            for place in open_places:
                link = narrowed[place]
                if not link.relation.is_convex:
                    known = order.relation(link.first, link.second)
                    narrowed[place] = link = link._replace(relation=link.relation & known)
                    undecided += [place] * (known not in link.relation or not known.is_convex)
            if not undecided:
                return _Outcome(case=narrowed)
            if self._is_worth_compiling(links, choices=len(undecided)):
                return self._decide_compiled(links)
            place = min(undecided, key=lambda each: len(convex_parts(narrowed[each].relation)))
            for part in reversed(convex_parts(narrowed[place].relation)):
                self.spend(len(links))
                pending.append([*narrowed])
                pending[-1][place] = narrowed[place]._replace(relation=part)
        return _Outcome(core=[*links])

    def _is_worth_compiling(self, links: Sequence[Link], choices: int) -> bool:
        """Whether going on here would cost more than loading numba and filling a matrix."""
        expected = self._spent + choices * len(links)
        if expected <= _COST_OF_LOADING_NUMBA or any(link.distance for link in links):
            return False
        size = len({end for link in links for end in (link.first, link.second)})
        return expected > min(size**3 // _TRIANGLES_PER_UNIT, self._budget // 2)

    def _decide_compiled(self, links: Sequence[Link]) -> _Outcome:
        from reasoner.temporal.dense.portfolio import decide

        self.spend(len(links))
        is_consistent, found = decide(links, self.spend)
        return _Outcome(case=found) if is_consistent else _Outcome(core=found)


def denials(link: Link) -> Iterator[Link]:
    """Yield the convex ways in which a link can be false."""
    if not link.distance:
        yield from (link._replace(relation=part) for part in convex_parts(~link.relation))
        return
    from_end, to_end, least, most, _ = link.distance
    if least > -math.inf:
        yield link._replace(distance=Distance(from_end, to_end, most=least, strict=True))
    if most < math.inf:
        yield link._replace(distance=Distance(from_end, to_end, least=most, strict=True))
