"""Finding the phrases on which a rule depends: "with approval", "on request", "in an emergency".

Each is given to the rule's finite verb, in the role "stipulation".
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from reasoner.english.composition.nodes import (
    is_a,
    is_indefinite,
    is_measure,
    is_negated,
    is_verb,
    lemma_of,
    preposition_of,
)
from reasoner.english.composition.time.tense import is_finite, is_generic, tense_of
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import FUTURE
from reasoner.english.words.wordnet import senses

_HOLDERS = ("noun.person", "noun.animal", "noun.group")


def with_stipulations_marked(node: Node) -> Node:
    tense = tense_of(node, None)
    is_rule = is_generic(node, tense) or tense == FUTURE or _grants(node)
    if not is_finite(node) or not is_rule or node.first("expl"):
        return node
    found = [
        phrase
        for head, phrase in _phrases(node)
        if _is_stipulation(phrase, head, node) and not _is_governed(phrase, head)
    ]
    for phrase in found:
        only = _only(node, phrase)
        node = _without(node, phrase, only)
        focused = _without(phrase, only).adding(only) if only else phrase
        node = node.adding(focused.as_role("stipulation"))
    return node


def is_regulation(node: Node) -> bool:
    """Whether a clause says what someone may do, must do or gets."""
    has_right = any(is_a(each, "rights") for each in node.all("obj"))
    return _is_permission(node) or _is_duty(node) or is_a(node, "obtaining") or has_right


def _is_permission(node: Node) -> bool:
    return _grants(node) or any(is_a(each, "permitting_modals") for each in node.all("aux"))


def _grants(node: Node) -> bool:
    return is_a(node, "entitling") and bool(node.first("passive", "cop", "xcomp"))


def _is_duty(node: Node) -> bool:
    is_required = is_a(node, "obliging") and bool(node.first("xcomp"))
    return is_required or any(is_a(each, "obliging") for each in node.all("aux"))


def _phrases(head: Node) -> Iterator[tuple[Node, Node]]:
    """The phrases of a predicate, and those that the parser may have hung too low."""
    for child in head.children:
        if child.role in ("obl", "nmod"):
            yield head, child
        is_inner = child.role == "conj" and is_verb(child) and not is_finite(child)
        is_inner |= child.role == "xcomp" and (_grants(head) or _is_duty(head))
        if is_inner and not is_negated(child) and not child.first("nsubj"):
            yield from _phrases(child)
        elif child.role in ("obj", "obl") and child.position > head.position:
            yield from ((child, each) for each in child.all("nmod"))
            for right in child.all("acl") if is_a(child, "rights") else ():
                yield from _phrases(right)


def _is_stipulation(phrase: Node, head: Node, rule: Node) -> bool:
    word, noun = preposition_of(phrase), lemma_of(phrase)
    is_on_noun = phrase.role == "nmod"
    if word == "without":
        return is_negated(rule) and _is_permission(rule) and is_a(phrase, "warrants")
    if is_negated(rule):
        return False
    if word == "subject to":
        return is_a(phrase, "warrants")
    if word == "with":
        if is_on_noun:  # "may hire a driver with a licence"
            return is_a(phrase, "warrants") and is_regulation(rule) and not _can_hold(head)
        is_plan = tense_of(rule, None) == FUTURE and not rule.first("passive")
        is_news = (is_plan or is_a(rule, "possessing")) and not is_regulation(rule)
        is_needed = is_a(phrase, "warrants") and not _is_duty(rule) and not is_news
        return is_needed or (_is_permission(rule) and _is_means(phrase, head))
    if f"{word} {noun}" in word_class("terms_of_a_regulation"):
        return is_regulation(rule)
    if f"{word} {noun}" in word_class("stipulated"):
        # "On the application" is a place, and "in the storm" a time that is known.
        is_spelt_out = is_a(phrase, "always_stipulated") and bool(phrase.first("nmod"))
        is_fixed = phrase.forms("det") != ["the"] or is_spelt_out
        return is_fixed and (not is_on_noun or is_regulation(rule))
    if word == "for" and is_indefinite(phrase) and not is_measure(phrase):
        return any(is_a(each, "penalties") for each in (head, *head.all("obj")))
    if is_on_noun or not is_regulation(rule):
        return False
    if is_measure(phrase):  # who must return it after a week must return it
        return word == "after" and not _is_duty(rule)
    if noun == "age":
        return word in ("at", "from")
    return word in ("after", "following", "during", "upon") and is_indefinite(phrase)


def _can_hold(noun: Node) -> bool:
    return any(each.category in _HOLDERS for each in senses(lemma_of(noun), "n")[:1])


def _is_means(phrase: Node, verb: Node) -> bool:
    """Tell "may swim with an adult" from "may speak with Bo"."""
    return is_indefinite(phrase) and not is_a(verb, "done_with")


def _is_governed(phrase: Node, head: Node) -> bool:
    """Whether the verb asks for the preposition: "depends on demand", "ends in an emergency"."""
    is_listed = f"{lemma_of(head)} {preposition_of(phrase)}" in word_class("governing_phrases")
    return is_listed and head.position < phrase.position and not head.first("obj")


def _only(rule: Node, phrase: Node) -> Node | None:
    """The "only" that is about the phrase. In "may only borrow two with a card", it is not."""
    first, last = phrase.words[0].first, phrase.words[-1].last
    adverbs = [each for each in rule.walk() if each.form == "only" and not each.children]
    for each in adverbs:
        is_last = each.word.first == rule.words[-1].first and each.word.first in (last, last + 1)
        if each.word.first in (first - 1, first) or is_last:
            return each.as_role("focus")
    rest = _without(rule, phrase).without("nsubj")
    if any(
        each.kind == "NUMBER" or (each.role == "obj" and _can_hold(each)) for each in rest.walk()
    ):
        return None
    early = (each for each in rule.all("advmod") if each.position < rule.position < first)
    return next((each.as_role("focus") for each in early if each in adverbs), None)


def _without(node: Node, *parts: Node | None) -> Node:
    words = [each.word for each in parts if each]
    kept = (_without(each, *parts) for each in node.children if each.word not in words)
    return replace(node, children=tuple(kept))
