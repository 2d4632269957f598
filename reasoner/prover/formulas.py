"""Taking formulas apart and putting them together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Count,
    Exists,
    ForAll,
    Not,
    Term,
    Variable,
    subterms,
)
from reasoner.logic.types import ENTITY, EVENT, INTERVAL

INDIVIDUAL_TYPES = (ENTITY, EVENT, INTERVAL)


def conjuncts(formula: Term) -> Iterator[Term]:
    if isinstance(formula, And):
        for operand in formula.operands:
            yield from conjuncts(operand)
    else:
        yield formula


def conjoin(formulas: Iterable[Term]) -> Term:
    operands = tuple(part for formula in formulas for part in conjuncts(formula))
    return operands[0] if len(operands) == 1 else And(operands)


def negate(formula: Term) -> Term:
    return formula.body if isinstance(formula, Not) else Not(formula)


def bound_by(term: Term) -> tuple[Variable, ...]:
    if isinstance(term, Exists | ForAll):
        return term.variables
    return (term.variable,) if isinstance(term, Count) else ()


def individuals(term: Term) -> list[Constant]:
    """The constants that name individuals, in the order in which they are first written."""
    constants = (part for part in subterms(term) if isinstance(part, Constant))
    return list(dict.fromkeys(each for each in constants if each.type in INDIVIDUAL_TYPES))


def predicates(term: Term) -> set[Term]:
    return {part.function for part in subterms(term) if isinstance(part, Apply)}
