"""Assumptions about names: which are one, which differ, and which are people's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.formulas import constants_in
from reasoner.discourse.names.aliases import aliases, plain_spelling, without_title
from reasoner.discourse.names.geography import geography
from reasoner.discourse.names.modifiers import name_modifiers
from reasoner.discourse.reference.kinds import FIRMS, says_it_is_a_firm
from reasoner.discourse.referents import Individual
from reasoner.english import dates
from reasoner.english.meanings import table
from reasoner.english.vocabulary import lemma_as, noun, preposition
from reasoner.english.words import animacy
from reasoner.english.words.gazetteer import is_instance, is_listed, places
from reasoner.english.words.morphology import lemma
from reasoner.english.words.wordnet import senses
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import INTERVAL_RELATIONS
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

_PERSON = noun("person")

_MOST_NAMES_TOLD_APART = 40
"""There is an assumption for each pair. The names in the question come first."""


def about_names(
    stated: Sequence[Statement[Term]],
    things: Sequence[Individual],
    claim: Term | None,
    used: frozenset[Constant],
    wanted: frozenset[Constant],
) -> Iterator[Statement[Term]]:
    names = [each for each in things if each.is_name]
    yield from aliases(names)
    yield from _opening_words(things, used)
    if claim is None:
        return
    facts = [part for statement in stated for part in conjuncts(statement.content)]
    told = constants_in(facts)
    yield from geography(facts, names, claim, wanted)
    yield from name_modifiers(facts, names, used, wanted)
    yield from _own_kinds(names, used)
    yield from _known_kinds([each for each in names if each.constant in told], constants(claim))
    yield from _parts_of_dates(names, used)
    if _PERSON in used:
        yield from _persons(facts, things, claim)
    formulas = (claim, *(each.content for each in stated))
    if any(isinstance(part, Count | Equals) for each in formulas for part in subterms(each)):
        yield from _distinct(names, claim)


def _own_kinds(names: Sequence[Individual], used: frozenset[Constant]) -> Iterator[Statement[Term]]:
    """Take Fort Carillon for a fort, and the University of Leeds for a university."""
    for name in names:
        words = name.label.lower().partition(" of ")[0].partition(" for ")[0].split()
        head = words[0] if is_listed(words[0], "leading_kinds") else words[-1]
        is_compound = " " in name.label and not animacy.gender_of_name(name.label)
        if is_compound and is_listed(head, "kinds") and noun(head) in used:
            claim = f'"{head}" in "{name.label}" says what it is'
            yield assumption(noun(head)(name.constant), claim, "word-sense", 0.5)


def _known_kinds(
    names: Sequence[Individual], asked: frozenset[Constant]
) -> Iterator[Statement[Term]]:
    """Take Norway for a country, and Harrow Foods for a company."""
    nouns = sorted(filter(None, (lemma_as(each, "n") for each in asked)))
    for kind in (each for each in nouns if each in FIRMS or is_listed(each, "kinds_of_place")):
        for name in names:
            if says_it_is_a_firm(name.label) if kind in FIRMS else _is_place(name.label, kind):
                claim = f'{name.label} is a "{kind}"'
                yield assumption(noun(kind)(name.constant), claim, "word-sense", 0.6)


def _is_place(name: str, kind: str) -> bool:
    """Georgia and Washington may be states, and Victoria a person."""
    if animacy.gender_of_name(name) or not (known := places(name)):
        return False
    used = (e for e in senses(name, "n") if e.category == "noun.location" and e.count(name))
    return all(is_instance(each, kind) for each in (*known, *used))


def _parts_of_dates(
    names: Sequence[Individual], used: frozenset[Constant]
) -> Iterator[Statement[Term]]:
    """What happens on the morning of 1 June happens on 1 June."""
    nouns = filter(None, (lemma_as(each, "n") for each in used))
    parts = sorted(each for each in nouns if is_listed(each, "parts_of_times"))
    links = dict(zip("RIOT", map(preposition, ("of", "in", "on", "at")), strict=True))
    schema = "∀x y. N(y) ∧ R(y, a) ∧ (I(x, y) ∨ O(x, y) ∨ T(x, y) ∨ W(x, y)) → W(x, a)"
    within = INTERVAL_RELATIONS["within"]
    dated = [each for each in names if dates.period(each.label)]
    for part, date in product(parts if links["R"] in used else (), dated):
        formula = rule(schema, **links, N=noun(part), W=within, a=date.constant)
        yield assumption(formula, f"the {part} of {date.label} is within it", "date", 0.7)
    for day, date in product((each for each in names if each.label.endswith("day")), dated):
        if date.label.startswith(day.label):
            letters = {"W": within, "O": links["O"], "a": date.constant, "b": day.constant}
            formula = rule("∀x. W(x, a) → O(x, b)", **letters)
            yield assumption(formula, f'"{day.label}" is {date.label}', "date", 0.7)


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
    names = [
        each
        for each in names
        if not dates.period(each.label)
        and not any(is_listed(word, "offices") for word in each.label.split())
    ]
    names = sorted(names, key=lambda each: each.constant not in asked)[:_MOST_NAMES_TOLD_APART]
    for one, other in combinations(sorted(names, key=lambda each: each.label), 2):
        first, second = ({*map(plain_spelling, without_title(each.label))} for each in (one, other))
        may_abbreviate = (
            _is_acronym(one.label) != _is_acronym(other.label) and len(first | second) > 2
        )
        if not (first <= second or second <= first or may_abbreviate):
            formula = Not(Equals(one.constant, other.constant))
            yield assumption(formula, f"{one.label} is not {other.label}", "distinct-names", 0.8)


def _is_acronym(name: str) -> bool:
    return name.isupper() and name.isalpha() and len(name) > 1


def _persons(
    facts: Sequence[Term], things: Sequence[Individual], claim: Term
) -> Iterator[Statement[Term]]:
    """Say who "someone" ranges over: those with personal names or pronouns."""
    kinds: defaultdict[Term, list[str]] = defaultdict(list)
    for fact in facts:
        match fact:
            case Apply(predicate, (thing,)) if kind := lemma_as(predicate, "n"):
                kinds[thing].append(kind)
    atoms = (part for fact in facts for part in subterms(fact) if isinstance(part, Apply))
    places = {atom.arguments[1] for atom in atoms if atom.function == preposition("in")}
    asked = {*conjuncts(claim.body if isinstance(claim, Not) else claim)}
    people = [
        each
        for each in things
        if _is_personal(each, _PERSON(each.constant) in asked) and each.constant not in places
        if all(map(animacy.can_be_person, kinds[each.constant]))
    ]
    # Rules about "someone" must be about some of a text's characters. In a fable they are animals.
    has_rules = any(isinstance(fact, ForAll) and _PERSON in constants(fact) for fact in facts)
    nouns = {kind for each in kinds.values() for kind in each if not animacy.is_animal(kind)}
    if has_rules and not people and not any(map(animacy.must_be_person, nouns)):
        people = [each for each in things if any(map(animacy.is_animal, kinds[each.constant]))]
    for each in people:
        yield assumption(_PERSON(each.constant), f"{each.label} is someone", "person", 0.7)


def _is_personal(thing: Individual, is_in_question: bool) -> bool:
    """Where that is the very question, a name that merely could be a person's begs it."""
    if thing.is_name:
        fits = animacy.surely_names_a_person if is_in_question else animacy.can_name_a_person
        return fits(thing.label)
    return table("pronouns").get(thing.label.lower(), "it") not in ("it", "they")
