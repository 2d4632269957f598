"""The most probable labelling of links that can all hold.

Williams and Ragno, "Conflict-Directed A* and Its Role in Model-Based Embedded Systems", 2007. The
best labelling that avoids every conflict seen so far is tested, until one has no conflict.
"""

from __future__ import annotations

import heapq
import math
import sys
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from reasoner.evidence import Statement
from reasoner.learning.linear import Belief
from reasoner.temporal import Constraint, Gap, Network, Relation
from reasoner.temporal.relations import convex_hull

DEFAULT_BUDGET = 2_000_000

# A link stays untyped only where no label fits, so this outweighs any sum of real costs.
_COST_OF_NO_LABEL = 1e9
_EFFORT_PER_FACT = 5


class Choice(NamedTuple):
    """A link to label."""

    first: Hashable
    second: Hashable
    belief: Belief


class _Option(NamedTuple):
    cost: float
    label: str | None
    constraint: Constraint


# Links, by their place, each with some of its options. No labelling may use one of each.
_Conflict: TypeAlias = dict[int, frozenset[int]]


def decode(
    choices: Sequence[Choice],
    meanings: Mapping[str, Relation],
    given: Sequence[Constraint | Gap],
    budget: int = DEFAULT_BUDGET,
) -> list[str | None]:
    """Give each link a label, or None if none fits. What is `given` must be consistent.

    Past the budget, the labelling is still consistent, but may not be the most probable.
    """
    search = _Search([_options(choice, meanings) for choice in choices], given, budget)
    picks = search.best()
    return [options[pick].label for options, pick in zip(search.options, picks, strict=True)]


def _options(choice: Choice, meanings: Mapping[str, Relation]) -> list[_Option]:
    """List a link's options, cheapest first."""
    first, second, belief = choice
    costs = sorted((-math.log(max(p, sys.float_info.min)), label) for label, p in belief.items())
    return [
        *(_Option(*each, Constraint(first, meanings[each[1]], second)) for each in costs),
        _Option(_COST_OF_NO_LABEL, None, Constraint(first, Relation.ANY, second)),
    ]


class _Search:
    def __init__(
        self, options: list[list[_Option]], given: Sequence[Constraint | Gap], budget: int
    ) -> None:
        self.options = options
        self._given = given
        self._budget = budget

    def best(self) -> list[int]:
        picks = [0] * len(self.options)
        groups: list[list[_Conflict]] = []
        while found := self._conflicts(picks):
            for conflict in found:
                groups = _joined(groups, conflict)
            for group in groups:
                if any(_is_met(conflict, picks) for conflict in group):
                    if (better := self._avoiding(group)) is None:
                        return self._greedy(picks)
                    picks = [better.get(link, pick) for link, pick in enumerate(picks)]
        return picks

    def _conflicts(self, picks: Sequence[int]) -> list[_Conflict]:
        links = {
            Statement(self.options[link][pick].constraint, str(link)): link
            for link, pick in enumerate(picks)
        }
        self._budget -= _EFFORT_PER_FACT * (len(links) + len(self._given))
        return [
            self._widened(
                {links[each]: each.content for each in conflict if each in links},
                [each.content for each in conflict if each not in links],
            )
            for conflict in Network([*self._given, *links]).conflicts()
        ]

    def _widened(self, links: dict[int, Constraint], given: list[Constraint | Gap]) -> _Conflict:
        """Loosen each link while they still conflict, to rule out many labellings at once."""
        conflict = {}
        for link in links:
            relations = [option.constraint.relation for option in self.options[link]]
            for relation in relations:
                if relation not in (held := links[link]).relation:
                    self._budget -= _EFFORT_PER_FACT * (len(links) + len(given))
                    links[link] = held._replace(relation=convex_hull(held.relation | relation))
                    if Network([*given, *links.values()]).is_consistent():
                        links[link] = held
            loosest = links[link].relation
            conflict[link] = frozenset(at for at, each in enumerate(relations) if each in loosest)
        return conflict

    def _avoiding(self, conflicts: Sequence[_Conflict]) -> dict[int, int] | None:
        """Find the cheapest picks that meet none of these conflicts, if the budget allows."""
        links = sorted({link for conflict in conflicts for link in conflict})
        # Each entry holds the options still open to each link, and stands for the first of each.
        everything = {link: tuple(range(len(self.options[link]))) for link in links}
        queue = [(0.0, 0, everything)]
        while queue and self._budget > 0:
            cost, _, open_to = heapq.heappop(queue)
            picks = {link: places[0] for link, places in open_to.items()}
            if not (met := [each for each in conflicts if _is_met(each, picks)]):
                return picks
            self._budget -= len(conflicts) + _EFFORT_PER_FACT * sum(map(len, met))
            # The dearest conflict to escape goes first, which makes poor branches dear soonest.
            conflict = max(met, key=lambda each: self._cheapest_escape(each, open_to))
            for link, ruled_out in conflict.items():
                self._budget -= 1
                options, places = self.options[link], open_to[link]
                if rest := tuple(place for place in places if place not in ruled_out):
                    extra = options[rest[0]].cost - options[places[0]].cost
                    heapq.heappush(queue, (cost + extra, self._budget, open_to | {link: rest}))
                # Later branches leave this link in the conflict, so that no two overlap.
                open_to = open_to | {link: tuple(each for each in places if each in ruled_out)}
        return None

    def _cheapest_escape(self, conflict: _Conflict, open_to: Mapping[int, Sequence[int]]) -> float:
        extras = (
            self.options[link][place].cost - self.options[link][open_to[link][0]].cost
            for link, ruled_out in conflict.items()
            for place in open_to[link]
            if place not in ruled_out
        )
        return min(extras, default=math.inf)

    def _greedy(self, hints: Sequence[int]) -> list[int]:
        """Take the surest links first, and give each its hint or else the best label that fits."""
        network, picks = Network(self._given), [*hints]
        for link in sorted(range(len(hints)), key=lambda each: self.options[each][hints[each]][0]):
            options = self.options[link]
            hinted = [hints[link]] if options[hints[link]].label else []
            for picks[link] in (*hinted, *range(len(options))):
                network.add(constraint := options[picks[link]].constraint)
                if network.is_consistent():
                    break
                network.retract(constraint)
        return picks


def _is_met(conflict: _Conflict, picks: Sequence[int] | Mapping[int, int]) -> bool:
    return all(picks[link] in options for link, options in conflict.items())


def _joined(groups: list[list[_Conflict]], new: _Conflict) -> list[list[_Conflict]]:
    """Add a conflict to groups that share no link, and so can each be solved alone."""
    apart, joined = [], [new]
    for group in groups:
        if all(new.keys().isdisjoint(conflict) for conflict in group):
            apart.append(group)
        else:
            joined += group
    return [*apart, joined]
