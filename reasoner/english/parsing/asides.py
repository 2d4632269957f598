"""Stretches that punctuation sets off, which a parse may leave unread as typed gaps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.english.parsing.lexicon import is_punctuation, outermost
from reasoner.english.parsing.scores import Scores
from reasoner.english.segmentation.tokens import Token
from reasoner.english.syntax import Word

_BRACKETS = {"(": ")", "[": "]"}
_BREAKS = (",", ";", ":", "--", "–", "—")
_MOST_STRETCHES = 3

# In nats. A gap must cost more than any sensible reading of the same words.
_BRACKETED, _SET_OFF, _PER_TOKEN = 5.0, 9.0, 0.5


def gaps(tokens: Sequence[Token], scores: Scores) -> Iterator[tuple[Word, float]]:
    forms = [token.text for token in tokens]
    for first, last, cost in (*_bracketed(forms), *_set_off(forms)):
        if not all(map(is_punctuation, forms[first : last + 1])):
            text = " ".join(forms[first : last + 1])
            yield Word(first, last, outermost(first, last, scores), text, "GAP", "FW"), cost


def _bracketed(forms: Sequence[str]) -> Iterator[tuple[int, int, float]]:
    opened: list[int] = []
    for index, form in enumerate(forms):
        if form in _BRACKETS:
            opened.append(index)
        elif opened and form == _BRACKETS[forms[opened[-1]]]:
            first = opened.pop()
            yield first, index, _BRACKETED


def citations(tokens: Sequence[Token]) -> set[int]:
    """The tokens of references such as "[17]", which are no part of the sentence."""
    forms = [token.text for token in tokens]
    spans = (range(first, last + 1) for first, last, _ in _bracketed(forms) if forms[first] == "[")
    return {
        i for span in spans if not any(c.isalpha() for i in span for c in forms[i]) for i in span
    }


def _set_off(forms: Sequence[str]) -> Iterator[tuple[int, int, float]]:
    edges = [-1, *(index for index, form in enumerate(forms) if form in _BREAKS), len(forms)]
    for number, before in enumerate(edges):
        for after in edges[number + 1 : number + 1 + _MOST_STRETCHES]:
            size = after - before - 1
            if 0 < size <= 0.6 * len(forms):
                yield before + 1, after - 1, _SET_OFF + _PER_TOKEN * size
