"""All the triples, stated and derived, for SPARQL and for explaining."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import pyoxigraph

from reasoner.errors import InputError
from reasoner.evidence import Answer, Finding, Proof, Standing, Verdict
from reasoner.knowledge.graph.citing import resolve
from reasoner.knowledge.graph.network import DERIVED, TimeNetwork
from reasoner.knowledge.graph.ontology import Ontology
from reasoner.knowledge.graph.settling import TimeFact
from reasoner.knowledge.graph.triples import TextTriples
from reasoner.owl import Closure
from reasoner.rdf import RDF, Index, Term, Triple, iri, is_blank

if TYPE_CHECKING:
    from rdflib.plugins.sparql.parserutils import CompValue
    from rdflib.query import Result

    from reasoner.knowledge.premises import Premises
    from reasoner.rdf.index import Solved

_FEW_INTERVALS = 50
"""Up to here, closing all of time is quicker than finding out what a query needs."""


_MANY_INTERVALS = 1_000
"""Above this, a property may have too many pairs to derive them all."""


class Dataset:
    def __init__(
        self,
        ontology: Ontology,
        text: Premises | None,
        files: Iterable[str],
        guesses: Iterable[TimeFact] = (),
    ) -> None:
        self._documents = ontology.documents
        self._files = files
        self._facts, self.closure = ontology.facts, ontology.closure
        self.text = triples = TextTriples(text) if text else None
        if triples:
            self._facts = [*ontology.facts, *triples.facts]
            self.closure = Closure(ontology.documents, self._facts)
        self.other_times = [*ontology.values, *(triples.constraints if triples else ()), *guesses]
        """The temporal facts that are in no triple."""
        self.time = TimeNetwork(self.closure, self.other_times)
        self._unindexed = set(DERIVED)

    def query(self, sparql: str) -> Result:
        self._prepare(sparql)
        return self._index.query(sparql)

    def solve(
        self, sparql: str, *, default_graphs: Sequence[str] = (), named_graphs: Sequence[str] = ()
    ) -> Solved:
        """Give Oxigraph's own answer. The graphs are IRIs that replace FROM and FROM NAMED."""
        self._prepare(sparql)
        return self._index.solve(sparql, default_graphs=default_graphs, named_graphs=named_graphs)

    def triples(self) -> Iterator[Triple]:
        """The whole default graph, sorted. Raise `LimitError` at once if it is too large."""
        return iter(sorted({*self.closure, *self.time.triples(DERIVED)}))

    def _prepare(self, sparql: str) -> None:
        wanted, algebra = self._unindexed, None
        if wanted and len(self.time) > _FEW_INTERVALS:
            from reasoner.knowledge.graph.patterns import algebra_of, reachable

            algebra = algebra_of(sparql, self.closure.prefixes)
            wanted = reachable(wanted, algebra)
        if wanted and not self._add_only_what_is_asked(algebra):
            self._index.add(self.time.triples(wanted))
            self._unindexed = self._unindexed - wanted

    def _add_only_what_is_asked(self, algebra: CompValue | None) -> bool:
        """In a large network, derive just the pairs that a query can match, if they are known."""
        if algebra is None or len(self.time) <= _MANY_INTERVALS:
            return False
        from reasoner.knowledge.graph.narrowing import needs

        found = needs(DERIVED, algebra, self._index.query)
        if not found or any(each.subjects is None and each.objects is None for each in found):
            return False
        for each in found:
            if each.property in self._unindexed:
                self._index.add(self.time.triples([each.property], each.subjects, each.objects))
        return True

    def explain(self, s: str, p: str, o: str) -> Answer:
        triple = self._term(s), RDF.type if p == "a" else self._term(p), self._term(o)
        reason = self.closure.explain(triple) or self.time.explain(triple)
        if reason is None:
            return Answer(Verdict.UNKNOWN, "the triple is neither stated nor derived")
        proof = Proof([resolve(reason)])
        return Answer(Verdict.YES, proof=proof.steps, assumptions=proof.assumptions)

    def findings(self) -> list[Finding]:
        return [*self.closure.findings(), *self.time.findings()]

    @cached_property
    def _index(self) -> Index:
        stated: dict[str, list[Triple]] = defaultdict(list, {file: [] for file in self._files})
        for triple, reason in self._facts:
            # A triple that only renames its reason's individuals is still stated.
            for part in (reason, *reason.premises[:1]):
                if part.source and part.standing is Standing.STATED and part.claim == reason.claim:
                    stated[part.source.file].append(triple)
        sources: dict[str, Iterable[Triple]] = {each.file: each for each in self._documents}
        sources |= stated
        return Index(self.closure, sources, self.closure.prefixes)

    def _term(self, given: str) -> Term:
        written: str = given.n3() if hasattr(given, "n3") else given
        if is_blank(written):
            return written
        if terms := [*self._as_turtle(written)]:
            return terms[0]
        if written.startswith(("http://", "https://", "urn:")):
            return iri(written)
        found = self.closure.find(written)
        match [each for each in found if each.label] or found:
            case [resource]:
                return resource.term
            case []:
                raise InputError(f'"{given}" is not an IRI, a literal, a prefixed name or a label')
        raise InputError(f'several resources are called "{given}"; give the IRI of one')

    def _as_turtle(self, written: str) -> Iterator[Term]:
        prefixes = "".join(f"@prefix {k}: <{v}> .\n" for k, v in self.closure.prefixes.items())
        try:
            [quad] = pyoxigraph.parse(
                f"{prefixes}<urn:s> <urn:p> {written} .", pyoxigraph.RdfFormat.TURTLE
            )
        except (SyntaxError, ValueError):
            return
        yield str(quad.object)
