"""The events that bound a life, or the age of a thing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.formulas import constants_in
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import BIRTH, DEATH, LEAP_DAYS, OBJECT, PAST, SUBJECT, verb
from reasoner.evidence import Standing, Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import AT_MOST
from reasoner.logic.terms import And, Number, Term
from reasoner.temporal.calendar.gregorian import DAY

_BOUNDS = (
    ("being_born", OBJECT, BIRTH, "a life begins at birth"),
    ("final", SUBJECT, DEATH, "a life ends at death"),
    ("killing", OBJECT, DEATH, "a life ends at death"),
    ("often_fatal", OBJECT, DEATH, "who drowned or suffocated died of it"),
    ("making", OBJECT, BIRTH, "a thing's age is counted from when it was made"),
)


def lifetimes(stated: Sequence[Statement[Term]], claim: Term) -> Iterator[Statement[Term]]:
    """Tie the ends of a life to the events that a text dates, if anything asks about them."""
    used = constants(claim) | constants_in(each.content for each in stated)
    if used.isdisjoint((BIRTH, DEATH)):
        return
    schema = "∀e:v x. V(e) ∧ P(e) ∧ R(e, x) → start(e) < L(x) ∧ L(x) < end(e)"
    for kind, role, end, words in _BOUNDS:
        for lemma in sorted(each for each in word_class(kind) if verb(each) in used):
            formula = rule(schema, V=verb(lemma), P=PAST, R=role, L=end)
            if kind in ("making", "often_fatal"):
                yield assumption(formula, words, "date", 0.7)
            else:
                yield Statement(formula, words, None, Standing.CONVENTION, "what the words mean")
    if LEAP_DAYS in used:
        most = Fraction(3 * DAY, 2)
        limits = And((AT_MOST(Number(-most), LEAP_DAYS), AT_MOST(LEAP_DAYS, Number(most))))
        yield Statement(
            limits, "a year has 365 or 366 days", None, Standing.CONVENTION, "the calendar"
        )
