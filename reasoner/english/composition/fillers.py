"""Moving a fronted phrase back to the gap that it fills."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english.composition.nodes import can_have_two_objects
from reasoner.english.syntax import Node, Word

_RELATIVE_WORDS = ("RELATIVE", "WHOSE", "WH_ADVERB")


def restored(clause: Node) -> Node:
    filler = clause.first("filler")
    return _filled(clause.without(filler), filler) if filler else clause


def with_relative_pronoun(clause: Node) -> Node:
    """Give "the book Bo read" and "whoever read it" the pronoun that they leave unsaid."""
    fronted = clause.children[0] if clause.children else clause
    is_said = fronted.position < clause.position and any(
        node.kind in _RELATIVE_WORDS for node in _outside_relatives(fronted)
    )
    if is_said:
        return clause
    at = clause.position
    pronoun = Node(Word(at, at, at, "that", "RELATIVE", "WDT"), "obj")
    if clause.first("nsubj"):
        return _filled(clause, pronoun)
    return clause if clause.first("expl", "csubj") else clause.adding(pronoun.as_role("nsubj"))


def placeholder(phrase: Node) -> Node:
    """Stand in for a phrase that has been given wider scope. It means the frame's `gap`."""
    return Node(replace(phrase.word, category="RELATIVE"), phrase.role, (*phrase.all("case"),))


def _outside_relatives(node: Node) -> list[Node]:
    inner = (child for child in node.children if child.role != "relcl")
    return [node, *(each for child in inner for each in _outside_relatives(child))]


def _filled(clause: Node, filler: Node) -> Node:
    if preposition := clause.first("stranded"):
        phrase = replace(filler, role="obl", children=(preposition.as_role("case"),))
        return clause.without(preposition).adding(phrase.adding(*filler.children))
    if inner := clause.first("gapxcomp", "gapccomp"):
        lacks_subject = inner.role == "gapccomp" and not inner.first("nsubj")
        filled = inner.adding(filler.as_role("nsubj")) if lacks_subject else _filled(inner, filler)
        return clause.without(inner).adding(filled.as_role(inner.role.removeprefix("gap")))
    if other := _other_object(clause):
        is_receiver = filler.form in ("who", "whom") or other.kind == "CURRENCY"
        roles = ("iobj", "obj") if is_receiver else ("obj", "iobj")
        return clause.without(other).adding(filler.as_role(roles[0]), other.as_role(roles[1]))
    return clause.adding(filler.as_role("obj"))


def _other_object(clause: Node) -> Node | None:
    """Find "Bo" in "what Ann gave Bo", which the grammar cannot tell from "what Ann called Bo"."""
    sums = (each for each in clause.all("unmarked") if each.kind == "CURRENCY")
    other = clause.first("xcomp") or next(sums, None)
    is_noun = other and other.kind in ("NAME", "NOUN", "NOUNS", "PRONOUN", "CURRENCY")
    return other if is_noun and can_have_two_objects(clause) else None
