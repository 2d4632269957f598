"""The words of a formula, and finding them in a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from reasoner.english.vocabulary import word_of
from reasoner.english.words.morphology import lemma, readings
from reasoner.evidence import Unread
from reasoner.logic.symbols import AT_MOST, LESS, is_contextual, without_context
from reasoner.logic.terms import Apply, Constant, Implies, Not, Term, children

_WORD = re.compile(r"\w+")
_LIGHT_WORDS = frozenset({"a", "an", "and", "be", "do", "have", "of", "the"})


def mark_relevant(
    unread: Iterable[Unread], predicates: Iterable[Constant], names: Iterable[str]
) -> tuple[Unread, ...]:
    """Mark the sentences that share a content word with a question."""
    words = [word.lemma for word in map(word_of, predicates) if word and word.pos != "p"]
    wanted = set(_WORD.findall(" ".join([*words, *names]).lower())) - _LIGHT_WORDS
    return tuple(
        replace(each, relevant=each.relevant or bool(wanted & lemmas_in(each.source.text or "")))
        for each in unread
    )


@lru_cache(maxsize=1 << 15)
def lemmas_in(text: str) -> frozenset[str]:
    """The words of a text in lower case, and every lemma that they may have."""
    return frozenset(each for word in _WORD.findall(text) for each in _lemmas(word))


def content_words(words: frozenset[str]) -> frozenset[str]:
    return words - _LIGHT_WORDS


def predications(formula: Term, is_positive: bool = True) -> Iterator[tuple[Apply, bool]]:
    """Yield each atom without its context, and whether it is in an upward-entailing place."""
    match formula:
        case Not(body):
            yield from predications(body, not is_positive)
        case Implies(first, second) | Apply(_, (first, second)) if _reverses_first(formula):
            yield from predications(first, not is_positive)
            yield from predications(second, is_positive)
        case Apply(Constant() as predicate, arguments) if not any(map(children, arguments)):
            if own := arguments[is_contextual(predicate) :]:
                yield without_context(predicate)(*own), is_positive
        case _:
            for child in children(formula):
                yield from predications(child, is_positive)


def _reverses_first(formula: Term) -> bool:
    return not isinstance(formula, Apply) or formula.function in (LESS, AT_MOST)


def spelling(word: str, sentence: str) -> str | None:
    """
    >>> spelling("fail", "Three servers failed.")
    'failed'
    """
    return next((each for each in _WORD.findall(sentence) if word in _lemmas(each)), None)


def _lemmas(word: str) -> set[str]:
    listed = {each.lemma for each in readings(word)}
    return {word.lower(), *(listed or (lemma(word, tag) for tag in ("NNS", "VBD", "VBG")))}
