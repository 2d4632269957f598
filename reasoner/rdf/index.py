"""SPARQL over triples, on Oxigraph."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias
from urllib.parse import quote

import pyoxigraph

from reasoner.errors import InputError
from reasoner.rdf.queries import Query
from reasoner.rdf.terms import PREFIXES, Term, Triple, iri

if TYPE_CHECKING:
    from rdflib.query import Result

Solved: TypeAlias = pyoxigraph.QuerySolutions | pyoxigraph.QueryBoolean | pyoxigraph.QueryTriples


def graph_name(file: str) -> Term:
    """The name of the graph that holds what a source states.

    >>> graph_name("my data/assets.ttl")
    '<urn:reasoner:source:my%20data/assets.ttl>'
    """
    return iri(f"{PREFIXES['r']}source:{quote(file, errors='surrogateescape')}")


class Index:
    """A default graph that holds each triple once, and a named graph for each source.

    The default graph is a real one: a union would match a triple once for each graph that has it.
    `sources` maps a file to the triples that it states, which are read when a query first needs
    a named graph.
    """

    def __init__(
        self,
        triples: Iterable[Triple],
        sources: Mapping[str, Iterable[Triple]] | None = None,
        prefixes: Mapping[str, str] | None = None,
    ) -> None:
        self._store = pyoxigraph.Store()
        self._prefixes = {**PREFIXES, **(prefixes or {})}
        self._unread = {graph_name(file): stated for file, stated in (sources or {}).items()}
        self._graphs = frozenset(self._unread)
        self.add(triples)

    def add(self, triples: Iterable[Triple]) -> None:
        """Add to the default graph."""
        self._insert(triples, graph="")

    def query(self, text: str, file: str = "<query>") -> Result:
        """Run a SELECT, ASK, CONSTRUCT or DESCRIBE query. `file` names it in errors."""
        from reasoner.rdf.results import to_result  # rdflib is slow to import

        return to_result(self.solve(text, file), self._prefixes, file)

    def solve(
        self,
        text: str,
        file: str = "<query>",
        *,
        default_graphs: Sequence[str] = (),
        named_graphs: Sequence[str] = (),
    ) -> Solved:
        """Start a query, and give Oxigraph's own answer, which is worked out as it is read.

        The graphs are IRIs, and take the place of FROM and FROM NAMED, as in the SPARQL Protocol.
        """
        query = Query(text, self._prefixes, file)
        chosen = [*default_graphs, *named_graphs]
        query.check_dataset(self._graphs, [f"<{each}>" for each in chosen])
        if self._unread and (chosen or query.uses("graph") or query.uses("from")):
            for graph in sorted(self._unread):
                self._insert(self._unread.pop(graph), graph)
        try:
            if not chosen:
                return self._store.query(text, prefixes=self._prefixes)
            return self._store.query(
                text,
                prefixes=self._prefixes,
                default_graph=[*map(pyoxigraph.NamedNode, dict.fromkeys(default_graphs))],
                named_graphs=[*map(pyoxigraph.NamedNode, dict.fromkeys(named_graphs))],
            )
        except (RuntimeError, SyntaxError) as error:
            raise InputError(f"the query cannot be answered: {error}", file=file) from None

    def _insert(self, triples: Iterable[Triple], graph: Term) -> None:
        text = "".join(f"{s} {p} {o} {graph} .\n" for s, p, o in triples)
        # Not Store.load, which gives blank nodes random ids.
        self._store.bulk_extend(pyoxigraph.parse(text, pyoxigraph.RdfFormat.N_QUADS, lenient=True))
