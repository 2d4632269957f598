"""The closure of the RDF and TimeML sources, indexed for use beside English."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from reasoner.english.morphology import lemma
from reasoner.evidence import Finding, Source, Unread
from reasoner.formats.owltime import Times
from reasoner.formats.owltime.vocabulary import PROPERTIES
from reasoner.knowledge.graph.annotations import Fact, scoped, timeml_facts
from reasoner.knowledge.graph.axioms import Axiom, axioms, is_built_in, predicate_of
from reasoner.knowledge.graph.citing import deferred
from reasoner.knowledge.graph.intervals import term_of
from reasoner.knowledge.graph.network import TimeNetwork
from reasoner.knowledge.graph.phrases import Phrase, phrases
from reasoner.knowledge.graph.settling import TimeFact
from reasoner.knowledge.sources import RdfSource, TimeMLSource
from reasoner.logic.terms import Constant
from reasoner.owl import Closure, Kind
from reasoner.owl.labels import words_of
from reasoner.rdf import (
    DCTERMS,
    OWL,
    RDF,
    RDFS,
    SKOS,
    TIME,
    R,
    Term,
    Triple,
    is_iri,
    shorten,
    value,
)
from reasoner.temporal import EPOCH, Constraint, Gap
from reasoner.temporal.links import ends_of

_LABELS = (RDFS.label, SKOS.prefLabel, SKOS.altLabel)
_DECLARATIONS = (RDFS.domain, RDFS.range, RDFS.subPropertyOf, OWL.inverseOf, OWL.onProperty)


class Meaning(NamedTuple):
    """That a phrase may mean a property, by one of its labels or else by its IRI."""

    phrase: Phrase
    property: Term
    label: Triple | None


def _joining(fact: Constraint | Gap) -> Triple:
    ends = [term_of(node) or str(node) for node in ends_of(fact) if node != EPOCH]
    return ends[0], "_:time", ends[-1]


class Ontology:
    def __init__(self, graphs: Sequence[RdfSource], annotated: Sequence[TimeMLSource]) -> None:
        self.documents = [source.document for source in graphs]
        self._annotated = [source.document for source in annotated]
        self.facts: list[Fact] = [f for each in self._annotated for f in timeml_facts(each)]
        self.closure = Closure(self.documents, self.facts)
        self.not_actual = {s for (s, p, _), _ in self.facts if p == R.context}
        """The TimeML events that are only reported, supposed or denied."""

    def short(self, term: Term) -> str:
        return shorten(term, self.closure.prefixes)

    def source(self, triple: Triple | None) -> Source | None:
        """The line that states a triple, or the first that it follows from."""
        proof = triple and self.closure.explain(triple)
        return next(each.source for each in proof.support()) if proof else None

    def has_label(self, phrase: str) -> bool:
        """Whether a resource or class goes by a definite phrase, or by its bare singular."""
        *modifiers, head = phrase.split()[phrase.lower().startswith("the ") :]
        names = (" ".join([*modifiers, each]) for each in (head, lemma(head, "NNS")))
        return any(map(self.closure.find, [phrase, *names]))

    def findings(self) -> list[Finding]:
        """What is wrong with the RDF. TimeML is checked document by document."""
        files = {document.file for document in self.documents}
        conflicts = TimeNetwork(self.closure).findings()
        in_rdf = (
            each
            for each in conflicts
            if not files.isdisjoint({each.file, *(s.file for s in each.related)})
        )
        return [*self.closure.findings(), *in_rdf]

    @cached_property
    def labels_individuals(self) -> bool:
        headers = {s for s, _, _ in self.closure.match(None, RDF.type, OWL.Ontology)}
        labelled = (s for document in self.documents for s, p, _ in document if p in _LABELS)
        return any(self.closure.kind(s) is Kind.INDIVIDUAL and s not in headers for s in labelled)

    @cached_property
    def unapplied(self) -> list[Unread]:
        """The first axiom of each kind that no rule applies."""
        return [
            Unread(each.related[0], each.message)
            for each in self.closure.findings()
            if each.code == "owl/not-applied"
        ]

    @cached_property
    def values(self) -> list[TimeFact]:
        """What TimeML's dates and durations say, which no triple does."""
        if not self._annotated:
            return []
        from reasoner.formats.timeml import values

        return [fact for each in self._annotated for fact in scoped(each, values.facts(each))]

    def tenses(self) -> list[TimeFact]:
        """What the tenses of TimeML's verbs suggest, all of which is assumed."""
        if not self._annotated:
            return []
        from reasoner.formats.timeml.tenses import assumptions

        return [fact for each in self._annotated for fact in scoped(each, assumptions(each))]

    @cached_property
    def times(self) -> Mapping[Triple, list[TimeFact]]:
        """The temporal facts, each under a triple that joins the resources that it is about."""
        index = defaultdict(list)
        for fact, triples in Times(self.closure).readings:
            key = triples[0] if len(triples) == 1 else _joining(fact)
            index[key].append(deferred(fact, self.closure, *triples))
        for each in self.values:
            index[_joining(each.content)].append(each)
        return index

    @cached_property
    def axioms(self) -> Mapping[Term, list[Axiom]]:
        """The axioms by each class and property among their conditions."""
        index = defaultdict(list)
        for axiom in axioms(self.closure):
            for predicate in dict.fromkeys(map(predicate_of, axiom.body)):
                index[predicate].append(axiom)
        return index

    @cached_property
    def meanings(self) -> Mapping[Constant, list[Meaning]]:
        """What each word may mean, alone or in a phrase."""
        labels: dict[Term, list[Triple | None]] = defaultdict(list)
        for predicate in _LABELS:
            for triple in self.closure.match(p=predicate):
                labels[triple[0]].append(triple)
        index = defaultdict(list)
        for term in sorted(self._properties(labels)):
            for label in labels.get(term) or [None]:
                for phrase in phrases(value(label[2]) if label else words_of(term)):
                    index[phrase.trigger].append(Meaning(phrase, term, label))
        return index

    def _properties(self, labelled: Iterable[Term]) -> set[Term]:
        used = {p for document in self.documents for _, p, _ in document}
        declared = (end for p in _DECLARATIONS for t in self.closure.match(p=p) for end in t[::2])
        return {
            term
            for term in {*chain(used, declared, labelled)}
            if is_iri(term) and self.closure.kind(term) is Kind.PROPERTY
            if not (is_built_in(term) or term in TIME or term in PROPERTIES)
            if term not in (DCTERMS.identifier, R.context) and term not in SKOS
        }
