"""Picking out the parts of a formula that speak of time."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from reasoner.english import dates
from reasoner.english.dates import Period
from reasoner.english.vocabulary import step_of
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, START
from reasoner.logic.terms import Apply, Constant, Term, subterms
from reasoner.logic.types import ENTITY

INSTANT = Fraction(1, 1000)
"""A date ends this many seconds early, so that 1991 is wholly before 1992."""

_RELATIONS = frozenset(INTERVAL_RELATIONS.values())
_LOCATING = ("in.p", "on.p", "at.p")


def period_of(term: Term) -> Period | None:
    return dates.period(term.name) if isinstance(term, Constant) and term.type is ENTITY else None


def is_date(term: Term) -> bool:
    return period_of(term) is not None or (isinstance(term, Constant) and bool(recurring(term)))


def recurring(name: Constant) -> Period | None:
    return dates.recurring(name.name) if name.type is ENTITY else None


def timed(atom: Term) -> Iterator[Term]:
    """Yield the things whose times an atom speaks of."""
    if isinstance(atom, Apply) and (atom.function in _RELATIONS or _is_step(atom.function)):
        yield from atom.arguments
    elif isinstance(atom, Apply) and getattr(atom.function, "name", "") in _LOCATING:
        yield from atom.arguments if is_date(atom.arguments[1]) else ()
    elif isinstance(atom, Apply):
        for part in subterms(atom):
            if isinstance(part, Apply) and part.function in (START, END):
                yield part.arguments[0]


def _is_step(symbol: Term) -> bool:
    return isinstance(symbol, Constant) and step_of(symbol) is not None


def is_temporal(atom: Term) -> bool:
    return next(timed(atom), None) is not None
