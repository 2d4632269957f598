"""Path consistency: M[i, k] ← M[i, k] ∩ M[i, j] ∘ M[j, k], until nothing changes.

Allen's queue algorithm, taking the tightest relations first (van Beek and Manchak, "The Design and
Experimental Analysis of Algorithms for Temporal Reasoning", 1996). A row that knows few k goes
through its list of them, and any other goes a vector of k at a time.

One list of changes is the queue, the trail to undo, and the record of why a relation was lost.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from reasoner.temporal.compiling import kernel
from reasoner.temporal.dense.tables import ANY, BASICS, COMPOSITION, CONVERSE, SIZE
from reasoner.temporal.dense.vectors import (
    LANES,
    lowest_bit,
    narrowed_lanes,
    spread,
    united,
)
from reasoner.temporal.relations import Relation

CONSISTENT, INCONSISTENT, STOPPED = range(3)
GIVEN, CHOSEN, FORCED = -1, -2, -3
"""Causes of a change, other than the third interval of a triangle."""

_CHANGE = np.dtype(
    [(name, np.int16) for name in ("first", "second", "cause", "old", "new")]
    + [("next", np.int32)],
    align=True,
)
_COUNTS = np.dtype([(name, np.int64) for name in ("changes", "waiting", "work")])
_WORK_OF_A_CHANGE = 4  # beside 1 for composing a vector
_SPARSE = 8  # relations that a vector composes in the time that one takes alone
_PRIORITY = (SIZE[COMPOSITION].sum(axis=1) * 62 // BASICS**2).astype(np.uint8)


class State(NamedTuple):
    matrix: NDArray[np.uint16]
    neighbours: NDArray[np.int16]
    """For each interval, those of which something is known, as far as there is room."""
    degrees: NDArray[np.int64]
    lists_derived: bool
    """Whether a derived relation makes neighbours, as a given one does."""
    changes: NDArray[Any]
    queues: NDArray[np.int32]
    """The latest waiting change of each priority, which leads to the others by `next`."""
    counts: NDArray[Any]
    """One record: the changes made, a bit for each queue in use, and the work done."""


def blank_state(size: int, *, is_convex: bool = False) -> State:
    """Know nothing of `size` intervals.

    Convex relations only order endpoints, so where there will be no others, it is enough to
    extend each path by one given edge at a time. Such a state cannot `undo`.
    """
    matrix = np.full((size, -(-size // LANES) * LANES), ANY, np.uint16)
    np.fill_diagonal(matrix, Relation.EQUALS.value)
    # There is room for each pair to lose its basic relations singly. Unused pages cost nothing.
    changes = np.empty(BASICS * size * (size + 1) // 2, _CHANGE)
    return State(
        matrix=matrix,
        neighbours=np.empty((size, size // _SPARSE), np.int16),
        degrees=np.zeros(size, np.int64),
        lists_derived=not is_convex,
        changes=changes,
        queues=np.empty(64, np.int32),
        counts=np.zeros(1, _COUNTS),
    )


@kernel
def compose(first: int, second: int) -> int:
    return int(united(COMPOSITION, first, second))


@kernel
def narrow(state: State, first: int, allowed: int, second: int, cause: int) -> bool:
    """Intersect a pair's relation with another, and tell whether anything is left."""
    matrix, counts = state.matrix, state.counts[0]
    old = matrix[first, second]
    new = old & allowed
    if new == old:
        return True
    matrix[first, second], matrix[second, first] = new, CONVERSE[new]
    if old == ANY and (state.lists_derived or cause == GIVEN):
        _list_neighbour(state, first, second)
        _list_neighbour(state, second, first)
    change = state.changes[counts.changes]
    change.first, change.second, change.cause = first, second, cause
    change.old, change.new = old, new
    priority = _PRIORITY[new]
    change.next = state.queues[priority] if counts.waiting >> priority & 1 else -1
    state.queues[priority] = counts.changes
    counts.waiting |= 1 << priority
    counts.changes += 1
    return bool(new != 0)


@kernel
def impose(state: State, edges: NDArray[np.int32]) -> bool:
    """Narrow by each row of first interval, relation and second interval."""
    for place in range(len(edges)):
        if not narrow(state, edges[place, 0], edges[place, 1], edges[place, 2], GIVEN):
            return False
    return True


@kernel
def propagate(state: State, limit: int) -> int:
    """Follow up the waiting changes. If INCONSISTENT, the last change emptied a relation."""
    matrix, counts = state.matrix, state.counts[0]
    while counts.waiting:
        if counts.work > limit:
            return STOPPED
        priority = lowest_bit(counts.waiting)
        change = state.changes[state.queues[priority]]
        state.queues[priority] = change.next
        if change.next < 0:
            counts.waiting ^= 1 << priority
        first, second = change.first, change.second
        # A pair that has changed again since is waiting in another queue.
        if matrix[first, second] == change.new and not (
            _revise(state, first, second) and _revise(state, second, first)
        ):
            return INCONSISTENT
    return CONSISTENT


@kernel
def undo(state: State) -> Any:
    """Take back the last change, give it, and forget those that were waiting."""
    counts = state.counts[0]
    counts.changes -= 1
    counts.waiting = 0
    counts.work += _WORK_OF_A_CHANGE
    change = state.changes[counts.changes]
    state.matrix[change.first, change.second] = change.old
    state.matrix[change.second, change.first] = CONVERSE[change.old]
    if change.old == ANY:
        state.degrees[change.first] -= 1
        state.degrees[change.second] -= 1
    return change


@kernel
def _revise(state: State, target: int, source: int) -> bool:
    """Narrow the target's row by way of the source's."""
    matrix, counts = state.matrix, state.counts[0]
    relation, degree = matrix[target, source], state.degrees[source]
    if degree <= state.neighbours.shape[1]:
        counts.work += degree // 4 + _WORK_OF_A_CHANGE
        for third in state.neighbours[source, :degree]:
            allowed = compose(relation, matrix[source, third])
            if matrix[target, third] & ~allowed and not narrow(
                state, target, allowed, third, source
            ):
                return False
        return True
    counts.work += matrix.shape[1] // LANES + _WORK_OF_A_CHANGE
    images = spread(COMPOSITION, relation)
    for column in range(0, matrix.shape[1], LANES):
        lanes = narrowed_lanes(matrix, target, images, source, column)
        while lanes:
            third = column + lowest_bit(lanes)
            lanes &= lanes - 1
            if not narrow(state, target, compose(relation, matrix[source, third]), third, source):
                return False
    return True


@kernel
def _list_neighbour(state: State, interval: int, neighbour: int) -> None:
    if state.degrees[interval] < state.neighbours.shape[1]:
        state.neighbours[interval, state.degrees[interval]] = neighbour
    state.degrees[interval] += 1
