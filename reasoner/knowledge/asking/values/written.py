"""Amounts as a sentence writes them, so that an answer can use its words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from reasoner.english import meanings
from reasoner.english.tables import listed

_SMALL = listed(
    "zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen,"
    " fourteen, fifteen, sixteen, seventeen, eighteen, nineteen"
)
_TENS = listed("twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety")
_WORDS = {word: number for number, word in enumerate(_SMALL)} | {"a": 1, "an": 1}
_WORDS |= {word: 10 * number for number, word in enumerate(_TENS, 2)}
_HEDGE = "at least|at most|more than|less than|over|under|up to|about|around|nearly|almost|roughly"
_NUMBER = rf"\d[\d,]*(?:\.\d+)?|(?:{'|'.join(_TENS)})[- ](?:{'|'.join(_SMALL)})|{'|'.join(_WORDS)}"
_AMOUNT = re.compile(
    rf"\b(?:(?P<hedge>{_HEDGE}) )?(?P<number>{_NUMBER})[- ](?=(?P<unit>[a-z]+)\b)", re.IGNORECASE
)


class Written(NamedTuple):
    words: str
    number: Fraction
    unit: meanings.Unit
    is_hedged: bool


def amounts_in(sentences: Iterable[str]) -> Iterator[Written]:
    """
    >>> [each.words for each in amounts_in(["A seven-day course took over two weeks."])]
    ['seven days', 'over two weeks']
    """
    for match in (each for sentence in sentences for each in _AMOUNT.finditer(sentence)):
        name, digits = match["unit"].lower(), match["number"].lower()
        if unit := meanings.unit(name) or meanings.unit(name.removesuffix("s")):
            if digits[0].isdigit():
                number = Fraction(digits.replace(",", ""))
            else:
                number = Fraction(sum(_WORDS[word] for word in re.split("[- ]", digits)))
            name += "s" * (match[0].endswith("-") and number != 1 and len(name) > 2)
            words = " ".join(filter(None, (match["hedge"], digits, name))).lower()
            yield Written(words, number, unit, bool(match["hedge"]))


def figure(number: Fraction) -> str:
    return str(number.numerator) if number.denominator == 1 else f"{float(number):.12g}"
