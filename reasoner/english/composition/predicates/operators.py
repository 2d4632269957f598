"""Negation, modals, and the adverbs and phrases that hedge a whole clause."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from reasoner.english import vocabulary
from reasoner.english.composition import prepositions
from reasoner.english.composition.frame import Frame, merge, presupposing
from reasoner.english.composition.nodes import is_a, is_verb, lemma_of, preposition_of
from reasoner.english.composition.predicates import events
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.logic.terms import Not, Term


def applied(node: Node, frame: Frame, core: Callable[[Node, Frame], Term]) -> Term:
    """Apply the negations, modals and sentence adverbs, from left to right."""
    operators = [each for each in node.children if is_operator(each, node)]
    if frame.is_downward and not operators:  # who is not just a nurse may well be a nurse
        operators = [each for each in node.all("advmod") if each.form == "just"]
    if not operators:
        return core(node, frame)
    operator = operators[0]
    is_modal = operator.kind == "MODAL"
    if is_modal and operators[1:] and is_a(operators[1], "negating"):
        operator = operator if is_a(operator, "over_negation") else operators[1]

    def rest(**changes: object) -> Term:
        return applied(node.without(operator), frame.but(**changes), core)

    if operator.role == "obl":
        setting = partial(prepositions.of_thing, operator, frame=frame)
        return frame.context(setting, rest(is_embedded=True))
    if is_a(operator, "negating"):
        denied: Term = Not(rest(is_downward=True))
        if operator.form == "no longer" and is_verb(node) and frame.tense == vocabulary.PRESENT:
            denied = presupposing(rest(tense=vocabulary.PAST), denied)
        return merge(denied, events.implied_by_denial(node.without(operator), frame))
    if is_a(operator, "seldom"):
        often = vocabulary.modality("often" if operator.form in ("seldom", "rarely") else "much")
        return Not(frame.context(often, rest(is_downward=True)))
    if is_a(operator, "exclusive"):
        return presupposing(rest(), frame.context(vocabulary.modality("only"), rest()))
    if operator.form in ("almost", "nearly") and is_verb(node) and not node.first("passive"):
        almost = frame.context(vocabulary.modality("almost"), rest(is_embedded=True))
        return merge(almost, Not(rest(is_downward=True)))
    word = lemma_of(operator)
    tense = None if operator.kind == "MODAL" and not node.all("aux")[1:] else frame.tense
    return frame.context(vocabulary.modality(word), rest(tense=tense, is_embedded=True))


def is_operator(child: Node, node: Node) -> bool:
    if child.kind == "MODAL" and child.role == "aux":
        is_future = child.form in ("will", "wo", "'ll")
        return not is_future or not is_verb(node)
    if child.role == "obl":
        word, is_fronted = preposition_of(child), child.position < node.position
        is_frame = (
            word == "in"
            and is_a(child, "frames")
            and (is_fronted or bool(child.first("poss", "nmod")))
        )
        is_frame = is_frame or child.spelling in word_class("hedging")
        is_frame = is_frame or (word == "under" and is_fronted and is_a(child, "proposals"))
        return is_frame or word in word_class("attributing") or (word == "without" and is_fronted)
    if child.role != "advmod" or child.kind == "SO" or child.all("conj"):
        return False
    if is_a(child, "exclusive") or is_a(child, "hedging"):
        copula = node.first("cop")
        return is_verb(node) or not copula or child.position < node.words[-1].first
    return is_a(child, "negating") or is_a(child, "seldom")
