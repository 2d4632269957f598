"""Formulas as Horn clauses, by the usual conversion to conjunctive normal form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, count, product
from math import prod
from typing import NamedTuple

from reasoner.errors import InputError, LimitError
from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.terms import (
    And,
    Apply,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Or,
    Term,
    Variable,
    apparent_type,
)
from reasoner.logic.types import TRUTH

MAX_CLAUSES = 1_000

_Literals = tuple[tuple[Term, bool], ...]


class Clause(NamedTuple):
    """Where all of the body holds, so does the head. Every variable is universal."""

    body: tuple[Term, ...]
    head: Term | None
    """None where the body cannot hold."""


def horn_clauses(formula: Term) -> list[Clause]:
    """The clauses that together say what a formula does, or an InputError that says why none do.

    >>> from reasoner.logic import loads
    >>> for body, head in horn_clauses(loads("∀x. pump(x) → device(x) ∧ ¬person(x)")):
    ...     print(*body, "→", head)
    pump(?x) → device(?x)
    pump(?x) person(?x) → None
    """
    return list(map(_horn, _Normaliser(formula).clauses(formula, True)))


def _horn(literals: _Literals) -> Clause:
    body = [*dict.fromkeys(atom for atom, is_affirmed in literals if not is_affirmed)]
    heads = [*dict.fromkeys(atom for atom, is_affirmed in literals if is_affirmed)]
    if heads[1:]:
        raise InputError("it has a choice of conclusions, or a condition that is denied")
    return _without_equations(Clause(tuple(body), heads[0] if heads else None))


def _without_equations(clause: Clause) -> Clause:
    """Meet each condition that a variable equals something by putting that in its place."""
    for atom in clause.body:
        match atom:
            case Equals(Variable() as variable, other) | Equals(other, Variable() as variable):
                values: dict[Term, Term] = {variable: other}
                body = tuple(substitute(each, values) for each in clause.body if each != atom)
                head = clause.head and substitute(clause.head, values)
                return _without_equations(Clause(body, head))
    return clause


class _Normaliser:
    def __init__(self, formula: Term) -> None:
        self._taken = {each.name for each in free_variables(formula)}

    def clauses(self, term: Term, is_affirmed: bool) -> list[_Literals]:
        match term:
            case Not(body):
                return self.clauses(body, not is_affirmed)
            case Implies(condition, conclusion):
                return self.clauses(Or((Not(condition), conclusion)), is_affirmed)
            case Equals(left, right) if apparent_type(left) is TRUTH:
                return self.clauses(And((Implies(left, right), Implies(right, left))), is_affirmed)
            case And(operands) | Or(operands):
                parts = [self.clauses(each, is_affirmed) for each in operands]
                is_conjunction = isinstance(term, And) == is_affirmed
                return [*chain(*parts)] if is_conjunction else _distributed(parts)
            case ForAll(variables, body) | Exists(variables, body):
                if isinstance(term, ForAll) != is_affirmed:
                    raise InputError("it needs an individual that has no name")
                apart: dict[Term, Term] = {each: self._fresh(each) for each in variables}
                return self.clauses(substitute(body, apart), is_affirmed)
            case Apply() | Equals():
                return [((term, is_affirmed),)]
        raise InputError(f"{term} is not said of anything")

    def _fresh(self, variable: Variable) -> Variable:
        name = next(each for each in _variants(variable.name) if each not in self._taken)
        self._taken.add(name)
        return Variable(name, variable.type)


def _variants(name: str) -> Iterator[str]:
    return chain([name], (f"{name}_{number}" for number in count(2)))


def _distributed(parts: Sequence[list[_Literals]]) -> list[_Literals]:
    if prod(map(len, parts)) > MAX_CLAUSES:
        raise LimitError(f"it stands for more than {MAX_CLAUSES:,} clauses")
    return [tuple(chain(*choice)) for choice in product(*parts)]
