"""The closure of the RDF and TimeML sources, indexed for use beside English."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from reasoner.english.words.morphology import lemma
from reasoner.evidence import Finding, Severity, Source, Unread
from reasoner.formats.owltime import Times
from reasoner.formats.owltime.vocabulary import PROPERTIES
from reasoner.knowledge.graph.annotations import scoped, timeml_facts
from reasoner.knowledge.graph.citing import deferred
from reasoner.knowledge.graph.phrases import Phrase, phrases
from reasoner.knowledge.graph.slices.axioms import Axiom, axioms, is_built_in, predicate_of
from reasoner.knowledge.graph.time.intervals import term_of
from reasoner.knowledge.graph.time.network import TimeNetwork
from reasoner.knowledge.graph.time.settling import TimeFact
from reasoner.knowledge.graph.user_rules import compile_rules
from reasoner.knowledge.iris import is_word_iri
from reasoner.knowledge.loading.sources import RdfSource, RuleSource, TimeMLSource
from reasoner.logic.terms import Constant
from reasoner.owl import Closure, Kind, Resource
from reasoner.owl.closure import Reason
from reasoner.owl.labels import LABELS, words_of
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

if TYPE_CHECKING:
    from reasoner.owl.dl import Reasoning

_DECLARATIONS = (RDFS.domain, RDFS.range, RDFS.subPropertyOf, OWL.inverseOf, OWL.onProperty)


class Meaning(NamedTuple):
    """That a phrase may mean a property, by one of its labels or else by its IRI."""

    phrase: Phrase
    property: Term
    label: Triple | None


def _joining(fact: Constraint | Gap) -> Triple:
    ends = [term_of(node) or str(node) for node in ends_of(fact) if node != EPOCH]
    return ends[0], "_:time", ends[-1]


def _place(finding: Finding) -> Source:
    """Where a finding is, with the line's text if the finding quotes it."""
    bare = Source(finding.file, finding.line, finding.column)
    return next((each for each in finding.related if each.position == bare.position), bare)


class Ontology:
    def __init__(
        self,
        graphs: Sequence[RdfSource],
        annotated: Sequence[TimeMLSource],
        rules: Sequence[RuleSource] = (),
        *,
        dl: str | None = None,
    ) -> None:
        self.documents = [source.document for source in graphs]
        self._annotated = [source.document for source in annotated]
        self._missing_imports = [each for source in graphs for each in source.findings]
        self.rules, self.rule_findings = compile_rules([r.document for r in rules], self.documents)
        """The users' rules, and what is wrong with them."""
        self.facts: list[tuple[Triple, Reason]] = [
            fact for each in self._annotated for fact in timeml_facts(each)
        ]
        self._not_actual = {s for (s, p, _), _ in self.facts if p == R.context}
        """The TimeML events that are only reported, supposed or denied."""
        self.closure = Closure(self.documents, self.facts, self.rules)
        self.links: Mapping[str, tuple[Term, Source]] = {}
        """The resource that each name is guessed to be at an endpoint."""
        self.shortfall: str | None = None
        """Why an endpoint's triples are not all that bear on the question, if they are not."""
        self._dl: Reasoning | None = None
        if dl and self.documents:
            self._add_dl(dl)

    def _add_dl(self, reasoner: str) -> None:
        from reasoner.owl.dl import Reasoning

        self._dl = Reasoning(self.documents, self.closure, reasoner)
        if entailed := self._dl.facts:
            self.facts += entailed
            self.closure = Closure(self.documents, self.facts, self.rules)

    def short(self, term: Term) -> str:
        return shorten(term, self.closure.prefixes)

    def source(self, triple: Triple | None) -> Source | None:
        """The line that states a triple, or the first that it follows from."""
        proof = triple and self.closure.explain(triple)
        return next(each.source for each in proof.support()) if proof else None

    def individuals(self, name: str) -> list[Resource]:
        """The actual individuals that go by a name: one of each group that is the same."""
        bare = name[4:] if name.lower().startswith("the ") else name
        found = self.find(Kind.INDIVIDUAL, name, bare, f"the {bare}")
        # Where things have labels, the IRI of one that has none is a key, and no word means it.
        is_key = any(char.isdigit() or char == "_" for char in name)
        named = (r for r in found if r.label or is_key or not self._labels_individuals)
        groups: dict[Term, Resource] = {}
        for each in named:
            if each.term not in self._not_actual:
                groups.setdefault(min(self.closure.same(each.term)), each)
        return list(groups.values())

    def find(self, kind: Kind, *names: str) -> list[Resource]:
        """The resources that go by the first of some names that any does. Labels outrank IRIs."""
        for name in names:
            found = self.closure.find(name, kind)
            if found := [each for each in found if each.label or not is_word_iri(each.term)]:
                return [each for each in found if each.label] or found
        return []

    def has_label(self, phrase: str) -> bool:
        """Whether a resource or class goes by a definite phrase, or by its bare singular."""
        *modifiers, head = phrase.split()[phrase.lower().startswith("the ") :]
        names = (" ".join([*modifiers, each]) for each in (head, lemma(head, "NNS")))
        return phrase in self.links or any(map(self.closure.find, [phrase, *names]))

    def findings(self) -> list[Finding]:
        """What is wrong with the RDF. TimeML is checked document by document."""
        files = {document.file for document in self.documents}
        conflicts = TimeNetwork(self.closure).findings()
        in_rdf = (
            each
            for each in conflicts
            if not files.isdisjoint({each.file, *(s.file for s in each.related)})
        )
        empty = self._dl.unsatisfiable() if self._dl else ()
        return [*self.findings_in(self.closure), *empty, *in_rdf]

    def findings_in(self, closure: Closure) -> list[Finding]:
        """The findings of this closure or of a wider one, given what OWL DL did beside it."""
        return self._dl.revise(closure.findings()) if self._dl else closure.findings()

    @cached_property
    def _labels_individuals(self) -> bool:
        headers = {s for s, _, _ in self.closure.match(None, RDF.type, OWL.Ontology)}
        return any(
            self.closure.kind(label[0]) is Kind.INDIVIDUAL and label[0] not in headers
            for predicate in LABELS
            for label in self.closure.originals(predicate)
            if any(label in document for document in self.documents)
        )

    @cached_property
    def unapplied(self) -> list[Unread]:
        """The imports, rules and kinds of axiom without which an answer may have been missed."""
        codes = {"owl/not-applied", "owl/not-dl"}
        if self._dl:  # which reasons without the facts that conflict
            codes |= {"owl/inconsistent", "owl/more-conflicts"}
        axioms = (each for each in self.findings_in(self.closure) if each.code in codes)
        refused = (each for each in self.rule_findings if each.severity is Severity.ERROR)
        found = (*axioms, *self._missing_imports, *refused)
        return [Unread(_place(each), each.message) for each in found]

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
        labels: dict[Term, list[Triple]] = defaultdict(list)
        for predicate in LABELS:
            for triple in self.closure.originals(predicate):
                labels[triple[0]].append(triple)
        index = defaultdict(list)
        for term in sorted(self._properties(labels)):
            shared: list[Triple | None]
            shared = [label for each in self.closure.same(term) for label in labels.get(each, ())]
            for label in shared or [None]:
                for phrase in phrases(value(label[2]) if label else words_of(term)):
                    index[phrase.trigger].append(Meaning(phrase, term, label))
        return index

    def _properties(self, labelled: Iterable[Term]) -> set[Term]:
        used = self.closure.properties()
        declared = (end for p in _DECLARATIONS for t in self.closure.match(p=p) for end in t[::2])
        return {
            term
            for term in {*chain(used, declared, labelled)}
            if is_iri(term) and self.closure.kind(term) is Kind.PROPERTY
            if not (is_built_in(term) or term in TIME or term in PROPERTIES)
            if term not in (DCTERMS.identifier, R.context) and term not in SKOS
        }
