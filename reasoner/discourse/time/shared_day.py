"""The day of an account that gives only hours, where another account of the occasion dates it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from reasoner.discourse.axioms import assumption
from reasoner.discourse.time.atoms import period_of
from reasoner.english.composition.time.aspect import is_happening
from reasoner.english.vocabulary import word_of
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.terms import Constant, Equals, Number, Term
from reasoner.logic.types import NUMBER
from reasoner.temporal.calendar.gregorian import DAY, MINUTE

_THE_DAY = Constant("the day", NUMBER)


def shared_day(stated: Sequence[Statement[Term]]) -> Iterator[Statement[Term]]:
    """Only if all dated hours are on one day, and the accounts name the same happening."""
    used: defaultdict[str, set[Constant]] = defaultdict(set)
    for each in stated:
        if each.source and not each.is_assumed:
            used[each.source.file] |= constants(each.content)
    days: defaultdict[int, set[Constant]] = defaultdict(set)
    undated = []
    for symbols in used.values():
        periods = [*filter(None, map(period_of, symbols))]
        if any(each.lacks == "day" for each in periods):
            if any(each.lacks != "day" for each in periods):
                return
            undated.append(symbols)
        for hour in periods:
            if not hour.lacks and hour.end - hour.start <= MINUTE:
                days[hour.start - hour.start % DAY] |= symbols
    if undated and len(days) == 1:
        [(midnight, dated)] = days.items()
        if all(any(map(_names_a_happening, each & dated)) for each in undated):
            words = "the hours that have no date are on the day that another source gives"
            yield assumption(Equals(_THE_DAY, Number(Fraction(midnight))), words, "date", 0.55)


def _names_a_happening(symbol: Constant) -> bool:
    word = word_of(symbol)
    return word is not None and word.pos == "n" and is_happening(word.lemma)
