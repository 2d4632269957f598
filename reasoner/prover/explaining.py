"""Proof trees that a person can read, and the facts that follow by the same steps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from reasoner.evidence import Standing, Statement
from reasoner.logic.terms import Apply, Constant, Equals, Exists, Term, conjoin, conjuncts
from reasoner.logic.types import EVENT, TRUTH, function_type
from reasoner.prover.formulas import has_count, is_event, predicates, shape
from reasoner.prover.intervals import is_interval_atom
from reasoner.prover.relevance import is_common
from reasoner.prover.steps.chaining import WITNESS, Chainer, too_many_facts
from reasoner.prover.steps.facts import Derivation, Facts, Reason

MOST_STEPS = 2_000
"""How many steps are tried in search of a claim, before it is put down to logic."""

PART = "part of what it says"

_OF_AN_EVENT = function_type(EVENT, TRUTH)

Wording = Callable[[Sequence[Term]], str | None]


def explain(
    claim: Term, core: Sequence[Statement[Term]], wording: str, word: Wording
) -> Statement[Term]:
    """Build a proof tree whose root is a claim and whose leaves are a core that proves it.

    `word` puts closed literals that belong together into English. Where it returns None, the step
    is left out. A literal may be the denial of a whole event, such as ¬∃e. fail.v(e) ∧ past(e).
    """
    if (
        len(core) == 1
        and core[0].standing is not Standing.ASSUMED
        and _same(core[0].content, claim)
    ):
        return core[0]
    chainer = Chainer(core, [claim])
    for _ in islice(chainer.run(), MOST_STEPS):
        pass
    proofs = [chainer.prove(part) for part in conjuncts(claim)]
    direct = [reason for proof in proofs for reason in proof or ()]
    reasons = _outermost(direct)
    if _asks_for_a_thing(claim):
        # A step about the thing alone does not restate what happened to it.
        stated = (each for each in direct if isinstance(each, Statement))
        reasons = [*(each for each in stated if _verbs(each.content) & _verbs(claim)), *reasons]
    used = {id(reason) for reason in _premises_first(reasons)}
    rest = [statement for statement in core if id(statement) not in used]

    if rest or None in proofs or not core:
        formulas = [claim, *(statement.content for statement in rest)]
        rule = "by counting" if has_count(formulas) else "by logic"
    elif (
        len(reasons) == 1
        and isinstance(last := reasons[0], Derivation)
        and last.rule != WITNESS
        and not _asks_for_a_thing(claim)
    ):
        rule, reasons = last.rule, list(last.premises)
    else:
        rule = "taken together" if len(reasons) > 1 else PART

    def word_step(derivation: Derivation) -> str | None:
        return None if derivation.rule == WITNESS else word(_in_context(derivation, chainer.facts))

    premises = _Writer(word_step).write([*reasons, *rest])
    return Statement(claim, wording, standing=Standing.DERIVED, rule=rule, premises=premises)


def consequences(
    statements: Sequence[Statement[Term]], word: Wording, limit: int, *, is_whole: bool = False
) -> list[Statement[Term]]:
    """Find the ground atoms that follow by forward chaining, each with its proof.

    An event and its roles are one statement. Past `limit` the result is cut short or, if it
    `is_whole`, refused before any of it is worded.
    What `word` cannot put into English is worded as its formula.
    """
    chainer = Chainer(statements)
    affirmative = (
        derivation
        for derivation in chainer.run(limit if is_whole else None)
        if all(isinstance(literal, Apply | Equals) for literal in derivation.literals)
    )
    derivations = list(islice(affirmative, limit))
    if is_whole and next(affirmative, None):
        raise too_many_facts(limit)
    wanted = set(derivations)

    def word_step(derivation: Derivation) -> str | None:
        words = word(_in_context(derivation, chainer.facts))
        return words or (str(conjoin(derivation.literals)) if derivation in wanted else None)

    return list(_Writer(word_step).write(derivations))


class _Writer:
    """Turns derivations into statements. One without words hands on its premises instead."""

    def __init__(self, word: Callable[[Derivation], str | None]) -> None:
        self._word = word
        self._written: dict[int, tuple[Statement[Term], ...]] = {}

    def write(self, reasons: Sequence[Reason]) -> tuple[Statement[Term], ...]:
        for reason in _premises_first(reasons):
            self._written[id(reason)] = self._write(reason)
        return self._gather(reasons)

    def _write(self, reason: Reason) -> tuple[Statement[Term], ...]:
        if isinstance(reason, Statement):
            return (reason,)
        premises = self._gather(reason.premises)
        if (words := self._word(reason)) is None:
            return premises
        content = conjoin(reason.literals)
        return (Statement(content, words, None, Standing.DERIVED, reason.rule, premises),)

    def _gather(self, reasons: Iterable[Reason]) -> tuple[Statement[Term], ...]:
        statements = (each for reason in reasons for each in self._written[id(reason)])
        return tuple({id(statement): statement for statement in statements}.values())


def _premises_first(roots: Sequence[Reason]) -> list[Reason]:
    # Iterative, since a derivation can be deeper than Python's stack.
    ordered: dict[int, Reason] = {}
    stack = list(reversed(roots))
    while stack:
        reason = stack[-1]
        premises = reason.premises if isinstance(reason, Derivation) else ()
        if waiting := [premise for premise in premises if id(premise) not in ordered]:
            stack += reversed(waiting)
        else:
            ordered[id(reason)] = stack.pop()
    return list(ordered.values())


def _outermost(reasons: Sequence[Reason]) -> list[Reason]:
    """Drop repeats, and the reasons that another already rests on."""
    premises = [p for each in reasons if isinstance(each, Derivation) for p in each.premises]
    beneath = {id(reason) for reason in _premises_first(premises)}
    return list({id(each): each for each in reasons if id(each) not in beneath}.values())


def _in_context(derivation: Derivation, facts: Facts) -> list[Term]:
    """A step's literals, after the verb, roles and tense of each event that they mention."""
    events = [
        argument
        for literal in derivation.literals
        if isinstance(literal, Apply)
        for argument in literal.arguments
        if is_event(argument)
    ]
    own = [
        fact.formula
        for event in dict.fromkeys(events)
        for fact in facts.atoms[event]
        if _describes(fact.formula, event)
    ]
    return list(dict.fromkeys([*own, *derivation.literals]))


def _describes(atom: Term, event: Term) -> bool:
    match atom:
        case Apply(Constant() as role, (first, *others)) if first == event:
            return not others or (is_common(role) and not is_interval_atom(atom))
    return False


def _verbs(formula: Term) -> set[Term]:
    found = (each for each in predicates(formula) if isinstance(each, Constant))
    return {each for each in found if each.type == _OF_AN_EVENT and not is_common(each)}


def _asks_for_a_thing(claim: Term) -> bool:
    existentials = (part for part in conjuncts(claim) if isinstance(part, Exists))
    return any(not is_event(each) for part in existentials for each in part.variables)


def _same(premise: Term, claim: Term) -> bool:
    """Whether a premise that proves a claim adds nothing to it, but names for its events."""

    def outline(formula: Term) -> list[str]:
        while isinstance(formula, Exists) and all(map(is_event, formula.variables)):
            formula = formula.body
        shapes = map(shape, conjuncts(formula))
        return sorted(
            f"{skeleton} {[str(each) for each in fillers if not is_event(each)]}"
            for skeleton, fillers in shapes
        )

    return outline(premise) == outline(claim)
