"""Phrases with a likely meaning beside their certain one. What is only likely is an assumption."""

from __future__ import annotations

from collections.abc import Mapping

from reasoner.english.composition.frame import Frame, merge
from reasoner.english.composition.nodes import is_a, is_negated, is_verb
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import PAST, PRESENT, guard
from reasoner.logic.terms import Constant, Implies, Or, Term


def guessing(frame: Frame, guesses: Mapping[str, Term], certain: Term | None = None) -> Term:
    """Join readings, each under the words that say it is meant, to what holds in any case.

    A source gives each of them on its own assumption. Any one is enough to meet a claim.
    """
    if frame.is_affirmed:
        least = Or((*guesses.values(),)) if certain is None else certain
        return merge(least, *(Implies(guard(claim), term) for claim, term in guesses.items()))
    options = [merge(guard(claim), term) for claim, term in guesses.items()]
    return Or((*([certain] if certain else []), *options))


def in_another_tense(node: Node, frame: Frame) -> tuple[str, Node, Constant] | None:
    """Find a predicate whose tense may say less than it seems to, and say how else to read it."""
    if is_negated(node) or node.first("conj"):
        return None
    word = node.word.text
    if frame.is_consequent and node.forms("aux") == ["will"] and not is_verb(node):
        return f'"will be {word}" says what is so as a rule', node.without("aux"), PRESENT
    is_present_passive = node.forms("passive") in (["is"], ["are"]) and not node.first("aux")
    if is_present_passive and is_a(node, "resulting"):
        return f'what "is {word}" was {word}', node, PAST
    return None
