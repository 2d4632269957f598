"""Whether a claim follows, who answers a question, and what contradicts what."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from reasoner.evidence import Statement, Verdict
from reasoner.logic.substitution import substitute
from reasoner.logic.terms import (
    And,
    Constant,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Or,
    Term,
    Variable,
)
from reasoner.prover.cores import Core, Problem
from reasoner.prover.formulas import has_count, individuals
from reasoner.prover.relevance import Index
from reasoner.prover.rewriting.groups import instances, uncounted
from reasoner.prover.solver import DEFAULT_BUDGET, Subset

OBJECTION_RADIUS = 400
"""Once a claim is settled, how many of the nearest statements are searched for the opposite."""

MOST_FAILURES = 5
"""On how many unlikely candidates the budget may run out before the rest are left undecided."""

_LONG_SHOT_DISCOUNT = 10
_BATCH = 100
_MOST_GROUPS = 3
_OPEN = Verdict.UNKNOWN, Verdict.UNDECIDED
_DENIED, _AFFIRMED = frozenset({0}), frozenset({1})


@dataclass(frozen=True, slots=True)
class Judgement:
    """A verdict, with minimal consistent statements that prove the claim and its negation."""

    verdict: Verdict
    support: Core = ()
    refutation: Core = ()


@dataclass(frozen=True, slots=True)
class Answers:
    proved: Mapping[Constant, Judgement]
    """The candidates that are answers. Each verdict is yes or inconsistent."""
    complete: bool
    """Whether it is proved that every answer is one of those."""
    exclusion: Core
    """What proves that there are no others, if anything does."""
    undecided: bool
    """Whether the budget ran out on some candidate."""
    has_more: bool
    """Whether it is proved that something else is an answer too."""


class Conflicts(list[Core]):
    """Minimal inconsistent sets of statements."""

    undecided: Core = ()
    """The statements among which the budget ran out, so that they may hide more conflicts."""


def judge(
    claim: Term, statements: Sequence[Statement[Term]], *, budget: int = DEFAULT_BUDGET
) -> Judgement:
    """Try to prove a claim and its negation, each from statements that are consistent.

    Assumptions are used only where the rest proves neither, and only those that are tenable.
    """
    index = Index(statements)
    if has_count([claim]) and (proof := _by_a_known_group(claim, index, budget)):
        brief = _judge(claim, index, budget // _LONG_SHOT_DISCOUNT)
        if not brief.refutation:
            return brief if _is_firm(brief) else proof
    judgement = _judge(claim, index, budget)
    if judgement.verdict is Verdict.UNDECIDED:
        return _without_counting(claim, index, budget) or judgement
    return judgement


def answers(
    variable: Variable,
    formula: Term,
    candidates: Sequence[Constant],
    statements: Sequence[Statement[Term]],
    *,
    budget: int = DEFAULT_BUDGET,
    seeks_all: bool = True,
) -> Answers:
    """Find the candidates of which a formula is proved, in the order in which they are given."""
    index = Index(statements)
    claims = {each: substitute(formula, {variable: each}) for each in candidates}
    relevant = index.connected(Exists((variable,), formula))
    plain = _without_guesses(formula, relevant)
    sifted = {each: substitute(plain, {variable: each}) for each in candidates}
    suspects, long_shots = _suspects(sifted, relevant, budget)
    judged = {each: _judge(claims[each], index, budget) for each in suspects}
    failures = 0
    for each in _nearest_first(long_shots, relevant):
        judged[each] = _judge(claims[each], index, budget // _LONG_SHOT_DISCOUNT)
        failures += judged[each].verdict is Verdict.UNDECIDED
        if failures == MOST_FAILURES:
            break
    proved = {
        each: judged[each]
        for each in claims
        if each in judged and judged[each].verdict in (Verdict.YES, Verdict.INCONSISTENT)
    }
    listed = Or(tuple(Equals(variable, each) for each in sorted(proved, key=repr)))
    only_these = ForAll((variable,), Implies(formula, listed))
    no_others = _judge(only_these, index, budget) if seeks_all else Judgement(Verdict.UNKNOWN)
    undecided = any(judgement.verdict is Verdict.UNDECIDED for judgement in judged.values())
    complete, has_more = no_others.verdict is Verdict.YES, no_others.verdict is Verdict.NO
    return Answers(proved, complete, no_others.support if complete else (), undecided, has_more)


def conflicts(statements: Sequence[Statement[Term]], *, budget: int = DEFAULT_BUDGET) -> Conflicts:
    """Find minimal inconsistent sets, those without assumptions first.

    There can be exponentially many. Enough are found that every other shares a statement with one.
    """
    found = Conflicts()
    for batch in _batches(Index(statements).components()):
        problem = Problem([], [each for component in batch for each in component], budget)
        first = 0
        for component in batch:
            members = frozenset(range(first, first + len(component)))
            first += len(component)
            problem.solver.gave_up = False
            found += map(problem.cite, _conflicts_among(members, problem))
            if problem.solver.gave_up:
                found.undecided += tuple(component)
    return found


def _by_a_known_group(claim: Term, index: Index, budget: int) -> Judgement | None:
    """Prove that enough things fit from a group of that size, all of whose members do.

    That they do needs no counting, so only its few premises meet the axioms of cardinality.
    """
    relevant = index.connected(claim)
    stated = [each for each in relevant if not each.is_assumed]
    originals = _by_uncounted(relevant)
    plain = Index([*originals])
    for instance in islice(instances(claim, [each.content for each in stated]), _MOST_GROUPS):
        fits = _judge(instance.of_members, plain, budget // 2)
        if fits.verdict is Verdict.YES:
            cited = (*(originals[each] for each in fits.support), stated[instance.sized_by])
            premises = Index([*dict.fromkeys(cited)])
            for goal in (instance.claim, claim):
                if (proof := _judge(goal, premises, budget // 4)).verdict is Verdict.YES:
                    return proof
    return None


def _without_counting(claim: Term, index: Index, budget: int) -> Judgement | None:
    """Find the premises with the counts left out, which can use up the budget to no purpose."""
    relevant = index.connected(claim)
    if not has_count(each.content for each in relevant):
        return None
    originals = _by_uncounted(relevant)
    found = _judge(claim, Index([*originals]), budget)
    cited = dict.fromkeys(originals[each] for each in found.support + found.refutation)
    proof = _judge(claim, Index([*cited]), budget // 4) if cited else found
    return None if proof.verdict in _OPEN else proof


def _by_uncounted(statements: Sequence[Statement[Term]]) -> dict[Statement[Term], Statement[Term]]:
    return {replace(each, content=uncounted(each.content)): each for each in statements}


def _judge(claim: Term, index: Index, budget: int) -> Judgement:
    best = Judgement(Verdict.UNKNOWN)
    for statements in index.slices(claim):
        settled = _is_firm(best)
        if settled and (best.verdict is Verdict.INCONSISTENT or len(statements) > OBJECTION_RADIUS):
            break
        is_long_shot = settled or best.verdict is Verdict.UNDECIDED
        effort = budget // _LONG_SHOT_DISCOUNT if is_long_shot else budget
        wider = _judge_slice(Problem([Not(claim), claim], statements, effort))
        if settled:
            support, refutation = best.support or wider.support, best.refutation or wider.refutation
            if support and refutation and _is_firm(wider):
                best = Judgement(Verdict.INCONSISTENT, support, refutation)
        elif wider.verdict is not Verdict.UNDECIDED or best.verdict in _OPEN:
            best = wider
    return best


def _is_firm(judgement: Judgement) -> bool:
    """Whether there is a proof, and no further statement could take it away."""
    cited = judgement.support + judgement.refutation
    return judgement.verdict not in _OPEN and not any(each.is_assumed for each in cited)


def _judge_slice(problem: Problem) -> Judgement:
    judgement = _judge_from(problem.stated, problem)
    if judgement is None and problem.assumed:
        judgement = _judge_from(problem.stated | problem.tenable_assumptions(), problem)
    return judgement or Judgement(Verdict.UNDECIDED if problem.solver.gave_up else Verdict.UNKNOWN)


def _judge_from(allowed: Subset, problem: Problem) -> Judgement | None:
    # A model of either side shows that every core is consistent, which saves testing them.
    for goal in (_DENIED, _AFFIRMED):
        problem.solver.core(allowed | goal)
    support, refutation = problem.prove(_DENIED, allowed), problem.prove(_AFFIRMED, allowed)
    if support is None:
        return None if refutation is None else Judgement(Verdict.NO, (), problem.cite(refutation))
    if refutation is None:
        return Judgement(Verdict.YES, problem.cite(support))
    return Judgement(Verdict.INCONSISTENT, problem.cite(support), problem.cite(refutation))


def _without_guesses(formula: Term, statements: Sequence[Statement[Term]]) -> Term:
    """Take "guess ↔ φ" as φ where the guess is given, since its denial has a far larger model."""
    match formula:
        case Equals(Constant() as guess, body) if any(e.content == guess for e in statements):
            return _without_guesses(body, statements)
    return formula


def _suspects(
    claims: Mapping[Constant, Term], statements: Sequence[Statement[Term]], budget: int
) -> tuple[list[Constant], list[Constant]]:
    """Deny all claims at once, and withdraw denials until one model clears all that are left.

    Give the candidates whose denials were withdrawn, and those that were neither that nor cleared.
    """
    candidates = sorted(claims, key=repr)
    # This stands in for judging each candidate, so it may spend a part of what that would.
    effort = budget * (1 + len(candidates) // _BATCH)
    problem = Problem([Not(claims[each]) for each in candidates], statements, effort)
    denied = frozenset(range(len(candidates)))
    while denied and (core := problem.refute(denied, problem.everything)):
        denied -= core
    suspects = [each for index, each in enumerate(candidates) if index not in denied]
    # Where no model was found for them together, as a rule none will be for each alone.
    long_shots = [candidates[index] for index in sorted(denied)] if problem.solver.gave_up else []
    return suspects, long_shots


def _nearest_first(
    candidates: Sequence[Constant], statements: Sequence[Statement[Term]]
) -> list[Constant]:
    named = individuals(And(tuple(each.content for each in statements)))
    places = {each: place for place, each in enumerate(named)}
    return sorted(candidates, key=lambda each: places.get(each, len(places)))


def _conflicts_among(members: Subset, problem: Problem) -> Iterator[Subset]:
    dropped: set[int] = set()
    for allowed in (members & problem.stated, members):
        while conflict := problem.conflict(allowed - dropped):
            yield conflict
            dropped.add(max(conflict & problem.assumed or conflict))


def _batches(components: list[list[Statement[Term]]]) -> Iterator[list[list[Statement[Term]]]]:
    """Let small components share a solver, except those that count: their axioms interact."""
    batch: list[list[Statement[Term]]] = []
    for component in components:
        if has_count(each.content for each in component):
            yield [component]
            continue
        if batch and sum(map(len, batch)) + len(component) > _BATCH:
            yield batch
            batch = []
        batch.append(component)
    if batch:
        yield batch
