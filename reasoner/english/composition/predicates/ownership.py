"""Predicates that name an owner: "the car is hers", "the car was Ann's"."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english import meanings, vocabulary
from reasoner.english.composition.frame import Frame, merge
from reasoner.english.composition.noun_phrases import nouns
from reasoner.english.syntax import Node
from reasoner.english.words import animacy
from reasoner.logic.terms import TRUE, Or, Term
from reasoner.logic.types import EVENT


def owned(node: Node, it: Term, frame: Frame) -> Term | None:
    """What is someone's belongs to them. Either wording bears out a claim."""
    if (owner := _owner(node)) is None:
        return None

    def by(someone: Term) -> Term:
        state = frame.variable("e", EVENT)
        belongs = merge(
            frame.box(state),
            vocabulary.verb("belong")(state),
            vocabulary.SUBJECT(state, it),
            vocabulary.preposition("to")(state, someone),
            frame.tense(state) if frame.tense else TRUE,
        )
        has = vocabulary.POSSESSES(someone, it)
        if frame.tense == vocabulary.PRESENT:
            return merge(has, belongs) if frame.is_affirmed else Or((has, belongs))
        # "Ann's car" has no tense, so it would say that what was hers still is.
        return belongs

    return nouns.argument(owner.as_role("poss"), frame.but(clause=-1)).bind(by)


def _owner(node: Node) -> Node | None:
    if not node.children and (pronoun := meanings.table("owners").get(node.form)):
        return Node(replace(node.word, text=pronoun, category="POSSESSIVE_PRONOUN", tag="PRP$"))
    if node.kind != "NAME" or not node.children or node.children[-1].kind != "POSSESSIVE":
        return None
    name = node.without(node.children[-1])
    words = " ".join(each.text for each in name.words)
    is_plain = all(each.kind == "NAME" for each in name.words)
    return name if is_plain and animacy.surely_names_a_person(words) else None
