"""Backtracking on one core and local search on another, until either has the answer.

They run in stretches of fixed work and are compared only between stretches, so neither the answer
nor its cost depends on which thread is faster.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reasoner.temporal.dense.backtracking import Backtracking
from reasoner.temporal.dense.local_search import LocalSearch
from reasoner.temporal.dense.propagation import CONSISTENT, INCONSISTENT
from reasoner.temporal.dense.tables import CONVEX_HULL, MAX_INTERVALS
from reasoner.temporal.endpoints import EndpointOrder
from reasoner.temporal.links import Link
from reasoner.temporal.relations import Relation, convex_parts

_WORK_PER_UNIT = 800  # of budget, for each search
_FIRST_STRETCH = 100  # in units of budget. Backtracking has it alone, and often needs no more.


def decide(links: Sequence[Link], spend: Callable[[int], None]) -> tuple[bool, list[Link]]:
    """Give True and a convex part of each link, or False and some links that cannot all hold.

    The links' convex hulls must be consistent. `spend` ends the search by raising an error.
    """
    ends = [(link.first, link.second) for link in links]
    intervals, numbers = np.unique(ends, return_inverse=True)
    relations = [link.relation._value_ for link in links]
    edges = np.insert(numbers.reshape(-1, 2).astype(np.int32), 1, relations, axis=1)
    tree = Backtracking(len(intervals), edges) if len(intervals) <= MAX_INTERVALS else None
    walk: LocalSearch | None = None
    stretch = _FIRST_STRETCH
    with ThreadPoolExecutor(1) as other_core, ExitStack() as at_exit:
        while True:
            spend(stretch)
            walking = walk and other_core.submit(walk.run, stretch * _WORK_PER_UNIT)
            outcome = tree and tree.run(stretch * _WORK_PER_UNIT)
            if tree and outcome == INCONSISTENT:
                return False, [links[place] for place in tree.core()]
            if tree and outcome == CONSISTENT:
                return True, _parts(links, _hull_timeline(edges, tree.relations()), edges)
            if walk and walking and walking.result():
                return True, _parts(links, walk.times.tolist(), edges)
            if not walk:
                walk = LocalSearch(_hull_timeline(edges, edges[:, 1]), edges)
                at_exit.callback(walk.close)
            stretch += stretch // 4


def _hull_timeline(edges: NDArray[np.int32], relations: NDArray[Any]) -> list[tuple[float, float]]:
    """Keep to the convex hull of a relation for each edge, and tie no endpoints needlessly.

    That satisfies ORD-Horn relations which are path consistent: Ligozat, "A New Proof of
    Tractability for ORD-Horn Relations", 1996.
    """
    hulls = zip(edges.tolist(), CONVEX_HULL[relations].tolist(), strict=True)
    order = EndpointOrder([Link(one, Relation(hull), other) for (one, _, other), hull in hulls])
    return [(float(start), float(end)) for _, (start, end) in sorted(order.timeline().items())]


def _parts(
    links: Sequence[Link], times: Sequence[tuple[float, float]], edges: NDArray[np.int32]
) -> list[Link]:
    """Narrow each link to the convex part of it in which a timeline lies."""
    parts = []
    for link, (first, _, second) in zip(links, edges.tolist(), strict=True):
        basic = Relation.between(times[first], times[second])
        split = [link.relation] if link.relation.is_convex else convex_parts(link.relation)
        (part,) = (each for each in split if basic in each)
        parts.append(link._replace(relation=part))
    return parts
