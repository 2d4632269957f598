"""What stays open throughout a time is open in each part of it, and is not closed in any."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.words.opposites import opposites
from reasoner.discourse.words.predicates import WORD_SENSE
from reasoner.english.vocabulary import (
    CONTENT,
    OBJECT,
    Word,
    adjective,
    lemma_as,
    verb,
)
from reasoner.english.words.morphology import inflect
from reasoner.evidence import Standing, Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import INTERVAL_RELATIONS, contextual
from reasoner.logic.terms import Term

_STAYING = ("stay", "remain", "keep")
_SAME_TIME = "∀e:v p. V(e) ∧ C(e, p) → equals(p, e)"
_UNBROKEN = "∀d:v p x t. A(p, x) ∧ contains(p, t) ∧ V(d) ∧ O(d, x) → ¬within(d, t)"


def unbroken(stated: Sequence[Statement[Term]], claim: Term) -> Iterator[Statement[Term]]:
    asked = constants(claim)
    if asked.isdisjoint(INTERVAL_RELATIONS.values()):
        return
    symbols = (constants(each.content) for each in stated)
    used = frozenset().union(*(each for each in symbols if INTERVAL_RELATIONS["contains"] in each))
    for lemma in (each for each in _STAYING if verb(each) in used):
        formula = rule(_SAME_TIME, V=verb(lemma), C=CONTENT)
        words = f'a state lasts as long as it is said to "{lemma}"'
        yield Statement(formula, words, None, Standing.CONVENTION, "what the words mean")
    for change in sorted(filter(None, (lemma_as(each, "v") for each in asked))):
        for state in sorted(opposites(Word(inflect(change, "VBN"), "a")) if used else ()):
            if (holds := contextual(adjective(state.lemma))) in used:
                formula = rule(_UNBROKEN, A=holds, V=verb(change), O=OBJECT)
                words = f'"{state.lemma}" throughout a time rules out "{change}" in it'
                yield assumption(formula, words, WORD_SENSE, 0.5)
