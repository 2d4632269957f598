"""A user's own word knowledge, one statement a line.

    noun: sofa = couch                # synonyms
    noun: poodle, beagle < dog        # kinds
    adjective: alive | dead           # exclusion
    noun: owner = subject of: owns    # derivation

The signs are the relations of natural logic (MacCartney and Manning 2009).
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from itertools import combinations, pairwise, product
from typing import NamedTuple

from reasoner.english.words.morphology import lemma, possible_tags
from reasoner.errors import InputError, LimitError
from reasoner.evidence import Source
from reasoner.formats.decoding import decode

MAX_LINE_LENGTH = 2_000


class Category(StrEnum):
    NOUN = "noun"
    VERB = "verb"
    ADJECTIVE = "adjective"
    ADVERB = "adverb"
    SUBJECT = "subject of"
    OBJECT = "object of"


class Relation(StrEnum):
    SAME = "="
    KIND = "<"
    EXCLUDES = "|"


class Lexeme(NamedTuple):
    lemma: str
    category: Category
    is_past: bool = False
    """Whether a verb was written in the past, which matters only to a derivation."""


class Entry(NamedTuple):
    first: Lexeme
    relation: Relation
    second: Lexeme
    source: Source


VERBAL = (Category.VERB, Category.SUBJECT, Category.OBJECT)

_SHORT_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "adj": "adjective", "adv": "adverb"}
_SIDE = re.compile(r"(?:^|(?<=[=<|]))[^=<|]*")
_STRAY = re.compile(r"[^\w\s,'’-]|_")
_EXAMPLE = '"noun: poodle < dog"'


def loads(data: bytes, file: str) -> list[Entry]:
    """Read each pair of words that a file relates. Any line that is wrong is an `InputError`.

    >>> [(e.first.lemma, e.second.lemma) for e in loads(b"noun: Geese, ducks < birds", "a.lex")]
    [('goose', 'bird'), ('duck', 'bird')]
    """
    entries: list[Entry] = []
    for number, line in enumerate(decode(data, file).split("\n"), 1):
        text = unicodedata.normalize("NFC", line.partition("#")[0].rstrip())
        if len(text) > MAX_LINE_LENGTH:
            message = f"the line is longer than {MAX_LINE_LENGTH:,} characters"
            raise LimitError(message, file=file, line=number)
        if text:
            entries += _Line(text, file, number).entries()
    return entries


class _Line:
    def __init__(self, text: str, file: str, number: int) -> None:
        self._text = text
        self._source = Source(file, number, _indent(text) + 1, text.strip())
        self._category: Category | None = None

    def entries(self) -> Iterator[Entry]:
        sides = list(_SIDE.finditer(self._text))
        groups = [self._side(side[0], side.start()) for side in sides]
        if len(sides) == 1:
            raise self._error(f"expected =, < or |, as in {_EXAMPLE}", len(self._text))
        relation = Relation(self._text[sides[0].end()])
        for side in sides[:-1]:
            if self._text[side.end()] != relation:
                raise self._error("a line has one kind of sign; make this two lines", side.end())
        pairs = combinations(groups, 2) if relation is Relation.EXCLUDES else pairwise(groups)
        for first, second in (pair for sides in pairs for pair in product(*sides)):
            self._check(first, relation, second, sides[0].end())
            yield Entry(first, relation, second, self._source)

    def _side(self, text: str, start: int) -> list[Lexeme]:
        """Read the words between two signs. A part of speech holds until another is given."""
        if ":" in text:
            label, _, text = text.partition(":")
            name = " ".join(label.lower().split())
            try:
                self._category = Category(_SHORT_NAMES.get(name, name))
            except ValueError:
                message = f'"{label.strip()}" is not one of: {", ".join(Category)}'
                raise self._error(message, start + _indent(label)) from None
            start += len(label) + 1
        if self._category is None:
            raise self._error(f"expected a part of speech, as in {_EXAMPLE}", _indent(text))
        if stray := _STRAY.search(text):
            message = f'"{stray[0]}" cannot be part of a word; the signs are =, < and |'
            raise self._error(message, start + stray.start())
        lexemes = []
        for phrase in text.split(","):
            if not any(map(str.isalnum, phrase)):
                raise self._error("expected a word", start + _indent(phrase))
            lexemes.append(lexeme(phrase.lower().replace("’", "'").split(), self._category))
            start += len(phrase) + 1
        return lexemes

    def _check(self, first: Lexeme, relation: Relation, second: Lexeme, sign: int) -> None:
        if relation is Relation.EXCLUDES and first[:2] == second[:2]:
            raise self._error(f'"{first.lemma}" cannot exclude itself', sign)
        categories = {first.category, second.category}
        if Category.VERB in categories and not categories <= {Category.VERB, Category.NOUN}:
            message = 'a verb is related to a verb or a noun; try "subject of:" or "object of:"'
            raise self._error(message, sign)

    def _error(self, message: str, offset: int) -> InputError:
        file, line = self._source.file, self._source.line
        return InputError(message, file=file, line=line, column=offset + 1, text=self._text)


def lexeme(words: list[str], category: Category) -> Lexeme:
    if category in VERBAL:
        verb, *particles = words[1:] if words[0] == "to" and words[1:] else words
        tag = _tag(verb, "VB", {"VBD": "ed", "VBN": "ed", "VBG": "ing", "VBZ": "s"})
        return Lexeme(" ".join([lemma(verb, tag), *particles]), category, tag in ("VBD", "VBN"))
    if category is Category.NOUN:
        words = words[1:] if words[0] in ("a", "an", "the") and words[1:] else words
        head = words.index("of", 1) - 1 if "of" in words[1:] else -1
        words[head] = lemma(words[head], _tag(words[head], "NN", {"NNS": "s"}))
    elif category is Category.ADJECTIVE and possible_tags(words[-1]):
        words[-1] = lemma(words[-1], _tag(words[-1], "JJ", {"JJR": "er", "JJS": "est"}))
    return Lexeme(" ".join(words), category)


def _tag(word: str, plain: str, endings: dict[str, str]) -> str:
    """The inflection of a word, by the dictionary or else by its ending."""
    # "Found" is a verb of its own, but "glasses" and "men" are read as plurals in a text.
    preferred = (*endings, plain) if plain == "NN" else (plain, *endings)
    if listed := [tag for tag in preferred if tag in possible_tags(word)]:
        return listed[0]
    return next((tag for tag, ending in endings.items() if word.endswith(ending)), plain)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
