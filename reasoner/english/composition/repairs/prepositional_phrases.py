"""Which words make a preposition, and what its phrase belongs to."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english.composition.nodes import is_negated
from reasoner.english.composition.noun_phrases.descriptions import (
    is_inclusion,
    is_plural,
)
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.syntax import Node

_WITHIN_A_NOUN_PHRASE = ("nmod", "acl", "obl", "relcl")


def with_object_repeated(node: Node) -> Node:
    """Read "before and after the storm" as "before the storm and after the storm"."""
    first = node.first("case")
    if not first or not (second := first.first("sharing")):
        return node
    outside = [each for each in node.children if each.position <= first.position]
    again = node.without(*outside).adding(*second.all("cc"), second.without("cc").as_role("case"))
    return node.without(first).adding(first.without(second), again.as_role("conj"))


def with_complex_preposition(node: Node) -> Node:
    """In "on top of the box" there is no top, but one preposition."""
    first, noun = node.first("case"), node.first("nmod")
    last = noun and noun.first("case")
    if not (first and noun and last) or last.position - first.position != 2:
        return node
    if meaning := lexicon().complex_prepositions.get(f"{first.form} {node.form} {last.form}"):
        case = Node(replace(first.word, last=last.word.last, text=meaning), "case")
        others = node.without(first, noun).children
        return noun.without(last).adding(case, *others).as_role(node.role)
    return node


def with_standard_on_its_adjective(node: Node) -> Node:
    """A taller man than Bo is a man who is taller than Bo."""
    standards = [each for each in node.all("nmod", "obl") if each.forms("case") == ["than"]]
    for adjective in node.all("amod"):
        if (
            standards
            and adjective.kind == "COMPARATIVE"
            and adjective.form not in ("more", "less", "fewer")
        ):
            compared = adjective.adding(standards[0].as_role("obl"))
            return node.without(adjective, standards[0]).adding(compared)
    return node


def with_despite(node: Node) -> Node:
    """Read an opening "for all her fame" as "despite her fame"."""
    for phrase in node.all("obl"):
        opening = [each.form for each in phrase.words[:2]]
        is_own = phrase.kind == "NOUN" and phrase.first("poss") and phrase.position < node.position
        if opening == ["for", "all"] and is_own and is_negated(node) and node.first("obj"):
            case = phrase.all("case")[0]
            despite = replace(case, word=replace(case.word, text="despite"))
            return node.without(phrase).adding(phrase.without(case, "predet").adding(despite))
    return node


def with_range_ends_apart(node: Node) -> Node:
    """In "from 2011 to 2013", the second phrase says nothing of the first."""
    for start in node.all("obl", "nmod"):
        ends = [each for each in start.all("nmod") if each.forms("case") in (["to"], ["until"])]
        if start.forms("case") == ["from"] and ends:
            return node.without(start).adding(start.without(ends[0]), ends[0].as_role(start.role))
    return node


def with_examples(node: Node) -> Node:
    """Give "including ..." to the nearest plural: "the plants run by Acme, including Dunmore"."""
    if not is_plural(node) or not node.children:
        return node
    rest, examples = _without_stray_examples(node.children[-1])
    return node.without(node.children[-1]).adding(rest, *examples) if examples else node


def _without_stray_examples(node: Node) -> tuple[Node, list[Node]]:
    if node.role not in _WITHIN_A_NOUN_PHRASE or is_plural(node) or not node.children:
        return node, []
    last = node.children[-1]
    if is_inclusion(last):
        return node.without(last), [last]
    rest, examples = _without_stray_examples(last)
    return (node.without(last).adding(rest), examples) if examples else (node, [])
