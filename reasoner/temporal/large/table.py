"""Links between numbered intervals, as one array for each field."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import count
from operator import attrgetter, itemgetter
from typing import Any

import numpy as np

from reasoner.temporal.constraints import Constraint, Instant
from reasoner.temporal.facts import Array, Columns
from reasoner.temporal.links import link_for
from reasoner.temporal.relations import Relation


@dataclass(frozen=True, eq=False)
class Table:
    """Intervals are numbered by their place in `names`, and `origins` are places among facts."""

    names: list[Hashable]
    first: Array
    relations: Array
    second: Array
    origins: Array

    @classmethod
    def from_constraints(cls, constraints: Sequence[Constraint]) -> Table:
        size = len(constraints)
        numbers: dict[Hashable, int] = defaultdict(count().__next__)
        first, second = (
            np.fromiter(map(numbers.__getitem__, map(itemgetter(end), constraints)), np.int32, size)
            for end in (0, 2)
        )
        values = map(attrgetter("_value_"), map(itemgetter(1), constraints))
        relations = np.fromiter(values, np.int16, size)
        table = cls([*numbers], first, relations, second, np.arange(size, dtype=np.int32))
        if Instant in set(map(type, numbers)):
            is_instant = table.is_instant()
            for row in np.flatnonzero(is_instant[first] | is_instant[second]).tolist():
                relations[row] = link_for(constraints[row], numbers).relation.value
        return table

    @classmethod
    def from_columns(cls, columns: Columns) -> Table:
        named = _named(columns.first, columns.second)
        first, second = _renumber(named, columns.first, columns.second)
        origins = np.arange(len(columns), dtype=np.int32)
        return cls(named.tolist(), first, columns.relations, second, origins)

    def __len__(self) -> int:
        return len(self.relations)

    def __getitem__(self, rows: Array) -> Table:
        fields = self.first, self.relations, self.second, self.origins
        return Table(self.names, *(field[rows] for field in fields))

    def distinct_relations(self) -> list[Relation]:
        return [*map(Relation, np.flatnonzero(np.bincount(self.relations)).tolist())]

    def is_instant(self) -> Array:
        return np.fromiter((type(name) is Instant for name in self.names), bool, len(self.names))

    def keys(self) -> Array:
        """A number for each row, which is the same only for rows that say the same."""
        pairs = self.first.astype(np.int64) * len(self.names) + self.second
        return pairs * (Relation.ANY.value + 1) + self.relations

    def sorted(self) -> Table:
        """Put intervals and links in an order of their own, so that searches ignore the input's."""
        named = _named(self.first, self.second)
        names: list[Any] = [*map(self.names.__getitem__, named.tolist())]
        order = sorted(range(len(names)), key=[*map(repr, names)].__getitem__)
        first, second = _renumber(named[order], self.first, self.second)
        table = Table([*map(names.__getitem__, order)], first, self.relations, second, self.origins)
        return table[np.argsort(table.keys())]


def _named(first: Array, second: Array) -> Array:
    is_named = np.zeros(max(first.max(initial=0), second.max(initial=0)) + 1, bool)
    is_named[first] = is_named[second] = True
    return np.flatnonzero(is_named)


def _renumber(named: Array, first: Array, second: Array) -> tuple[Array, Array]:
    numbers = np.empty(named.max(initial=0) + 1, np.int32)
    numbers[named] = np.arange(len(named))
    return numbers[first], numbers[second]
