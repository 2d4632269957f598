"""What someone is accused of, wherever the parser hung it."""

from __future__ import annotations

from reasoner.english.composition.nodes import is_a, is_verb, lemma_of
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.english.words import wordnet


def with_offence_on_its_verb(node: Node) -> Node:
    """In "accused the clerk of fraud", there is no clerk of fraud, and perhaps no fraud."""
    if not is_verb(node) or not is_a(node, "accusing") or not (accused := node.first("obj")):
        return node
    if any(map(_has_of, node.children)):
        return node
    rest, offence = _without_offence(accused)
    return node.without(accused).adding(rest, offence) if offence else node


def _without_offence(noun: Node) -> tuple[Node, Node | None]:
    last = noun.children[-1] if noun.children else None
    if last is None or last.role not in ("nmod", "acl", "appos", "conj"):
        return noun, None
    if _has_of(last) and (is_verb(last) or _is_a_wrong(last)):
        return noun.without(last), last.as_role("advcl" if is_verb(last) else "obl")
    rest, offence = (last, None) if is_verb(last) else _without_offence(last)
    return noun.without(last).adding(rest), offence


def _has_of(phrase: Node) -> bool:
    return phrase.forms("case", "mark") == ["of"]


def _is_a_wrong(noun: Node) -> bool:
    senses = wordnet.senses(lemma_of(noun), "n")[:3]
    kinds = (each for one in senses for each in (one, *one.ancestors()))
    return any(word_class("wrongs").intersection(each.lemmas) for each in kinds)
