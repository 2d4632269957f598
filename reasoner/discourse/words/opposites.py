"""Words that rule each other out, always or at any one moment."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import product

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.words.predicates import WORD_SENSE, predicate
from reasoner.discourse.words.senses import common_senses, implied_words, linked, synonyms
from reasoner.discourse.words.tables import listed_with
from reasoner.english.vocabulary import OBJECT, PRESENT, SUBJECT, Word
from reasoner.english.words import animacy
from reasoner.english.words.wordnet import Link
from reasoner.evidence import Statement
from reasoner.logic.terms import Term

_NOW = "T(e) ∧ T(f) ∧ S(e, x) ∧ S(f, x)"
_AT_ONE_MOMENT = {
    "v": f"∀e:v f:v x y. {_NOW} ∧ O(e, y) ∧ O(f, y) ∧ A(e) → ¬B(f)",
    "r": f"∀e:v f:v x. {_NOW} ∧ A(e) → ¬B(f)",
}


@cache
def opposites(word: Word) -> frozenset[Word]:
    """A word's antonyms. Roles have none: who leads some can follow others."""
    direct = linked(word, Link.ANTONYM, word.pos)
    if word.pos == "n" and any(s.category == "noun.person" for s in common_senses(word)[:1]):
        direct = {each for each in direct if _differ_by_nature(word, each)}
    found = direct.union(*map(synonyms, direct), listed_with(word, "opposites"))
    return frozenset(found - {word})


def _differ_by_nature(one: Word, other: Word) -> bool:
    sexes = {animacy.gender_of_noun(each.lemma) for each in (one, other)}
    is_of_age = any(Word("adult", "n") in {each, *implied_words(each)} for each in (one, other))
    return is_of_age or sexes == {"he", "she"}


def exclusion(word: Word, opposite: Word) -> Statement[Term]:
    schema = "∀x y. A(x, y) → ¬B(x, y)" if word.pos == "p" else "∀x. A(x) → ¬B(x)"
    formula = rule(schema, A=predicate(word), B=predicate(opposite))
    return assumption(formula, f'"{word.lemma}" rules out "{opposite.lemma}"', WORD_SENSE, 0.4)


def exclusions(
    words: set[Word], together: set[frozenset[Word | None]]
) -> Iterator[Statement[Term]]:
    """What nothing can be at once. Opposite verbs are not among them: who buys can also sell."""
    for word in sorted(each for each in words if each.pos in ("n", "a", "r", "p")):
        for opposite in sorted(opposites(word) & words):
            is_new = word < opposite or word not in opposites(opposite)
            if is_new and frozenset((word, opposite)) not in together:
                yield exclusion(word, opposite)


def momentary_exclusions(text: set[Word], claim: set[Word]) -> Iterator[Statement[Term]]:
    """What no one can be doing at once, where the text says one thing and the claim the other."""
    for word, other in product(sorted(text - claim), sorted(claim - text)):
        schema = _AT_ONE_MOMENT.get(word.pos)
        if schema and (other in opposites(word) or word in opposites(other)):
            roles = {"T": PRESENT, "S": SUBJECT} | ({"O": OBJECT} if word.pos == "v" else {})
            formula = rule(schema, A=predicate(word), B=predicate(other), **roles)
            said = f'at one moment, "{word.lemma}" rules out "{other.lemma}"'
            yield assumption(formula, said, WORD_SENSE, 0.3)
