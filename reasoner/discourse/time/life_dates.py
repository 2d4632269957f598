"""The dates in brackets after a person's name: "Ann Lee (1902-1987)"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from reasoner.english import dates
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.segmentation.tokens import tokenize
from reasoner.english.words import animacy, wordnet
from reasoner.english.words.gazetteer import is_listed
from reasoner.temporal.calendar.gregorian import DAY, MEAN_YEAR

_NAME_WORD = r"[^\W\d_a-z][\w'’.-]{0,40}"
_PARTICLE = r"(?:van|von|de|der|den|da|di|du|la|le|al|bin|ten|ter)"
_BRACKET = re.compile(
    rf"(?<![\w'’.-])(?P<name>{_NAME_WORD}(?: (?:{_PARTICLE} ){{0,2}}{_NAME_WORD}){{0,5}})"
    r" \((?P<inside>[^()]{4,120})\)"
)
_DASH = re.compile(r" ?[–—] ?| - |(?<=\d{4})-(?=\d{4})|[;,] (?=died |d\. )")
_END = re.compile(r"(?:(?P<verb>born|b\.|died|d\.) (?:on |in )?)?(?P<date>.+?)(?:(?:,| in) \D+)?")
_SHORTEST_LIFE, _LONGEST_LIFE = 20 * MEAN_YEAR, 125 * MEAN_YEAR


class Life(NamedTuple):
    sentences: list[str]
    guess: str | None
    """Years alone could also be those of a reign or a career."""


def bracketed(text: str) -> tuple[str, list[Life]]:
    """Take "(1902-1987)" from after each person's name, and say in words what it means."""
    lives = []

    def taken(match: re.Match[str]) -> str:
        is_described = text[: match.start()].lower().endswith("the ")
        if is_described or not (life := _life(match["name"], match["inside"])):
            return match[0]
        lives.append(life)
        return match["name"]

    return _BRACKET.sub(taken, text), lives


def _life(name: str, inside: str) -> Life | None:
    ends = [_END.fullmatch(each) for each in _DASH.split(inside)]
    said = [(end["verb"], end["date"]) for end in ends if end]
    periods = [dates.period(" ".join(t.text for t in tokenize(date))) for _, date in said]
    known = [each for each in periods if each and not each.lacks]
    first, *others = words = name.split()
    if others and not animacy.gender_of_name(first) and first.lower() in lexicon().never_open:
        name, words = " ".join(others), others  # "When Ann Lee (1902-1987) ..."
    if not 0 < len(known) == len(ends) <= 2:
        return None
    guess = None
    if not said[0][0]:
        span = known[-1].start - known[0].start
        if not _SHORTEST_LIFE <= span <= _LONGEST_LIFE or not _is_person(words):
            return None
        if known[0].end - known[0].start > DAY:
            guess = f'"{inside}" gives the birth and death of {name}'
    sentences = []
    for index, ((word, date), period) in enumerate(zip(said, known, strict=True)):
        event = "died" if index or (word or "").startswith("d") else "was born"
        sentences.append(
            f"{name} {event} {'in' if period.end - period.start > DAY else 'on'} {date}."
        )
    return Life(sentences, guess)


def _is_person(words: Sequence[str]) -> bool:
    """A ruler's years may be a reign, and a war's or a firm's are no life."""
    forms = [each.lower().rstrip(".") for each in words]
    if any(is_listed(each, "offices", "kinds", "legal_forms") for each in forms):
        return False
    is_named = any(animacy.gender_of_name(each) for each in words[:-1])
    is_unknown = len(words) > 1 and not wordnet.senses(forms[-1], "n")
    return (is_named or is_unknown) and animacy.can_name_a_person(" ".join(words))
