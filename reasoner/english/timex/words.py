"""Tokens to the words that the patterns see: no inner hyphens, and a spelt number as one word."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from reasoner.english.segmentation.tokens import Token

_FUSED = re.compile(
    r"""(mid|semi|bi)-(.+) | (fy|q[1-4])-?(\d\d|\d{4}) | (\d+)(h|hrs?|mins?|secs?)
    | (utc|gmt)(-)(\d\d?) | ([ap]m)(-)(\d\d?)([ap]m)
    | (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-(\d{4})""",
    re.IGNORECASE | re.VERBOSE,
)
_YEAR_AND_MONTH = re.compile(r"[12]\d(\d\d)-(0[1-9]|1[0-2])")
_DASHES = frozenset(["-", "–", "−"])
_LONGEST_NUMBER = 8


class Word(NamedTuple):
    """Tokens `first` to `last`. A spelt number has a spelling such as "=25" or "=25th" as well."""

    spellings: tuple[str, ...]
    first: int
    last: int


class Numbers(NamedTuple):
    cardinals: Mapping[str, int]
    ordinals: Mapping[str, int]


def words_of(tokens: Sequence[Token], numbers: Numbers) -> list[Word]:
    pieces = list(_pieces(tokens))
    words, at = [], 0
    while at < len(pieces):
        text, first = pieces[at]
        ahead = [piece.lower() for piece, _ in pieces[at : at + _LONGEST_NUMBER]]
        size, spellings = 1, [text, text.lower(), text[0] + text[1:].lower()]
        if number := _spelt_year(ahead, numbers) or _spelt(ahead, numbers):
            size = number[0]
            spellings = [*spellings * (size == 1), f"={number[1]}"]
        elif ahead[1:2] == ["-"] and _is_month("".join(ahead[:3])):
            size, spellings = 3, ["".join(ahead[:3])]
        words.append(Word(tuple(dict.fromkeys(spellings)), first, pieces[at + size - 1][1]))
        at += size
    return words


def _is_month(text: str) -> bool:
    """Tell "2024-03" from the range of years "2003-07"."""
    match = _YEAR_AND_MONTH.fullmatch(text)
    return match is not None and match[2] <= match[1]


def _pieces(tokens: Sequence[Token]) -> Iterator[tuple[str, int]]:
    for at, token in enumerate(tokens):
        text = token.text
        if text in _DASHES:
            if not _joins_words(tokens, at):
                yield "-", at
        elif fused := _FUSED.fullmatch(text):
            yield from ((part, at) for part in fused.groups() if part)
        elif text:
            yield (text.replace(".", "") if text[0].isalpha() else text), at


def _joins_words(tokens: Sequence[Token], at: int) -> bool:
    """Tell the hyphen of "ten-day" from the dash of "3-5 May"."""
    if not 0 < at < len(tokens) - 1:
        return False
    before, dash, after = tokens[at - 1 : at + 2]
    is_touching = before.end == dash.start and dash.end == after.start
    is_between_figures = before.text[-1:].isdigit() and after.text[:1].isdigit()
    return is_touching and dash.text == "-" and not is_between_figures


def _spelt_year(words: Sequence[str], numbers: Numbers) -> tuple[int, str] | None:
    """Read "nineteen eighty four"."""
    century = numbers.cardinals.get(words[0], 0)
    rest = _spelt(words[1:], numbers) if 15 <= century <= 20 else None
    if rest and len(rest[1]) == 2:
        return rest[0] + 1, f"{century}{rest[1]}"
    return None


def _spelt(words: Sequence[str], numbers: Numbers) -> tuple[int, str] | None:
    """Read the longest number that the words begin with, and say how many they are."""
    total, room, found = 0, 1000, None
    for size, word in enumerate(words, 1):
        if word == "and" and total and total % 100 == 0:
            continue
        # "A thirty second delay" is rarer than "the twenty second of May", and is lost.
        value = numbers.cardinals.get(word) or numbers.ordinals.get(word)
        if not value:
            break
        if value >= 100 and total % 1000 < value and (value == 100 or total < 1000):
            total, room = total - total % 1000 + (total % 1000 or 1) * value, value
        elif value < room:
            total, room = total + value, 10 if value >= 20 else 0
        else:
            break
        if word in numbers.ordinals:
            return size, f"{total}th"
        found = size, str(total)
    return found
