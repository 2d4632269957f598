"""The earliest and the latest time of every point, and the facts that each rests on."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reasoner.knowledge.graph.time.points import ORIGIN, Edge, Points, tight
from reasoner.knowledge.graph.time.settling import TimeFact
from reasoner.knowledge.timeline.results import Window
from reasoner.temporal import EPOCH, Network, start

MAX_CITED = 12
"""How many facts are cited for one bound. All of a chain's, for each link, would be quadratic."""

_OPEN = Window()


class Grounds(NamedTuple):
    """Facts that lead from a date to a bound."""

    facts: tuple[TimeFact, ...] = ()
    is_complete: bool = True

    def then(self, fact: TimeFact | None) -> Grounds:
        if fact is None:
            return self
        if len(self.facts) < MAX_CITED:
            return Grounds((*self.facts, fact))
        middle = MAX_CITED // 2
        return Grounds((*self.facts[:middle], *self.facts[middle + 1 :], fact), is_complete=False)


class Bounds:
    """The bounds that a convex network gives. `edges` are those of its facts."""

    def __init__(self, network: Network, points: Points, edges: Sequence[Edge]) -> None:
        self._points = points
        self.windows: dict[int, Window] = {ORIGIN: Window(0, 0)}
        """Only the points that have some bound."""
        for point, endpoint in points if EPOCH in network.intervals else ():
            if (window := Window(*network.bounds(endpoint))) != _OPEN:
                self.windows[point] = window
        self._grounds = [self._trace(edges, is_latest=False), self._trace(edges, is_latest=True)]

    def window(self, point: int) -> Window:
        return self.windows.get(point, _OPEN)

    def grounds(self, point: int) -> list[Grounds]:
        return [side[point] for side in self._grounds if point in side]

    def tighten(self, part: Network) -> None:
        """Take the bounds that a few facts give once their alternatives are searched."""
        for node in part.intervals if EPOCH in part.intervals else ():
            for point, endpoint in self._points.endpoints(node):
                if (window := Window(*part.bounds(endpoint))) != self.window(point):
                    why = part.explain_gap(start(EPOCH), endpoint)
                    self.windows[point] = window
                    for side in self._grounds:
                        side[point] = Grounds(why.premises)

    def _trace(self, edges: Iterable[Edge], *, is_latest: bool) -> dict[int, Grounds]:
        """Search out from the origin, along the edges that leave no slack between two bounds."""
        times = {point: window[is_latest] for point, window in self.windows.items()}
        onward = defaultdict(list)
        for source, target, edge in tight(edges, times, is_latest=is_latest):
            onward[source].append((target, edge.fact))
        found, queue = {ORIGIN: Grounds()}, deque([ORIGIN])
        while queue:
            source = queue.popleft()
            for target, fact in onward[source]:
                if target not in found:
                    found[target] = found[source].then(fact)
                    queue.append(target)
        return found
