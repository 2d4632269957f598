"""Where several sources' accounts disagree, once their things and events are matched."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from reasoner import prover
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.interpretation.guesses import READING
from reasoner.discourse.reference.matching import MATCH
from reasoner.discourse.time.atoms import period_of
from reasoner.discourse.words.predicates import WORD_SENSE
from reasoner.english.vocabulary import is_exactness, noun
from reasoner.evidence import Statement, Verdict
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, PLUS, START, without_context
from reasoner.logic.terms import (
    Apply,
    Constant,
    Count,
    Equals,
    ForAll,
    Implies,
    Term,
    children,
    conjuncts,
    subterms,
)

_PERSON = noun("person")
_ORDER = (INTERVAL_RELATIONS["before"], INTERVAL_RELATIONS["after"])
_TIMING = (*INTERVAL_RELATIONS.values(), START, END)


def disagreement(
    claim: Term,
    statements: Sequence[Statement[Term]],
    budget: int,
    proof: Sequence[Statement[Term]] = (),
) -> prover.Judgement | None:
    """Both proofs, if the accounts disagree about a claim.

    Where a `proof` of one side takes a length as exact, the other side may speak against that.
    """
    if not any(map(is_match, statements)):
        return None

    def is_loose(statement: Statement[Term]) -> bool:
        return is_rough(statement) and statement not in proof

    dispute = partial(prover.dispute, claim, is_held=is_held, is_rough=is_loose, budget=budget)
    ordering = chronology(statements, claim)
    is_timed = not constants(claim).isdisjoint(_TIMING)
    is_narrower = is_timed and len(ordering) < len(statements)
    found = (dispute(ordering) if is_narrower else None) or dispute(statements)
    parts = [part for each in ordering for part in _date_and_order(each)]
    return found or (dispute(parts) if is_timed and len(parts) > len(ordering) else None)


def second_opinion(
    claim: Term,
    judgement: prover.Judgement,
    statements: Sequence[Statement[Term]],
    likely: Sequence[Statement[Term]],
    budget: int,
) -> prover.Judgement:
    """Both proofs after all, if `likely` matches or the judgement's own exactness allow them."""
    exact = [*filter(is_rough, judgement.support + judgement.refutation)]
    if judgement.verdict is Verdict.INCONSISTENT or not (likely or exact):
        return judgement
    found = disagreement(claim, [*statements, *likely], budget, exact)
    cited = found.support + found.refutation if found else ()
    files = {each.source.file for each in cited if each.source and not is_match(each)}
    return found if found and len(files) > 1 else judgement


def disputed_things(
    question: Term, statements: Sequence[Statement[Term]], budget: int
) -> Iterator[tuple[Constant, Constant]]:
    """Pair each thing that is asked about with its match, if the sources rule that match out."""
    asked = constants(question)
    for match in filter(is_match, statements):
        pair = [each for each in children(match.content) if isinstance(each, Constant)]
        if isinstance(match.content, Equals) and len(pair) == 2 and not asked.isdisjoint(pair):
            one, other = sorted(pair, key=lambda each: each not in asked)
            if prover.judge(match.content, statements, budget=budget).verdict is not Verdict.YES:
                yield one, other


def _date_and_order(statement: Statement[Term]) -> list[Statement[Term]]:
    """Halve "she came at 12:30, before the race ended": its hour can speak against its order."""
    parts = conjuncts(statement.content)
    order = [each for each in parts if isinstance(each, Apply) and each.function in _ORDER]
    rest = [each for each in parts if each not in order]
    is_dated = any(period_of(name) for each in rest for name in constants(each))
    if statement.is_assumed or not order or not is_dated:
        return [statement]
    return [replace(statement, content=conjunction(each)) for each in (rest, order)]


def chronology(statements: Sequence[Statement[Term]], *claims: Term) -> list[Statement[Term]]:
    """Leave out the rules and counts that bear on no ordered event. They can use up the budget."""
    told = (each.content for each in statements if not each.is_assumed)
    ordered = [*claims, *(each for each in told if not constants(each).isdisjoint(_ORDER))]
    verbs = {word for each in ordered for word in constants(each) if word.name.endswith(".v")}
    return [
        each
        for each in statements
        if not verbs.isdisjoint(constants(each.content))
        or not any(isinstance(part, ForAll | Count) for part in subterms(each.content))
    ]


def is_match(statement: Statement[Term]) -> bool:
    return statement.is_assumed and statement.rule == MATCH


def is_held(statement: Statement[Term]) -> bool:
    """Like a match, that a guest is somebody is kept where another account says "nobody"."""
    match statement.content:
        case Apply(Constant() as kind) | ForAll(_, Implies(Apply(), Apply(Constant() as kind))):
            if statement.rule in ("person", WORD_SENSE) and without_context(kind) == _PERSON:
                return statement.is_assumed
    return is_match(statement)


def is_rough(statement: Statement[Term]) -> bool:
    """Accounts do not disagree merely because one of them rounds "two hours"."""
    match conjuncts(statement.content) if statement.rule == READING else ():
        case [Equals(Apply(edge), Apply(operator)), *_]:
            return edge in (START, END) and operator == PLUS
        case [Constant() as guard]:
            return is_exactness(guard)
    return False
