"""The graph of `≤` and `<` between endpoints, as in `endpoints`, but in arrays."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from reasoner.temporal.facts import Array
from reasoner.temporal.large.table import Table
from reasoner.temporal.relations import END, Relation, endpoint_bounds

NO_LINK = -1
"""What stands behind the edge from an interval's start to its end."""


class Edges(NamedTuple):
    """That each tail is no later than its head, or earlier if strict, by some row of a table."""

    tails: Array
    heads: Array
    is_strict: Array
    rows: Array

    def where(self, chosen: Array) -> Edges:
        return Edges(*(field[chosen] for field in self))


class PointGraph:
    """An interval's start is the point twice its number, and its end is the next."""

    def __init__(self, table: Table) -> None:
        self.size = 2 * len(table.names)
        is_loop = table.ends[:, 0] == table.ends[:, 1]
        is_unequal = table.relations & Relation.EQUALS.value == 0
        self.impossible = np.flatnonzero((table.relations == 0) | is_loop & is_unequal)
        """The rows that cannot hold even alone. They make no edges."""
        starts = np.arange(0, self.size, 2, dtype=np.int32)
        parts = [(starts, starts + END, np.ones(len(starts), bool), np.full_like(starts, NO_LINK))]
        values = np.where(is_loop, 0, table.relations)
        for relation in filter(None, table.distinct_relations):
            rows = np.flatnonzero(values == relation.value).astype(np.int32)
            one, other = 2 * table.ends.take(rows, axis=0).T
            points = one, one + END, other, other + END
            for earlier, later, strict in endpoint_bounds(relation):
                parts.append((points[earlier], points[later], np.full(len(rows), strict), rows))
        self.edges = Edges(*map(np.concatenate, zip(*parts, strict=True)))

    @cached_property
    def is_consistent(self) -> bool:
        return not len(self.impossible) and not len(self._self_preceding)

    @cached_property
    def instants(self) -> Array:
        """Number the strongly connected components, and give each point's."""
        return self._components("strong")

    def largest_island(self) -> int:
        """Count the intervals in the largest set that is connected."""
        return int(np.bincount(self._components("weak")).max()) // 2

    def tangled(self) -> Edges:
        """Find the edges that lie on an impossible cycle, which every minimal conflict is."""
        is_tangle = np.zeros(self.size, bool)
        is_tangle[self._self_preceding] = True
        earlier, later = self.instants[self.edges.tails], self.instants[self.edges.heads]
        return self.edges.where((earlier == later) & is_tangle[earlier])

    @cached_property
    def _self_preceding(self) -> Array:
        tails, heads, is_strict, _ = self.edges
        earlier = self.instants[tails]
        found: Array = earlier[(earlier == self.instants[heads]) & is_strict]
        return found

    def _components(self, connection: str) -> Array:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import connected_components

        tails, heads, _, _ = self.edges
        matrix = csr_array((np.ones(len(tails), bool), (tails, heads)), (self.size, self.size))
        labels: Array = connected_components(matrix, connection=connection)[1]
        return labels
