"""Each node's edges, as the compiled searches take them."""

from __future__ import annotations

import numpy as np

from reasoner.temporal.compiling import compiled
from reasoner.temporal.facts import Array

FORWARD, BACKWARD = 0, 1


def adjacency(size: int, tails: Array, heads: Array) -> tuple[Array, Array]:
    """List each node's edges in both directions, keeping their order.

    They are `edges[side, offsets[side, node] : offsets[side, node + 1]]`.
    """
    offsets, edges = zip(grouped(size, tails), grouped(size, heads), strict=True)
    return np.stack(offsets), np.stack(edges)


@compiled
def grouped(size: int, nodes: Array) -> tuple[Array, Array]:
    """Sort places by the node at each, by counting. Give each node's offset, and the places."""
    offsets, places = np.zeros(size + 1, np.int32), np.empty(len(nodes), np.int32)
    for node in nodes:
        offsets[node] += 1
    for node in range(size):
        offsets[node + 1] += offsets[node]
    for place in range(len(nodes) - 1, -1, -1):
        offsets[nodes[place]] -= 1
        places[offsets[nodes[place]]] = place
    return offsets, places
