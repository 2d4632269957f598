"""Words as the predicates of formulas, and back."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from reasoner.english import vocabulary
from reasoner.english.vocabulary import Word, word_of
from reasoner.logic.symbols import INTERVAL_RELATIONS, without_context
from reasoner.logic.terms import And, Apply, Constant, Term, subterms

WORD_SENSE = "word-sense"
"""The kind of an assumption about words."""

FIXED = ""
"""The part of speech of a role, a tense or another predicate that is no word."""

_BUILDERS = {
    "n": vocabulary.noun,
    "v": vocabulary.verb,
    "a": vocabulary.adjective,
    "r": vocabulary.adverb,
    "p": vocabulary.preposition,
}
_FIXED = {
    each.name: each
    for each in (
        *(vocabulary.SUBJECT, vocabulary.OBJECT, vocabulary.RECIPIENT, vocabulary.CONTENT),
        *(vocabulary.POSSESSES, *vocabulary.TENSES, *INTERVAL_RELATIONS.values()),
    )
}


def predicate(word: Word) -> Constant:
    return _FIXED[word.lemma] if word.pos == FIXED else _BUILDERS[word.pos](word.lemma)


def word_for(symbol: Constant) -> Word | None:
    return Word(symbol.name, FIXED) if symbol.name in _FIXED else word_of(symbol)


def plain(word: Word) -> Word:
    """An adjective without its comparison class: "small" for "small for elephant"."""
    return Word(word.lemma.partition(" for ")[0], "a") if word.pos == "a" else word


def words_in(symbols: Iterable[Constant]) -> set[Word]:
    """The words behind predicates, whether or not they hold only in a context."""
    actual = map(without_context, symbols)
    words = {word for word in map(word_for, actual) if word}
    return words | set(map(plain, words))


def said_together(formulas: Iterable[Term]) -> set[frozenset[Word | None]]:
    """The pairs of words that some sentence says of one thing, as in "black and white"."""
    pairs: set[frozenset[Word | None]] = set()
    parts = (part for each in formulas for part in subterms(each))
    for conjunction in (part for part in parts if isinstance(part, And)):
        said: defaultdict[tuple[Term, ...], list[Word | None]] = defaultdict(list)
        for atom in conjunction.operands:
            if isinstance(atom, Apply) and isinstance(atom.function, Constant):
                said[atom.arguments].append(word_for(atom.function))
        pairs.update(frozenset(pair) for each in said.values() for pair in combinations(each, 2))
    return pairs
