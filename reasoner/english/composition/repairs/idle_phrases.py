"""Dropping phrases that do not narrow a clause, and so must not narrow its denial."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english.composition.nodes import is_negated, is_verb, lemma_of
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node, Tree
from reasoner.english.words.wordnet import senses


def without_idle_phrases(node: Node, tree: Tree) -> Node:
    if not is_verb(node) and not node.first("cop"):
        return node
    idle = word_class("strengthening")
    is_perfect = any(each.form in ("has", "have", "'ve") for each in node.all("aux"))
    if is_perfect and (node.first("obj", "passive") or not _is_motion(node)):
        idle |= word_class("up_to_now")
    if "never" in node.forms("advmod"):
        idle |= word_class("lifelong")
    comments = (each for each in node.all("obl", "advmod") if _is_comment(each, tree))
    return _with_plain_denial(_without(node.without(*comments), idle))


def _is_motion(verb: Node) -> bool:
    """With such a verb, "so far" may be a distance."""
    return any(each.category == "verb.motion" for each in senses(lemma_of(verb), "v")[:1])


def _is_comment(phrase: Node, tree: Tree) -> bool:
    """Only commas tell "Bo, oddly, did not act" from "Bo did not act oddly"."""
    first, last = phrase.words[0].first, phrase.words[-1].last
    is_closed = [each.text for each in tree.tokens[last + 1 : last + 2]] == [","]
    is_apart = tree.is_set_off(phrase) or (first == 0 and is_closed)
    return is_apart and phrase.spelling in word_class("commenting")


def _without(node: Node, idle: frozenset[str]) -> Node:
    """Drop them from a verb, or from its object, on which the parser may have hung them."""
    for child in node.all("obl", "advmod", "nmod", "obj"):
        if child.role == "obj":
            node = node.without(child).adding(_without(child, idle))
        elif child.spelling in idle:
            node = node.without(child)
    return node


def _with_plain_denial(node: Node) -> Node:
    """Read "at no point did it ring" as "it did not ring"."""
    subject = node.first("nsubj")
    if not subject or is_negated(node) or node.first("conj") or subject.first("nummod", "conj"):
        return node
    # A quantifier or a modal would come to outscope the denial.
    is_plain = subject.kind in ("NAME", "NOUN", "NOUNS") and subject.forms("det") in ([], ["the"])
    if not is_plain or any(each.kind == "MODAL" for each in node.all("aux")):
        return node
    for phrase in node.all("obl"):
        if phrase.spelling.replace(" no ", " any ") in word_class("strengthening"):
            word = replace(node.word, text="not", category="NOT", tag="RB")
            return node.without(phrase).adding(Node(word, "advmod"))
    return node
