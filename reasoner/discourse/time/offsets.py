"""Counting by the calendar: twelve years after a day in 1931 is some day in 1943."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import closed
from reasoner.discourse.time.atoms import INSTANT, period_of
from reasoner.english.vocabulary import Step, step_of
from reasoner.evidence import Standing, Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import AT_MOST, END, LESS, START
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    ForAll,
    Implies,
    Number,
    Term,
    Variable,
    subterms,
)
from reasoner.temporal.calendar.gregorian import DAY, day_at, month_start

_MOST_DATES = 24


def counted(stated: Sequence[Statement[Term]], claim: Term) -> Iterator[Statement[Term]]:
    """Say where each step of so many days, months or years leads, near the dates that matter."""
    steps = [
        (statement, part, step)
        for statement in stated
        if any(map(step_of, constants(statement.content)))
        for part in subterms(statement.content)
        if isinstance(part, Apply) and isinstance(part.function, Constant)
        if (step := step_of(part.function))
    ]
    in_claim = sorted(step for each in constants(claim) if (step := step_of(each)))
    if not steps and not in_claim:
        return
    named = _moments(*(each.content for each in stated))
    asked = _moments(claim) | (named if len(named) <= 2 * _MOST_DATES else set())
    for step in in_claim if asked else ():
        yield _same(step, {_floor(at, step.unit) for at in asked})
    for statement, atom, step in steps:
        event, anchor = atom.arguments
        origins = {_floor(at, step.unit) for at in _moments(statement.content)}
        origins |= {_moved(_floor(at, step.unit), -step.size, step.unit) for at in asked}
        origins |= {_floor(at, step.unit) for at in asked}
        origins |= {_moved(at, 1, step.unit) for at in origins}
        rules = [rule for at in sorted(origins) for rule in _across(at, event, anchor, step)]
        if rules:
            formula = closed(Implies(atom, And(tuple(rules))))
            words = f"the {step.unit}s are counted by the calendar"
            words = words if step.size else f"the same {step.unit} is one of the calendar's"
            yield assumption(formula, words, "date", 0.6, statement.source)


def _same(step: Step, starts: set[int]) -> Statement[Term]:
    """Say what it takes to be on the same day, or in the same month or year."""
    one, other = Variable("x"), Variable("y")
    rules: list[Term] = []
    for first in sorted(starts):
        after = _moved(first, 1, step.unit)
        low, high = Number(Fraction(first)), Number(Fraction(after))
        inside = (e for it in (one, other) for e in (AT_MOST(low, START(it)), LESS(END(it), high)))
        sides = (*_across(first, one, other, step), *_across(after, one, other, step))
        rules.append(Implies(And(tuple(inside)), step.relation(one, other)))
        rules.append(Implies(step.relation(one, other), And(sides)))
    words = f"the same {step.unit} is one of the calendar's"
    formula = ForAll((one, other), And(tuple(rules)))
    return Statement(formula, words, None, Standing.CONVENTION, "the calendar")


def _moments(*formulas: Term) -> set[int]:
    """The first and last second of each date."""
    periods = (period_of(each) for formula in formulas for each in constants(formula))
    return {at for each in periods if each and not each.lacks for at in (each.start, each.end - 1)}


def _across(midnight: int, event: Term, anchor: Term, step: Step) -> Iterator[Term]:
    """The event is on the same side of the moved boundary as its anchor is of this one."""
    here, there = Number(Fraction(midnight)), Fraction(_moved(midnight, step.size, step.unit))
    early = START if step.size <= 0 else END
    late = END if step.size >= 0 else START
    yield Implies(AT_MOST(here, early(anchor)), AT_MOST(Number(there), START(event)))
    yield Implies(LESS(late(anchor), here), AT_MOST(END(event), Number(there - INSTANT)))


def _floor(at: int, unit: str) -> int:
    year, month, _ = day_at(at)
    return at - at % DAY if unit == "day" else month_start(year, month if unit == "month" else 1)


def _moved(at: int, count: int, unit: str) -> int:
    year, month, _ = day_at(at)
    months = count * (12 if unit == "year" else 1)
    return at + count * DAY if unit == "day" else month_start(year, month + months)
