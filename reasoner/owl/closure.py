"""Everything that follows from some triples, with a reason for each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Any, TypeAlias

from reasoner.evidence import Finding, Severity, Source, Statement
from reasoner.owl.conditions import spelt_out
from reasoner.owl.conflicts import minimal_conflicts
from reasoner.owl.engine.model import MAX_MATCHES, Model, Terms
from reasoner.owl.labels import Kind, Labels, Resource
from reasoner.owl.notation import standard_rules
from reasoner.owl.profile import unapplied
from reasoner.owl.proofs import Proofs
from reasoner.owl.rules import CONFLICT, Rule
from reasoner.owl.wording import Wording
from reasoner.rdf import OWL, Document, Term, Triple, shorten
from reasoner.rdf.document import prefixes_of
from reasoner.rdf.table import Table

MAX_EXPLAINED_CONFLICTS = 50

Reason: TypeAlias = Statement[Any] | Callable[[], Statement[Any]]
"""A reason that is costly to find is given as a function, and called only for a proof."""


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

    MAX_MATCHES = MAX_MATCHES

    def __init__(
        self,
        documents: Iterable[Document] = (),
        facts: Iterable[tuple[Triple, Reason]] = (),
        rules: Iterable[Rule] = (),
    ) -> None:
        self._documents = sorted(documents, key=lambda document: document.file)
        self._reasons: dict[Triple, list[Reason]] = defaultdict(list)
        for triple, reason in facts:
            self._reasons[triple].append(reason)
        self._rules = sorted(
            chain.from_iterable(map(spelt_out, rules)),
            key=lambda r: (_preference(r.reason), r.body, r.head, r.wording),
        )
        self._tables = [*(each.table for each in self._documents), Table.of(self._reasons)]
        self._model = Model(self._tables, [*standard_rules(), *self._rules])
        self._labels = Labels(self._model)
        self._wording = Wording(self._model, self._labels)
        self._proofs = self._prove(self._model)

    def __iter__(self) -> Iterator[Triple]:
        return iter(self.match())

    def __contains__(self, triple: Triple) -> bool:
        return self.count(*triple) > 0

    @property
    def prefixes(self) -> dict[str, str]:
        return prefixes_of(self._documents)

    @cached_property
    def is_consistent(self) -> bool:
        """Whether the rules found no conflict. This is much cheaper than `conflicts`."""
        return not self._model.originals(CONFLICT)

    def match(self, s: Terms = None, p: Terms = None, o: Terms = None) -> list[Triple]:
        """The triples that fit a pattern, sorted. Each place is a term, several, or None for any.

        Raise `LimitError` if equality or transitivity would add more than MAX_MATCHES.
        """
        return self._model.match((s, p, o))

    def count(self, s: Terms = None, p: Terms = None, o: Terms = None) -> int:
        """How many triples fit a pattern. A number above MAX_MATCHES may be too low."""
        return self._model.count((s, p, o))

    def links(self, p: Terms) -> list[Triple]:
        """The triples of a property, less those that follow from the rest by transitivity."""
        return self._model.match((None, p, None), paths=False)

    def originals(self, p: Term) -> list[Triple]:
        """The stored triples of a property, less the copies that owl:sameAs makes of them."""
        return self._model.originals(p)

    def same(self, term: Term) -> list[Term]:
        """All that is owl:sameAs a term, itself included."""
        return self._model.same(term)

    def follows(self, triple: Triple) -> bool:
        """Whether a triple is here, or says that one of these terms is itself."""
        s, p, o = triple
        return triple in self or (p == OWL.sameAs and s == o and bool(self._model.reflexivity(s)))

    def properties(self) -> set[Term]:
        """The predicates of all the triples."""
        return self._model.distinct(1, (None, None, None))

    def explain(self, triple: Triple) -> Statement[Any] | None:
        """A proof of the least depth, or None if the triple does not follow."""
        if triple in self._reasons or any(triple in document for document in self._documents):
            return self._stated(triple)
        if triple in self:
            return self._proofs.explain(triple)
        s, p, o = triple
        trivial = self._model.reflexivity(s) if p == OWL.sameAs and s == o else None
        return self._proofs.conclude(triple, trivial) if trivial else None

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
        conflicts = self._model.originals(CONFLICT)[:MAX_EXPLAINED_CONFLICTS]
        return [*minimal_conflicts(conflicts, self._rules, self._prove, self._proofs)]

    def findings(self) -> list[Finding]:
        """An error for each conflict and ill-typed literal, and warnings of what is not applied."""
        return [*self._findings]

    @cached_property
    def _findings(self) -> list[Finding]:
        findings = [*self._inconsistencies(), *self._ill_typed(), *self._omissions()]
        return sorted(findings, key=lambda found: (found.file, found.line or 0, found.message))

    def _inconsistencies(self) -> Iterator[Finding]:
        findings = [
            Finding.from_conflict("owl/inconsistent", conflict.claim, [conflict])
            for conflict in self.conflicts()
        ]
        yield from findings
        if (more := len(self._model.originals(CONFLICT)) - MAX_EXPLAINED_CONFLICTS) > 0:
            message = f"{more:,} more conflicts are not listed; mend these and validate again"
            yield Finding("owl/more-conflicts", Severity.WARNING, message, findings[-1].file)

    def _ill_typed(self) -> Iterator[Finding]:
        faults = self._model.ill_typed
        for document in self._documents if faults else ():
            for triple in document.table.having(faults):
                source, message = document.source(triple), faults[triple[2]]
                yield Finding.at(source, "owl/ill-typed", Severity.ERROR, message, [source])

    def _omissions(self) -> Iterator[Finding]:
        def stated(p: Term | None, o: Term | None) -> list[Triple]:
            return [triple for each in self._documents for triple in each.table.match(p, o)]

        predicates = {p for each in self._documents for p in each.table.predicates()}
        places: dict[tuple[str, str], set[Source]] = defaultdict(set)
        for triple, message in chain(unapplied(stated, predicates), self._unstored()):
            for source in self.sources(triple)[:1]:
                places[source.file, message].add(source)
        for (_, message), sources in places.items():
            cited = sorted(sources, key=lambda source: source.position)
            others = f" (on {len(cited):,} lines)" if len(cited) > 1 else ""
            yield Finding.at(cited[0], "owl/not-applied", Severity.WARNING, message + others, cited)

    def _unstored(self) -> Iterator[tuple[Triple, str]]:
        for p in self._model.unstored():
            message = (
                f"{shorten(p, self.prefixes)} has too many paths to store: queries follow them,"
                " but other axioms and rules are applied only to its direct links"
            )
            yield from ((triple, message) for triple in self.originals(p)[:1])

    def _prove(self, model: Model) -> Proofs:
        return Proofs(model, self._wording, self._stated)

    def _stated(self, triple: Triple) -> Statement[Any]:
        for document in self._documents:
            if triple in document:
                return Statement(triple, self._wording.claim(triple), document.source(triple))
        reasons = self._reasons[triple]
        at_hand = [each for each in reasons if isinstance(each, Statement)]
        return min(at_hand or (each() for each in reasons if callable(each)), key=_preference)


def _preference(reason: Statement[Any] | None) -> tuple[bool, tuple[str, int, int], str]:
    """Of several reasons for one thing, prefer one that assumes nothing, and then the first."""
    if reason is None:
        return False, ("", 0, 0), ""
    return reason.is_assumed, (reason.source or Source("")).position, reason.claim
