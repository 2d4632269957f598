"""A text as words, and the runs of them that could be names."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reasoner.english.segmentation.sentences import split
from reasoner.english.segmentation.tokens import tokenize
from reasoner.linking.names import plain_words
from reasoner.linking.words import can_join_a_name, is_common, is_function_word

LONGEST_NAME = 16
_LONGEST_IN_LOWER_CASE = 4
_SHORTEST_HEADLINE = 5
_PASSAGE_WORDS = 300
"""The names of one passage are ranked together."""
_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*(?:\n|[-*+•#>|]|\d+[.)] )))*+")
_NEVER_IN_A_NAME = frozenset(";|\t[]{}<>=")


class Word(NamedTuple):
    text: str
    start: int
    end: int
    plain: str
    gap: str
    """The marks between it and the word before."""
    opens_sentence: bool
    is_function: bool
    """Whether it is a word like "of", and is `is_unmarked`."""

    @property
    def is_capitalised(self) -> bool:
        return not self.text.islower() and any(map(str.isalpha, self.text))

    @property
    def is_unmarked(self) -> bool:
        """Whether it has no capital, or only the one that opens a sentence."""
        return not self.is_capitalised or (self.opens_sentence and self.text.istitle())


class Span(NamedTuple):
    """Words by their numbers. `stop` is the first that is left out."""

    first: int
    stop: int

    def overlaps(self, other: Span) -> bool:
        return self.first < other.stop and other.first < self.stop


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    """The whole text, of which `words` may be only a part."""
    words: Sequence[Word]

    def __getitem__(self, span: Span) -> Sequence[Word]:
        return self.words[span.first : span.stop]

    def offsets(self, span: Span) -> tuple[int, int]:
        """Where a span's characters are, with the bracket that closes one inside it."""
        start, end = self.words[span.first].start, self.words[span.stop - 1].end
        is_open = self.text.count("(", start, end) > self.text.count(")", start, end)
        return start, end + (is_open and self.text.startswith(")", end))

    def name(self, span: Span) -> str:
        start, end = self.offsets(span)
        return " ".join(self.text[start:end].split())

    def continues(self, index: int) -> bool:
        """Whether there is such a word, and it could be in one name with the word before it."""
        if not 0 < index < len(self.words):
            return False
        word = self.words[index]
        return not word.opens_sentence and _NEVER_IN_A_NAME.isdisjoint(word.gap)

    def spans(self) -> Iterator[Span]:
        """The runs of words that are worth looking up."""
        for first, opener in enumerate(self.words):
            if opener.is_function and not opener.is_capitalised:
                continue
            in_lower_case = 0
            for last in range(first, min(first + LONGEST_NAME, len(self.words))):
                word = self.words[last]
                in_lower_case += word.text.islower() and not word.is_function
                is_in_clause = word.is_function and last > first and not can_join_a_name(word.text)
                if is_in_clause or in_lower_case > _LONGEST_IN_LOWER_CASE:
                    break
                if last > first and not (self.continues(last) or self._may_run_on(last)):
                    break
                if not word.is_function or (word.plain == "s" and last > first):
                    yield Span(first, last + 1)

    def _may_run_on(self, index: int) -> bool:
        """Whether a sentence may only seem to end before a word: "Yahoo! Japan", "1. FC Köln"."""
        before, word = self.words[index - 1], self.words[index]
        marks = self.text[before.end : word.start]
        is_initial_or_number = len(before.text) == 1 or before.text.isdigit()
        return marks in (" ", "! ") or (marks == ". " and is_initial_or_number)


def passages(text: str) -> Iterator[Passage]:
    """Cut a text between sentences, or inside one that is longer than a passage."""
    words: list[Word] = []
    for paragraph in _PARAGRAPH.finditer(text):
        for start, end in split(paragraph[0]):
            for word in _words(text, paragraph.start() + start, paragraph.start() + end):
                if len(words) >= _PASSAGE_WORDS * (1 if word.opens_sentence else 2):
                    yield Passage(text, words)
                    words = []
                words.append(word)
    if words:
        yield Passage(text, words)


def _words(text: str, start: int, end: int) -> Iterator[Word]:
    # Underscores are emphasis or stand for spaces, and either way are no part of a word.
    tokens = tokenize(text[start:end].replace("_", " "))
    tokens = [each for each in tokens if each.text != "&" and plain_words(each.text)]
    is_headline = _is_headline([each.text for each in tokens])
    last_end = start
    for token in tokens:
        form, at = _as_in_prose(token.text) if is_headline else token.text, start + token.start
        gap = text[last_end:at].strip(" \r\n\xa0")
        plain = "".join(plain_words(form))
        word = Word(form, at, start + token.end, plain, gap, last_end == start, is_function=False)
        yield (
            word._replace(is_function=True) if is_function_word(form) and word.is_unmarked else word
        )
        last_end = word.end


def _is_headline(words: Sequence[str]) -> bool:
    """Whether even "of" and "the" have capitals, which then say nothing."""
    if len(words) < _SHORTEST_HEADLINE or any(word.islower() and word.isalpha() for word in words):
        return False
    return any(map(is_function_word, words[1:]))


def _as_in_prose(word: str) -> str:
    return word.lower() if is_common(word) else word
