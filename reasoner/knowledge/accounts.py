"""Where several sources' accounts disagree, once their things and events are matched."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from reasoner import prover
from reasoner.citations import conflict_message
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.interpretation.guesses import READING
from reasoner.discourse.reference.identity import aliases
from reasoner.discourse.reference.matching import MATCH
from reasoner.discourse.time.atoms import period_of
from reasoner.discourse.words.predicates import WORD_SENSE
from reasoner.english import dates
from reasoner.english.vocabulary import is_exactness, noun
from reasoner.evidence import Finding, Proof, Severity, Source, Statement, Verdict
from reasoner.knowledge.contents import Contents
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
from reasoner.logic.types import EVENT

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
    if not any(map(_is_match, statements)):
        return None

    def is_rough(statement: Statement[Term]) -> bool:
        return _is_rough(statement) and statement not in proof

    dispute = partial(prover.dispute, claim, is_held=_is_held, is_rough=is_rough, budget=budget)
    ordering = _chronology(statements, claim)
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
    exact = [*filter(_is_rough, judgement.support + judgement.refutation)]
    if judgement.verdict is Verdict.INCONSISTENT or not (likely or exact):
        return judgement
    found = disagreement(claim, [*statements, *likely], budget, exact)
    cited = found.support + found.refutation if found else ()
    files = {each.source.file for each in cited if each.source and not _is_match(each)}
    return found if found and len(files) > 1 else judgement


def disputed_things(
    question: Term, statements: Sequence[Statement[Term]], budget: int
) -> Iterator[tuple[Constant, Constant]]:
    """Pair each thing that is asked about with its match, if the sources rule that match out."""
    asked = constants(question)
    for match in filter(_is_match, statements):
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


def _chronology(statements: Sequence[Statement[Term]], *claims: Term) -> list[Statement[Term]]:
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


def compare(contents: Contents) -> Iterator[Finding]:
    """Report what was matched across texts, and each contradiction that then appears."""
    premises, budget = contents.premises(strict=False, whole=False), contents.budget
    firm = [each for each in premises.statements if not _is_rough(each)]
    found = prover.disputes(firm, _is_match, budget=budget)
    if not found and len(ordering := _chronology(firm)) < len(firm):
        found = prover.disputes(ordering, _is_match, budget=budget)
    for conflict in found:
        cited = [premises.cite(statement) for statement in conflict]
        said = dict.fromkeys(each.claim.rstrip(".") for each in cited if not each.is_assumed)
        assumed = [f"{each.claim} [{each.id}]" for each in Proof(cited).assumptions]
        message = f"{conflict_message(said)}. Assuming: {'; '.join(assumed)}"
        yield Finding.from_conflict("logic/contradiction", message, cited)
    things, events = _shared(contents, premises.statements)
    counts = " and ".join(
        f"{n:,} {kind}{'s' * (n != 1)}" for n, kind in ((things, "thing"), (events, "event"))
    )
    message = f"matched {counts} across {len(contents.texts):,} texts"
    yield Finding.at(Source(contents.texts[0].file), "text/matched", Severity.INFO, message)


def _is_match(statement: Statement[Term]) -> bool:
    return statement.is_assumed and statement.rule == MATCH


def _is_held(statement: Statement[Term]) -> bool:
    """Like a match, that a guest is somebody is kept where another account says "nobody"."""
    match statement.content:
        case Apply(Constant() as kind) | ForAll(_, Implies(Apply(), Apply(Constant() as kind))):
            if statement.rule in ("person", WORD_SENSE) and without_context(kind) == _PERSON:
                return statement.is_assumed
    return _is_match(statement)


def _is_rough(statement: Statement[Term]) -> bool:
    """Accounts do not disagree merely because one of them rounds "two hours"."""
    match conjuncts(statement.content) if statement.rule == READING else ():
        case [Equals(Apply(edge), Apply(operator)), *_]:
            return edge in (START, END) and operator == PLUS
        case [Constant() as guard]:
            return is_exactness(guard)
    return False


def _shared(contents: Contents, statements: Sequence[Statement[Term]]) -> tuple[int, int]:
    """Count the things, other than dates, and the events that more than one text speaks of."""
    same = aliases(statements, lambda each: each.type is not EVENT)
    files: dict[Constant, set[str]] = {}
    for text in contents.texts:
        for each in text.document.individuals:
            if not (each.is_name and dates.period(each.label)):
                one = same[each.constant].representative if each.constant in same else each.constant
                files.setdefault(one, set()).add(text.file)
    shared = [each for each, where in files.items() if len(where) > 1]
    events = sum(each.type is EVENT for each in shared)
    return len(shared) - events, events
