"""Where events are: what goes on at an event, or is part of it, is wherever that event is.

Events have regions as in Roberts, Skinner and Harabagiu 2013, "Recognizing Spatial Containment
Relations between Event Mentions". Only relations that a text states are used.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.formulas import conjunction, constants_in
from reasoner.discourse.referents import Individual
from reasoner.discourse.words import implied_words
from reasoner.english.vocabulary import (
    OBJECT,
    PAST,
    SUBJECT,
    Word,
    noun,
    preposition,
    verb,
    word_of,
)
from reasoner.english.words import wordnet
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import Apply, Constant, Term, conjuncts
from reasoner.logic.types import ENTITY, TRUTH, function_type

_ENCLOSING = (*map(preposition, ("in", "at", "on", "inside", "outside")),)
"""Whatever lies within a thing shares these relations. "Near" is not one, and does not chain."""
_NEAR = preposition("near")
_EVENTIVE = ("noun.event", "noun.act")
_GATHERINGS = {Word(each, "n") for each in ("social event", "show", "performance", "meeting")}
_LETTERS = {
    "S": SUBJECT,
    "O": OBJECT,
    "PAST": PAST,
    "SPANS": INTERVAL_RELATIONS["equals"],
    "AT": preposition("at"),
    "OF": preposition("of"),
    "NEAR": _NEAR,
    "PART": noun("part"),
    "PLACE": noun("place"),
    "HAPPENED": Constant("took_place", function_type(ENTITY, TRUTH)),
    **{each.upper(): verb(each) for each in ("happen", "occur", "take", "hold", "include")},
}
_OCCURRING = {
    "happen": "HAPPEN(e) ∧ S(e, a) ∧ SPANS(e, a)",
    "occur": "OCCUR(e) ∧ S(e, a) ∧ SPANS(e, a)",
    "take": "TAKE(e) ∧ S(e, a) ∧ SPANS(e, a) ∧ (∃z. O(e, z) ∧ PLACE(z))",
    "hold": "HOLD(e) ∧ O(e, a)",
}


def about_places(
    stated: Sequence[Statement[Term]], things: Sequence[Individual], claim: Term
) -> Iterator[Statement[Term]]:
    asked = constants(claim)
    if asked.isdisjoint((*_ENCLOSING, _NEAR)):
        return
    facts = [part for each in stated for part in conjuncts(each.content) if isinstance(part, Apply)]
    used = constants_in(facts)
    known = used | {_LETTERS["AT"]}
    relations = [each for each in (*_ENCLOSING, _NEAR) if each in asked and each in known]
    labels = {each.constant: each.label for each in things}
    for event in _occasions(facts, labels):
        name, said = labels[event], [*_own_place(used, relations, event)]
        if said:
            yield assumption(conjunction(said), f"{name} is where it takes place", "place", 0.8)
        if within := [*_parts(used, relations, event)]:
            wording = f"what goes on at {name}, or is part of it, is where it is"
            yield assumption(conjunction(within), wording, "place", 0.6)
        if ways := [*_other_verbs(asked, used, relations, event)]:
            wording = f"however it is said, {name} took place where it was"
            yield assumption(conjunction(ways), wording, "place", 0.6)


def _occasions(facts: Sequence[Apply], labels: Mapping[Constant, str]) -> list[Constant]:
    """The things that are events, by their noun or because they take place."""
    found = set()
    for fact in facts:
        word = word_of(fact.function)
        if word and word.pos == "n" and _is_eventive(word):
            found.add(fact.arguments[0])
        elif fact.function == _LETTERS["SPANS"]:
            found.add(fact.arguments[1])
    return [each for each in labels if each in found and each.type is ENTITY]


def _is_eventive(word: Word) -> bool:
    kinds = {sense.category for sense in wordnet.senses(word.lemma, "n")[:2]}
    return not kinds.isdisjoint(_EVENTIVE) or not _GATHERINGS.isdisjoint(implied_words(word))


def _own_place(
    used: frozenset[Constant], relations: Sequence[Constant], event: Constant
) -> Iterator[Term]:
    for lemma, occurs in _OCCURRING.items():
        for relation in relations if verb(lemma) in used else ():
            yield _rule(f"∀e:v y. {occurs} ∧ P(e, y) → P(a, y)", event, relation)
    if _NEAR in relations:
        yield _rule("∀y. NEAR(y, a) → NEAR(a, y)", event)


def _parts(
    used: frozenset[Constant], relations: Sequence[Constant], event: Constant
) -> Iterator[Term]:
    for part in _inclusions(used):
        for relation in (each for each in relations if each in _ENCLOSING):
            yield _rule(f"∀x y. {part} ∧ P(a, y) → P(x, y)", event, relation)
        if _LETTERS["AT"] in relations and "AT" not in part:
            yield _rule(f"∀x. {part} → AT(x, a)", event)


def _inclusions(used: frozenset[Constant]) -> list[str]:
    """The ways of saying that x lies within a."""
    ways = {
        "AT": "AT(x, a)",
        "PART": "PART(x) ∧ OF(x, a)",
        "INCLUDE": "(∃e:v. INCLUDE(e) ∧ S(e, a) ∧ O(e, x))",
    }
    return [way for letter, way in ways.items() if _LETTERS[letter] in used]


def _other_verbs(
    asked: frozenset[Constant],
    used: frozenset[Constant],
    relations: Sequence[Constant],
    event: Constant,
) -> Iterator[Term]:
    """What "was held" also "took place", and so did its parts."""
    wanted = [occurs for lemma, occurs in _OCCURRING.items() if verb(lemma) in asked]
    for lemma, occurs in _OCCURRING.items() if wanted else ():
        if verb(lemma) in used:
            yield _rule(f"∀e:v. {occurs} ∧ PAST(e) → HAPPENED(a)", event)
    for part in _inclusions(used - {_LETTERS["AT"]}) if wanted else ():
        yield _rule(f"∀x. {part} ∧ HAPPENED(a) → HAPPENED(x)", event)
    for occurs in wanted:
        for relation in relations:
            text = f"HAPPENED(a) → ∃e:v. {occurs} ∧ PAST(e) ∧ ∀y. P(a, y) → P(e, y)"
            yield _rule(text, event, relation)


def _rule(text: str, event: Constant, relation: Constant = _NEAR) -> Term:
    letters = {**_LETTERS, "P": relation, "a": event}
    written = set(re.findall(r"\w+", text))
    return rule(text, **{name: each for name, each in letters.items() if name in written})
