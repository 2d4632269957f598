"""The sizes that formulas give to groups."""

from __future__ import annotations

from collections.abc import Iterable

from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import Apply, Count, Equals, Number, Term, conjuncts


def group_sizes(formulas: Iterable[Term]) -> dict[Term, int]:
    sizes = {}
    for part in (part for each in formulas for part in conjuncts(each)):
        match part:
            case Equals(Count(x, Apply(_, (_, group)) as among), Number(size)):
                if among == MEMBER(x, group) and size.denominator == 1:
                    sizes[group] = int(size)
    return sizes
