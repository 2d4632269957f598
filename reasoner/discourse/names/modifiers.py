"""Assumptions about names that modify nouns: "the Acme factory", "Peruvian", "Leeds-based"."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.formulas import constants_in
from reasoner.discourse.referents import Individual
from reasoner.english.vocabulary import (
    OBJECT,
    PAST,
    POSSESSES,
    PRESENT,
    SUBJECT,
    Word,
    noun,
    preposition,
    verb,
    word_of,
)
from reasoner.english.words import animacy, gazetteer, wordnet
from reasoner.english.words.gazetteer import is_listed
from reasoner.english.words.morphology import lemma, possible_tags
from reasoner.evidence import Statement
from reasoner.logic.terms import Apply, Constant, Equals, Term

_IN, _OF, _FROM = map(preposition, ("in", "of", "from"))
_RELATIONS = {"R": _OF, "H": POSSESSES}


def name_modifiers(
    facts: Sequence[Term],
    names: Sequence[Individual],
    used: frozenset[Constant],
    wanted: frozenset[Constant],
) -> Iterator[Statement[Term]]:
    named = {each.label.lower().replace("-", " "): each for each in names}
    words = {each: word for each in sorted(used, key=lambda c: c.name) if (word := word_of(each))}
    goals = [word.lemma for each, word in words.items() if each in wanted and word.pos == "n"]
    for predicate, word in words.items():
        modifier, head = _split(word)
        name = named.get(modifier)
        if word.pos == "n" and name:
            yield from _compound(predicate, name, head, wanted)
        elif word.pos == "n" and modifier:
            yield from _national_compound(predicate, modifier, head, used)
        elif word.pos == "a" and modifier and "VBN" in possible_tags(head):
            for each in [name] if name else _homelands(modifier, named):
                yield from _participle(predicate, each, head, wanted)
        elif word.pos == "a":
            for home in _homelands(word.lemma, named):
                yield from _nationality(predicate, home, goals, wanted)
    yield from _namesakes(facts, named)


def _split(word: Word) -> tuple[str, str]:
    modifier, _, head = word.lemma.replace(" - ", " ").replace("-", " ").rpartition(" ")
    return modifier, head


def _homelands(nationality: str, named: Mapping[str, Individual]) -> list[Individual]:
    return [named[each] for each in sorted(gazetteer.homelands(nationality)) if each in named]


def _compound(
    compound: Constant, name: Individual, head: str, wanted: frozenset[Constant]
) -> Iterator[Statement[Term]]:
    """Take "the Acme factory" for a factory of Acme's, and "a Leeds school" for one in Leeds."""
    letters = {"C": compound, "N": noun(head), "a": name.constant}
    phrase = f"{name.label} {head}"
    if {compound, _OF, POSSESSES} & wanted:
        schema = "∀x. (C(x) → R(x, a) ∧ H(a, x)) ∧ (N(x) ∧ (R(x, a) ∨ H(a, x)) → C(x))"
        claim = f'"{phrase}" is "{head} of {name.label}"'
        yield assumption(rule(schema, **letters, **_RELATIONS), claim, "word-sense", 0.5)
    is_local = _stays_put(head) and not is_listed(head, "outposts")
    if {compound, _IN} & wanted and gazetteer.is_place(name.label) and is_local:
        schema = "∀x. (C(x) ↔ N(x) ∧ I(x, a)) ∧ ∀y. C(x) ∧ I(y, x) → I(y, a)"
        claim = f'"{phrase}" is "{head} in {name.label}"'
        yield assumption(rule(schema, **letters, I=_IN), claim, "place", 0.5)


def _stays_put(kind: str) -> bool:
    """Whether a thing is where it is from, as a school is and a sailor or a ship need not be."""
    return any(
        sense.category in ("noun.location", "noun.object")
        or gazetteer.is_instance(sense, "structure", "institution", "enterprise", "newspaper")
        for sense in wordnet.senses(kind, "n")[:1]
    )


def _national_compound(
    compound: Constant, place: str, head: str, used: frozenset[Constant]
) -> Iterator[Statement[Term]]:
    """A US soldier is an American soldier, and a U.S. soldier."""
    if not (home := gazetteer.places(place)[:1]):
        return
    for other in sorted(used - {compound}, key=lambda each: each.name):
        word = word_of(other)
        if word and word.pos == "a" and place in gazetteer.homelands(word.lemma):
            formula = rule("∀x. C(x) ↔ N(x) ∧ A(x)", C=compound, N=noun(head), A=other)
            yield assumption(formula, f'"{place} {head}" is "{word.lemma} {head}"', "place", 0.5)
        elif word and word.pos == "n" and _is_same_compound(word, home[0], head):
            formula = rule("∀x. C(x) → D(x)", C=compound, D=other)
            yield assumption(formula, f'"{place} {head}" is "{word.lemma}"', "place", 0.5)


def _is_same_compound(word: Word, place: wordnet.Sense, head: str) -> bool:
    modifier, own_head = _split(word)
    return own_head == head and place in gazetteer.places(modifier)[:1]


def _participle(
    compound: Constant, name: Individual, participle: str, wanted: frozenset[Constant]
) -> Iterator[Statement[Term]]:
    """What is Leeds-based is based in Leeds, and what is Acme-owned is owned by Acme."""
    action = verb("bear" if participle == "born" else lemma(participle, "VBN"))
    is_placed = is_listed(participle, "placed_participles")
    role, word = (_IN, "in") if is_placed else (SUBJECT, "by")
    letters = {"C": compound, "V": action, "O": OBJECT, "R": role, "a": name.constant}
    claim = f'"{name.label}-{participle}" is "{participle} {word} {name.label}"'
    if action in wanted:
        for tense in (PAST, PRESENT):
            schema = "∀x. C(x) → ∃e:v. V(e) ∧ O(e, x) ∧ R(e, a) ∧ T(e)"
            if tense in wanted:
                yield assumption(rule(schema, **letters, T=tense), claim, "word-sense", 0.6)
    if compound in wanted:
        formula = rule("∀e:v x. V(e) ∧ O(e, x) ∧ R(e, a) → C(x)", **letters)
        yield assumption(formula, claim, "word-sense", 0.6)


def _nationality(
    national: Constant, home: Individual, goals: Sequence[str], wanted: frozenset[Constant]
) -> Iterator[Statement[Term]]:
    """Relate "Peruvian" to "Peru". The invasion of Peru is not Peruvian, nor a tourist in Peru."""
    letters = {"A": national, "a": home.constant}
    word = national.name.removesuffix(".a").title()
    if _FROM in wanted:
        formula = rule("∀x. A(x) → F(x, a)", **letters, F=_FROM)
        yield assumption(formula, f"what is {word} is from {home.label}", "place", 0.5)
    if national in wanted:
        formula = rule("∀x. H(a, x) ∨ F(x, a) → A(x)", **letters, H=POSSESSES, F=_FROM)
        yield assumption(formula, f"what is {home.label}'s, or from it, is {word}", "place", 0.5)
    for kind in goals:
        kinds = [sense.category for sense in wordnet.senses(kind, "n")[:1]]
        if animacy.must_be_person(kind) or kinds == ["noun.group"] or _stays_put(kind):
            schema = "∀x. N(x) → (A(x) → R(x, a) ∧ H(a, x)) ∧ (R(x, a) → A(x))"
            formula = rule(schema, **letters, **_RELATIONS, N=noun(kind))
            if {national, _OF, POSSESSES} & wanted:
                yield assumption(
                    formula, f'"{word} {kind}" is "{kind} of {home.label}"', "place", 0.5
                )
        is_local = _stays_put(kind) and not is_listed(kind, "outposts", "styled_kinds")
        if is_local and {national, _IN} & wanted:
            formula = rule("∀x. N(x) → (A(x) ↔ I(x, a))", **letters, N=noun(kind), I=_IN)
            yield assumption(formula, f'"{word} {kind}" is "{kind} in {home.label}"', "place", 0.4)


def _namesakes(facts: Sequence[Term], named: Mapping[str, Individual]) -> Iterator[Statement[Term]]:
    """Take "the Mir station" for Mir, where the sources have nothing else of that name."""
    mentioned = constants_in(facts)
    for fact in facts:
        match fact:
            case Apply(Constant() as kind, (Constant() as thing,)) if word := word_of(kind):
                modifier, head = _split(word)
                name = named.get(modifier)
                is_named = is_listed(head, "named_kinds") and not gazetteer.is_place(modifier)
                if name and is_named and name.constant not in mentioned:
                    claim = f"the {name.label} {head} is {name.label}"
                    yield assumption(Equals(thing, name.constant), claim, "short-name", 0.4)
