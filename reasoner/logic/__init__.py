"""Typed lambda terms, projective DRSs and first-order formulas, in one term language."""

from reasoner.logic.checking import type_of
from reasoner.logic.parsing import loads
from reasoner.logic.printing import draw, dumps
from reasoner.logic.projection import project, to_formula
from reasoner.logic.reduction import reduce
from reasoner.logic.substitution import alpha_equivalent, constants, free_variables, substitute
from reasoner.logic.terms import (
    And,
    Apply,
    Box,
    Constant,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Lambda,
    Merge,
    MergeKind,
    Not,
    Number,
    Or,
    Pointed,
    Proposition,
    Term,
    Variable,
)
from reasoner.logic.types import Basic, Function, Type

__all__ = [
    "And",
    "Apply",
    "Basic",
    "Box",
    "Constant",
    "Count",
    "Equals",
    "Exists",
    "ForAll",
    "Function",
    "Implies",
    "Lambda",
    "Merge",
    "MergeKind",
    "Not",
    "Number",
    "Or",
    "Pointed",
    "Proposition",
    "Term",
    "Type",
    "Variable",
    "alpha_equivalent",
    "constants",
    "draw",
    "dumps",
    "free_variables",
    "loads",
    "project",
    "reduce",
    "substitute",
    "to_formula",
    "type_of",
]
