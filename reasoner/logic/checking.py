"""The typing rules, which serve both to check a term and to infer the types in a text."""

from __future__ import annotations

from collections.abc import Container

from reasoner.errors import InputError
from reasoner.logic.limits import bounded_depth
from reasoner.logic.printing import locate
from reasoner.logic.terms import (
    Apply,
    Constant,
    Count,
    Equals,
    Lambda,
    Number,
    Proposition,
    Term,
    Variable,
    children,
)
from reasoner.logic.types import ENTITY, NUMBER, TRUTH, Function, Type
from reasoner.logic.unification import Constraints, Mismatch, Path, unknown


@bounded_depth()
def type_of(term: Term) -> Type:
    """The type of a term, or an InputError that points at the subterm that does not fit."""
    constraints = Constraints()
    try:
        return infer(term, constraints)
    except Mismatch as mismatch:
        text, offset = locate(term, mismatch.path)
        raise InputError(str(mismatch), line=1, column=offset + 1, text=text) from None


def infer(term: Term, constraints: Constraints, biconditionals: Container[int] = ()) -> Type:
    """Solve the term's constraints, and return its type.

    `biconditionals` holds the `id` of each equation that was written as one between truth values.
    """
    compared: list[tuple[Type, Path]] = []
    operands: list[Type] = []
    results: list[Type] = []

    def visit(term: Term, path: Path) -> Type:
        match term:
            case Variable() | Constant():
                return term.type
            case Number():
                return NUMBER
            case Lambda():
                return Function(term.variable.type, visit(term.body, (*path, 0)))
            case Apply():
                result = visit(term.function, (*path, 0))
                for index, argument in enumerate(term.arguments, 1):
                    place = (*path, index)
                    if (function := constraints.as_function(result, place)) is None:
                        raise Mismatch("this is one argument too many", place)
                    constraints.require(visit(argument, place), function.argument, place)
                    operands.append(function.argument)
                    result = function.result
                results.append(result)
                return result
            case Equals() if id(term) not in biconditionals:
                common = unknown()
                compared.append((common, (*path, 0)))
                operands.append(common)
                expected = [common, common]
            case Proposition():
                expected = [ENTITY, TRUTH]
            case _:
                expected = [TRUTH] * len(children(term))
        for index, child in enumerate(children(term)):
            constraints.require(visit(child, (*path, index)), expected[index], (*path, index))
        return NUMBER if isinstance(term, Count) else TRUTH

    result = visit(term, ())
    # In λx. dog(x) nothing says what dog gives, but a predicate is what is meant.
    constraints.default_to_truth(results, unless_among=operands)
    constraints.solve()
    for type_, path in compared:
        if isinstance(constraints.solution(type_), Function):
            raise Mismatch("functions cannot be compared", path)
    return constraints.solution(result)
