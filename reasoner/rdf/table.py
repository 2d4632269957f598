"""Many triples in little memory: each term once, and three integers for each triple."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, count
from math import prod
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from reasoner.rdf.terms import Term, Triple

Codes: TypeAlias = NDArray[np.int32]

_ROWS_AT_ONCE = 50_000


def numbering() -> defaultdict[str, int]:
    """A dictionary that gives each new key the next number."""
    return defaultdict(count().__next__)


def encode(terms: Iterable[str], codes: dict[str, int]) -> Codes:
    return np.fromiter(map(codes.__getitem__, terms), np.int32)


def decode(rows: Codes, terms: Sequence[Term]) -> Iterator[Triple]:
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        flat = map(terms.__getitem__, rows[start : start + _ROWS_AT_ONCE].ravel().tolist())
        yield from zip(flat, flat, flat, strict=True)


def in_order(rows: Codes) -> Codes:
    """The distinct rows, sorted."""
    shape = rows.max(axis=0, initial=0).tolist()
    if prod(shape := [each + 1 for each in shape]) >= 2**63:
        return np.unique(rows, axis=0)
    keys = np.sort(np.ravel_multi_index(tuple(rows.T), shape))  # many times quicker than by rows
    keys = keys[np.diff(keys, prepend=-1) > 0]
    return np.column_stack(np.unravel_index(keys, shape)).astype(np.int32)


class Table:
    """A set of triples, in the order in which they first come. `rows` may hold repeats.

    >>> table = Table.of([("<urn:a>", "<urn:p>", "<urn:b>")] * 2)
    >>> len(table), table.terms, table.rows.tolist()
    (1, ['<urn:a>', '<urn:p>', '<urn:b>'], [[0, 1, 2], [0, 1, 2]])
    """

    def __init__(self, terms: Sequence[Term], rows: Codes) -> None:
        self.terms = terms
        self.rows = rows

    @classmethod
    def of(cls, triples: Iterable[Triple]) -> Table:
        codes = numbering()
        rows = encode(chain.from_iterable(triples), codes).reshape(-1, 3)
        return cls([*codes], rows)

    def __iter__(self) -> Iterator[Triple]:
        return decode(self.rows[np.sort(self._distinct)], self.terms)

    def __len__(self) -> int:
        return len(self._distinct)

    def __contains__(self, triple: Triple) -> bool:
        return self.row_of(triple) is not None

    def row_of(self, triple: Triple) -> int | None:
        """The number of the first row that holds a triple."""
        if not all(term in self._codes for term in triple):
            return None
        low, high = 0, len(self)
        for term, column in zip(triple, self._sorted_columns, strict=True):
            code = self._codes[term]
            low, high = bisect_left(column, code, low, high), bisect_right(column, code, low, high)
        return int(self._distinct[low]) if low < high else None

    def match(self, p: Term | None = None, o: Term | None = None) -> list[Triple]:
        """The triples with a predicate and an object. None matches any term."""
        rows = self.rows
        for position, term in ((1, p), (2, o)):
            if term is not None:
                rows = rows[rows[:, position] == self._codes[term] if term in self._codes else []]
        return [*dict.fromkeys(decode(rows, self.terms))]

    def predicates(self) -> set[Term]:
        return {self.terms[code] for code in np.flatnonzero(np.bincount(self.rows[:, 1])).tolist()}

    def having(self, objects: Iterable[Term]) -> list[Triple]:
        """The triples that have any of some objects."""
        codes = [self._codes[term] for term in objects if term in self._codes]
        return [*dict.fromkeys(decode(self.rows[np.isin(self.rows[:, 2], codes)], self.terms))]

    @cached_property
    def _codes(self) -> dict[Term, int]:
        return dict(zip(self.terms, count()))

    @cached_property
    def _distinct(self) -> NDArray[np.intp]:
        """The first row of each triple, in the order of their codes."""
        order = np.lexsort(self.rows.T[::-1])
        return order[np.diff(self.rows[order], axis=0, prepend=-1).any(axis=1)]

    @cached_property
    def _sorted_columns(self) -> list[memoryview]:
        return [column[self._distinct].data for column in self.rows.T]
