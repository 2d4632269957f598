"""The questions that arrays answer. Proofs are narrowed here, and finished by the plain route."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import chain, count, islice
from typing import TYPE_CHECKING, cast

import numpy as np

from reasoner.temporal.constraints import EPOCH, Amount, Constraint, Gap
from reasoner.temporal.endpoints import decode
from reasoner.temporal.facts import Array, Columns, Facts, Statements, precedence
from reasoner.temporal.large.points import NO_LINK, PointGraph
from reasoner.temporal.large.table import Table
from reasoner.temporal.links import as_seen, link_for
from reasoner.temporal.relations import END, START, Relation, endpoint_bounds

if TYPE_CHECKING:
    from reasoner.temporal.large.paths import Paths
    from reasoner.temporal.large.reach import Reach


class LargeNetwork:
    """Convex constraints at one moment. A check needs no compiled code, so it loads none."""

    def __init__(self, table: Table, facts: Facts) -> None:
        self._table = table
        self._facts = facts
        self.graph = PointGraph(table)

    @classmethod
    def of(cls, facts: Facts) -> LargeNetwork | None:
        """None if there is a gap among the facts, or a relation that is not convex."""
        if isinstance(facts.given, Columns):
            table = Table.from_columns(facts.given)
        elif Gap in set(map(type, contents := facts.contents())):
            return None
        else:
            table = Table.from_constraints(cast(list[Constraint], contents))
        is_convex = all(relation.is_convex for relation in table.distinct_relations)
        return cls(table, facts) if is_convex else None

    @cached_property
    def intervals(self) -> tuple[Hashable, ...]:
        return tuple(sorted(self._table.names, key=repr))

    def relation(self, first: Hashable, second: Hashable) -> Relation:
        """Find the tightest relation, with instants still modelled as intervals."""
        one, other = self._numbers.get(first), self._numbers.get(second)
        if one is None or other is None:
            return Relation.ANY
        return decode(*self._reach.compare(one, other))

    def related(self, interval: Hashable, relation: Relation) -> list[Hashable]:
        names, codes = self._table.names, self._table.is_instant.astype(np.int32) << 16
        if interval in self._numbers:
            forward, backward = self._reach.compare_all(self._numbers[interval])
            codes |= forward << 8 | backward
        # There are few codes, and one interval with each can answer for all the others.
        is_wanted = np.zeros(1 << 17, bool)
        for code in np.flatnonzero(np.bincount(codes)).tolist():
            sample, found = names[np.argmax(codes == code)], decode(code >> 8 & 255, code & 255)
            is_wanted[code] = as_seen(sample, found, interval) in relation
        return sorted(map(names.__getitem__, np.flatnonzero(is_wanted[codes]).tolist()), key=repr)

    def timeline(self) -> dict[Hashable, tuple[Amount, Amount]]:
        times, is_instant = self._reach.earliest(), self._table.is_instant
        times[is_instant, END] = times[is_instant, START]
        if EPOCH in self._numbers:
            times -= times[self._numbers[EPOCH], START]
        rows = np.fromiter(map(self._numbers.__getitem__, self.intervals), np.int32, len(times))
        rows = rows[np.lexsort(times[rows].T[::-1])]
        names = map(self._table.names.__getitem__, rows.tolist())
        timeline = dict(zip(names, zip(*times[rows].T.tolist(), strict=True), strict=True))
        timeline.pop(EPOCH, None)
        return timeline

    def suspects(self) -> Statements:
        """Find the statements that any minimal conflict is made of."""
        return self._cite([_suspects(self._table, self.graph).origins])[0]

    def conflicts(self, few: int) -> tuple[list[Statements], Statements]:
        """Take out disjoint minimal conflicts until fewer than `few` suspects are left."""
        table, found = _suspects(self._table, self.graph), list[Array]()
        while len(table) >= few:
            table = table.sorted()
            rings = _rings(PointGraph(table))
            found += (table.origins[sorted(ring)] for ring in rings)
            table = table[np.delete(np.arange(len(table)), [*chain.from_iterable(rings)])]
            table = _suspects(table, PointGraph(table))
        *conflicts, suspects = self._cite([*found, table.origins])
        return conflicts, suspects

    def support(self, goal: Constraint) -> Statements:
        """Find statements that imply a relation which is known to hold, and is no truism."""
        table, numbers, paths = self._sorted
        one, wanted, other, *_ = link_for(goal, numbers)
        convex = wanted if wanted.is_convex else self.relation(goal.first, goal.second)
        points = 2 * one, 2 * one + END, 2 * other, 2 * other + END
        rows = {
            row
            for earlier, later, strict in endpoint_bounds(convex)
            for row in paths.rows_between(points[earlier], points[later], strict)
        }
        return self._cite([table.origins[sorted(rows)]])[0]

    def _cite(self, groups: Sequence[Array]) -> list[Statements]:
        """Give each origin's statement. Of links that say the same, the best are cited first."""
        if not len(origins := np.concatenate(groups)):
            return [() for _ in groups]
        keys, alike = self._table.keys, defaultdict(list)
        for origin in np.flatnonzero(np.isin(keys, keys[origins])).tolist():
            alike[keys.item(origin)].append(self._facts.statement(origin))
        for statements in alike.values():
            if len(statements) > 1:
                statements.sort(key=precedence, reverse=True)
        cited = (alike[key].pop() for key in keys[origins].tolist())
        return [tuple(islice(cited, len(group))) for group in groups]

    @cached_property
    def _numbers(self) -> dict[Hashable, int]:
        return dict(zip(self._table.names, count()))

    @cached_property
    def _reach(self) -> Reach:
        from reasoner.temporal.large.reach import Reach

        return Reach(self.graph)

    @cached_property
    def _sorted(self) -> tuple[Table, dict[Hashable, int], Paths]:
        from reasoner.temporal.large.paths import Paths

        table = self._table.sorted()
        graph = PointGraph(table)
        return table, dict(zip(table.names, count())), Paths(graph.size, graph.edges)


def _suspects(table: Table, graph: PointGraph) -> Table:
    is_suspect = np.zeros(len(table), bool)
    if not graph.is_consistent:
        rows = graph.tangled().rows
        is_suspect[rows[rows != NO_LINK]] = is_suspect[graph.impossible] = True
    return table[is_suspect]


def _rings(graph: PointGraph) -> list[list[int]]:
    from reasoner.temporal.large.paths import Paths

    alone = [[row] for row in graph.impossible.tolist()]
    return alone or [*Paths(graph.size, graph.tangled()).rings(graph.instants)]
