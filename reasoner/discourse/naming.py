"""Assumptions about names: which are one, which differ, and which are people's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.referents import Individual
from reasoner.english import animacy, dates
from reasoner.english.meanings import table, word_class
from reasoner.english.morphology import lemma
from reasoner.english.vocabulary import POSSESSES, noun, preposition, word_of
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.terms import (
    Apply,
    Constant,
    Count,
    Equals,
    ForAll,
    Not,
    Term,
    conjuncts,
    subterms,
)
from reasoner.logic.types import ENTITY

PERSON = noun("person")

MOST_NAMES_TOLD_APART = 40
"""There is an assumption for each pair. The names in the question come first."""


def about_names(
    stated: Sequence[Statement[Term]],
    things: Sequence[Individual],
    claim: Term | None,
    used: frozenset[Constant],
    wanted: frozenset[Constant],
) -> Iterator[Statement[Term]]:
    names = [each for each in things if each.is_name]
    yield from _short_names(names)
    yield from _same_definites(things)
    yield from _opening_words(things, used)
    if claim is None:
        return
    yield from _nested_places(stated, {each.constant for each in names})
    if {preposition("of"), POSSESSES} & wanted:
        yield from _named_compounds(names, used)
    if PERSON in used:
        yield from _persons(stated, things)
    formulas = (claim, *(each.content for each in stated))
    if any(isinstance(part, Count | Equals) for each in formulas for part in subterms(each)):
        yield from _distinct(names, claim)


def _nested_places(
    stated: Sequence[Statement[Term]], names: set[Constant]
) -> Iterator[Statement[Term]]:
    """What is in a named place is also in the place that holds it."""
    inside = preposition("in")
    for statement in stated:
        for part in conjuncts(statement.content):
            match part:
                case Apply(relation, (Constant() as inner, Constant() as outer)) if (
                    relation == inside
                ):
                    if {inner, outer} <= names:
                        formula = rule(
                            "∀x. P(x, a) ∧ P(a, b) → P(x, b)", P=inside, a=inner, b=outer
                        )
                        claim = f"what is in {inner.name} is in {outer.name}"
                        yield assumption(formula, claim, "place", 0.7)


def _short_names(names: Sequence[Individual]) -> Iterator[Statement[Term]]:
    """Take "Coombe" for "Nessa Coombe", where just one longer name starts or ends so."""
    longer = defaultdict(list)
    for name in names:
        words = _without_title(name.label)
        is_plain = all(word[0].isupper() and len(word) > 1 for word in words if word != "&")
        if words[1:] and is_plain and not animacy.names_a_place(name.label):
            cuts = range(1, len(words))
            for short in {" ".join(part) for cut in cuts for part in (words[:cut], words[cut:])}:
                longer[short].append(name)
    for name in names:
        gender = animacy.gender_of_name(name.label)
        fitting = [
            full
            for full in longer.get(" ".join(_without_title(name.label)), ())
            if gender is None or animacy.gender_of_name(full.label) in (None, gender)
        ]
        if len(fitting) == 1 and animacy.can_name_a_person(name.label):
            claim = f'"{name.label}" is "{fitting[0].label}"'
            same = assumption(Equals(name.constant, fitting[0].constant), claim, "short-name", 0.7)
            yield replace(same, source=name.source if name.source.line else None)


def _same_definites(things: Sequence[Individual]) -> Iterator[Statement[Term]]:
    """Take "the storm" in one source for "the storm" in another."""
    first: dict[str, Individual] = {}
    for each in things:
        if each.label.startswith("the ") and not each.is_name:
            other = first.setdefault(each.label, each)
            if other.source.file != each.source.file:
                claim = f'two sources mean one thing by "{each.label}"'
                same = assumption(Equals(each.constant, other.constant), claim, "coreference", 0.5)
                yield replace(same, source=each.source)


def _named_compounds(
    names: Sequence[Individual], used: frozenset[Constant]
) -> Iterator[Statement[Term]]:
    """Take "the Acme factory" for a factory of Acme's."""
    named = {each.label.lower(): each for each in names}
    relation = preposition("of")
    for compound in sorted(used, key=lambda each: each.name):
        word = word_of(compound)
        modifier, _, head = word.lemma.rpartition(" ") if word and word.pos == "n" else ("", "", "")
        if name := named.get(modifier):
            schema = "∀x. C(x) ↔ H(x) ∧ R(x, a)"
            formula = rule(schema, C=compound, H=noun(head), R=relation, a=name.constant)
            claim = f'"{name.label} {head}" is "{head} of {name.label}"'
            yield assumption(formula, claim, "word-sense", 0.5)


def _without_title(name: str) -> list[str]:
    return [word for word in name.split() if word.lower().rstrip(".") not in word_class("titles")]


def _opening_words(
    things: Sequence[Individual], used: frozenset[Constant]
) -> Iterator[Statement[Term]]:
    """A capital that opens a sentence may mark a name or not: "Acme grew", "Revenue rose"."""
    names = {each.label: each for each in things if each.is_name}
    for each in things:
        word = each.label.capitalize()
        if not (each.source.text or "").startswith(word):
            continue
        if each.is_name and (kind := noun(lemma(word.lower(), "NN"))) in used:
            yield assumption(kind(each.constant), f'"{word}" is the common noun', "word-sense", 0.4)
        elif not each.is_name and word in names and each.constant.type is ENTITY:
            same = Equals(each.constant, names[word].constant)
            claim = f'"{word}" is a name here too'
            yield replace(assumption(same, claim, "word-sense", 0.6), source=each.source)


def _distinct(names: Sequence[Individual], claim: Term) -> Iterator[Statement[Term]]:
    asked = constants(claim)
    # A title such as "Secretary of State" may be another way to name someone.
    titles = word_class("offices")
    names = [
        n for n in names if not dates.period(n.label) and titles.isdisjoint(n.label.lower().split())
    ]
    names = sorted(names, key=lambda each: each.constant not in asked)[:MOST_NAMES_TOLD_APART]
    for one, other in combinations(sorted(names, key=lambda each: each.label), 2):
        first, second = ({*_without_title(each.label)} for each in (one, other))
        if not (first <= second or second <= first):  # else one may be short for the other
            formula = Not(Equals(one.constant, other.constant))
            yield assumption(formula, f"{one.label} is not {other.label}", "distinct-names", 0.8)


def _persons(
    stated: Sequence[Statement[Term]], things: Sequence[Individual]
) -> Iterator[Statement[Term]]:
    """Say who "someone" ranges over: those with personal names or pronouns."""
    facts = [part for statement in stated for part in conjuncts(statement.content)]
    kinds: defaultdict[Term, list[str]] = defaultdict(list)
    for fact in facts:
        match fact:
            case Apply(Constant() as kind, (thing,)) if (word := word_of(kind)) and word.pos == "n":
                kinds[thing].append(word.lemma)
    atoms = (part for fact in facts for part in subterms(fact) if isinstance(part, Apply))
    places = {atom.arguments[1] for atom in atoms if atom.function == preposition("in")}
    people = [
        each
        for each in things
        if _is_personal(each) and each.constant not in places
        if all(map(animacy.can_be_person, kinds[each.constant]))
    ]
    # Rules about "someone" must be about some of a text's characters. In a fable they are animals.
    has_rules = any(isinstance(fact, ForAll) and PERSON in constants(fact) for fact in facts)
    nouns = {kind for each in kinds.values() for kind in each if not animacy.is_animal(kind)}
    if has_rules and not people and not any(map(animacy.must_be_person, nouns)):
        people = [each for each in things if any(map(animacy.is_animal, kinds[each.constant]))]
    for each in people:
        yield assumption(PERSON(each.constant), f"{each.label} is someone", "person", 0.7)


def _is_personal(thing: Individual) -> bool:
    if thing.is_name:
        return animacy.can_name_a_person(thing.label)
    return table("pronouns").get(thing.label.lower(), "it") not in ("it", "they")
