"""Short paths and impossible cycles, by breadth-first search from both ends at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count

import numpy as np

from reasoner.temporal.compiling import compiled
from reasoner.temporal.facts import Array
from reasoner.temporal.large.adjacency import BACKWARD, FORWARD, adjacency
from reasoner.temporal.large.points import NO_LINK, Edges
from reasoner.temporal.relations import END

_CALL_COST = 20  # what it costs to begin a search, in points visited


class Paths:
    """Searches in one graph. Each costs only as much as it visits."""

    def __init__(self, size: int, edges: Edges) -> None:
        self._edges = edges
        self._ends = np.stack([edges.heads, edges.tails])
        self._offsets, self._adjacent = adjacency(size, edges.tails, edges.heads)
        # The last entry is that of NO_LINK, and stays false.
        self._is_used = np.zeros(edges.rows.max(initial=0) + 2, bool)
        self._searches = count(1)
        self._visits = np.zeros((2, 2 * size, 3), np.int32)
        self._queues = np.empty((2, 2 * size), np.int32)

    def rows_between(self, source: int, goal: int, strict: bool) -> list[int]:
        """Find the links of a path that is known to exist, through a `<` if `strict`."""
        rows = self._edges.rows[self._search(source, goal, strict)[0]]
        return [row for row in rows.tolist() if row != NO_LINK]

    def rings(self, tangle_of: Array) -> Iterator[list[int]]:
        """Yield minimal conflicts that share no link: one from each tangle, and any easily found.

        Taking links away unties a tangle. It is left once failed searches have cost as much as
        finding what remains of it would.
        """
        tails, heads, is_strict, rows = self._edges
        sizes = np.bincount(tangle_of)
        strict = np.flatnonzero(is_strict)
        # Tangles are numbered by chance, so they are taken in the order of their first edges.
        strict = strict[np.argsort(tangle_of[tails[strict]], kind="stable")]
        tangles = np.split(strict, np.flatnonzero(np.diff(tangle_of[tails[strict]])) + 1)
        for edges in sorted(tangles, key=lambda each: each[0]):
            patience = sizes[tangle_of[tails[edges[0]]]]
            for edge in edges:
                if patience < 0:
                    break
                if self._is_used[rows[edge]]:
                    continue
                back, visited = self._search(heads[edge], tails[edge], strict=False)
                if len(back):
                    cycle = np.append(back, edge)
                    ring = _ring(zip(heads[cycle].tolist(), rows[cycle].tolist(), strict=True))
                    self._is_used[ring] = True
                    yield ring
                else:
                    patience -= visited + _CALL_COST

    def _search(self, source: int, goal: int, strict: bool) -> tuple[Array, int]:
        graph = self._offsets, self._adjacent, self._ends, self._edges.is_strict, self._edges.rows
        memory = self._is_used, self._visits, self._queues, next(self._searches)
        return _search(graph, memory, int(source), int(goal), strict)


def _ring(cycle: Iterable[tuple[int, int]]) -> list[int]:
    """Cut a cycle short wherever it meets an interval twice, so that it has no link to spare.

    Each step is a point, and the link that leads to it.
    """
    kept: dict[int, int] = {}
    for point, row in cycle:
        if point % 2 == END and point - END in kept:
            while next(reversed(kept)) != point - END:
                kept.popitem()
            row = NO_LINK
        elif point % 2 != END and point + END in kept:
            since_end = [*kept.values()][[*kept].index(point + END) + 1 :]
            return [each for each in (*since_end, row) if each != NO_LINK]
        kept[point] = row
    return [row for row in kept.values() if row != NO_LINK]


# What is kept of a visit: the search that made it, and the edge and the state that it came from.
_SEARCH, _EDGE, _PARENT = range(3)


@compiled
def _search(
    graph: tuple[Array, Array, Array, Array, Array],
    memory: tuple[Array, Array, Array, int],
    source: int,
    goal: int,
    strict: bool,
) -> tuple[Array, int]:
    """Give a path's edges, or none, and the number of states visited.

    A state is twice a point, plus one if the way to it was strict enough.
    """
    offsets, adjacent, ends, is_strict, rows = graph
    is_used, visits, queues, search = memory
    done, queued = np.zeros(2, np.int64), np.ones(2, np.int64)
    for side, point in ((FORWARD, source), (BACKWARD, goal)):
        queues[side, 0] = state = 2 * point + (not strict)
        visits[side, state, _SEARCH], visits[side, state, _PARENT] = search, -1
    while done[FORWARD] < queued[FORWARD] and done[BACKWARD] < queued[BACKWARD]:
        side = FORWARD if queued[FORWARD] <= queued[BACKWARD] else BACKWARD
        state = queues[side, done[side]]
        done[side] += 1
        for place in range(offsets[side, state // 2], offsets[side, state // 2 + 1]):
            edge = adjacent[side, place]
            step = 2 * ends[side, edge] + (state & 1 | is_strict[edge])
            visit = visits[side, step]
            if is_used[rows[edge]] or visit[_SEARCH] == search:
                continue
            visit[_SEARCH], visit[_EDGE], visit[_PARENT] = search, edge, state
            for met in (step | 1, step ^ 1):
                if visits[1 - side, met, _SEARCH] == search:
                    ahead, behind = (step, met) if side == FORWARD else (met, step)
                    halves = _trace(visits[FORWARD], ahead)[::-1], _trace(visits[BACKWARD], behind)
                    return np.concatenate(halves), queued[FORWARD] + queued[BACKWARD]
            queues[side, queued[side]] = step
            queued[side] += 1
    return np.empty(0, np.int32), queued[FORWARD] + queued[BACKWARD]


@compiled
def _trace(visits: Array, state: int) -> Array:
    edges = []
    while visits[state, _PARENT] >= 0:
        edges.append(visits[state, _EDGE])
        state = visits[state, _PARENT]
    return np.array(edges, np.int32)
