"""The meaning postulates of english-rules.toml, and those of prepositions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.words.classes import is_in
from reasoner.discourse.words.predicates import WORD_SENSE, predicate, words_in
from reasoner.discourse.words.tables import data
from reasoner.english import meanings, vocabulary
from reasoner.english.vocabulary import (
    EXCLUSIVE,
    OBJECT,
    POSSESSES,
    SUBJECT,
    TENSES,
    preposition,
)
from reasoner.evidence import Standing, Statement
from reasoner.logic.parsing import loads
from reasoner.logic.terms import Constant, Term


@cache
def _formula(text: str) -> Term:
    known = [EXCLUSIVE, SUBJECT, OBJECT, POSSESSES, *TENSES]
    known += map(vocabulary.verb, re.findall(r"(\w+)\.v\b", text))
    known += map(preposition, re.findall(r"(\w+)\.p\b", text))
    return loads(text, {constant.name: constant for constant in known})


def postulates(used: frozenset[Constant], wanted: frozenset[Constant]) -> Iterator[Statement[Term]]:
    names = {constant.name for constant in used}
    for entry in data("english-rules")["rule"]:
        is_wanted = "gives" not in entry or any(each.name in entry["gives"] for each in wanted)
        has_any = "needs_any" not in entry or not names.isdisjoint(entry["needs_any"])
        if is_wanted and has_any and names.issuperset(entry.get("needs", ())):
            formula, claim = _formula(entry["formula"]), entry["claim"]
            if "confidence" in entry:
                yield assumption(formula, claim, WORD_SENSE, entry["confidence"])
            else:
                yield Statement(formula, claim, None, Standing.CONVENTION, "the words' meaning")
    places = sorted(word for word in meanings.word_class("places") if preposition(word) in wanted)
    verbs = (word for word in sorted(words_in(used)) if word.pos == "v")
    acts = [predicate(verb) for verb in verbs if not is_in(verb, "REMOTE")] if places else []
    for word in places:
        yield from _places(word, acts)


def _places(word: str, acts: Sequence[Constant]) -> Iterator[Statement[Term]]:
    """Who acts in a place is in it, and what is going on goes on where its participants are."""
    names = {"P": preposition(word), "S": SUBJECT, "O": OBJECT, "T": vocabulary.PRESENT}
    text = "∀e:v x y. T(e) ∧ (S(e, x) ∨ O(e, x)) ∧ P(x, y) → P(e, y)"
    yield assumption(
        rule(text, **names), f'what happens is "{word}" where its participants are', "place", 0.4
    )
    text = "∀e:v x y. V(e) ∧ T(e) ∧ S(e, x) ∧ P(e, y) → P(x, y)"
    del names["O"]
    if acts:
        formula = conjunction(rule(text, **names, V=act) for act in acts)
        yield assumption(formula, f'who acts "{word}" a place is there', "place", 0.4)
