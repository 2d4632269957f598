"""Lengths of time as limits on endpoints: "a seven-day course", "three days after it".

People round, so a source states a length only roughly. That it is exact is an assumption.
"""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from reasoner.english import meanings
from reasoner.english.composition.frame import Aspect, Frame, merge
from reasoner.english.composition.nodes import lemma_of
from reasoner.english.composition.noun_phrases.numerals import numeral
from reasoner.english.composition.time.aspect import HAPPENINGS, is_atelic
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import Step, exactness, guard
from reasoner.english.words import wordnet
from reasoner.logic.symbols import AT_MOST, END, LESS, PLUS, START
from reasoner.logic.terms import TRUE, And, Equals, Implies, Number, Term, Variable, apparent_type
from reasoner.logic.types import EVENT
from reasoner.temporal.calendar.gregorian import DAY, MEAN_YEAR, MINUTE

_MEAN_MONTH = MEAN_YEAR // 12
LOWER = ("at least", "more than", "over", "longer than", "no less than", "not less than")
UPPER = ("at most", "less than", "under", "up to", "no more than", "not more than", "within")
STRICT = ("more than", "over", "longer than", "less than", "under")


class Length(NamedTuple):
    """In seconds. Without a limit on one side, it is open on that side."""

    least: Fraction | None
    most: Fraction | None
    likely: Fraction | None
    words: str
    excludes_its_limits: bool = False
    step: Step | None = None


def length_of(node: Node, frame: Frame, bound: str | None = None) -> Length | None:
    """Read "three days", "a week" or "at least an hour"."""
    unit, size = meanings.unit(lemma_of(node)), node.first("nummod")
    is_next = lemma_of(node) in ("day", "year") and node.role in ("apart", "unmarked")
    articles = (["a"], ["an"], *[["the"]] * (is_next and node.kind == "NOUN"))  # "the day after"
    if not unit or not unit.is_of_time or not (size or node.forms("det") in articles):
        return None
    parts = [each for each in node.all("apart", "conj") if each.first("nummod")]
    if len(parts) == 1 and (smaller := length_of(parts[0].without("cc"), frame, "exactly")):
        return _with_smaller(length_of(node.without(*parts), frame, bound), smaller, parts[0])
    if node.first("amod", "conj", "predet") or (size and size.first("conj")):
        return None
    number = numeral(size, frame) if size else None
    bound = bound or (number and number.bound) or " ".join(node.forms("advmod")) or None
    is_calendric = unit.dimension == "months"
    one = unit.size * (_MEAN_MONTH if is_calendric else 1)
    whole, words = one * (number.value if number else 1), frame.tree.phrase(node.without("case"))
    step = _step(lemma_of(node), number.value if number else Fraction(1))
    uneven = 3 * DAY * (is_calendric and bound not in STRICT)  # months differ in length
    if bound in LOWER:
        return Length(whole - uneven, None, None, words, bound in STRICT)
    if bound in UPPER:
        return Length(None, whole + uneven, None, words, bound in STRICT)
    if bound in ("exactly", "precisely"):
        return Length(whole - uneven, whole + uneven, None, words, step=step)
    if bound not in (None, "only", "just"):  # "about", "nearly"
        return Length(whole / 2, whole * 2, None, words)
    # Days and years may be counted by the calendar; other units are rounded.
    slack = one if lemma_of(node) in ("day", "year") else one / 2 + uneven
    return Length(whole - slack, whole + slack, None if is_calendric else whole, words, True, step)


def _step(unit: str, count: Fraction) -> Step | None:
    unit, count = ("day", count * 7) if unit == "week" else (unit, count)
    is_whole = count.denominator == 1 and unit in ("day", "month", "year")
    return Step(int(count), unit) if is_whole else None


def _with_smaller(larger: Length | None, smaller: Length, node: Node) -> Length | None:
    """Add up "two years and six months", which is as precise as its smaller unit."""
    if larger is None or smaller.least is None or smaller.most is None:
        return None
    more, unit = (smaller.least + smaller.most) / 2, meanings.unit(lemma_of(node))
    if larger.least is None or larger.most is None:
        least, most = (end and end + more for end in (larger.least, larger.most))
        return larger._replace(least=least, most=most)
    if unit is None or not larger.excludes_its_limits:
        return None
    whole = (larger.least + larger.most) / 2 + more
    slack = Fraction(_MEAN_MONTH, 2) + 3 * DAY if unit.dimension == "months" else unit.size
    return Length(whole - slack, whole + slack, larger.likely and whole, larger.words, True)


def lasting(thing: Term, length: Length, frame: Frame) -> Term:
    exact: list[Term] = [Equals(END(thing), shifted(START(thing), length.likely or 0))]
    return _limited(START(thing), END(thing), length, exact, frame)


def offset(event: Term, word: str, anchor: Term, length: Length, frame: Frame) -> Term:
    """Say that an event is so long "after" or "before" another."""
    sign = 1 if word == "after" else -1
    step = (length.likely or 0) * sign
    near, far = (END, START) if word == "after" else (START, END)
    later = partial(_ordered, is_forwards=word == "after")
    exact: list[Term] = [Equals(far(event), shifted(near(anchor), step))]
    if frame.aspect is Aspect.TELIC and apparent_type(anchor) is EVENT:
        # The whole event moves with its anchor, so that two days after the 6th is on the 8th.
        exact = [Equals(near(event), shifted(near(anchor), step))]
        exact.append(later(shifted(far(anchor), step), far(event)))
    elif frame.aspect is Aspect.TELIC and length.most:
        exact.append(later(near(event), shifted(near(anchor), length.most * sign)))
    first, second = (anchor, event) if word == "after" else (event, anchor)
    limits = _limited(END(first), START(second), length, exact, frame)
    is_by_the_clock = length.likely and length.most and length.most - length.likely < MINUTE
    is_precise = (length.least == length.most or is_by_the_clock) and not length.step
    is_told = frame.aspect is Aspect.TELIC and frame.is_affirmed and not frame.is_embedded
    if is_precise and length.most and is_told:
        is_over = later(near(event), shifted(near(anchor), (length.most + MINUTE) * sign))
        brief = guard(f'what is timed by "{length.words}" took a minute at most')
        limits = And((limits, Implies(brief, is_over)))
    if length.step and frame.is_affirmed and frame.aspect is Aspect.TELIC:
        return And(
            (limits, Step(length.step.size * sign, length.step.unit).relation(event, anchor))
        )
    return limits


def same(unit: str, event: Term, anchor: Term, frame: Frame) -> Term:
    """Say that an event is on the day, or in the month or year, of another."""
    longest = Fraction(DAY * {"day": 1, "month": 31, "year": 366}[unit])
    close = near(event, anchor, Length(None, longest, None, unit))
    step = Step(0, unit).relation(event, anchor)
    return And((close, step)) if frame.is_affirmed else step


def near(event: Term, anchor: Term, length: Length) -> Term:
    """Read "within an hour of"."""
    limit = length.most or 0
    ends = ((START(event), END(anchor)), (START(anchor), END(event)))
    return And(tuple(AT_MOST(later, shifted(earlier, limit)) for later, earlier in ends))


def of_compound(modifier: Node, noun: str | None, it: Term, frame: Frame) -> Term:
    """A seven-day course lasts seven days. A seven-day ticket does not."""
    depth = 3 if (noun or "").endswith("ion") else 1  # an infusion is first of all a drink
    kinds = {sense.category for sense in wordnet.senses(noun or "", "n")[:depth]}
    length = frame.is_affirmed and not kinds.isdisjoint(HAPPENINGS) and length_of(modifier, frame)
    return lasting(it, length, frame) if length else TRUE


def of_phrase(node: Node, it: Term, noun: str | None, frame: Frame) -> Term:
    """A course of seven days is a seven-day course."""
    phrases = (each for each in node.all("nmod") if each.forms("case") == ["of"])
    return merge(*(of_compound(each, noun, it, frame) for each in phrases if each.first("nummod")))


def of_verb(node: Node, subject: Term | None, frame: Frame) -> Term | None:
    """Read "lasted a week" and "took longer than an hour", or give None."""
    is_thing = isinstance(subject, Variable) or lemma_of(node) == "last"  # "Bo took an hour"
    if subject is None or lemma_of(node) not in ("last", "take") or not is_thing:
        return None
    match node.without("aux", "mark").children:
        case [Node(role="obj" | "unmarked") as phrase]:
            length = length_of(phrase, frame)
        case [Node(role="obl") as phrase] if phrase.forms("case") == ["for"]:
            length = length_of(phrase, frame)
        case [phrase] if phrase.forms("advmod", "case") == ["longer", "than"]:
            length = length_of(phrase, frame, "longer than")
        case [phrase] if phrase.forms("advmod", "case") in (["less", "than"], ["more", "than"]):
            length = length_of(phrase, frame, " ".join(phrase.forms("advmod", "case")))
        case [Node(role="obl") as phrase] if phrase.forms("case") in (["over"], ["under"]):
            length = length_of(phrase, frame, phrase.forms("case")[0])
        case [Node(role="advmod" | "xcomp", children=[phrase]) as longer] if (
            longer.form == "longer"
        ):
            length = length_of(phrase, frame, "longer than")
        case [longer, phrase] if longer.form == "longer":
            length = length_of(phrase, frame, "longer than")
        case _:
            return None
    return length and lasting(subject, length, frame)


def with_offsets_attached(node: Node) -> Node:
    """Give "three days" to the "after" that follows it, where the tree hangs both on the verb."""
    for measure, phrase in zip(node.children, node.children[1:], strict=False):
        is_spent = lemma_of(node) in ("spend", "take", "wait", "last", "have", "need")
        is_free = measure.role == "unmarked" or (measure.role == "obj" and not is_spent)
        unit = is_free and meanings.unit(lemma_of(measure))
        marker = phrase.first("mark", "case")
        is_next = marker and marker.word.first == measure.words[-1].last + 1
        if unit and unit.is_of_time and marker and is_next and marker.form in ("after", "before"):
            moved = measure.as_role("unmarked" if marker.role == "mark" else "apart")
            return node.without(measure, phrase).adding(phrase.adding(moved))
        is_lasting = is_atelic(node.without(measure))  # "she had worked five days before"
        is_bare = (
            phrase.role == "advmod" and not phrase.children and phrase.form in ("before", "earlier")
        )
        if unit and unit.is_of_time and is_bare and measure.first("nummod") and not is_lasting:
            return node.without(measure, phrase).adding(phrase.adding(measure.as_role("unmarked")))
    return node


def _limited(earlier: Term, later: Term, length: Length, exact: list[Term], frame: Frame) -> Term:
    sign = LESS if length.excludes_its_limits else AT_MOST
    limits: list[Term] = []
    if length.least is not None:
        limits.append(sign(shifted(earlier, length.least), later))
    if length.most is not None:
        limits.append(sign(later, shifted(earlier, length.most)))
    if length.likely is not None and frame.is_affirmed and not frame.is_embedded:
        limits.append(Implies(exactness(length.words), And(tuple(exact))))
    return And(tuple(limits))


def _ordered(first: Term, second: Term, is_forwards: bool) -> Term:
    return AT_MOST(first, second) if is_forwards else AT_MOST(second, first)


def shifted(point: Term, seconds: Fraction | int) -> Term:
    return PLUS(point, Number(Fraction(seconds)))
