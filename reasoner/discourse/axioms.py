"""Writing background knowledge in the logic notation."""

from __future__ import annotations

from functools import cache

from reasoner.evidence import Source, Standing, Statement
from reasoner.logic.parsing import loads
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.terms import Constant, Term


@cache
def _schema(text: str) -> tuple[Term, dict[str, Constant]]:
    formula = loads(text)
    return formula, {constant.name: constant for constant in constants(formula)}


def rule(schema: str, **predicates: Constant) -> Term:
    """Put predicates for a schema's letters, so that no word is ever parsed as logic."""
    formula, letters = _schema(schema)
    return substitute(formula, {letters[name]: value for name, value in predicates.items()})


def assumption(
    formula: Term, claim: str, kind: str, confidence: float, source: Source | None = None
) -> Statement[Term]:
    return Statement(formula, claim, source, Standing.ASSUMED, kind, confidence=confidence)
