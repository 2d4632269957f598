"""Links between numbered intervals, as one array for each field."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter, itemgetter

import numpy as np

from reasoner.temporal.constraints import Constraint, Instant
from reasoner.temporal.facts import Array, Columns
from reasoner.temporal.large.numbering import distinct, number_ends, renumbered
from reasoner.temporal.links import modelled
from reasoner.temporal.relations import Relation


@dataclass(frozen=True, eq=False)
class Table:
    """Intervals are numbered by their place in `names`, and `origins` are places among facts."""

    names: list[Hashable]
    ends: Array
    """The first and the second interval of each row."""
    relations: Array
    origins: Array

    @classmethod
    def from_constraints(cls, constraints: Sequence[Constraint]) -> Table:
        size = len(constraints)
        values = map(attrgetter("_value_"), map(itemgetter(1), constraints))
        names, ends = number_ends(constraints)
        table = cls(names, ends, np.fromiter(values, np.int16, size), np.arange(size))
        if Instant in set(map(type, names)):
            for row in np.flatnonzero(table.is_instant[ends].any(axis=1)).tolist():
                table.relations[row] = modelled(constraints[row]).value
        return table

    @classmethod
    def from_columns(cls, columns: Columns) -> Table:
        named = distinct(ends := np.stack([columns.first, columns.second], axis=1))
        return cls(named.tolist(), renumbered(named, ends), columns.relations, np.arange(len(ends)))

    def __len__(self) -> int:
        return len(self.relations)

    def __getitem__(self, rows: Array) -> Table:
        return Table(self.names, self.ends[rows], self.relations[rows], self.origins[rows])

    @cached_property
    def distinct_relations(self) -> list[Relation]:
        return [*map(Relation, distinct(self.relations).tolist())]

    @cached_property
    def is_instant(self) -> Array:
        return np.fromiter((type(name) is Instant for name in self.names), bool, len(self.names))

    @cached_property
    def keys(self) -> Array:
        """A number for each row, which is the same only for rows that say the same."""
        pairs = self.ends[:, 0].astype(np.int64) * len(self.names) + self.ends[:, 1]
        keys: Array = pairs * (Relation.ANY.value + 1) + self.relations
        return keys

    def sorted(self) -> Table:
        """Put intervals and links in an order of their own, so that searches ignore the input's."""
        named = distinct(self.ends)
        names = [*map(self.names.__getitem__, named.tolist())]
        order = sorted(range(len(names)), key=[*map(repr, names)].__getitem__)
        ends = renumbered(named[order], self.ends)
        table = Table([*map(names.__getitem__, order)], ends, self.relations, self.origins)
        return table[np.argsort(table.keys)]
