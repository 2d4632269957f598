"""Corrections to a tree where a noun names a stretch of time, or is said to end."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from reasoner.english import meanings
from reasoner.english.composition.nodes import is_measure, lemma_of
from reasoner.english.syntax import Node
from reasoner.english.words.morphology import possible_tags
from reasoner.english.words.time_nouns import is_time_noun
from reasoner.english.words.wordnet import senses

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


def with_gerund_as_noun(node: Node) -> Node:
    """Unlike "the missing", "the drying" is a noun."""
    is_definite = node.kind in ("ADJECTIVE", "VERB") and node.first("det")
    is_gerund = is_definite and "VBG" in possible_tags(node.form) and not senses(node.form, "a")
    return _as_noun(node) if is_gerund else node


def with_activity_as_subject(node: Node) -> Node:
    """In "Drying began", the capital makes no name."""
    subject = node.first("nsubj")
    if not subject or subject.kind != "NAME" or subject.word.last > 0 or subject.children:
        return node
    is_phase = lemma_of(node) in meanings.table("aspectual") and not node.first("obj", "xcomp")
    if not is_phase or "VBG" not in possible_tags(subject.form):
        return node
    return node.without(subject).adding(_as_noun(subject))


def _as_noun(node: Node) -> Node:
    return replace(node, word=replace(node.word, category="NOUN", tag="NN"))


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


def with_offset_off_its_date(node: Node) -> Node:
    """In "at 18:00, four hours after the fault", the hours go with "after"."""
    for date, phrase in pairwise(node.all("obl", "advcl")):
        measure, marker = date.first("apart", "appos"), phrase.first("mark", "case")
        if not measure or not marker or marker.form not in ("after", "before"):
            continue
        is_next = measure.words[-1].last + 1 == marker.word.first
        if is_next and is_measure(measure) and is_time_noun(lemma_of(measure)):
            return node.without(date).adding(date.without(measure), measure.as_role("unmarked"))
    return node
