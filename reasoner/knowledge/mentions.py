"""Finding the words of a formula in a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from reasoner.english.morphology import lemma, readings
from reasoner.english.vocabulary import word_of
from reasoner.evidence import Unread
from reasoner.logic.terms import Constant

_WORD = re.compile(r"\w+")
_LIGHT_WORDS = frozenset({"a", "an", "and", "be", "do", "have", "of", "the"})


def mark_relevant(
    unread: Iterable[Unread], predicates: Iterable[Constant], names: Iterable[str]
) -> tuple[Unread, ...]:
    """Mark the sentences that share a content word with a question."""
    words = [word.lemma for word in map(word_of, predicates) if word and word.pos != "p"]
    wanted = set(_WORD.findall(" ".join([*words, *names]).lower())) - _LIGHT_WORDS
    return tuple(
        replace(
            each, relevant=any(wanted & _lemmas(w) for w in _WORD.findall(each.source.text or ""))
        )
        for each in unread
    )


def spelling(word: str, sentence: str) -> str | None:
    """
    >>> spelling("fail", "Three servers failed.")
    'failed'
    """
    return next((each for each in _WORD.findall(sentence) if word in _lemmas(each)), None)


def _lemmas(word: str) -> set[str]:
    listed = {each.lemma for each in readings(word)}
    return {word.lower(), *(listed or (lemma(word, tag) for tag in ("NNS", "VBD", "VBG")))}
