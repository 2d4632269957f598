"""Conflicts that arise under assumptions which are held to, and not given up to end them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from reasoner.evidence import Statement, Verdict
from reasoner.logic.terms import Not, Term
from reasoner.prover.assumptions import untenable
from reasoner.prover.cores import Core, Problem
from reasoner.prover.judging import Conflicts, Judgement
from reasoner.prover.relevance import Index

RADIUS = 150
"""How many of the nearest statements are searched, at most, if there are more."""

_SEARCH_DISCOUNT = 5

Test = Callable[[Statement[Term]], bool]


def dispute(
    claim: Term,
    statements: Sequence[Statement[Term]],
    is_held: Test,
    is_rough: Test,
    *,
    budget: int,
) -> Judgement | None:
    """Prove both a claim and its negation, if the assumptions that are held to allow that.

    A rough statement may serve in a proof, but a conflict that needs it is no dispute.
    """
    near = _nearest(claim, Index(statements))
    firm = [each for each in near if not is_rough(each)]
    if not any(map(is_held, near)) or not _has_conflict(firm, budget // _SEARCH_DISCOUNT):
        return None
    problem = Problem([Not(claim), claim], _tenable(near, is_held, budget), budget)
    sides = []
    for goal in (0, 1):
        goals = frozenset({goal})
        core = problem.prove(goals, problem.stated)
        if core is None and (core := problem.prove(goals, problem.everything)) is None:
            return None
        sides.append(problem.cite(core))
    support, refutation = sides
    is_disputed = any(map(is_held, support + refutation))
    return Judgement(Verdict.INCONSISTENT, support, refutation) if is_disputed else None


def disputes(statements: Sequence[Statement[Term]], is_held: Test, *, budget: int) -> Conflicts:
    """Find minimal conflicts that need an assumption that is held to."""
    found, index, searched = Conflicts(), Index(statements), set[frozenset[Statement[Term]]]()
    for held in filter(is_held, statements):
        near = _nearest(held.content, index)
        if frozenset(near) not in searched:
            searched.add(frozenset(near))
            if _has_conflict(near, budget):
                cores = _conflicts(_tenable(near, is_held, budget), is_held, budget)
                found += [each for each in cores if each not in found]
    return found


def _nearest(claim: Term, index: Index) -> list[Statement[Term]]:
    near: list[Statement[Term]] = []
    for near in index.slices(claim):
        if len(near) >= RADIUS:
            break
    return near[:RADIUS]


def _has_conflict(statements: Sequence[Statement[Term]], budget: int) -> bool:
    problem = Problem([], statements, budget)
    return problem.solver.core(problem.everything) is not None


def _tenable(
    statements: Sequence[Statement[Term]], is_held: Test, budget: int
) -> list[Statement[Term]]:
    dropped = _dropped(frozenset(each for each in statements if not is_held(each)), budget)
    return [each for each in statements if each not in dropped]


@lru_cache(maxsize=4)
def _dropped(statements: frozenset[Statement[Term]], budget: int) -> frozenset[Statement[Term]]:
    """Each answer to one question is disputed among much the same statements."""
    return frozenset(untenable([*statements], budget=budget // _SEARCH_DISCOUNT))


def _conflicts(statements: Sequence[Statement[Term]], is_held: Test, budget: int) -> Iterator[Core]:
    problem = Problem([], statements, budget)
    allowed = problem.everything
    while conflict := problem.conflict(allowed):
        if any(map(is_held, core := problem.cite(conflict))):
            yield core
        # A match may be part of other conflicts too, so it is a sentence that is set aside.
        allowed -= {max(conflict & problem.stated or conflict)}
