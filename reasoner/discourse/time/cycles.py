"""Months, weekdays and hours with no date: "in March" is before June, if the year is the same."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from reasoner.discourse.axioms import assumption
from reasoner.discourse.time.atoms import INSTANT, period_of, recurring, shifted
from reasoner.english.vocabulary import preposition
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, START
from reasoner.logic.terms import And, Constant, Equals, ForAll, Implies, Term, Variable
from reasoner.logic.types import NUMBER

_LOCATING = [preposition(word) for word in ("in", "on", "at")]


def in_one_cycle(stated: Sequence[Statement[Term]], claim: Term) -> Iterator[Statement[Term]]:
    """Place such names only if the claim has one. Among themselves, they may be a year apart."""
    asked = {p.lacks for c in constants(claim) if (p := recurring(c) or period_of(c))}
    if not asked - {None, "day"}:
        return
    used = constants(claim).union(*(constants(each.content) for each in stated))
    names = sorted((each for each in used if recurring(each)), key=lambda each: each.name)
    periods = {name: p for name in names if (p := recurring(name)) and p.lacks in asked}
    it = Variable("x")
    for name, period in periods.items():
        origin = Constant(f"the {period.lacks}", NUMBER)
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
