"""What the prover reasons from, and how its results are put into words."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from reasoner.discourse import Individual, Wording
from reasoner.discourse.reference.identity import aliases
from reasoner.evidence import Source, Statement
from reasoner.knowledge.iris import thing_iri
from reasoner.logic.substitution import constants
from reasoner.logic.terms import TRUE, Constant, Term
from reasoner.logic.types import ENTITY
from reasoner.prover import Judgement

if TYPE_CHECKING:
    from reasoner.knowledge.corrections import Corrections
    from reasoner.knowledge.graph import Ontology, Slice


class Premises:
    """English statements and, where there is an ontology, the part of it that they touch."""

    def __init__(
        self,
        english: Sequence[Statement[Term]],
        individuals: Sequence[Individual],
        ontology: Ontology | None,
        *,
        strict: bool,
        question: Term = TRUE,
        whole: bool = False,
        without: Collection[Statement[Term]] = (),
        corrections: Corrections | None = None,
    ) -> None:
        """`without` holds assumptions to leave out, in whatever form they are stated."""
        english = corrections.applied(english) if corrections else english
        self.statements = [each for each in english if not (strict and each.is_assumed)]
        self.is_strict, self.corrections = strict, corrections
        self.individuals = {each.constant: each for each in individuals}
        self.resources: dict[Constant, str] = {}
        """The RDF term of each constant that is a resource, class or property."""
        self.shortfall: str | None = None
        self._slice: Slice | None = None
        if ontology:
            from reasoner.knowledge.graph import Slice

            self._slice = part = Slice(
                ontology,
                self.statements,
                individuals,
                question,
                strict=strict,
                whole=whole,
                corrections=corrections,
            )
            kept = (each for each in self.statements if not _is_false_person(each, part))
            self.statements = [*map(_below_the_graph, kept), *part.statements]
            self.resources, self.shortfall = part.terms, part.shortfall
            for constant in part.terms:
                if constant.type is ENTITY:
                    self._introduce(constant, part.label(constant))
        if dropped := {(each.claim, each.source) for each in without}:
            self.statements = [
                each
                for each in self.statements
                if (each.claim, each.source) not in dropped or not each.is_assumed
            ]
        self._wording = Wording(self.individuals)
        self.aliases = aliases(self.statements, self._rank)

    def representative(self, individual: Constant) -> Constant:
        alias = self.aliases.get(individual)
        return alias.representative if alias else individual

    def iri(self, individual: Constant) -> str:
        term = self.resources.get(individual := self.representative(individual), "")
        return term[1:-1] if term.startswith("<") else thing_iri(individual.name)

    def terms_for(self, individual: Constant) -> Collection[str]:
        """Every RDF term that the graph has for an individual."""
        resource = self.representative(individual)
        return self._slice.same(resource) if self._slice and resource in self.resources else ()

    def label(self, term: Term) -> str:
        known = isinstance(term, Constant) and self.individuals.get(term)
        return known.label if known else "something"

    def word(self, literals: Sequence[Term]) -> str | None:
        if self._slice and self._slice.is_about_graph(literals):
            return self._slice.word(literals, self.label)
        return self._wording(literals)

    def cite(self, proof: Statement[Any]) -> Statement[Any]:
        """Complete a proof with the lines and derivations of the triples in it."""
        return self._slice.cite(proof) if self._slice else proof

    def twins(self, individual: Constant, proof: Judgement) -> Iterator[tuple[Constant, Judgement]]:
        """The resources that the prover was spared, each with its own version of a proof."""
        if not (part := self._slice):
            return
        for twin in part.twins(individual):
            self._introduce(twin, part.label(twin))
            support, refutation = (
                tuple(part.transfer(each, individual, twin) for each in core)
                for core in (proof.support, proof.refutation)
            )
            yield twin, Judgement(proof.verdict, support, refutation)

    def _introduce(self, resource: Constant, label: str) -> None:
        self.individuals.setdefault(resource, Individual(resource, label, Source(""), is_name=True))

    def _rank(self, constant: Constant) -> int:
        individual = self.individuals.get(constant)
        return 0 if constant in self.resources else 3 if not individual else 2 - individual.is_name


def _below_the_graph(statement: Statement[Term]) -> Statement[Term]:
    """That two names differ is a weaker guess than the links by which a graph makes them one."""
    return replace(statement, confidence=0.6) if statement.rule == "distinct-names" else statement


def _is_false_person(statement: Statement[Term], graph: Slice) -> bool:
    """A name is taken for a person's only while nothing says what bears it."""
    return statement.rule == "person" and any(
        map(graph.is_impersonal, constants(statement.content))
    )
