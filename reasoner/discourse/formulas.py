"""From resolved conditions to tidy first-order formulas."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from reasoner.logic.projection import to_formula
from reasoner.logic.substitution import constants, free_variables, substitute
from reasoner.logic.terms import (
    TRUE,
    And,
    Constant,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Term,
    Variable,
    conjuncts,
    map_children,
)


def conjunction(parts: Iterable[Term]) -> Term:
    flat = tuple(dict.fromkeys(each for part in parts for each in conjuncts(part) if each != TRUE))
    return flat[0] if len(flat) == 1 else And(flat)


def formula_of(conditions: Iterable[Term], named: Mapping[Term, Term]) -> Term:
    parts = (substitute(to_formula(condition), named) for condition in conditions)
    return conjunction(map(simplified, parts))


def simplified(formula: Term) -> Term:
    """Remove each variable that is said to be something else (the one-point rule)."""
    formula = map_children(formula, simplified)
    match formula:
        case Not(Exists(variables, And((*kind, Not(Implies() | ForAll(_, Implies()) as rule))))):
            # That no case is an exception to a rule is the rule, for every case.
            inner, body = (rule.variables, rule.body) if isinstance(rule, ForAll) else ((), rule)
            assert isinstance(body, Implies)
            condition = conjunction([*kind, body.antecedent])
            return ForAll((*variables, *inner), Implies(condition, body.consequent))
        case Exists(variables, body):
            variables, (body,) = _eliminate(variables, [body])
            return Exists(variables, body) if variables else body
        case ForAll(variables, Implies(condition, body)):
            variables, (condition, body) = _eliminate(variables, [condition, body])
            body = body if condition == TRUE else Implies(condition, body)
            return ForAll(variables, body) if variables else body
    return formula


def _eliminate(
    variables: tuple[Variable, ...], parts: list[Term]
) -> tuple[tuple[Variable, ...], list[Term]]:
    conditions = conjuncts(parts[0])
    for condition in conditions:
        if isinstance(condition, Equals):
            for one, other in (
                (condition.left, condition.right),
                (condition.right, condition.left),
            ):
                if one in variables and one != other and isinstance(other, Variable | Constant):
                    rest = conjunction(each for each in conditions if each is not condition)
                    parts = [substitute(part, {one: other}) for part in (rest, *parts[1:])]
                    return _eliminate(tuple(each for each in variables if each != one), parts)
    return variables, parts


def constants_in(formulas: Iterable[Term]) -> frozenset[Constant]:
    return frozenset[Constant]().union(*map(constants, formulas))


def closed(formula: Term) -> Term:
    """The universal closure, with its variables in the order of their names."""
    variables = sorted(free_variables(formula), key=lambda each: each.name)
    return ForAll(tuple(variables), formula) if variables else formula


def replaced(formula: Term, old: Term, new: Term) -> Term:
    """Put one part for another. The new part's variables are bound where the old one stood."""
    return new if formula == old else map_children(formula, lambda part: replaced(part, old, new))
