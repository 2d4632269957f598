"""The constants that English words become.

A word's predicate is its lemma and part of speech, as in `server.n` and `fail.v`, so that no word
can collide with a fixed symbol or a name.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from reasoner.logic.terms import Constant, Term
from reasoner.logic.types import ENTITY, EVENT, NUMBER, TRUTH, Function, Type, function_type

_PROPERTY = function_type(ENTITY, TRUTH)
_EVENT_PROPERTY = function_type(EVENT, TRUTH)
_RELATION = function_type(ENTITY, ENTITY, TRUTH)
_ROLE = function_type(EVENT, ENTITY, TRUTH)

SUBJECT = Constant("subject", _ROLE)
OBJECT = Constant("object", _ROLE)
RECIPIENT = Constant("recipient", _ROLE)
ROLES = (SUBJECT, OBJECT, RECIPIENT)
CONTENT = Constant("content", _RELATION)
"""content(x, p): the context p is what x says, believes, plans or is about."""

PAST = Constant("past", _EVENT_PROPERTY)
PRESENT = Constant("present", _EVENT_PROPERTY)
FUTURE = Constant("future", _EVENT_PROPERTY)
UNDER_WAY = Constant("was_under_way", _EVENT_PROPERTY)
"""The past progressive, which does not say that the event was completed."""
TENSES = (PAST, PRESENT, FUTURE, UNDER_WAY)

POSSESSES = Constant("possesses", _RELATION)

EXCLUSIVE = Constant("either_is_exclusive", TRUTH)
"""Guards the "not both" that "either ... or" suggests, so that it is an assumption."""


NOW = Constant("<now>")
"""The time of writing. Each text has its own."""

BIRTH = Constant("birth", function_type(ENTITY, NUMBER))
DEATH = Constant("death", function_type(ENTITY, NUMBER))
LEAP_DAYS = Constant("leap days", NUMBER)
"""How far an anniversary is from where years of equal length would put it."""

_PARTS_OF_SPEECH = frozenset("nvarpmd")
_GUARD = "supposing "
_EXACTNESS = '" is exact'
_STEP = re.compile(r"(-?\d+) calendar (day|month|year)s from")


class Step(NamedTuple):
    """So many days, months or years on, by the calendar."""

    size: int
    unit: str

    @property
    def relation(self) -> Constant:
        """Holds of an event and that from which it is counted."""
        return Constant(f"{self.size} calendar {self.unit}s from", _RELATION)


def step_of(constant: Constant) -> Step | None:
    match = _STEP.fullmatch(constant.name) if constant.type == _RELATION else None
    return Step(int(match[1]), match[2]) if match else None


class Word(NamedTuple):
    lemma: str
    pos: str


def _predicate(lemma: str, pos: str, type: Type) -> Constant:
    return Constant(f"{lemma}.{pos}", type)


def noun(lemma: str) -> Constant:
    return _predicate(lemma, "n", _PROPERTY)


def verb(lemma: str) -> Constant:
    return _predicate(lemma, "v", _EVENT_PROPERTY)


def adjective(lemma: str) -> Constant:
    return _predicate(lemma, "a", _PROPERTY)


def adverb(lemma: str) -> Constant:
    return _predicate(lemma, "r", _PROPERTY)


def preposition(lemma: str) -> Constant:
    return _predicate(lemma, "p", _RELATION)


def modality(lemma: str) -> Constant:
    """What holds of the context that a modal or a hedging adverb opens."""
    return _predicate(lemma, "m", _PROPERTY)


def degree(lemma: str) -> Constant:
    """How much of an adjective's quality, or of a unit's dimension, a thing has."""
    return _predicate(lemma, "d", function_type(ENTITY, NUMBER))


def guard(claim: str) -> Constant:
    """Stands for a guess at what was meant, which the answer must list."""
    return Constant(_GUARD + claim, TRUTH)


def exactness(length: str) -> Constant:
    """Guards the guess that a length such as "two hours" was not rounded."""
    return guard(f'"{length}{_EXACTNESS}')


def is_exactness(constant: Constant) -> bool:
    """Whether it is a guard that `exactness` makes."""
    return (guarded_claim(constant) or "").endswith(_EXACTNESS)


def guarded_claim(constant: Constant) -> str | None:
    is_guard = constant.type is TRUTH and constant.name.startswith(_GUARD)
    return constant.name.removeprefix(_GUARD) if is_guard else None


def word_of(term: Term) -> Word | None:
    """The word behind a predicate, if there is one.

    >>> word_of(noun("database server"))
    Word(lemma='database server', pos='n')
    """
    if not isinstance(term, Constant) or not isinstance(term.type, Function):
        return None
    lemma, _, pos = term.name.rpartition(".")
    return Word(lemma, pos) if lemma and pos in _PARTS_OF_SPEECH else None


def lemma_as(term: Term, pos: str) -> str | None:
    """The lemma behind a predicate, if it is of this part of speech.

    >>> lemma_as(verb("fail"), "v"), lemma_as(verb("fail"), "n")
    ('fail', None)
    """
    word = word_of(term)
    return word.lemma if word and word.pos == pos else None
