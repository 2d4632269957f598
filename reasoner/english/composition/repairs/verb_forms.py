"""Corrections to a tree where a verb's spelling hides its tense."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english.composition.nodes import lemma_of
from reasoner.english.parsing.preferences import WITH_AN_OBJECT
from reasoner.english.syntax import Node
from reasoner.english.words.morphology import possible_tags
from reasoner.english.words.wordnet import senses

_AFTER_AN_AUXILIARY = ("since", "already", "just", "never", "also", "now", "subsequently")
_OF_TIME = frozenset(("before", "after", "when", "until", "since", "once"))


def with_perfect(node: Node) -> Node:
    """In "have since signed contracts", the adverb shows that "signed" is the verb."""
    thing = node.first("obj")
    if node.form not in ("has", "have", "had") or not thing or not thing.children:
        return node
    verb = thing.children[0]
    is_participle = verb.role == "amod" and verb.kind == "VERB" and verb.word.tag == "VBN"
    if not is_participle or not {*verb.forms("advmod")} & {*_AFTER_AN_AUXILIARY}:
        return node
    if not node.word.category.endswith("FINITE") or node.first("conj"):
        return node
    have = Node(replace(node.word, category="HAVE FINITE"), "aux")
    return verb.adding(have, thing.without(verb), *node.without(thing).children).as_role(node.role)


def with_unmarked_past(node: Node) -> Node:
    """Take "quit" as past in "she quit", which lacks an -s, and in "they quit yesterday"."""
    is_plain = node.word.category == "VERB FINITE" and node.word.tag in ("VB", "VBP")
    # A subordinate verb may be subjunctive: "they demand that she quit".
    is_indicative = node.role == "root" or not _OF_TIME.isdisjoint(node.forms("mark"))
    if not is_plain or not is_indicative or not (subject := node.first("nsubj")):
        return node
    if "VBD" not in possible_tags(node.form):
        return node
    is_singular = subject.form in ("he", "she", "it", "who") or subject.word.tag in ("NN", "NNP")
    if (is_singular and not subject.first("conj")) or any(
        map(_looks_back, node.all("unmarked", "advmod"))
    ):
        return replace(node, word=replace(node.word, tag="VBD"))
    return node


def _looks_back(time: Node) -> bool:
    words = [word.form for word in time.words]
    return words[0] == "yesterday" or words[-1] == "ago" or (words[0] == "last" and len(words) == 2)


def with_past_for_adjective(node: Node) -> Node:
    """In "after the drying finished", the last word is a verb, as no copula stands before it."""
    is_clause = node.first("nsubj") and not _OF_TIME.isdisjoint(node.forms("mark"))
    if node.kind != "ADJECTIVE" or not is_clause or node.first("cop", "aux"):
        return node
    if "VBD" not in possible_tags(node.form):
        return node
    return replace(node, word=replace(node.word, category="VERB FINITE", tag="VBD"))


def with_passive_shared(node: Node) -> Node:
    """In "was admitted and discharged", the second verb lacks an object, and so is passive too."""
    for other in node.all("conj") if node.first("passive") else ():
        is_bare = not other.first("nsubj", "aux", "passive", "obj", "iobj", "xcomp", "ccomp")
        if other.word.tag != "VBD" or not is_bare or "VBN" not in possible_tags(other.form):
            continue
        usual = senses(lemma_of(other), "v")[:2]
        if usual and all(each.frames <= WITH_AN_OBJECT for each in usual):
            participle = replace(other.word, category="VERB PARTICIPLE", tag="VBN")
            node = node.without(other).adding(replace(other, word=participle))
    return node
