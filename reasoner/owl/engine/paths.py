"""Following chains of triples by search, where a join would take cubic time."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import repeat

import numpy as np

from reasoner.rdf.table import Codes

Edges = Mapping[int, Sequence[int]]


class Paths:
    """The pairs (x, z) for which one of the `starts` (x, y), and any `steps` from y, lead to z."""

    def __init__(self, starts: Codes, steps: Codes) -> None:
        self._starts, self._steps = starts, steps

    def __len__(self) -> int:
        return len(self._starts) + len(self._steps)

    def pairs(
        self,
        limit: int,
        firsts: Collection[int] | None = None,
        lasts: Collection[int] | None = None,
    ) -> Codes | None:
        """The pairs that have their ends among some terms. None if there are more than `limit`."""
        xs, zs = array("i"), array("i")
        is_backward = lasts is not None and (firsts is None or len(lasts) < len(firsts))
        origins, wanted = (lasts, firsts) if is_backward else (firsts, lasts)
        for origin in self._forward[0] if origins is None else origins:
            found = self._reaching(origin) if is_backward else self._reached(origin)
            if wanted is not None:
                found = found.intersection(wanted)
            (zs if is_backward else xs).extend(repeat(origin, len(found)))
            (xs if is_backward else zs).extend(found)
            if len(xs) > limit:
                return None
        return np.column_stack([np.asarray(xs, np.int32), np.asarray(zs, np.int32)])

    def _reached(self, x: int) -> set[int]:
        starts, steps = self._forward
        return _reachable(starts.get(x, ()), steps)

    def _reaching(self, z: int) -> set[int]:
        starts, steps = self._backward
        return {x for y in _reachable([z], steps) for x in starts.get(y, ())}

    @cached_property
    def _forward(self) -> tuple[Edges, Edges]:
        return _edges(self._starts), _edges(self._steps)

    @cached_property
    def _backward(self) -> tuple[Edges, Edges]:
        return _edges(self._starts[:, ::-1]), _edges(self._steps[:, ::-1])


def shortest_path(
    origins: Iterable[int], goal: int, onward: Callable[[int], Iterable[int]]
) -> list[int]:
    """The nodes from one of the origins to the goal, or none if it cannot be reached."""
    previous: dict[int, int | None] = dict.fromkeys(origins)
    queue = [*previous]
    for node in queue:
        if goal in previous:
            break
        for following in onward(node):
            if following not in previous:
                previous[following] = node
                queue.append(following)
    path = [goal] if goal in previous else []
    while path and (before := previous[path[-1]]) is not None:
        path.append(before)
    return path[::-1]


def _edges(pairs: Codes) -> Edges:
    edges = defaultdict(list)
    for source, target in zip(*pairs.T.tolist(), strict=True):
        edges[source].append(target)
    return edges


def _reachable(origins: Iterable[int], steps: Edges) -> set[int]:
    seen = set(origins)
    queue = [*seen]
    for node in queue:
        for following in steps.get(node, ()):
            if following not in seen:
                seen.add(following)
                queue.append(following)
    return seen
