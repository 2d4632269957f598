"""A SPARQL index over a graph that may be too large to hold, filled as queries need it."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from reasoner.knowledge.graph.sparql.supply import Need, Row, Supply, check_size
from reasoner.rdf import Index
from reasoner.rdf.queries import Query

if TYPE_CHECKING:
    from rdflib.query import Result

    from reasoner.rdf.index import Solved

_SMALL = 20_000
"""Up to this many triples, indexing them all is quicker than finding out what a query needs."""

_KEPT = 1_000_000
"""An index that would grow past this many triples starts again with what one query needs."""

_RECENT = 64
"""This many queries can be asked again without finding out what they need."""


class View:
    def __init__(self, supply: Supply, prefixes: Mapping[str, str]) -> None:
        self._supply = supply
        self._prefixes = prefixes
        self._size = supply.count(Need())
        self._clear()

    def query(self, sparql: str) -> Result:
        query = self._checked(sparql)
        return self._index_for(query, is_merged=False).query(query)

    def solve(
        self, sparql: str, default_graphs: Sequence[str], named_graphs: Sequence[str]
    ) -> Solved:
        query = self._checked(sparql)
        index = self._index_for(query, is_merged=bool(default_graphs or named_graphs))
        return index.solve(query, default_graphs=default_graphs, named_graphs=named_graphs)

    def fill(self) -> None:
        """Spare every later query its preparation, if the default graph can be kept."""
        if self._size <= _KEPT:
            self._add_whole([Need()])

    def _checked(self, sparql: str) -> Query:
        query = Query(sparql, self._prefixes, "<query>")
        query.check_dataset(self._supply.graphs)
        return query

    def _index_for(self, query: Query, *, is_merged: bool) -> Index:
        """Give an index that answers a query as the whole graph would, or raise `LimitError`.

        `is_merged` says that the default graph is to be made of named ones.
        """
        is_named = is_merged or query.uses("graph") or query.uses("from")
        wholes = [Need(), Need(graphs=self._supply.graphs)] if is_named else [Need()]
        if self._wholes.issuperset(wholes):
            return self._index
        if self._size <= _SMALL or not self._add_what_is_asked(query.text, is_merged):
            self._add_whole(wholes)
        return self._index

    def _add_whole(self, needs: Collection[Need]) -> None:
        rows = {row: None for need in needs for row in self._supply.match(need)}
        check_size(len(rows))
        self._add(rows)
        self._wholes.update(needs)

    def _add_what_is_asked(self, sparql: str, is_merged: bool) -> bool:
        from reasoner.knowledge.graph.sparql.narrowing import needed
        from reasoner.knowledge.graph.sparql.patterns import algebra_of  # rdflib is slow to import

        if (sparql, is_merged) not in self._answerable:
            if not (algebra := algebra_of(sparql, self._prefixes, is_merged=is_merged)):
                return False
            self._add(needed(algebra, self._supply))
            self._answerable.append((sparql, is_merged))
        return True

    def _add(self, rows: Collection[Row]) -> None:
        new: Collection[Row] = [row for row in rows if row not in self._held]
        if new and len(self._held) + len(new) > _KEPT:
            self._clear()
            new = rows
        try:
            self._index.add(new)
        except BaseException:  # interrupted, it holds more than it would know of
            self._clear()
            raise
        self._held.update(new)

    def _clear(self) -> None:
        self._index = Index((), prefixes=self._prefixes, graphs=self._supply.graphs)
        self._held: set[Row] = set()
        self._wholes: set[Need] = set()
        self._answerable: deque[tuple[str, bool]] = deque(maxlen=_RECENT)
