"""Assumptions that places lie within places."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.formulas import constants_in
from reasoner.discourse.reference.kinds import kinds_in
from reasoner.discourse.referents import Individual
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import POSSESSES, lemma_as, preposition
from reasoner.english.words import gazetteer, wordnet
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.terms import Apply, Constant, Term, subterms
from reasoner.logic.types import ENTITY

_IN, _OF, _AT, _ON = map(preposition, ("in", "of", "at", "on"))
_NESTED = "∀x. P(x, a) ∧ P(a, b) → P(x, b)"


def geography(
    facts: Sequence[Term], names: Sequence[Individual], claim: Term, wanted: frozenset[Constant]
) -> Iterator[Statement[Term]]:
    labels = {each.constant: each.label for each in names}
    for inner, outer in _pairs(facts, _IN):
        if inner in labels and outer in labels:
            wording = f"what is in {inner.name} is in {outer.name}"
            yield assumption(rule(_NESTED, P=_IN, a=inner, b=outer), wording, "place", 0.7)
    if _AT in constants(claim):
        yield from _premises(facts, labels, claim)
    if _IN not in wanted:
        return
    mentioned = constants_in(facts)
    asked = [each for each in names if each.constant in constants(claim)]
    # Athens, Ohio, is not the Athens that WordNet knows best.
    namesakes = {
        inner
        for inner, outer in _pairs(facts, _IN)
        if inner in labels and outer in labels and not _lies_in(labels[inner], labels[outer])
    }
    for place, part in product(asked, names):
        if part.constant in mentioned - namesakes and _lies_in(part.label, place.label):
            # That one is in the other is no answer unless the sources speak of both.
            schema = "∀x. P(x, a) → P(x, b)"
            schema = f"P(a, b) ∧ {schema}" if place.constant in mentioned else schema
            formula = rule(schema, P=_IN, a=part.constant, b=place.constant)
            yield assumption(formula, f"{part.label} is in {place.label}", "place", 0.6)
    yield from _sites(facts, labels)


def _premises(
    facts: Sequence[Term], labels: dict[Constant, str], claim: Term
) -> Iterator[Statement[Term]]:
    """What is done in a school is done at it, unless "at" gives a target."""
    if any(lemma_as(each, "v") in word_class("directed_at") for each in constants(claim)):
        return
    nouns = {
        fact.arguments[0]: kind
        for fact in facts
        if isinstance(fact, Apply) and (kind := lemma_as(fact.function, "n")) and " " not in kind
    }
    atoms = (each for fact in facts for each in subterms(fact) if isinstance(each, Apply))
    for place in dict.fromkeys(each.arguments[1] for each in atoms if each.function == _IN):
        if isinstance(place, Constant):
            label = labels.get(place) or nouns.get(place, "")
            kinds = kinds_in(label) if place in labels else [label]
            if any(map(gazetteer.is_premises, kinds)) and not gazetteer.is_place(label):
                formula = rule("∀x. I(x, a) → T(x, a)", I=_IN, T=_AT, a=place)
                name = label if place in labels else f"the {label}"
                yield assumption(formula, f"what is in {name} is at it", "place", 0.6)


def _lies_in(part: str, whole: str) -> bool:
    quarter, _, rest = part.partition(" ")
    if gazetteer.is_listed(quarter, "quarters") and (
        quarter.islower() or not gazetteer.places(part)
    ):
        return rest == whole or gazetteer.lies_in(rest, whole)
    return gazetteer.lies_in(part, whole)


def _sites(facts: Sequence[Term], labels: dict[Constant, str]) -> Iterator[Statement[Term]]:
    """What is in the north of Peru, or at a school in Lima, is in Peru or Lima."""
    kinds = {
        (fact.arguments[0], sense.category): kind
        for fact in facts
        if isinstance(fact, Apply) and (kind := lemma_as(fact.function, "n"))
        for sense in wordnet.senses(kind, "n")[:2]
    }
    owned = [(part, whole) for whole, part in _pairs(facts, POSSESSES)]
    parts = [
        (part, whole, kinds.get((part, "noun.location")))
        for part, whole in (*_pairs(facts, _OF), *owned)
        if gazetteer.is_place(labels.get(whole, ""))
    ]
    parts += [
        (part, whole, kinds.get((part, category)))
        for part, whole in _pairs(facts, _IN)
        for category in ("noun.location", "noun.artifact", "noun.group", "noun.act", "noun.event")
        if whole in labels and part not in labels
    ]
    schema = "I(a, b) ∧ ∀x. I(x, a) ∨ T(x, a) ∨ O(x, a) → I(x, b)"
    for (part, whole), kind in {(a, b): kind for a, b, kind in parts if kind}.items():
        formula = rule(schema, I=_IN, T=_AT, O=_ON, a=part, b=whole)
        wording = f"what is at that {kind} is in {labels[whole]}"
        yield assumption(formula, wording, "place", 0.5)


def _pairs(facts: Sequence[Term], relation: Constant) -> Iterator[tuple[Constant, Constant]]:
    for fact in facts:
        match fact:
            case Apply(function, (Constant() as one, Constant() as other)) if function == relation:
                if one.type is ENTITY:
                    yield one, other
