"""Predicates that are left unsaid: "Bo did too", "and Bo by train"."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english import vocabulary
from reasoner.english.composition import events, prepositions
from reasoner.english.composition.frame import (
    Frame,
    Property,
    UngrammaticalError,
    is_a,
    is_verb,
    lemma_of,
    merge,
)
from reasoner.english.composition.prepositions import preposition_of
from reasoner.english.syntax import Node
from reasoner.logic.terms import TRUE, Term


def is_elliptical(node: Node) -> bool:
    is_auxiliary = node.kind == "MODAL" or (
        is_verb(node) and lemma_of(node) in ("do", "have", "be")
    )
    return is_auxiliary and not node.first("obj", "xcomp", "ccomp", "csubj", "passive", "expl")


def with_gaps_filled(node: Node) -> Node:
    """Give "and Bo by train" the verb of the clause before it, and what that says besides."""
    for remnant in node.all("remnant"):
        contrasts = [each.as_role("obl") for each in remnant.all("orphan")]
        replaced = {preposition_of(each) for each in contrasts}
        shared = node.without(
            *("nsubj", "remnant", "conj"),
            *(each for each in node.all("obl") if preposition_of(each) in replaced),
        )
        subject = remnant.without("orphan", "cc").as_role("nsubj")
        clause = shared.adding(subject, *contrasts, *remnant.all("cc")).as_role("conj")
        # It follows all the first clause's own phrases, so that it takes none of them again.
        clause = replace(clause, word=replace(clause.word, position=remnant.position))
        node = node.without(remnant).adding(clause)
    return node


def verb_phrase(node: Node, subject: Term | None, frame: Frame, about: Property | None) -> Term:
    """Read "Bo did too" as the last predicate, with what this clause says instead."""
    if frame.notes.recall.predicate is None or lemma_of(node) == "be":
        raise frame.refusal(node, "stands for a verb that has not been said", UngrammaticalError)
    tree, earlier = frame.notes.recall.predicate
    replaced = {preposition_of(each) for each in node.all("obl")}
    earlier = earlier.without(
        *("aux", "conj", "advcl", "parataxis"),
        *(each for each in earlier.all("obl") if preposition_of(each) in replaced),
        *(each for each in earlier.all("advmod") if is_a(each, "negating")),
    )

    def here(it: Term) -> Term:
        phrases = (prepositions.of_thing(each, it, frame) for each in node.all("obl"))
        others = (events.modifier(each, it, subject, frame) for each in node.all("advmod", "advcl"))
        return merge(*phrases, *others, about(it) if about else TRUE)

    if node.kind == "MODAL" and node.form not in ("will", "wo", "'ll"):
        content = events.event(earlier, subject, frame.but(tree=tree, tense=None), here)
        return frame.context(vocabulary.modality(lemma_of(node)), content)
    return events.event(earlier, subject, frame.but(tree=tree), here)
