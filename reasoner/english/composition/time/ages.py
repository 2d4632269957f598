"""Being alive, dead or of some age at a time: where that time falls in a life."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from reasoner.english import dates
from reasoner.english.composition import prepositions
from reasoner.english.composition.frame import Aspect, Frame, Property, merge
from reasoner.english.composition.nodes import lemma_of, preposition_of
from reasoner.english.composition.noun_phrases import descriptions
from reasoner.english.composition.noun_phrases.numerals import numeral
from reasoner.english.composition.time.durations import LOWER, STRICT, UPPER
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import BIRTH, DEATH, LEAP_DAYS
from reasoner.logic.substitution import substitute
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, LESS, PLUS, START
from reasoner.logic.terms import TRUE, Apply, Number, Term
from reasoner.temporal.calendar.gregorian import MEAN_YEAR

_Stage = Callable[[Term, Term], Term]
"""Says that some of a time, the second, falls in a stage of the first one's life."""

_OLDEST = 125
_YEARS = {"year": 1, "decade": 10, "century": 100}
_COMPARED = {"older": "more than", "younger": "less than"}


def at_a_time(node: Node, it: Term | None, frame: Frame, about: Property | None) -> Term | None:
    """Read "was alive in 1950" or "was 40 when she left", or give None."""
    times = [each for each in node.all("obl") if _is_when(each, frame)]
    if it is None or len(times) + bool(about) != 1:
        return None
    if not (stage := _stage(node.without(*times), frame)):
        return None
    if times:
        return prepositions.object_of(times[0], frame).any(frame, lambda time: stage(it, time))
    match about and about(it):
        case Apply(relation, (_, time)) if relation == INTERVAL_RELATIONS["contemporary"]:
            return stage(it, time)
    return None


def of_subject(node: Node, it: Term | None, frame: Frame) -> tuple[Node, Property] | None:
    """Take "at the age of 40" or "aged 40" from a verb, and give what it says of the event."""
    for phrase in node.all("obl", "advcl") if it else ():
        is_noun = phrase.form == "age" and phrase.forms("case") == ["at"]
        rest = phrase.without("case", "det").children
        is_age = (is_noun or phrase.form == "aged") and len(rest) == 1
        if it and is_age and (stage := _age(rest[0].without("case"), frame)):
            is_whole = frame.is_affirmed and frame.aspect is Aspect.TELIC
            return node.without(phrase), partial(_wholly(stage) if is_whole else stage, it)
    return None


def in_lifetime(it: Term, event: Term) -> Term:
    return _wholly(_alive)(it, event)


def _alive(it: Term, time: Term) -> Term:
    return merge(LESS(BIRTH(it), END(time)), LESS(START(time), DEATH(it)))


def _wholly(stage: _Stage) -> _Stage:
    """Say that all of a time falls in the stage, by swapping its ends."""
    return lambda it, time: substitute(stage(it, time), {START: END, END: START})


def _is_when(phrase: Node, frame: Frame) -> bool:
    word, name = preposition_of(phrase), descriptions.constant_for(phrase, frame)
    return word == "during" or (word in ("in", "on") and bool(name and dates.period(name.name)))


def _stage(node: Node, frame: Frame) -> _Stage | None:
    node = node.without(*(each for each in node.all("advmod") if each.form in ("still", "already")))
    match node.form, node.children:
        case "alive", ():
            return _alive
        case "dead", ():
            return lambda it, time: LESS(DEATH(it), END(time))
        case (("old" | "aged"), (years,)):
            return _age(years, frame)
        case "old", (bound, years) if bound.kind == "BOUND":
            return _age(years, frame, bound.form)
        case word, (years,) if word in _COMPARED and years.forms("case") == ["than"]:
            return _age(years.without("case"), frame, _COMPARED[word])
    is_bare = node.kind == "NUMBER" and frame.subject is not None
    return _age(node, frame, most=_OLDEST) if is_bare else None


def _age(
    node: Node, frame: Frame, bound: str | None = None, most: int | None = None
) -> _Stage | None:
    """Read "40", "over 40" or "forty years". One is 40 until the day of turning 41."""
    scale = _YEARS.get(lemma_of(node), 1)
    if lemma_of(node) in _YEARS and (size := node.first("nummod")):
        bound = bound or " ".join(node.forms("advmod")) or None
        if node.without("nummod", "advmod", "det").children:
            return None
        node = size
    if node.kind != "NUMBER" or node.without("advmod", "compound", "case", "det").children:
        return None
    if not node.form.replace(",", "").replace(" ", "").isalnum():
        return None
    number = numeral(node, frame)
    bound, years = bound or number.bound or " ".join(node.forms("case")) or None, number.value
    if scale > 1 and bound not in (*LOWER, *STRICT):
        return None  # "a century old" is too round to fix a year
    years *= scale
    if bound not in (None, "exactly", "only", "just", *LOWER, *UPPER) or years > (most or years):
        return None

    def stage(it: Term, time: Term) -> Term:
        def birthday(age: Fraction) -> Term:
            return PLUS(PLUS(BIRTH(it), LEAP_DAYS), Number(age * MEAN_YEAR))

        reached = TRUE if bound in UPPER else LESS(birthday(years), END(time))
        limit = years + (bound not in STRICT)
        return merge(reached, TRUE if bound in LOWER else LESS(START(time), birthday(limit)))

    return stage
