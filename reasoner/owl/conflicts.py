"""Contradictions, each from a minimal set of triples."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from reasoner.evidence import Statement
from reasoner.owl.engine.model import Model
from reasoner.owl.notation import standard_rules
from reasoner.owl.proofs import Proofs
from reasoner.owl.rules import CONFLICT, Rule
from reasoner.rdf import OWL, RDF, RDFS, XSD, R, Term, Triple, is_literal
from reasoner.rdf.table import Table

MAX_MINIMISED = 40
"""A conflict of more statements is cited as it was found, along its shortest paths."""

_Part: TypeAlias = Triple | Rule


def minimal_conflicts(
    conflicts: Sequence[Triple],
    own_rules: Sequence[Rule],
    prove: Callable[[Model], Proofs],
    proofs: Proofs,
) -> Iterator[Statement[Any]]:
    """Prove each conflict afresh, from just those premises of its first proof that it needs."""
    needed: dict[tuple[object, ...], list[int]] = {}
    seen: set[frozenset[_Part]] = set()
    for conflict in conflicts:
        triples, rules = proofs.basis(conflict)
        parts: list[_Part] = [*triples, *(rule for rule in rules if rule in own_rules)]
        # One mistake is often made of many things alike, and finding what is needed is slow.
        if (form := _form(parts)) not in needed:
            needed[form] = _needed(parts)
        kept = [parts[index] for index in needed[form]]
        if frozenset(kept) not in seen:
            seen.add(frozenset(kept))
            model = _model(kept) if kept != parts else None
            if model and (found := model.originals(CONFLICT)):
                yield prove(model).explain(found[0])
            else:
                yield proofs.explain(conflict)


def _needed(parts: Sequence[_Part]) -> list[int]:
    """Drop, one at a time, each part without which there is still a conflict."""
    kept = [*range(len(parts))]
    # A list's links all stay, since a proof cites only those that lead to the items it uses.
    doubted = [i for i, part in enumerate(parts) if isinstance(part, Rule) or part[1] != RDF.rest]
    for index in doubted if len(doubted) <= MAX_MINIMISED else ():
        rest = [other for other in kept if other != index]
        if _model([parts[other] for other in rest]).originals(CONFLICT):
            kept = rest
    return kept


def _model(parts: Sequence[_Part]) -> Model:
    table = Table.of(part for part in parts if isinstance(part, tuple))
    return Model([table], [*standard_rules(), *(p for p in parts if isinstance(p, Rule))])


def _form(parts: Sequence[_Part]) -> tuple[object, ...]:
    """The parts, with a number for each term that means nothing to the rules."""
    named = {term for part in parts if isinstance(part, Rule) for term in part.constants()}
    numbers: dict[Term, int] = {}

    def abstracted(term: Term, predicate: Term) -> object:
        if term in named or _is_vocabulary(predicate if is_literal(term) else term):
            return term
        return numbers.setdefault(term, len(numbers)), is_literal(term)

    return tuple(
        part if isinstance(part, Rule) else tuple(abstracted(term, part[1]) for term in part)
        for part in parts
    )


def _is_vocabulary(term: Term) -> bool:
    return any(term in namespace for namespace in (OWL, R, RDF, RDFS, XSD))
