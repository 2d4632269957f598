"""All the triples, stated and derived, for SPARQL and for explaining."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from reasoner.errors import InputError
from reasoner.evidence import Answer, Finding, Proof, Standing, Statement, Verdict
from reasoner.knowledge.garbage import uncollected
from reasoner.knowledge.graph.citing import resolve
from reasoner.knowledge.graph.ontology import Ontology
from reasoner.knowledge.graph.sparql.supply import Supply, check_size
from reasoner.knowledge.graph.sparql.view import View
from reasoner.knowledge.graph.time.feedback import Feedback
from reasoner.knowledge.graph.time.settling import TimeFact
from reasoner.knowledge.graph.triples import TextTriples
from reasoner.knowledge.graph.turtle import read_term
from reasoner.owl import Closure
from reasoner.owl.closure import Reason
from reasoner.owl.datatypes import are_equal
from reasoner.rdf import RDF, Term, Triple, graph_name, iri, is_blank, is_literal
from reasoner.rdf.canonical import canonical, is_typed

if TYPE_CHECKING:
    from rdflib.query import Result

    from reasoner.knowledge.passages.facts import PassageFacts
    from reasoner.knowledge.premises import Premises
    from reasoner.rdf.index import Solved


class Dataset:
    @uncollected()
    def __init__(
        self,
        ontology: Ontology,
        text: Premises | None,
        files: Iterable[str],
        guesses: Iterable[TimeFact] = (),
        passages: Sequence[PassageFacts] = (),
        presumptions: Iterable[tuple[Triple, Reason]] = (),
    ) -> None:
        self.passages = passages
        self._ontology = ontology
        self._documents = ontology.documents
        self._files = files
        self.text = triples = TextTriples(text) if text else None
        self._facts = [*ontology.facts, *(triples.facts if triples else ()), *presumptions]
        self._rules = [*ontology.rules, *(triples.rules if triples else ())]
        self.other_times = [*ontology.values, *(triples.constraints if triples else ()), *guesses]
        """The temporal facts that are in no triple."""
        closure = self._close([]) if triples or passages else ontology.closure
        self._feedback = Feedback(closure, self._close, self._rules, self.other_times)
        self.closure, self.time = self._feedback.closure, self._feedback.time

    @uncollected()
    def query(self, sparql: str) -> Result:
        return self._view.query(sparql)

    @uncollected()
    def solve(
        self, sparql: str, *, default_graphs: Sequence[str] = (), named_graphs: Sequence[str] = ()
    ) -> Solved:
        """Give Oxigraph's own answer. The graphs are IRIs that replace FROM and FROM NAMED."""
        return self._view.solve(sparql, default_graphs, named_graphs)

    @uncollected()
    def triples(self) -> Iterator[Triple]:
        """The whole default graph, sorted. Raise `LimitError` at once if it is too large."""
        check_size(self.time.fewest(None))
        found = set(self.closure)
        for triple in self.time.match(None, None, None):
            found.add(triple)
            check_size(len(found))
        return iter(sorted(found))

    @uncollected()
    def explain(self, s: str, p: str, o: str) -> Answer:
        triple = self._term(s), RDF.type if p == "a" else self._term(p), self._term(o)
        reason = self.closure.explain(triple) or self.time.explain(triple) or self._respelt(triple)
        if reason is None:
            return Answer(Verdict.UNKNOWN, "the triple is neither stated nor derived")
        proof = Proof([resolve(reason)])
        return Answer(Verdict.YES, proof=proof.steps, assumptions=proof.assumptions)

    @uncollected()
    def findings(self) -> list[Finding]:
        return [*self._ontology.findings_in(self.closure), *self._feedback.findings()]

    def _close(self, more: list[tuple[Triple, Reason]]) -> Closure:
        annotated = (fact for each in self.passages for fact in each.facts)
        return Closure(self._documents, [*self._facts, *annotated, *more], self._rules)

    def stated(self) -> dict[str, Iterable[Triple]]:
        """What each source states, by its file."""
        stated: dict[str, list[Triple]] = defaultdict(list, {file: [] for file in self._files})
        for triple, reason in self._facts:
            if not isinstance(reason, Statement):
                continue  # a reason that has yet to be found is a derivation
            # A triple that only renames its reason's individuals is still stated.
            for part in (reason, *reason.premises[:1]):
                if part.source and part.standing is Standing.STATED and part.claim == reason.claim:
                    stated[part.source.file].append(triple)
        for passage in self.passages:
            stated[passage.file] += (triple for triple, _ in passage.facts)
        return {**stated, **{each.file: each for each in self._documents}}

    def index(self) -> None:
        """Index the whole default graph now, unless it is too large to keep."""
        self._view.fill()

    @cached_property
    def _view(self) -> View:
        graphs = {graph_name(file): triples for file, triples in self.stated().items()}
        return View(Supply(self.closure, self.time, graphs), self.closure.prefixes)

    def _respelt(self, triple: Triple) -> Statement[Any] | None:
        """Explain a triple whose literal is spelt as a query's results have it, or by its value."""
        s, p, o = triple
        if not is_typed(o):
            return None
        others = self.closure.match(s, p)
        forms = canonical([o, *(each[2] for each in others)])
        alike = (each for each in others if forms.get(each[2], each[2]) == forms.get(o, o))
        equal = (each for each in others if is_literal(each[2]) and are_equal(each[2], o))
        return next(map(self.closure.explain, chain(alike, equal)), None)

    def _term(self, given: str) -> Term:
        written: str = given.n3() if hasattr(given, "n3") else given
        if is_blank(written):
            return written
        if term := read_term(written, self.closure.prefixes):
            return term
        if written.startswith(("http://", "https://", "urn:")):
            return iri(written)
        found = self.closure.find(written)
        match [each for each in found if each.label] or found:
            case [resource]:
                return resource.term
            case []:
                raise InputError(f'"{given}" is not an IRI, a literal, a prefixed name or a label')
        raise InputError(f'several resources are called "{given}"; give the IRI of one')
