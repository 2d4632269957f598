"""The parts of a network that can be decided alone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise

from reasoner.temporal.constraints import Amount
from reasoner.temporal.distances import DistanceGraph
from reasoner.temporal.endpoints import EndpointOrder
from reasoner.temporal.graphs import connected_labels
from reasoner.temporal.links import Link
from reasoner.temporal.reasons import minimal_support
from reasoner.temporal.relations import END, Relation
from reasoner.temporal.search import Order, Search, denials, order_of


def islands_of(size: int, links: Sequence[Link], budget: int) -> tuple[list[Island], list[Island]]:
    """List the islands, and the island of each interval."""
    # Durations tie together what no link does: an hour cannot contain a day.
    measured = pairwise(link.first for link in links if link.distance)
    labels = connected_labels(size, chain(measured, ((each.first, each.second) for each in links)))
    grouped = defaultdict(list)
    for link in links:
        grouped[labels[link.first]].append(link)
    islands = {
        label: (LoneLink if _stands_alone(group) else Island)(group, budget)
        for label, group in grouped.items()
    }
    return [*islands.values()], [islands[label] for label in labels]


class Island:
    """Links that are connected to each other and to nothing else."""

    def __init__(self, links: list[Link], budget: int) -> None:
        self.links = links
        self._budget = budget
        self._limits: dict[int, dict[int, tuple[Amount, Amount]]] = {}  # from the last point asked
        self._is_convex = all(link.relation.is_convex for link in links)

    @cached_property
    def case(self) -> list[Link] | None:
        """Convex links that can all hold and that imply the island's, if there are any."""
        if self._is_convex:
            return self.links if self._hull.is_consistent else None
        return Search(self._budget).case(self.links)

    def relation(self, first: int, second: int) -> Relation:
        if self._is_convex:
            return self._hull.relation(first, second)
        return Search(self._budget).relation(self.links, first, second)

    def related(self, second: int, is_wanted: Callable[[int, Relation], bool]) -> Iterator[int]:
        """Yield the intervals whose tightest relation to one is wanted.

        What is wanted must include its own parts. One search settles all but the intervals that
        alternatives or durations leave in doubt.
        """
        is_exact = self._is_convex and isinstance(self._hull, EndpointOrder)
        if isinstance(self._hull, EndpointOrder):
            known = self._hull.relations_to(second)
        else:
            known = self._wholly_apart(second)
        for first in self._intervals:
            hull = known.get(first, Relation.ANY)
            if first != second and (
                is_wanted(first, hull)
                or (
                    not is_exact
                    and any(is_wanted(first, basic) for basic in hull)
                    and is_wanted(first, self.relation(first, second))
                )
            ):
                yield first

    def closure(self) -> Iterator[tuple[int, Relation, int]]:
        return self._hull.closure() if self._is_convex else Search(self._budget).closure(self.links)

    def limits(self, first: int, second: int) -> tuple[Amount, Amount]:
        """The least and the most time from one point to another."""
        if not self._is_convex:
            return Search(self._budget).limits(self.links, first, second)
        if first not in self._limits:
            self._limits = {first: self._distances.limits_from(first)}
        return self._limits[first][second]

    def timeline(self) -> dict[int, tuple[Amount, Amount]]:
        return (self._hull if self._is_convex else order_of(self.case or ())).timeline()

    def support(self, goal: Link) -> list[Link]:
        """Find a minimal set of links that imply one which is known to hold."""
        suspects = self.links
        if goal.distance and self._is_convex:
            points = 2 * goal.first + goal.distance.from_end, 2 * goal.second + goal.distance.to_end
            suspects = self._distances.support_of_limits(*points)
        elif (
            not goal.distance and (known := self._hull.relation(goal[0], goal[2])) in goal.relation
        ):
            convex = goal.relation if goal.relation.is_convex else known
            suspects = self._hull.support(goal.first, convex, goal.second)
        return minimal_support(suspects, goal, Search(self._budget))

    def reduction(self) -> list[Link]:
        """Drop each link that those still kept imply, the loosest first."""
        kept = dict.fromkeys(self.links)
        graph = DistanceGraph(self.links if self._is_convex else ())
        search = Search(self._budget)
        for link in sorted(self.links, key=lambda each: (bool(each.distance), -len(each.relation))):
            del kept[link]
            if self._is_convex:
                graph.remove(link)
                is_needed = any(map(graph.allows, denials(link))) and graph.add(link)
            else:
                is_needed = not search.entails([*kept], link)
            if is_needed:
                kept[link] = None
        return [*kept]

    def _wholly_apart(self, second: int) -> dict[int, Relation]:
        from_start, from_end = map(self._distances.limits_from, (2 * second, 2 * second + END))
        before = (each for each in self._intervals if from_start[2 * each + END][1] < 0)
        after = (each for each in self._intervals if from_end[2 * each][0] > 0)
        return dict.fromkeys(before, Relation.BEFORE) | dict.fromkeys(after, Relation.AFTER)

    @cached_property
    def _hull(self) -> Order:
        return order_of(self.links)

    @cached_property
    def _intervals(self) -> list[int]:
        return sorted({end for link in self.links for end in (link.first, link.second)})

    @cached_property
    def _distances(self) -> DistanceGraph:
        return self._hull if isinstance(self._hull, DistanceGraph) else DistanceGraph(self.links)


class LoneLink(Island):
    """One relation between two intervals, which is its own closure. Most islands in text are."""

    def __init__(self, links: list[Link], budget: int) -> None:
        super().__init__(links, budget)
        self.case = links

    def closure(self) -> Iterator[tuple[int, Relation, int]]:
        first, relation, second, _, _ = self.links[0]
        return iter([(first, relation, second), (second, relation.converse, first)])


def _stands_alone(links: list[Link]) -> bool:
    first, relation, second, _, _ = links[0]
    is_informative = relation is not Relation.NONE and relation is not Relation.ANY
    return len(links) == 1 and first != second and is_informative and relation.is_convex
