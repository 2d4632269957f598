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
    NAME = auto()
    OWNER = auto()
    PLACE = auto()
    TIME = auto()
    START = auto()
    SINCE = auto()
    END = auto()
    LENGTH = auto()  # of one stretch of time
    GAP = auto()  # between two
    AGE = auto()  # at some time
    DEGREE = auto()
    NUMBER = auto()
    OCCASIONS = auto()
    AMOUNT = auto()
    CHANGE = auto()  # the amount by which
    DISTANCE = auto()
    TIME_TAKEN = auto()
    SHARE = auto()


@dataclass(frozen=True, slots=True)
class Sought:
    aim: Aim = Aim.THING
    word: str | None = None
    """The adjective that is measured, or the stuff."""
    unit: str | None = None
    """What the answer is to be in: "year" or "time" for a date, "hour" for a length."""


ANYTHING = Sought()

_LONGEST = 2000  # more than a sentence can have, and little enough to match quickly
_AUXILIARY = "(?:did|does|do|was|were|is|are|has|have|had|will|would|must|can|could|shall|should)"
_UNIT = "(?P<unit>second|minute|hour|day|week|month|year)s"
_HOW_LONG = rf"(?:for )?how (?:long|much time|many {_UNIT})"
_REST = rf"(?P<rest>{_AUXILIARY} .+)"
_MEASURED = "|".join(meanings.table("measured"))
_NOUNS = "|".join(sorted(meanings.table("asked_by_nouns"), key=len, reverse=True))
_FIGURES = "|".join(sorted(meanings.word_class("sums") | meanings.word_class("figures")))
_ORIGINS = ("born", "built", "founded", "made")
_THERE = "(?P<be>are|were) there"
_TO = "(?P<to>(?:in|on|at|to|for|from|by|with|of) )?"
_WHEN = r"(?:when|(?:(?:in|on|at|during) )?(?:what|which) (?P<unit>year|month|day|date|time))"
_UNITS = "|".join(
    word
    for word in meanings.table("units")
    if word.isalpha() and (unit := meanings.unit(word)) and not unit.is_of_time
)
_SHARE = r"(?:how much|what (?:percent(?:age)?|share|proportion))"
_ANCHOR = "(?P<anchor>(?:after|before) .+"

_STRANDED = re.compile(
    r"(?P<what>what|whom?|which [a-z]+) (?P<rest>(?:is|are|was|were) .+)"
    r" (?P<to>about|at|by|for|from|in|near|of|on|to|under|with)",
    re.IGNORECASE,
)
"""The grammar has no gap after a bare "be", but can have the preposition in front."""

_FIGURE = re.compile(
    rf"(?:what|how much|how high) (?:was|were) (?:the )?(?P<it>(?:[\w'’-]+ ){{0,4}}(?:{_FIGURES}))"
    r" (?P<then>in .+)",
    re.IGNORECASE,
)
"""A figure is what it "reached", to which the paraphrases lead from "rose to" and "stood at"."""

# Every form that matches is tried in turn, until one has values.
_FORMS: list[tuple[str, Aim, str]] = [
    (rf"{_WHEN} did (?P<it>the .+) (?:begin|start)", Aim.START, "When was {it}?"),
    (rf"{_WHEN} did (?P<it>the .+) (?:end|finish)", Aim.END, "When was {it}?"),
    (rf"{_WHEN} {_REST}", Aim.TIME, "When {rest}?"),
    (rf"(?=what|which){_WHEN} {_REST} (?:in|on|at)", Aim.TIME, "When {rest}?"),
    (rf"since {_WHEN} {_REST}", Aim.SINCE, "When {rest}?"),
    (
        rf"{_WHEN} did (?P<it>.+?) (?:begin|start) (?P<rest>[a-z]+ing(?: .+)?)",
        Aim.SINCE,
        "When has {it} been {rest}?",
    ),
    (rf"(?P<to>until|till) when {_REST}", Aim.THING, "{to} what {rest}?"),
    (rf"{_WHEN} did (?P<it>the .+) (?:happen|occur|take place)", Aim.TIME, "When was {it}?"),
    (rf"where {_REST} (?P<to>from|to)", Aim.THING, "{to} what {rest}?"),
    (rf"(?P<to>from|to) where {_REST}", Aim.THING, "{to} what {rest}?"),
    (rf"where {_REST}(?<! from)(?<! to)", Aim.PLACE, "Where {rest}?"),
    (r"where did (?P<it>the .+) (?:happen|occur|take place)", Aim.PLACE, "Where was {it}?"),
    (rf"{_HOW_LONG} {_ANCHOR}) {_REST}", Aim.GAP, "{anchor}, {rest}?"),
    (rf"{_HOW_LONG} {_ANCHOR}?) {_REST}", Aim.GAP, "{rest} {anchor}?"),
    (rf"{_HOW_LONG} (?:did|does) (?P<it>.+) (?:last|take)(?: for)?", Aim.LENGTH, "When was {it}?"),
    (rf"{_HOW_LONG} {_REST}(?<! for)(?: for)?", Aim.LENGTH, "When {rest}?"),
    (rf"{_HOW_LONG} {_REST} (?P<to>to|by)", Aim.TIME_TAKEN, "What {rest} {to}?"),
    *(
        (rf"{_HOW_LONG} did {taking} to (?P<rest>.+)", Aim.TIME_TAKEN, template)
        for taking in ("it take (?P<it>.+?)", "(?P<it>(?!it ).+?) take")
        for template in ("What did {it} take to {rest}?", "In what did {it} {rest}?")
    ),
    *(
        (
            r"how old (?:was|were) (?P<it>.+?) (?:when|at the time of|at|in|on) (?P<then>.+)",
            Aim.AGE,
            f"Was {{it}} {origin} before {{then}}?",
        )
        for origin in _ORIGINS
    ),
    (rf"how (?P<word>{_MEASURED}) {_REST}", Aim.DEGREE, "What {rest}?"),
    (r"how heavy (?:is|are) (?P<it>.+)", Aim.AMOUNT, "What does {it} weigh?"),
    (r"how heavy (?:was|were) (?P<it>.+)", Aim.AMOUNT, "What did {it} weigh?"),
    (rf"how far {_REST}", Aim.DISTANCE, "What {rest}?"),
    (rf"how (?:large|big) {_REST}", Aim.AMOUNT, "What {rest}?"),
    (rf"{_TO}how many (?P<unit>{_UNITS})(?:e?s)? {_REST}", Aim.AMOUNT, "{to}what {rest}?"),
    (rf"how many (?P<unit>{_UNITS})(?:e?s)? {_REST}", Aim.DISTANCE, "What {rest}?"),
    (rf"how (?:many times|often) {_REST}", Aim.OCCASIONS, "When {rest}?"),
    (rf"how many (?P<them>.+?) {_THERE}", Aim.NUMBER, "Which {them} {be} things?"),
    (rf"how many (?P<them>.+?) {_THERE} (?P<rest>.+)", Aim.NUMBER, "Which {them} {be} {rest}?"),
    (rf"{_TO}how many (?!times |{_UNIT} )(?P<rest>.+)", Aim.NUMBER, "{to}which {rest}?"),
    (rf"how many (?P<unit>\w+)s of (?!the )(?P<word>\w+) {_REST}", Aim.AMOUNT, "What {rest}?"),
    (rf"{_TO}how much (?:money )?{_REST}", Aim.AMOUNT, "{to}what {rest}?"),
    (rf"{_SHARE} of (?P<it>.+?) {_REST}", Aim.SHARE, "Which thing of {it} {rest}?"),
    (rf"how much (?!{_AUXILIARY} |of )(?P<word>\w+) (?P<rest>.+)", Aim.AMOUNT, "What {rest}?"),
    (rf"how much {_REST}(?<! by)", Aim.CHANGE, "By what {rest}?"),
    (rf"by how much {_REST}", Aim.CHANGE, "What {rest}?"),
    (rf"how much {_REST} by", Aim.CHANGE, "What {rest}?"),
    (rf"by what percent(?:age)? {_REST}", Aim.SHARE, "By what {rest}?"),
    (r"what (?P<be>is|was) (?P<it>the .+) (?:called|named)", Aim.NAME, "What {be} {it}?"),
    (r"(?P<rest>what (?:is|was) the .+ (?:called|named))", Aim.THING, "{rest}?"),
    (rf"when {_REST} (?P<to>until|till)", Aim.THING, "{to} what {rest}?"),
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
    if is_asked and (match := _FIGURE.fullmatch(words.rstrip("? "))):
        levels = (f"What did {it}{match['it']} reach {match['then']}?" for it in ("the ", ""))
        found = found or [(text, ANYTHING)]
        return [*found, *((each, Sought(Aim.AMOUNT)) for each in levels)]
    if is_asked and (other := _without_its_noun(words.rstrip("? "))):
        return [(text, ANYTHING), *plainer(other)]
    if is_asked and not found and (match := _STRANDED.fullmatch(words.rstrip("? "))):
        fronted = f"{match['to'].capitalize()} {match['what'].lower()} {match['rest']}?"
        return [(text, ANYTHING), (fronted, ANYTHING)]
    return found or [(text, ANYTHING)]


def _without_its_noun(words: str) -> str | None:
    """Put "What was the cost of it?" as "How much did it cost?"."""
    for phrase in (f"the (?P<noun>{_NOUNS}) of (?P<it>.+)", f"(?P<it>.+)['’]s (?P<noun>{_NOUNS})"):
        if match := re.fullmatch(f"what (?P<be>is|was) {phrase}", words, re.IGNORECASE | re.ASCII):
            be, template = (
                match["be"].lower(),
                meanings.table("asked_by_nouns")[match["noun"].lower()],
            )
            return template.format(it=match["it"], be=be, do="does" if be == "is" else "did")
    return None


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
    if sought.aim in (Aim.NUMBER, Aim.SHARE):  # anything is a thing
        return replaced(formula, noun("thing")(asked), TRUE)
    return formula
