"""Whether one endpoint is no later than another, or earlier, from an index of linear size.

Labels settle most questions at a glance, and prune a search from both ends for the rest, after
Hanauer, Schulz and Trummer, "O'Reach: Even Faster Reachability in Large Graphs", 2021. The
landmarks are long chains, as in Jagadish, "A Compression Technique to Materialize Transitive
Closure", 1990, but a node remembers only the best chain ahead of it and the best behind.
"""

from __future__ import annotations

from itertools import count

import numpy as np

from reasoner.temporal.facts import Array
from reasoner.temporal.large.compiled import BACKWARD, FORWARD, adjacency, compiled, grouped
from reasoner.temporal.large.points import PointGraph
from reasoner.temporal.relations import END, START

_UNORDERED, _NO_LATER, _EARLIER = range(3)
_BITS = (0b000, 0b001, 0b101)  # how each of those is written in a byte

# A node's labels fill one cache line. The first three come in pairs, forward and backward.
_HEIGHT = 0  # the most `<` on any path from the node
_LANDMARK = 2  # the first chain in reach, and in the low half the nearest node on it
_MARK = 4  # the last search to visit the node, plus one if it came through a `<`
_CHAIN = 6
_TICKS = 7  # how many `<` its chain has before it
_LOW_HALF = (1 << 32) - 1


class Reach:
    """The instants of a consistent graph are the nodes, numbered so that each edge leads upward.

    A step is twice the node that it leads to, plus one if it is strict. Results are the bytes
    that `endpoints.decode` reads.
    """

    def __init__(self, graph: PointGraph) -> None:
        size = int(graph.instants.max()) + 1
        tails, heads = graph.instants[graph.edges.tails], graph.instants[graph.edges.heads]
        is_kept = tails != heads
        tails, heads, is_strict = tails[is_kept], heads[is_kept], graph.edges.is_strict[is_kept]
        offsets, edges = grouped(size, tails)
        ranks = _topological_ranks(offsets, heads[edges])
        tails, heads = ranks[tails], ranks[heads]
        self._nodes: Array = ranks[graph.instants].reshape(-1, 2).astype(np.int64)
        self._offsets, self._steps = adjacency(size, tails, heads)
        for steps, ends in zip(self._steps, (heads, tails), strict=True):
            steps[:] = (2 * ends + is_strict)[steps]
        self._labels = np.zeros((size, 8), np.int64)
        self._cover_with_chains()
        _spread_labels(self._offsets, self._steps, self._labels)
        self._queues = np.empty((2, 2 * size), np.int32)
        self._stamps = count(2, 16)  # a comparison is eight searches, of two stamps each

    def compare(self, first: int, second: int) -> tuple[int, int]:
        """Find what is known of one interval's endpoints against another's, and the reverse."""
        index = self._offsets, self._steps, self._labels, self._queues
        return _compare(index, self._nodes, first, second, next(self._stamps))

    def compare_all(self, second: int) -> tuple[Array, Array]:
        """Compare every interval with one, in four sweeps."""
        forward, backward = np.zeros((2, len(self._nodes)), np.int32)
        bits = np.array(_BITS, np.int32)
        for theirs, node in enumerate(self._nodes[second].tolist()):
            ahead = _sweep(self._offsets[FORWARD], self._steps[FORWARD], node, 1)
            behind = _sweep(self._offsets[BACKWARD], self._steps[BACKWARD], node, -1)
            for ours in (START, END):
                forward |= bits[behind[self._nodes[:, ours]]] << 4 * ours + theirs
                backward |= bits[ahead[self._nodes[:, ours]]] << 4 * theirs + ours
        return forward, backward

    def earliest(self) -> Array:
        """Give each interval the earliest start and end in whole numbers from 0."""
        times: Array = self._labels[self._nodes, _HEIGHT + BACKWARD]
        return times

    def _cover_with_chains(self) -> None:
        offsets, steps = self._offsets[FORWARD], self._steps[FORWARD]
        lengths = _longest_paths(offsets, steps)
        _follow_chains(offsets, steps, self._labels, lengths, np.argsort(-lengths))


@compiled
def _topological_ranks(offsets: Array, successors: Array) -> Array:
    """Kahn, "Topological Sorting of Large Networks", 1962."""
    size = len(offsets) - 1
    waiting, queue = np.zeros(size, np.int32), np.zeros(size, np.int32)
    ranks = np.zeros(size, np.int32)
    for node in successors:
        waiting[node] += 1
    queued = 0
    for node in range(size):
        if not waiting[node]:
            queue[queued] = node
            queued += 1
    for rank in range(size):
        node = queue[rank]
        ranks[node] = rank
        for successor in successors[offsets[node] : offsets[node + 1]]:
            waiting[successor] -= 1
            if not waiting[successor]:
                queue[queued] = successor
                queued += 1
    return ranks


@compiled
def _longest_paths(offsets: Array, steps: Array) -> Array:
    lengths = np.zeros(len(offsets) - 1, np.int32)
    for node in range(len(lengths) - 1, -1, -1):
        for step in steps[offsets[node] : offsets[node + 1]]:
            lengths[node] = max(lengths[node], lengths[step >> 1] + 1 + (step & 1))
    return lengths


@compiled
def _follow_chains(
    offsets: Array, steps: Array, labels: Array, lengths: Array, longest_first: Array
) -> None:
    """Cover the nodes with paths, numbered from 1, of which the first is the longest there is."""
    for chain, node in enumerate(longest_first, 1):
        ticks = 0
        while not labels[node, _CHAIN]:
            labels[node, _CHAIN], labels[node, _TICKS] = chain, ticks
            best, longest = 2 * node, -1
            for step in steps[offsets[node] : offsets[node + 1]]:
                length = lengths[step >> 1] + (step & 1)
                if length > longest and not labels[step >> 1, _CHAIN]:
                    best, longest = step, length
            node, ticks = best >> 1, ticks + (best & 1)


@compiled
def _spread_labels(offsets: Array, steps: Array, labels: Array) -> None:
    size = len(labels)
    for side in (FORWARD, BACKWARD):
        for turn in range(size):
            node = size - 1 - turn if side == FORWARD else turn
            # Counting down on the way back makes the nearest node the lowest on both sides.
            landmark = labels[node, _CHAIN] << 32 | (node if side == FORWARD else _LOW_HALF - node)
            height = 0
            for step in steps[side, offsets[side, node] : offsets[side, node + 1]]:
                height = max(height, labels[step >> 1, _HEIGHT + side] + (step & 1))
                landmark = min(landmark, labels[step >> 1, _LANDMARK + side])
            labels[node, _HEIGHT + side], labels[node, _LANDMARK + side] = height, landmark


@compiled
def _glance(labels: Array, source: int, goal: int) -> tuple[int, int]:
    """Find the least and the most that can hold between two nodes, from their labels alone."""
    if source > goal:
        return _UNORDERED, _UNORDERED
    fall = labels[source, _HEIGHT + FORWARD] - labels[goal, _HEIGHT + FORWARD]
    rise = labels[goal, _HEIGHT + BACKWARD] - labels[source, _HEIGHT + BACKWARD]
    ahead, behind = labels[source, _LANDMARK + FORWARD], labels[goal, _LANDMARK + BACKWARD]
    if (
        min(fall, rise) < 0
        or ahead > labels[goal, _LANDMARK + FORWARD]
        or behind > labels[source, _LANDMARK + BACKWARD]
    ):
        return _UNORDERED, _UNORDERED
    most = _EARLIER if min(fall, rise) else _NO_LATER
    on, off = ahead & _LOW_HALF, _LOW_HALF - (behind & _LOW_HALF)
    if labels[source, _CHAIN] == labels[goal, _CHAIN]:
        on, off = source, goal
    elif ahead >> 32 != behind >> 32 or on > off:
        return _UNORDERED, most
    return _NO_LATER + (labels[on, _TICKS] < labels[off, _TICKS]), most


@compiled
def _order(index: tuple[Array, Array, Array, Array], source: int, goal: int, stamp: int) -> int:
    """Search from both ends until the best possible is found, or either side runs out."""
    offsets, steps, labels, queues = index
    found, possible = _glance(labels, source, goal)
    if found == possible:
        return found
    queues[FORWARD, 0], queues[BACKWARD, 0] = 2 * source, 2 * goal
    labels[source, _MARK + FORWARD] = labels[goal, _MARK + BACKWARD] = stamp
    done, queued = np.zeros(2, np.int64), np.ones(2, np.int64)
    while done[FORWARD] < queued[FORWARD] and done[BACKWARD] < queued[BACKWARD]:
        side = FORWARD if queued[FORWARD] <= queued[BACKWARD] else BACKWARD
        state = queues[side, done[side]]
        done[side] += 1
        for place in range(offsets[side, state >> 1], offsets[side, (state >> 1) + 1]):
            node, strict = steps[side, place] >> 1, (steps[side, place] | state) & 1
            if not source <= node <= goal or labels[node, _MARK + side] >= stamp + strict:
                continue
            labels[node, _MARK + side] = stamp + strict
            earlier, later = (node, goal) if side == FORWARD else (source, node)
            least, most = _glance(labels, earlier, later)
            least = max(least, _NO_LATER + labels[node, _MARK + 1 - side] - stamp)
            if least:
                found = max(found, least, _NO_LATER + strict)
                if found == possible:
                    return found
            if most and max(most, _NO_LATER + strict) > found:
                queues[side, queued[side]] = 2 * node + strict
                queued[side] += 1
    return found


@compiled
def _compare(
    index: tuple[Array, Array, Array, Array], nodes: Array, first: int, second: int, stamp: int
) -> tuple[int, int]:
    return (
        _compare_one_way(index, nodes[first], nodes[second], stamp),
        _compare_one_way(index, nodes[second], nodes[first], stamp + 8),
    )


@compiled
def _compare_one_way(
    index: tuple[Array, Array, Array, Array], one: Array, other: Array, stamp: int
) -> int:
    byte = 0
    for turn, (ours, theirs) in enumerate(((START, END), (END, START), (START, START), (END, END))):
        order = _order(index, one[ours], other[theirs], stamp + 2 * turn)
        byte |= _BITS[order] << 4 * ours + theirs
        # Any other pair's order implies the first pair's, and the second pair's implies them all.
        if (turn == 0 and not order) or (turn == 1 and order):
            break
    return byte


@compiled
def _sweep(offsets: Array, steps: Array, source: int, direction: int) -> Array:
    """Find how each node is ordered against one, on one side of it."""
    orders = np.zeros(len(offsets) - 1, np.int8)
    orders[source] = _NO_LATER
    for node in range(source, len(orders) if direction > 0 else -1, direction):
        if orders[node]:
            for step in steps[offsets[node] : offsets[node + 1]]:
                orders[step >> 1] = max(orders[step >> 1], orders[node], _NO_LATER + (step & 1))
    return orders
