"""How long something went on, where a text gives its ends and a claim gives its length."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from reasoner.discourse.axioms import assumption
from reasoner.discourse.events.mentions import SAME_EVENT
from reasoner.discourse.formulas import closed, conjunction
from reasoner.discourse.time.atoms import is_temporal, period_of, recurring
from reasoner.english.composition.time.durations import shifted
from reasoner.english.dates import Period
from reasoner.english.vocabulary import degree, noun, preposition
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants, free_variables
from reasoner.logic.symbols import AT_MOST, END, LESS, PLUS, START
from reasoner.logic.terms import (
    Apply,
    Constant,
    Equals,
    Exists,
    Implies,
    Number,
    Term,
    Variable,
    conjuncts,
    map_children,
    subterms,
)
from reasoner.temporal.calendar.gregorian import DAY, HOUR, MEAN_YEAR, MINUTE, WEEK

CYCLES = {"day": DAY, "week": WEEK, "year": 366 * DAY}

_FOR = preposition("for")
_MONTH = Fraction(MEAN_YEAR, 12)
_SECONDS = {"duration": Fraction(1), "months": _MONTH}
# How far a round number may be out. Years may be counted by the calendar.
_SLACKS = (
    (Fraction(MEAN_YEAR), Fraction(MEAN_YEAR)),
    (_MONTH, _MONTH / 2),
    *((Fraction(unit), Fraction(unit, 2)) for unit in (DAY, HOUR, MINUTE)),
)


def by_length(claim: Term, stated: Sequence[Statement[Term]]) -> Term:
    """Read a claim's "for five years" as a length, if no text measures anything in those terms."""
    amounts = {degree(each) for each in _SECONDS}
    if amounts.isdisjoint(used := constants(claim)) or _FOR not in used:
        return claim
    if any(_FOR in (c := constants(each.content)) and amounts & c for each in stated):
        return claim

    def rewrite(term: Term) -> Term:
        term = map_children(term, rewrite)
        for part in conjuncts(term.body) if isinstance(term, Exists) else ():
            if isinstance(term, Exists) and isinstance(part, Apply) and part.function == _FOR:
                term = _measured(term, part) or term
        return term

    return rewrite(claim)


def _measured(claim: Exists, phrase: Apply) -> Term | None:
    event, amount = phrase.arguments
    parts = [each for each in conjuncts(claim.body) if each != phrase]
    for dimension, seconds in _SECONDS.items():
        if (kind := noun(f"amount of {dimension}")(amount)) in parts:
            size = degree(dimension)(amount)
            body = conjunction(_limit(p, size, event, seconds) for p in parts if p != kind)
            if amount not in free_variables(body):
                return Exists(tuple(each for each in claim.variables if each != amount), body)
    return None


def _limit(atom: Term, size: Term, event: Term, seconds: Fraction) -> Term:
    def after(length: Fraction) -> Term:
        return shifted(START(event), length)

    match atom:
        case Equals(left, Number(value)) if left == size:
            whole = value * seconds
            slack = next((slack for unit, slack in _SLACKS if whole % unit == 0), Fraction(1))
            low, high = after(whole - slack), after(whole + slack)
            return conjunction([LESS(low, END(event)), LESS(END(event), high)])
        case Apply(sign, (left, Number(value))) if left == size and sign in (LESS, AT_MOST):
            return Apply(sign, (END(event), after(value * seconds)))
        case Apply(sign, (Number(value), right)) if right == size and sign in (LESS, AT_MOST):
            return Apply(sign, (after(value * seconds), END(event)))
    return atom


def two_times(statement: Statement[Term]) -> list[tuple[Constant, Period]]:
    """A sentence's times in the order written, if it has just two, and they are of one kind."""
    times = [(c, p) for c in constants(statement.content) if (p := period_of(c) or recurring(c))]
    if len(times) != 2 or times[0][1].lacks != times[1][1].lacks:
        return []
    places = {name: statement.claim.find(name.name) for name, _ in times}
    return sorted(times, key=lambda each: places[each[0]]) if min(places.values()) >= 0 else []


def scene_length(stated: Sequence[Statement[Term]], claim: Term) -> Iterator[Statement[Term]]:
    """Where text and claim describe one scene, it runs from the text's first time to its second."""
    pairs = [pair for each in stated if (pair := two_times(each))]
    if len(pairs) != 1:
        return
    (first, start), (second, end) = pairs[0]
    length = Fraction(end.start - start.start)
    length += CYCLES.get(start.lacks or "", 0) * (length <= 0)
    if start.end - start.start > WEEK:
        length = round(length / _MONTH) * _MONTH
    parts = [*subterms(claim)]
    sums = [
        each.arguments[0] for each in parts if isinstance(each, Apply) and each.function == PLUS
    ]
    measured = [e.arguments[0] for e in sums if isinstance(e, Apply) and e.function == START]
    for it in dict.fromkeys(measured if length > 0 else ()):
        formula: Term = Equals(END(it), shifted(START(it), length))
        if isinstance(it, Variable):
            atoms = (each for each in parts if isinstance(each, Apply) and not is_temporal(each))
            core = conjunction(each for each in atoms if each.arguments[0] == it and _is_fact(each))
            formula = closed(Implies(core, formula))
        words = f"the claim speaks of the time from {first.name} to {second.name}"
        yield assumption(formula, words, SAME_EVENT, 0.7)


def _is_fact(atom: Apply) -> bool:
    return atom.function not in (START, END) and not getattr(atom.function, "name", "").endswith(
        ".d"
    )
