"""A complete search, which splits relations into ORD-Horn parts and keeps them path consistent.

Nebel, "Solving Hard Qualitative Temporal Reasoning Problems", 1997, with the dom/wdeg order of
Boussemart, Hemery, Lecoutre and Sais, 2004. Each failure is traced back as its changes are undone,
which shows the choices to jump over and, in the end, the edges that the refutation used.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from reasoner.temporal.compiling import kernel
from reasoner.temporal.dense.propagation import (
    CHOSEN,
    CONSISTENT,
    FORCED,
    GIVEN,
    INCONSISTENT,
    STOPPED,
    State,
    blank_state,
    compose,
    impose,
    narrow,
    propagate,
    undo,
)
from reasoner.temporal.dense.tables import ANY, CONVERSE, HORN_HULL, HORN_PART, LOOSENESS


class _Blame(NamedTuple):
    needed: NDArray[np.uint16]
    """For each pair, the basic relations whose loss some failure rests on."""
    weights: NDArray[np.uint32]
    """For each pair, how many failures it had a part in."""


class Backtracking:
    """A search that runs a stretch at a time. Each restarts from what is known for certain."""

    def __init__(self, size: int, edges: NDArray[np.int32]) -> None:
        self._edges = edges
        self._state = blank_state(size)
        self._blame = _Blame(np.zeros((size, size), np.uint16), np.zeros((size, size), np.uint32))
        self._is_possible = impose(self._state, edges)

    @property
    def work(self) -> int:
        return int(self._state.counts[0]["work"])

    def run(self, work: int) -> int:
        return _search(self._state, self._blame, self._edges, self._is_possible, self.work + work)

    def relations(self) -> NDArray[np.uint16]:
        """After CONSISTENT, what is left of each edge."""
        return self._state.matrix[self._edges[:, 0], self._edges[:, 2]]

    def core(self) -> NDArray[np.intp]:
        """After INCONSISTENT, the places of edges that are enough for that."""
        first, relation, second = self._edges.T
        return np.flatnonzero(self._blame.needed[first, second] & ~relation)


@kernel
def _search(
    state: State, blame: _Blame, edges: NDArray[np.int32], is_possible: bool, limit: int
) -> int:
    depth = 0
    while True:
        outcome = propagate(state, limit) if is_possible else INCONSISTENT
        if outcome == STOPPED:
            while depth:
                change = undo(state)
                _release(blame.needed, change)
                depth -= change.cause == CHOSEN
            return STOPPED
        if outcome == INCONSISTENT:
            depth, first, left, second = _backjump(state, blame, depth)
            if depth < 0:
                return INCONSISTENT
            is_possible = narrow(state, first, left, second, FORCED)
            continue
        place = _hardest_edge(state, blame, edges)
        if place < 0:
            return CONSISTENT
        depth += 1
        first, second = edges[place, 0], edges[place, 2]
        narrow(state, first, HORN_PART[state.matrix[first, second]], second, CHOSEN)


@kernel
def _hardest_edge(state: State, blame: _Blame, edges: NDArray[np.int32]) -> int:
    """An edge is settled once it allows some ORD-Horn relation that includes what is left of it."""
    hardest, best = -1, 0.0
    state.counts[0].work += len(edges) // 2
    for place in range(len(edges)):
        first, second = edges[place, 0], edges[place, 2]
        left = state.matrix[first, second]
        if HORN_HULL[left] & ~edges[place, 1]:
            score = (1 + blame.weights[first, second]) / LOOSENESS[left]
            if score > best:
                hardest, best = place, score
    return hardest


@kernel
def _backjump(state: State, blame: _Blame, depth: int) -> tuple[int, int, int, int]:
    """Undo the latest choice that a failure rests on.

    Give the depth left, or -1 if there is no such choice, and the edge that must hold instead.
    """
    counts, needed = state.counts[0], blame.needed
    failure = state.changes[counts.changes - 1]
    _need(needed, failure.first, ANY, failure.second)
    while counts.changes:
        change = undo(state)
        first, second, cause = change.first, change.second, change.cause
        lost = needed[first, second] & change.old & ~change.new
        depth -= cause == CHOSEN
        if not lost or cause == GIVEN:
            continue
        _release(needed, change)
        blame.weights[first, second] += 1
        blame.weights[second, first] += 1
        if cause == CHOSEN:
            return depth, first, lost, second
        if cause != FORCED:
            # Loosen one side of the triangle as far as still rules `lost` out, then the other.
            excluded = compose(lost, state.matrix[second, cause])
            _need(needed, first, excluded, cause)
            _need(needed, cause, compose(CONVERSE[ANY ^ excluded], lost), second)
    return -1, 0, 0, 0


@kernel
def _need(needed: NDArray[np.uint16], first: int, basics: int, second: int) -> None:
    needed[first, second] |= basics
    needed[second, first] |= CONVERSE[basics]


@kernel
def _release(needed: NDArray[np.uint16], undone: Any) -> None:
    needed[undone.first, undone.second] &= ~undone.old
    needed[undone.second, undone.first] &= ~CONVERSE[undone.old]
