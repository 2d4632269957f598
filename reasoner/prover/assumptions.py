"""Which assumptions must go, since they conflict with what is stated or with surer ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.evidence import Statement
from reasoner.logic.terms import Term
from reasoner.prover.cores import Problem
from reasoner.prover.relevance import Index


def untenable(statements: Sequence[Statement[Term]], *, budget: int) -> Iterator[Statement[Term]]:
    for component in Index(statements).components():
        if any(each.is_assumed for each in component):
            problem = Problem([], component, budget)
            yield from problem.cite(problem.assumed - problem.tenable_assumptions())
