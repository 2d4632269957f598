"""What one "may not" or "must not" do is not permitted.

"May not" can also say that something is uncertain: "the pump may not start". So it is taken as a
ban only by a question that asks for permission.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import conjunction
from reasoner.english.composition import Reading
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import CONTENT, PRESENT, modality, verb
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Exists,
    ForAll,
    Implies,
    Not,
    Term,
    Variable,
    conjuncts,
)
from reasoner.logic.types import EVENT

_MAY, _CAN = modality("may"), modality("can")
_DUTIES = frozenset((modality("must"), modality("shall")))
_CONTEXT, _ALLOWING = Variable("permitted"), Variable("allowing", EVENT)


def prohibitions(reading: Reading, claim: Term, text: Sequence[Term]) -> Iterator[Statement[Term]]:
    asked = constants(claim)
    if not reading.tree.is_question or not (permits := [*_permits(asked)]):
        return
    asks_leave = reading.tree.tokens[0].text.lower() == "may"
    verbs = {each for each in asked if each.name.endswith(".v@")}
    for formula in (each for each in text if not verbs.isdisjoint(constants(each))):
        # "Ann may not come" is as likely a doubt, unless one asks "May Ann come?".
        is_rule = any(isinstance(each, ForAll) for each in conjuncts(formula))
        is_permission = asks_leave or (is_rule and asked.isdisjoint((_MAY, _CAN)))
        banning = _DUTIES | {_MAY} if is_permission else _DUTIES
        if banned := _consequence(formula, partial(_denials, banning=banning, permits=permits)):
            wording = 'what "may not" or "must not" be done is not permitted'
            yield assumption(Implies(formula, banned), wording, "reading", 0.8)


def _permits(asked: frozenset[Constant]) -> Iterator[Term]:
    """The ways in which the question says that a context is permitted."""
    yield from (each(_CONTEXT) for each in (_MAY, _CAN) if each in asked)
    for word in map(verb, sorted(word_class("permitting"))):
        if word in asked:
            said = And((word(_ALLOWING), PRESENT(_ALLOWING), CONTENT(_ALLOWING, _CONTEXT)))
            yield Exists((_ALLOWING,), said)


def _denials(
    parts: Sequence[Term], banning: frozenset[Constant], permits: Sequence[Term]
) -> Iterator[Term]:
    contexts = [e.arguments[0] for e in parts if isinstance(e, Apply) and e.function in banning]
    for context in contexts:
        for denial in (each for each in parts if isinstance(each, Not)):
            act = substitute(denial.body, {context: _CONTEXT})
            if act != denial.body:
                yield from (Not(Exists((_CONTEXT,), And((each, act)))) for each in permits)


def _consequence(formula: Term, infer: Callable[[Sequence[Term]], Iterator[Term]]) -> Term | None:
    """What follows from the conjunctions that a formula affirms, under the same conditions."""
    match formula:
        case ForAll(variables, body):
            inner = _consequence(body, infer)
            return ForAll(variables, inner) if inner else None
        case Exists(variables, body):
            inner = _consequence(body, infer)
            return Exists(variables, And((body, inner))) if inner else None
        case Implies(condition, body):
            inner = _consequence(body, infer)
            return Implies(condition, inner) if inner else None
        case And(parts):
            found = [*infer(parts), *filter(None, (_consequence(each, infer) for each in parts))]
            return conjunction(found) if found else None
    return None
