"""Months, weekdays and hours with no date: "in March" is before June, if the year is the same."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import constants_in
from reasoner.discourse.time.atoms import INSTANT, period_of, recurring
from reasoner.discourse.time.spans import CYCLES, two_times
from reasoner.english.composition.time.durations import shifted
from reasoner.english.vocabulary import preposition
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, START
from reasoner.logic.terms import And, Constant, Equals, ForAll, Implies, Term, Variable
from reasoner.logic.types import NUMBER

_LOCATING = [preposition(word) for word in ("in", "on", "at")]
_ENDS = [
    (start, end)
    for start in (preposition("from"), INTERVAL_RELATIONS["starts"])
    for end in (preposition("to"), preposition("until"), INTERVAL_RELATIONS["finishes"])
]


def in_next_cycle(stated: Sequence[Statement[Term]]) -> dict[Term, int]:
    """Find the 06:00 of "from 22:00 to 06:00", and how many seconds later that makes it."""
    later: dict[Term, int] = {}
    for statement in stated:
        used = constants(statement.content)
        is_span = any(used.issuperset(pair) for pair in _ENDS)
        if is_span and (times := two_times(statement)):
            (_, first), (name, second) = times
            if second.start < first.start:
                later[name] = CYCLES.get(first.lacks or "", 0)
    return later


def in_one_cycle(stated: Sequence[Statement[Term]], claim: Term) -> Iterator[Statement[Term]]:
    """Place such names only if the claim has one. Among themselves, they may be a year apart."""
    asked = {p.lacks for c in constants(claim) if (p := recurring(c) or period_of(c))}
    if not asked - {None, "day"}:
        return
    used = constants(claim) | constants_in(each.content for each in stated)
    names = sorted((each for each in used if recurring(each)), key=lambda each: each.name)
    periods = {name: p for name in names if (p := recurring(name)) and p.lacks in asked}
    if sum(each.lacks == "week" for each in periods.values()) > 1:
        # Sunday opens the week for some and closes it for others, unless a text sets it in order.
        ordered = {name for each in stated for name, _ in two_times(each)}
        periods = {n: p for n, p in periods.items() if n.name.lower() != "sunday" or n in ordered}
    it, later = Variable("x"), in_next_cycle(stated)
    for name, period in periods.items():
        origin = shifted(Constant(f"the {period.lacks}", NUMBER), later.get(name, 0))
        within = INTERVAL_RELATIONS["within"](it, name)
        formula = And(
            (
                Equals(START(name), shifted(origin, Fraction(period.start))),
                Equals(END(name), shifted(origin, period.end - INSTANT)),
                *(ForAll((it,), Implies(at(it, name), within)) for at in _LOCATING if at in used),
            )
        )
        words = f"{name.name} is in the same {period.lacks} as other such times"
        yield assumption(formula, words, "date", 0.5)
