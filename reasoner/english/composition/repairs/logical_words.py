"""Words that deny or quantify, each put where composition looks for it."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from reasoner.english.composition.nodes import is_negated, is_none
from reasoner.english.composition.prepositions import is_exclusive
from reasoner.english.meanings import table
from reasoner.english.syntax import Node


def with_nor_as_not(root: Node) -> Node:
    """A sentence such as "Nor did she leave" has nothing to join, but still denies."""
    if root.forms("cc") != ["nor"]:
        return root
    word = replace(root.all("cc")[0].word, text="not", category="NOT", tag="RB")
    return root.without("cc").adding(Node(word, "advmod"))


def with_both_floating(node: Node) -> Node:
    """In "they both left", "both" starts no coordination."""
    if node.forms("preconj") == ["both"] and not node.first("conj"):
        return node.without("preconj").adding(node.all("preconj")[0].as_role("floating"))
    return node


def with_only_outside(node: Node) -> Node:
    """In "only residents", unlike "the only residents", "only" is no adjective."""
    if node.children and node.children[0].form == "only" and node.children[0].role == "amod":
        return node.without(node.children[0]).adding(node.children[0].as_role("advmod"))
    return node


def with_only_on_its_phrase(node: Node) -> Node:
    """In "lends books only to members", "only" is about the members."""
    for adverb, phrase in pairwise(node.children):
        is_only = adverb.form == "only" and adverb.position > node.position and not adverb.children
        if is_only and is_exclusive(focused := phrase.adding(adverb)):
            return node.without(adverb, phrase).adding(focused)
    return node


def with_negative_prefix_apart(node: Node) -> Node:
    """Read "is ineligible for it" as "is not eligible for it"."""
    plain = table("contradictories").get(node.form)
    if not plain or not node.first("cop") or node.first("advmod", "conj"):
        return node
    denial = Node(replace(node.word, text="not", category="NOT", tag="RB"), "advmod")
    return replace(node, word=replace(node.word, text=plain)).adding(denial)


def without_anywhere(node: Node) -> Node:
    """What was not sent anywhere was not sent. With a modal, the word may offer a free choice."""
    if node.kind != "VERB" or node.forms("advmod")[-1:] != ["anywhere"] or node.first("obl"):
        return node
    last = node.children[-1]
    if last.form != "anywhere" or last.children or "just" in node.forms("advmod"):
        return node
    is_denied = is_negated(node) or any(map(is_none, node.all("nsubj")))
    is_modal = any(each.kind == "MODAL" for each in node.all("aux"))
    return node.without(last) if is_denied and not is_modal else node
