"""What a DL reasoner adds to the rules: facts with deferred proofs, conflicts and warnings."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import Any

from reasoner.citations import conflict_message
from reasoner.errors import InputError, ReasonerError
from reasoner.evidence import Finding, Severity, Source, Standing, Statement
from reasoner.owl.closure import Closure, Reason
from reasoner.owl.dl.entailments import denial, entailments, is_emptiness
from reasoner.owl.dl.graph import Graph
from reasoner.owl.dl.justifying import conflict
from reasoner.owl.dl.locality import by_entity
from reasoner.owl.dl.reading import read
from reasoner.owl.dl.reasoners import REASONERS
from reasoner.owl.dl.syntax import Axiom, Construct, Entity
from reasoner.owl.dl.wording import Wording
from reasoner.owl.profile import unapplied
from reasoner.rdf import Document, Triple, is_blank, shorten

MAX_CONFLICTS = 10
MAX_JUSTIFIED_FINDINGS = 10


class Reasoning:
    """One run of "hermit" or "pellet" over some documents, whose closure under the rules is given.

    Conflicts are set aside first, since everything follows from an inconsistent ontology.
    """

    def __init__(self, documents: Iterable[Document], closure: Closure, reasoner: str) -> None:
        if reasoner not in REASONERS:
            raise InputError(f'the DL reasoner can be "hermit" or "pellet", not "{reasoner}"')
        self._reasoner = REASONERS[reasoner]
        self._documents = sorted(documents, key=lambda document: document.file)
        self._closure = closure
        self._wording = Wording(closure.name)
        self._graph = Graph(chain(*self._documents))
        self._reading = read(self._graph)
        self._axioms = self._reading.axioms
        """Those that have not been set aside."""
        self._conflicts: list[list[Axiom]] = []
        found = self._reason()
        self._has_given_up = found is None
        self._entailed = found or {}
        self._proof = cache(self._justify)

    @property
    def facts(self) -> list[tuple[Triple, Reason]]:
        """The triples that the rules miss. Calling a triple's reason finds its justification."""
        known = set(self._closure.match(p={p for _, p, _ in self._entailed}))
        new = (triple for triple in self._entailed if triple not in known)
        return [(triple, partial(self._proof, triple)) for triple in new]

    def revise(self, findings: Iterable[Finding]) -> list[Finding]:
        """Turn the findings of the rules alone into those of the rules and the reasoner."""
        conflicts = [*self._inconsistencies()]
        known = [{*each.related} for each in conflicts if each.related]
        missed = [*unapplied(self._graph.match, self._graph.predicates)]
        superseded = tuple({message for _, message in missed})
        kept = (
            each
            for each in findings
            if each.code != "owl/not-applied" or not each.message.startswith(superseded)
            if each.code != "owl/inconsistent" or not any(x <= {*each.related} for x in known)
        )
        return [*kept, *conflicts, *self._omissions(missed)]

    def unsatisfiable(self) -> Iterator[Finding]:
        """Warn of each class or property that must be empty. The first few cite their reasons."""
        empty = [triple for triple, claim in self._entailed.items() if is_emptiness(claim)]
        mentions = by_entity(self._axioms) if empty else {}
        for number, triple in enumerate(empty):
            claim = self._entailed[triple]
            message = self._wording.axiom(claim)
            if number < MAX_JUSTIFIED_FINDINGS:
                reasons = self._proof(triple).premises
                message += f", because {'; '.join(each.claim for each in reasons)}"
                cited = _in_order(each.source for each in reasons if each.source)
            else:
                message += f"; for why, explain its {shorten(triple[1])} {shorten(triple[2])}"
                cited = []
            axioms = mentions[claim[1]]
            own = [each for each in axioms if each.triples[0][0] == triple[0]] or axioms
            place = _in_order(self._start(each.triples) for each in own)[0]
            yield Finding.at(place, "owl/unsatisfiable", Severity.WARNING, message, cited)

    def _reason(self) -> dict[Triple, Construct] | None:
        if (found := entailments(self._axioms, self._reasoner)) is not None:
            return found
        if by_rules := self._closure.conflicts():
            asserting = {axiom.triples[0]: axiom for axiom in self._axioms}
            for proof in by_rules:
                used = (step.content for step in proof.support() if not step.premises)
                self._set_aside([asserting[each] for each in used if each in asserting])
            found = entailments(self._axioms, self._reasoner)
        while found is None and len(self._conflicts) < MAX_CONFLICTS:
            self._conflicts.append(self._minimal([], "the ontology is inconsistent"))
            self._set_aside(self._conflicts[-1])
            found = entailments(self._axioms, self._reasoner)
        return found

    def _set_aside(self, conflicting: Sequence[Axiom]) -> None:
        """Do without a conflict's facts, or if it has none then without all of it."""
        dropped = {each for each in conflicting if each.is_assertion} or {*conflicting}
        self._axioms = [each for each in self._axioms if each not in dropped]

    def _minimal(self, denied: Sequence[Axiom], claim: str) -> list[Axiom]:
        if (found := conflict(self._axioms, denied)) is None:
            name = self._reasoner.program.name
            raise ReasonerError(f"{name} finds that {claim}, but HermiT cannot prove it")
        return found

    def _justify(self, triple: Triple) -> Statement[Any]:
        tree = self._entailed[triple]
        claim, denied = self._wording.axiom(tree), denial(tree)
        premises = self._cite(self._minimal(denied, claim), denied)
        rule = f"OWL DL, by {self._reasoner.program.name}"
        return Statement(triple, claim, None, Standing.DERIVED, rule, premises)

    def _cite(self, axioms: list[Axiom], denied: Sequence[Axiom]) -> tuple[Statement[Any], ...]:
        steps = []
        for axiom in axioms:
            if len(axiom.triples) == 1 and (stated := self._closure.explain(axiom.triples[0])):
                steps.append(stated)
                continue
            others = {e for each in (*axioms, *denied) if each is not axiom for e in each.signature}
            claim = self._wording.axiom(_abridged(axiom.tree, others))
            steps.append(Statement(axiom.triples[0], claim, self._start(axiom.triples)))
        return (
            *sorted(steps, key=lambda step: ((step.source or Source("")).position, step.claim)),
        )

    def _inconsistencies(self) -> Iterator[Finding]:
        for axioms in self._conflicts:
            steps = self._cite(axioms, ())
            message = conflict_message([step.claim for step in steps])
            yield Finding.from_conflict("owl/inconsistent", message, steps)
        if self._has_given_up:
            message = (
                "there are more conflicts, so OWL DL derived nothing; mend these and try again"
            )
            source = self._start(self._conflicts[-1][0].triples)
            yield Finding.at(source, "owl/more-conflicts", Severity.WARNING, message)

    def _omissions(self, missed: Iterable[tuple[Triple, str]]) -> Iterator[Finding]:
        omissions = self._reading.omissions
        applied = {triple for axiom in self._reading.axioms for triple in axiom.triples}
        applied.difference_update(each.triples[0] for each in omissions)
        places: dict[tuple[str, str, str], set[Source]] = defaultdict(set)
        for triple, message in missed:
            if triple not in applied:
                source = self._start([triple])
                places[source.file, "owl/not-applied", message].add(source)
        for triples, reason in omissions:
            source = self._start(triples)
            places[source.file, "owl/not-dl", f"left out of OWL DL: {reason}"].add(source)
        for (_, code, message), sources in sorted(places.items()):
            cited = _in_order(sources)
            others = f" (on {len(cited):,} lines)" if cited[1:] else ""
            yield Finding.at(cited[0], code, Severity.WARNING, message + others, cited)

    def _start(self, triples: Sequence[Triple]) -> Source:
        """The first line of an axiom. One that uses a list or a definition may span several."""
        document = next(each for each in self._documents if triples[0] in each)
        own = (t for t in triples if t in document and (t == triples[0] or is_blank(t[0])))
        return _in_order(map(document.source, own))[0]


def _abridged(tree: Construct, relevant: Collection[Entity]) -> Construct:
    """Shorten a long list of disjoint classes to the ones that a proof uses."""
    name, *members = tree
    used = [each for each in members if each in relevant or not isinstance(each, Entity)]
    return (name, *used) if name == "DisjointClasses" and used[1:] else tree


def _in_order(sources: Iterable[Source]) -> list[Source]:
    return sorted(set(sources), key=lambda source: source.position)
