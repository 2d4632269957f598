"""Conventions and assumptions about when things happen."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import constants_in
from reasoner.discourse.referents import Individual
from reasoner.discourse.time.atoms import INSTANT
from reasoner.discourse.time.cycles import in_next_cycle, in_one_cycle
from reasoner.discourse.time.edges import named_edges
from reasoner.discourse.time.lives import lifetimes
from reasoner.discourse.time.namesakes import namesakes
from reasoner.discourse.time.offsets import counted
from reasoner.discourse.time.plans import planned_dates
from reasoner.discourse.time.shared_day import shared_day
from reasoner.discourse.time.spans import scene_length
from reasoner.discourse.time.standing_rules import rules_at_other_times
from reasoner.discourse.time.staying import unbroken
from reasoner.discourse.time.stretches import stretches
from reasoner.discourse.time.uniqueness import once_only, one_occasion
from reasoner.discourse.witnesses.passages import Passage
from reasoner.english import dates
from reasoner.english.vocabulary import noun
from reasoner.evidence import Source, Standing, Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, PLUS, START
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Equals,
    Number,
    Term,
    subterms,
)
from reasoner.logic.types import NUMBER
from reasoner.temporal.calendar.gregorian import DAY


def about_times(
    stated: Sequence[Statement[Term]],
    things: Sequence[Individual],
    claim: Term | None,
    same_scene: bool,
    tense: Constant | None,
    passages: Mapping[Source | None, Passage],
) -> Iterator[Statement[Term]]:
    names = [each for each in things if each.is_name]
    yield from _calendar(names, _containers(stated, claim), in_next_cycle(stated))
    yield from shared_day(stated)
    yield from named_edges(stated)
    yield from namesakes(stated, things)
    if claim is not None:
        yield from rules_at_other_times(stated, claim, passages)
        yield from _calendar_units(stated, things)
        yield from once_only(claim, things)
        yield from one_occasion(stated, claim, same_scene=same_scene)
        yield from in_one_cycle(stated, claim)
        yield from scene_length(stated, claim) if same_scene else ()
        yield from planned_dates(stated, claim, same_scene=same_scene)
        yield from stretches(stated, claim, tense)
        yield from unbroken(stated, claim)
        yield from counted(stated, claim)
        yield from lifetimes(stated, claim)


def _containers(stated: Sequence[Statement[Term]], claim: Term | None) -> set[Term]:
    """The times that only the claim names, and only to ask what lies within them."""
    inside, other = set[Term](), set[Term]()
    for part in subterms(claim) if claim else ():
        if isinstance(part, Apply) and part.function in INTERVAL_RELATIONS.values():
            is_within = part.function == INTERVAL_RELATIONS["within"]
            (inside if is_within else other).add(part.arguments[1])
    return inside and inside.difference(other, *(constants(each.content) for each in stated))


def _calendar(
    names: Sequence[Individual], containers: set[Term], later: Mapping[Term, int]
) -> Iterator[Statement[Term]]:
    periods = [(name, period) for name in names if (period := dates.period(name.constant.name))]
    dated = [name.source for name, period in periods if period.lacks != "day" and name.source.line]
    # If a text has other words for the claim's 2023, such as "last year", the two end together.
    told = {period for name, period in periods if name.constant not in containers}
    for name, period in periods:
        # A clock time beside one of several dates is no guide to another date's.
        if not (period.lacks == "day" and name.source in dated and len({*dated}) > 1):
            # It ends an instant early, so that 1991 is wholly before 1992. A graph's March has
            # no such gap, so the March that a claim asks about must not either.
            early = INSTANT * (period in told)
            cycle = later.get(name.constant, 0)
            start, end = Number(Fraction(period.start + cycle)), Number(period.end + cycle - early)
            origin = Constant(f"the {period.lacks}", NUMBER)
            bounds = [(START, start), (END, end)]
            formula = And(
                tuple(
                    Equals(edge(name.constant), PLUS(origin, at) if period.lacks else at)
                    for edge, at in bounds
                )
            )
            if period.lacks:
                claim = f"{name.label} is in the same {period.lacks} as other such times"
                yield assumption(formula, claim, "date", 0.6)
            else:
                plain = f"{name.label} has its place in the calendar", False
                claim, is_guess = dates.origin_of(name.constant.name) or plain
                if is_guess:
                    yield assumption(formula, claim, "date", 0.65)
                    continue
                yield Statement(formula, claim, None, Standing.CONVENTION, "the calendar")


def _calendar_units(
    stated: Sequence[Statement[Term]], things: Sequence[Individual]
) -> Iterator[Statement[Term]]:
    """Say that May 2019 is a month, where some text speaks of months."""
    periods = [
        (each, period) for each in things if each.is_name and (period := dates.period(each.label))
    ]
    used = constants_in(each.content for each in stated if periods)
    for name, period in periods:
        days = (period.end - period.start) // DAY
        unit = "year" if days > 31 else "month" if days > 1 else "day"
        if days and noun(unit) in used:
            claim = f"{name.label} is a {unit}"
            yield Statement(
                noun(unit)(name.constant), claim, None, Standing.CONVENTION, "the calendar"
            )
