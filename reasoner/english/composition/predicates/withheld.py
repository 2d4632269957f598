"""Phrases of a verb that are not said to exist: "needs a lawyer", "left without a key"."""

from __future__ import annotations

from reasoner.english import meanings
from reasoner.english.composition.nodes import (
    is_a,
    is_indefinite,
    is_measure,
    is_unrealised_after,
    lemma_of,
    preposition_of,
)
from reasoner.english.composition.time import aspect
from reasoner.english.syntax import Node
from reasoner.english.words.wordnet import senses

_CONCRETE = ("Tops", "animal", "artifact", "body", "group", "location", "object", "person", "plant")


def is_withheld(child: Node, verb: Node) -> bool:
    return is_lacking(child) or is_sought(child, verb)


def _is_happening(noun: Node) -> bool:
    return any(each.category in aspect.HAPPENINGS for each in senses(lemma_of(noun), "n")[:1])


def _is_concrete(noun: Node) -> bool:
    usual = senses(lemma_of(noun), "n")[:1]
    return any(each.category.removeprefix("noun.") in _CONCRETE for each in usual)


def is_sought(child: Node, verb: Node) -> bool:
    """Whether a phrase is what is wanted or averted, and so is not said to exist."""
    # The parser may have hung a noun's phrase on the verb: "made a request for a refund".
    heads = (verb, *verb.all("obj", "obl"))
    if child.role == "obl" and any(is_unrealised_after(child, head) for head in heads):
        return True
    is_object = child.role == "obj" or (child.role == "obl" and preposition_of(child) == "for")
    is_unrealised = child.role == "obj" and (
        (is_a(verb, "unrealising") and _is_happening(child))
        or (is_a(verb, "impending") and not _is_concrete(child))
    )
    if not is_object or not (is_a(verb, "intensional") or is_unrealised) or verb.first("xcomp"):
        return False
    if lemma_of(verb) == "wait" and is_measure(child):  # the hours are not what is waited for
        return False
    needs_for = lemma_of(verb) in meanings.word_class("seeking_only_with_for")
    return is_indefinite(child) and not (needs_for and child.role == "obj")


def is_lacking(node: Node) -> bool:
    word = preposition_of(node) or " ".join(node.forms("mark"))
    return node.role in ("obl", "advcl") and word in meanings.word_class("lacking")
