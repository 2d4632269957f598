"""A passage's language and sentences, neither of which UCCA records."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from reasoner.english.words.morphology import possible_tags
from reasoner.knowledge.passages.words import ENGLISH, GERMAN
from reasoner.ucca import Passage, Token

_FULL_STOP = re.compile(r"[.!?]*[!?][.!?]*|\.")
_SPACE_BEFORE_CLITIC = re.compile(r" (?=(n['’]t|['’](s|m|d|re|ve|ll))\b|[,.;:!?%)])|(?<=[($]) ")


def word(token: Token) -> str:
    return token.text.lower().replace("’", "'")


def is_english(passage: Passage) -> bool:
    """Go by function words or, in a passage that has too few, by the dictionary."""
    words = [word(token) for token in passage.tokens if token.text.isalpha()]
    english, german = (sum(each in listed for each in words) for listed in (ENGLISH, GERMAN))
    if german or english * 20 >= len(words):
        return english > german and english * 20 >= len(words)
    return 2 * sum(bool(possible_tags(each)) for each in words) >= len(words) > 0


def sentences(passage: Passage) -> Iterator[list[Token]]:
    """Split at full stops and paragraphs. A closing mark stays with its sentence."""
    sentence: list[Token] = passage.tokens[:1]
    is_quoting = is_over = False
    for previous, token in pairwise(passage.tokens):
        is_quoting ^= previous.text == '"'
        is_over |= bool(_FULL_STOP.fullmatch(previous.text))
        closes = token.text in (")", "”") or (token.text == '"' and is_quoting)
        if previous.attributes.get("paragraph") != token.attributes.get("paragraph") or (
            is_over and not closes and not _FULL_STOP.fullmatch(token.text)
        ):
            yield sentence
            sentence, is_over = [], False
        sentence.append(token)
    if sentence:
        yield sentence


def written(tokens: Iterable[Token]) -> str:
    """Join tokens as they would be typed."""
    text = _SPACE_BEFORE_CLITIC.sub("", " ".join(token.text for token in tokens))
    return re.sub(r'" (.*?) "', r'"\1"', text)
