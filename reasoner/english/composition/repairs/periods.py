"""Corrections to a tree where a noun names a stretch of time, or is said to end."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english import meanings
from reasoner.english.composition.nodes import lemma_of
from reasoner.english.syntax import Node
from reasoner.english.words.morphology import possible_tags
from reasoner.english.words.time_nouns import is_time_noun

_LIMITS = (["after"], ["before"], ["until"], ["since"])


def with_activity_as_noun(node: Node) -> Node:
    """In "a period of drying", as in "a period of rain", the last word is a noun."""
    for activity in node.all("acl") if node.kind == "NOUN" else ():
        is_bare = activity.word.tag == "VBG" and [n.form for n in activity.children] == ["of"]
        if is_bare and is_time_noun(lemma_of(node)):
            word = replace(activity.word, category="NOUN", tag="NN")
            noun = Node(word, "nmod", (activity.children[0].as_role("case"),))
            return node.without(activity).adding(noun)
    return node


def with_ending_as_clause(node: Node) -> Node:
    """In "left after the trial finished", "finished" is a clause's verb, and describes nothing."""
    verb = node.children[-1] if node.role == "obl" and node.forms("case") in _LIMITS else None
    if not verb or verb.role != "acl" or verb.children or "VBD" not in possible_tags(verb.form):
        return node
    if meanings.table("aspectual").get(lemma_of(verb)) not in ("starts", "finishes"):
        return node
    case, finite = node.all("case")[0], replace(verb.word, category="VERB FINITE", tag="VBD")
    mark = Node(replace(case.word, category="SUBORDINATOR"), "mark")
    measures = [each for each in node.children if each.position < case.position]
    subject = node.without(case, verb, *measures).as_role("nsubj")
    before = (each.as_role("unmarked") if each.role == "apart" else each for each in measures)
    return Node(finite, "advcl").adding(*before, mark, subject)
