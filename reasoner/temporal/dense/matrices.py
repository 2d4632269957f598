"""The path consistent matrix of some edges, by the quickest means for their number."""

import sys

import numpy as np
from numpy.typing import NDArray

from reasoner.temporal.dense.tables import ANY, BASICS, COMPOSITION, CONVERSE, CONVEX_HULL
from reasoner.temporal.relations import Relation

_MAX_UNCOMPILED = 64  # numpy closes this many intervals long before numba has loaded


def closed_matrix(size: int, edges: NDArray[np.int32]) -> NDArray[np.uint16] | None:
    """Close rows of first interval, relation and second interval, unless a relation empties."""
    if size <= _MAX_UNCOMPILED:
        return _closed_by_numpy(size, edges)
    from reasoner.temporal.dense.propagation import CONSISTENT, blank_state, impose, propagate

    state = blank_state(size, is_convex=np.array_equal(CONVEX_HULL[edges[:, 1]], edges[:, 1]))
    if impose(state, edges) and propagate(state, sys.maxsize) == CONSISTENT:
        return state.matrix[:, :size]
    return None


def _closed_by_numpy(size: int, edges: NDArray[np.int32]) -> NDArray[np.uint16] | None:
    """Mackworth's PC-1: go through every triangle until none changes."""
    matrix = np.full((size, size), ANY, np.uint16)
    np.fill_diagonal(matrix, Relation.EQUALS.value)
    np.bitwise_and.at(matrix, (edges[:, 0], edges[:, 2]), edges[:, 1].astype(np.uint16))
    matrix &= CONVERSE[matrix.T]
    bits = np.arange(BASICS, dtype=np.uint16)[:, None]
    while matrix.all():
        before = matrix.copy()
        for middle in range(size):
            images = COMPOSITION[matrix[:, middle], :, None] * (matrix[middle] >> bits & 1)
            matrix &= np.bitwise_or.reduce(images, axis=1)
        if np.array_equal(matrix, before):
            return matrix
    return None
