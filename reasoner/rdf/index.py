"""SPARQL over triples, on Oxigraph."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, TypeAlias
from urllib.parse import quote

import pyoxigraph

from reasoner.errors import InputError
from reasoner.rdf.queries import Query
from reasoner.rdf.terms import PREFIXES, Term, Triple, iri, value

if TYPE_CHECKING:
    from rdflib.query import Result

Solved: TypeAlias = pyoxigraph.QuerySolutions | pyoxigraph.QueryBoolean | pyoxigraph.QueryTriples

_BATCH = 50_000


def graph_name(file: str) -> Term:
    """The name of the graph that holds what a source states.

    >>> graph_name("my data/assets.ttl")
    '<urn:reasoner:source:my%20data/assets.ttl>'
    """
    return iri(f"{PREFIXES['r']}source:{quote(file, errors='surrogateescape')}")


class Index:
    """A default graph that holds each triple once, and a named graph for each source.

    The default graph is a real one: a union would match a triple once for each graph that has it.
    `sources` maps a file to the triples that it states. `graphs` names others, which `add` fills.
    """

    def __init__(
        self,
        triples: Iterable[Triple],
        sources: Mapping[str, Iterable[Triple]] | None = None,
        prefixes: Mapping[str, str] | None = None,
        *,
        graphs: Iterable[Term] = (),
    ) -> None:
        self._store = pyoxigraph.Store()
        self._prefixes = {**PREFIXES, **(prefixes or {})}
        stated = {graph_name(file): each for file, each in (sources or {}).items()}
        self._graphs = frozenset([*stated, *graphs])
        for graph in sorted(self._graphs):
            self._store.add_graph(pyoxigraph.NamedNode(value(graph)))
            self.add((*triple, graph) for triple in stated.get(graph, ()))
        self.add(triples)

    def add(self, rows: Iterable[tuple[Term, ...]]) -> None:
        """Add triples to the default graph, or to the graph that a fourth term names."""
        lines = map(" ".join, rows)
        while text := " .\n".join(islice(lines, _BATCH)):
            # Not Store.load, which gives blank nodes random ids.
            quads = pyoxigraph.parse(f"{text} .", pyoxigraph.RdfFormat.N_QUADS, lenient=True)
            self._store.bulk_extend(quads)

    def query(self, sparql: str | Query, file: str = "<query>") -> Result:
        """Run a SELECT, ASK, CONSTRUCT or DESCRIBE query. `file` names it in errors."""
        from reasoner.rdf.results import to_result  # rdflib is slow to import

        return to_result(self.solve(sparql, file), self._prefixes, file)

    def solve(
        self,
        sparql: str | Query,
        file: str = "<query>",
        *,
        default_graphs: Sequence[str] = (),
        named_graphs: Sequence[str] = (),
    ) -> Solved:
        """Start a query, and give Oxigraph's own answer, which is worked out as it is read.

        The graphs are IRIs, and take the place of FROM and FROM NAMED, as in the SPARQL Protocol.
        """
        query = sparql if isinstance(sparql, Query) else Query(sparql, self._prefixes, file)
        chosen = [*default_graphs, *named_graphs]
        query.check_dataset(self._graphs, [f"<{each}>" for each in chosen])
        try:
            text = query.with_ordered_columns()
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
