"""What a question seeks. Each kind is put as a plainer one: "how many" as "which"."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto

from reasoner.discourse.formulas import replaced
from reasoner.english import meanings
from reasoner.english.vocabulary import POSSESSES, noun, preposition
from reasoner.logic.substitution import substitute
from reasoner.logic.terms import TRUE, And, Exists, Term, Variable


class Aim(Enum):
    THING = auto()
    OWNER = auto()
    PLACE = auto()
    TIME = auto()
    START = auto()
    END = auto()
    LENGTH = auto()  # of one stretch of time
    GAP = auto()  # between two
    AGE = auto()  # at some time
    DEGREE = auto()
    NUMBER = auto()
    OCCASIONS = auto()
    AMOUNT = auto()


@dataclass(frozen=True, slots=True)
class Sought:
    aim: Aim = Aim.THING
    word: str | None = None
    """The adjective that is measured, or the stuff."""
    unit: str | None = None
    """What the answer is to be in: "year" or "time" for a date, "hour" for a length."""


ANYTHING = Sought()

_LONGEST = 2000  # more than a sentence can have, and little enough to match quickly
_AUXILIARY = "(?:did|does|do|was|were|is|are|has|have|had|will)"
_UNIT = "(?P<unit>second|minute|hour|day|week|month|year)s"
_HOW_LONG = rf"(?:for )?how (?:long|much time|many {_UNIT})"
_REST = rf"(?P<rest>{_AUXILIARY} .+)"
_MEASURED = "|".join(meanings.table("measured"))
_ORIGINS = ("born", "built", "founded", "made")
_THERE = "(?P<be>are|were) there"
_TO = "(?P<to>(?:in|on|at|to|for|from|by|with|of) )?"
_WHEN = r"(?:when|(?:(?:in|on|at|during) )?(?:what|which) (?P<unit>year|month|day|date|time))"
_ANCHOR = "(?P<anchor>(?:after|before) .+"

# Every form that matches is tried in turn, until one has values.
_FORMS: list[tuple[str, Aim, str]] = [
    (rf"{_WHEN} did (?P<it>the .+) (?:begin|start)", Aim.START, "When was {it}?"),
    (rf"{_WHEN} did (?P<it>the .+) (?:end|finish)", Aim.END, "When was {it}?"),
    (rf"{_WHEN} {_REST}", Aim.TIME, "When {rest}?"),
    (rf"{_WHEN} did (?P<it>the .+) (?:happen|occur|take place)", Aim.TIME, "When was {it}?"),
    (rf"where {_REST} (?P<to>from|to)", Aim.THING, "{to} what {rest}?"),
    (rf"(?P<to>from|to) where {_REST}", Aim.THING, "{to} what {rest}?"),
    (rf"where {_REST}(?<! from)(?<! to)", Aim.PLACE, "Where {rest}?"),
    (r"where did (?P<it>the .+) (?:happen|occur|take place)", Aim.PLACE, "Where was {it}?"),
    (rf"{_HOW_LONG} {_ANCHOR}) {_REST}", Aim.GAP, "{anchor}, {rest}?"),
    (rf"{_HOW_LONG} {_ANCHOR}?) {_REST}", Aim.GAP, "{rest} {anchor}?"),
    (rf"{_HOW_LONG} (?:did|does) (?P<it>.+) (?:last|take)(?: for)?", Aim.LENGTH, "When was {it}?"),
    (rf"{_HOW_LONG} {_REST}(?<! for)(?: for)?", Aim.LENGTH, "When {rest}?"),
    *(
        (
            r"how old (?:was|were) (?P<it>.+?) (?:when|at the time of|at|in|on) (?P<then>.+)",
            Aim.AGE,
            f"Was {{it}} {origin} before {{then}}?",
        )
        for origin in _ORIGINS
    ),
    (rf"how (?P<word>{_MEASURED}) {_REST}", Aim.DEGREE, "What {rest}?"),
    (rf"how (?:many times|often) {_REST}", Aim.OCCASIONS, "When {rest}?"),
    (rf"how many (?P<them>.+?) {_THERE}", Aim.NUMBER, "Which {them} {be} things?"),
    (rf"how many (?P<them>.+?) {_THERE} (?P<rest>.+)", Aim.NUMBER, "Which {them} {be} {rest}?"),
    (rf"{_TO}how many (?!times |{_UNIT} )(?P<rest>.+)", Aim.NUMBER, "{to}which {rest}?"),
    (rf"how many (?P<unit>\w+)s of (?!the )(?P<word>\w+) {_REST}", Aim.AMOUNT, "What {rest}?"),
    (rf"{_TO}how much (?:money )?{_REST}", Aim.AMOUNT, "{to}what {rest}?"),
    (rf"how much (?!{_AUXILIARY} )(?P<word>\w+) (?P<rest>.+)", Aim.AMOUNT, "What {rest}?"),
    (rf"{_TO}whose (?P<rest>.+)", Aim.OWNER, "{to}which {rest}?"),
]


def plainer(text: str) -> list[tuple[str, Sought]]:
    """List the plainer questions that a text may come down to, the likeliest first.

    >>> [(words, sought.aim.name) for words, sought in plainer("How many pumps failed?")]
    [('Which pumps failed?', 'NUMBER')]
    """
    words = " ".join(text.split())
    is_asked = len(words) <= _LONGEST and not words.endswith((".", "!"))
    found = []
    for pattern, aim, template in _FORMS if is_asked else ():
        if match := re.fullmatch(pattern, words.rstrip("? "), re.IGNORECASE):
            parts = match.groupdict("")
            asked = template.format_map(parts)
            sought = Sought(aim, *(parts.get(key, "").lower() or None for key in ("word", "unit")))
            found.append((asked[0].upper() + asked[1:], sought))
    return found or [(text, ANYTHING)]


def aimed(formula: Term, asked: Variable | None, sought: Sought) -> Term:
    """Turn the plainer question's formula into one about what is sought."""
    if asked is None:
        return formula
    other = Variable("other")
    if sought.aim is Aim.OWNER:
        return Exists((other,), And((substitute(formula, {asked: other}), POSSESSES(asked, other))))
    if sought.aim is Aim.AMOUNT and sought.word:
        stuff = And((noun(sought.word)(other), preposition("of")(asked, other)))
        return And((formula, Exists((other,), stuff)))
    if sought.aim is Aim.NUMBER:  # anything is a thing
        return replaced(formula, noun("thing")(asked), TRUE)
    return formula
