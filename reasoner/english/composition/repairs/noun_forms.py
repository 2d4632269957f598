"""Corrections to a tree where a noun's spelling hides that it is plural."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english.composition.nodes import is_a
from reasoner.english.composition.noun_phrases.descriptions import (
    partitive_whole,
)
from reasoner.english.syntax import Node
from reasoner.english.words.morphology import possible_tags

_COUNTING = ("each", "both", "either", "neither", "several", "many", "few")


def with_staff_as_plural(node: Node) -> Node:
    """In "staff get a pass", as in "guards get a pass", each of them does."""
    is_bare = not node.first("det", "poss", "nummod", "conj")
    if node.kind == "NOUN" and node.role == "nsubj" and is_bare and is_a(node, "personnel"):
        return replace(node, word=replace(node.word, category="NOUNS", tag="NNS"))
    return node


def with_unmarked_plural(node: Node) -> Node:
    """In "each of the aircraft" and "two of the sheep", the noun can only be plural."""
    is_counting = node.kind == "NUMBER" or node.form in _COUNTING
    whole = partitive_whole(node) if is_counting else None
    if whole is None or whole.kind != "NOUN":
        return node
    if not whole.form.endswith("craft") and "NNS" not in possible_tags(whole.form):
        return node
    plural = replace(whole, word=replace(whole.word, category="NOUNS", tag="NNS"))
    return node.without(whole).adding(plural)
