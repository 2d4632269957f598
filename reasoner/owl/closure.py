"""Everything that follows from some triples, with a reason for each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from reasoner.evidence import Finding, Severity, Source, Statement
from reasoner.owl.coverage import unapplied
from reasoner.owl.engine import Model
from reasoner.owl.labels import Kind, Labels, Resource
from reasoner.owl.proofs import CONFLICT, Proofs
from reasoner.owl.rules import Rule, standard_rules
from reasoner.owl.wording import Wording
from reasoner.rdf import PREFIXES, Document, Term, Triple, is_iri

MAX_EXPLAINED_CONFLICTS = 50

_CONFLICTS = (None, CONFLICT, None)


class Closure:
    """The stated triples and all that the rules derive from them.

    `facts` are triples from outside RDF, each with its reason, and `rules` are applied beside the
    standard ones. Nothing depends on the order of any argument.

    >>> document = Document('''
    ...     @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
    ...     <urn:Barge> rdfs:subClassOf <urn:Vessel> .
    ...     <urn:dunlin> a <urn:Barge> ; rdfs:label "Dunlin" .''', "harbour.ttl")
    >>> closure = Closure([document])
    >>> [closure.explain(triple).claim for triple in closure.match(o="<urn:Vessel>")]
    ['every Barge is a Vessel', 'Dunlin is a Vessel']
    """

    def __init__(
        self,
        documents: Iterable[Document] = (),
        facts: Iterable[tuple[Triple, Statement[Any]]] = (),
        rules: Iterable[Rule] = (),
    ) -> None:
        self._documents = sorted(documents, key=lambda document: document.file)
        self._reasons: dict[Triple, list[Statement[Any]]] = defaultdict(list)
        for triple, reason in facts:
            self._reasons[triple].append(reason)
        own = sorted(rules, key=lambda r: (_preference(r.reason), r.body, r.head, r.wording))
        self._model = Model(self._stated_triples(), [*standard_rules(), *own])
        self._labels = Labels(self._model)
        self._wording = Wording(self._model, self._labels)
        self._proofs = Proofs(self._model, self._wording, self._stated)

    def __iter__(self) -> Iterator[Triple]:
        return iter(self.match())

    def __contains__(self, triple: Triple) -> bool:
        return is_iri(triple[1]) and self.count(*triple) > 0

    @property
    def prefixes(self) -> dict[str, str]:
        """The usual prefixes and those that the documents declare. The first to claim one wins."""
        declared = [document.prefixes.items() for document in reversed(self._documents)]
        return dict(chain(*declared, PREFIXES.items()))

    def match(
        self, s: Term | None = None, p: Term | None = None, o: Term | None = None
    ) -> list[Triple]:
        """The triples that fit a pattern, sorted. None matches any term."""
        return self._model.match((s, p, o))

    def count(self, s: Term | None = None, p: Term | None = None, o: Term | None = None) -> int:
        return self._model.count((s, p, o))

    def properties(self) -> set[Term]:
        """The predicates of all the triples."""
        return self._model.distinct(1, (None, None, None))

    def explain(self, triple: Triple) -> Statement[Any] | None:
        """A proof of the least depth, or None if the triple does not follow."""
        if triple in self._reasons or any(triple in document for document in self._documents):
            return self._stated(triple)
        return self._proofs.explain(triple) if triple in self else None

    def sources(self, triple: Triple) -> list[Source]:
        """The lines that a triple rests on, found without putting its proof into words."""
        if stating := [document for document in self._documents if triple in document]:
            return [stating[0].source(triple)]
        proof = self.explain(triple)
        return [each.source for each in proof.support() if each.source] if proof else []

    def find(self, name: str, kind: Kind | None = None) -> list[Resource]:
        """The resources with this label, in any case. One with no label goes by its IRI's words."""
        return self._labels.find(name, kind)

    def kind(self, term: Term) -> Kind:
        return self._labels.kind(term)

    def name(self, term: Term) -> str:
        """What proofs call a term."""
        return self._wording.name(term)

    def conflicts(self) -> list[Statement[Any]]:
        """Proofs of contradictions, each from a minimal set of statements.

        Only the first MAX_EXPLAINED_CONFLICTS are followed up.
        """
        bases: dict[tuple[frozenset[Triple], frozenset[Rule]], Statement[Any]] = {}
        for conflict in self._model.match(_CONFLICTS)[:MAX_EXPLAINED_CONFLICTS]:
            triples, rules = _minimal(*self._proofs.basis(conflict))
            model = Model(triples, [*standard_rules(), *rules])
            proof = Proofs(model, self._wording, self._stated).explain(model.match(_CONFLICTS)[0])
            bases.setdefault((frozenset(triples), frozenset(rules)), proof)
        return list(bases.values())

    def findings(self) -> list[Finding]:
        """An error for each conflict, and a warning for the axioms that are not applied."""
        findings = [*self._inconsistencies(), *self._omissions()]
        return sorted(findings, key=lambda found: (found.file, found.line or 0, found.message))

    def _inconsistencies(self) -> Iterator[Finding]:
        findings = [
            Finding.from_conflict("owl/inconsistent", conflict.claim, [conflict])
            for conflict in self.conflicts()
        ]
        yield from findings
        if (more := self._model.count(_CONFLICTS) - MAX_EXPLAINED_CONFLICTS) > 0:
            message = f"{more:,} more conflicts are not listed; mend these and validate again"
            yield Finding("owl/more-conflicts", Severity.WARNING, message, findings[-1].file)

    def _omissions(self) -> Iterator[Finding]:
        places: dict[tuple[str, str], set[Source]] = defaultdict(set)
        for triple, message in unapplied(self._stated_triples()):
            source = self._source(triple) or Source("<derived>")
            places[source.file, message].add(source)
        for (_, message), sources in places.items():
            cited = sorted(sources, key=lambda source: source.position)
            others = f" (on {len(cited):,} lines)" if len(cited) > 1 else ""
            yield Finding.at(cited[0], "owl/not-applied", Severity.WARNING, message + others, cited)

    def _stated_triples(self) -> Iterator[Triple]:
        return chain(*self._documents, self._reasons)

    def _stated(self, triple: Triple) -> Statement[Any]:
        if any(triple in document for document in self._documents):
            return Statement(triple, self._wording.claim(triple), self._source(triple))
        return min(self._reasons[triple], key=_preference)

    def _source(self, triple: Triple) -> Source | None:
        for document in self._documents:
            if triple in document:
                return document.source(triple)
        return min(self._reasons[triple], key=_preference).source


def _preference(reason: Statement[Any] | None) -> tuple[bool, tuple[str, int, int], str]:
    """Of several reasons for one thing, prefer one that assumes nothing, and then the first."""
    if reason is None:
        return False, ("", 0, 0), ""
    return reason.is_assumed, (reason.source or Source("")).position, reason.claim


def _minimal(triples: Sequence[Triple], rules: Sequence[Rule]) -> tuple[list[Triple], list[Rule]]:
    """Drop, one at a time, each triple or caller's rule without which there is still a conflict."""
    needed: list[Triple | Rule] = [*triples, *(r for r in rules if r not in standard_rules())]

    def split(parts: Sequence[Triple | Rule]) -> tuple[list[Triple], list[Rule]]:
        return [p for p in parts if isinstance(p, tuple)], [p for p in parts if isinstance(p, Rule)]

    for part in needed.copy():
        rest = [other for other in needed if other is not part]
        given, own = split(rest)
        if Model(given, [*standard_rules(), *own]).count(_CONFLICTS):
            needed = rest
    return split(needed)
