"""The W3C SPARQL 1.1 entailment tests for the RDFS and OWL regimes."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import owlrl
import rdflib
from rdflib.query import Result

from benchmarks.conformance import peer
from reasoner import KnowledgeBase
from reasoner.formats import rdf
from reasoner.rdf import is_literal

MANIFEST = rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
QUERY = rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-query#")
SERVICE = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")
REGIMES = ("RDFS", "OWL-RDF-Based", "OWL-Direct")

Rows = Counter[object]


class Case(NamedTuple):
    name: str
    regimes: set[str]
    data: Path
    query: str
    expected: Rows

    def compare(self, engine: Callable[["Case"], Result]) -> tuple[Rows, Rows]:
        """The rows that an engine misses, and those that it adds."""
        rows = _rows(engine(self))
        return self.expected - rows, rows - self.expected


def cases(corpora: Path) -> Iterator[Case]:
    folder = corpora / "graphs" / "sparql11-tests" / "entailment"
    manifest = rdflib.Graph().parse(folder / "manifest.ttl")

    def path(subject: rdflib.term.Node, predicate: rdflib.URIRef) -> Path:
        return folder / _last_part(manifest.value(subject, predicate))

    for test in manifest.items(next(manifest.objects(None, MANIFEST.entries))):
        action = manifest.value(test, MANIFEST.action)
        listed = manifest.value(action, SERVICE.entailmentRegime)
        if regimes := set(REGIMES) & set(map(_last_part, [listed, *manifest.items(listed)])):
            with path(test, MANIFEST.result).open("rb") as file:
                expected = _rows(Result.parse(file))
            query = path(action, QUERY.query).read_text(encoding="utf-8")
            yield Case(_last_part(test), regimes, path(action, QUERY.data), query, expected)


def with_query(case: Case) -> Result:
    with KnowledgeBase() as kb:
        kb.load(case.data)
        return kb.query(case.query)


def with_owlrl(case: Case) -> Result:
    """owlrl in the test's own regime, less the literal subjects that the regimes forbid."""
    semantics = owlrl.RDFS_Semantics if case.regimes == {"RDFS"} else owlrl.OWLRL_Semantics
    closure = peer.close(rdf.loads(case.data.read_bytes(), case.data.name), semantics)
    return peer.to_graph(t for t in closure.triples if not is_literal(t[0])).query(case.query)


def _rows(result: Result) -> Rows:
    if result.type == "ASK":
        return Counter([True] if result.askAnswer else [])
    return Counter(
        frozenset(
            (str(name), "[]" if isinstance(term, rdflib.BNode) else term.n3())
            for name, term in row.items()
        )
        for row in result.bindings
    )


def _last_part(address: object) -> str:
    return str(address).replace("#", "/").rpartition("/")[2]
