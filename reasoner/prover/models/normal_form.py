"""Negation normal form, in which "each has some" is strengthened to "all have the same one".

A witness for each thing calls for a witness for each witness, and so on for ever. One constant for
them all leaves a finite problem, any model of which is a model of the original.
"""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count

from reasoner.logic.substitution import substitute
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Or,
    Term,
    Variable,
    apparent_type,
    map_children,
    subterms,
)
from reasoner.logic.types import TRUTH
from reasoner.prover.counting.axioms import IF


class Normaliser:
    """Gives every variable and witness a name of its own, across all the formulas it is given."""

    def __init__(self) -> None:
        self._fresh = count()

    def __call__(self, formula: Term) -> Term:
        return self._formula(formula, True, {}, is_exact=False)

    def _formula(self, term: Term, sign: bool, names: Mapping[Term, Term], is_exact: bool) -> Term:
        """What `is_exact` keeps its meaning, so its "some" becomes "not all not"."""
        match term:
            case Not(body):
                return self._formula(body, not sign, names, is_exact)
            case And(operands) | Or(operands):
                kind = And if isinstance(term, And) == sign else Or
                parts = (self._formula(each, sign, names, is_exact) for each in operands)
                return kind(tuple(x for part in parts for x in _operands(part, kind)))
            case Implies(antecedent, consequent):
                # That one set is not within another is shown by the members that it has anyway.
                is_exact |= isinstance(antecedent, ForAll) and _compares_counts(consequent)
                return self._formula(Or((Not(antecedent), consequent)), sign, names, is_exact)
            case Equals(left, right) if apparent_type(left) is TRUTH:
                right = right if sign else Not(right)
                both = And((Implies(left, right), Implies(right, left)))
                return self._formula(both, True, names, is_exact)
            case Exists((), body) | ForAll((), body):
                return self._formula(body, sign, names, is_exact)
            case Exists(variables, body) | ForAll(variables, body):
                is_universal, inner = isinstance(term, ForAll) == sign, dict(names)
                if not (is_universal or is_exact):
                    inner.update((x, Constant(f"∃{next(self._fresh)}", x.type)) for x in variables)
                    return self._formula(body, sign, inner, is_exact)
                new = {x: Variable(f"∀{next(self._fresh)}", x.type) for x in variables}
                inner.update(new.items())
                body = self._formula(body, sign == is_universal, inner, is_exact)
                general = _for_all((*new.values(),), body)
                return general if is_universal else Not(general)
        atom = self._value(term, names)
        return atom if sign else Not(atom)

    def _value(self, term: Term, names: Mapping[Term, Term]) -> Term:
        match term:
            case Variable():
                return names.get(term, term)
            case Constant():
                return term
            case Count():
                return substitute(term, names)
            case Apply(function, (condition, *values)) if function == IF:
                test = self._formula(condition, True, names, is_exact=True)
                return IF(test, *(self._value(each, names) for each in values))
        return map_children(term, lambda child: self._value(child, names))


def _compares_counts(term: Term) -> bool:
    return isinstance(term, Apply) and all(isinstance(each, Count) for each in term.arguments)


def _for_all(variables: tuple[Variable, ...], body: Term) -> Term:
    """Give each conjunct its own quantifier, since each has conditions of its own."""
    if isinstance(body, And):
        return And(tuple(_for_all(variables, each) for each in body.operands))
    return ForAll(used, body) if (used := _used(variables, body)) else body


def _used(variables: tuple[Variable, ...], body: Term) -> tuple[Variable, ...]:
    names = {part.name for part in subterms(body) if isinstance(part, Variable)}
    return tuple(each for each in variables if each.name in names)


def _operands(term: Term, kind: type[And | Or]) -> tuple[Term, ...]:
    return term.operands if isinstance(term, kind) else (term,)
