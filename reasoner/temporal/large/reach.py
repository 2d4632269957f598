"""Whether one endpoint is no later than another, or earlier, from an index of linear size.

Labels settle most questions at a glance, and prune a search from both ends for the rest, after
Hanauer, Schulz and Trummer, "O'Reach: Even Faster Reachability in Large Graphs", 2021. The
landmarks are long chains, as in Jagadish, "A Compression Technique to Materialize Transitive
Closure", 1990, but a node remembers only the best chain ahead of it and the best behind.
"""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TypeAlias

import numpy as np

from reasoner.temporal.compiling import compiled
from reasoner.temporal.facts import Array
from reasoner.temporal.large.adjacency import BACKWARD, FORWARD, adjacency, grouped
from reasoner.temporal.large.points import PointGraph
from reasoner.temporal.relations import END, START

_UNORDERED, _NO_LATER, _EARLIER = range(3)
_BITS = (0b000, 0b001, 0b101)  # how each of those is written in a byte

# The columns of a node's labels. The first two come in pairs, forward and backward.
_HEIGHT = 0  # the most `<` on any path from the node
_LANDMARK = 2  # the first chain in reach, and in the low half the nearest node on it
_CHAIN = 4
_TICKS = 5  # how many `<` its chain has before it
_LOW_HALF = (1 << 32) - 1

_Index: TypeAlias = tuple[Array, Array, Array, Array]  # offsets, steps, labels and marks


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
        self._labels = _labels(self._offsets, self._steps)
        self._marks = np.zeros((size, 2), np.int8)

    def compare(self, first: int, second: int) -> tuple[int, int]:
        """Find what is known of one interval's endpoints against another's, and the reverse."""
        index = self._offsets, self._steps, self._labels, self._marks
        return _compare(index, self._nodes, first, second)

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


def _labels(offsets: Array, steps: Array) -> Array:
    lengths = _longest_paths(offsets[FORWARD], steps[FORWARD])
    labels = np.zeros((len(lengths), _TICKS + 1), np.int64)
    labels[:, _CHAIN:] = _chains(offsets[FORWARD], steps[FORWARD], lengths, np.argsort(-lengths))
    _spread_labels(offsets, steps, labels)
    return labels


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
def _chains(offsets: Array, steps: Array, lengths: Array, longest_first: Array) -> Array:
    """Cover the nodes with paths, the longest first. Give each node's chain and ticks."""
    places, is_free = np.empty((len(lengths), 2), np.int32), np.ones(len(lengths), np.bool_)
    for chain, node in enumerate(longest_first):
        ticks = 0
        while is_free[node]:
            is_free[node], places[node, 0], places[node, 1] = False, chain, ticks
            best, longest = 2 * node, -1
            for place in range(offsets[node], offsets[node + 1]):
                step = steps[place]
                if is_free[step >> 1] and lengths[step >> 1] + (step & 1) > longest:
                    best, longest = step, lengths[step >> 1] + (step & 1)
            node, ticks = best >> 1, ticks + (best & 1)
    return places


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
def _order(index: _Index, source: int, goal: int) -> int:
    """Search from both ends, in the order of the nodes, until the two fronts pass each other.

    A node's mark on each side is how it is ordered against that end, as far as is known.
    """
    offsets, steps, labels, marks = index
    found, possible = _glance(labels, source, goal)
    if found == possible:
        return found
    # The backward front is negated, so that each heap has its nearest node on top.
    ahead, behind, marked = [source], [-goal], [source, goal]
    marks[source, FORWARD] = marks[goal, BACKWARD] = _NO_LATER
    while found < possible and ahead and behind and ahead[0] < -behind[0]:
        side, sign = (FORWARD, 1) if len(ahead) <= len(behind) else (BACKWARD, -1)
        front, other = (ahead, behind) if side == FORWARD else (behind, ahead)
        node = sign * heappop(front)
        so_far = marks[node, side]
        earlier, later = (node, goal) if side == FORWARD else (source, node)
        least, most = _glance(labels, earlier, later)
        found = max(found, _joined(so_far, least))
        if _joined(so_far, most) <= found:
            continue
        for place in range(offsets[side, node], offsets[side, node + 1]):
            step = steps[side, place] >> 1
            order = max(so_far, _NO_LATER + (steps[side, place] & 1))
            found = max(found, _joined(order, marks[step, 1 - side]))
            if sign * step <= -other[0]:
                if not marks[step, side]:
                    heappush(front, sign * step)
                    marked.append(step)
                marks[step, side] = max(marks[step, side], order)
    for node in marked:
        marks[node, FORWARD] = marks[node, BACKWARD] = _UNORDERED
    return found


@compiled
def _joined(one: int, other: int) -> int:
    """Find the order along two stretches of a path, end to end."""
    return max(one, other) if one and other else _UNORDERED


@compiled
def _compare(index: _Index, nodes: Array, first: int, second: int) -> tuple[int, int]:
    one, other = nodes[first], nodes[second]
    return _compare_one_way(index, one, other), _compare_one_way(index, other, one)


@compiled
def _compare_one_way(index: _Index, one: Array, other: Array) -> int:
    byte = 0
    for turn, (ours, theirs) in enumerate(((START, END), (END, START), (START, START), (END, END))):
        order = _order(index, one[ours], other[theirs])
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
