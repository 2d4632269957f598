"""Where one name or compound ends and the next begins, and who bears a name."""

from __future__ import annotations

from itertools import pairwise

from reasoner.english.composition.nodes import lemma_of
from reasoner.english.syntax import Node
from reasoner.english.words import animacy
from reasoner.english.words.gazetteer import is_listed

_HEADS = ("head", "chair")
"""With "of", these are people, though that is a rare sense of theirs."""


def with_firm_in_one_piece(node: Node) -> Node:
    """In "joined Acme Ltd", there are not two objects."""
    for name, form in pairwise(node.all("iobj", "obj")):
        is_adjacent = name.words[-1].last + 1 == form.word.first
        if is_adjacent and name.kind == form.kind == "NAME" and is_listed(form.form, "legal_forms"):
            whole = name.adding(Node(form.word, "flat"), *form.children)
            return node.without(name, form).adding(whole.as_role("obj"))
    return node


def with_name_on_its_bearer(node: Node) -> Node:
    """In "the driver of the lorry, Ken Shaw", it is not the lorry that is Ken Shaw."""
    for thing in node.all("nmod") if node.kind == "NOUN" else ():
        name = thing.first("appos")
        if not name or name.kind != "NAME" or thing.kind != "NOUN" or node.first("appos"):
            continue
        words = [each.text for each in name.words if each.kind == "NAME"]
        if not words[1:] or animacy.can_be_person(kind := lemma_of(thing)):
            continue
        has_names = (
            is_listed(kind, "kinds", "named_kinds", "works", "settlements") or kind == "firm"
        )
        is_personal = animacy.surely_names_a_person(" ".join(words)) or (
            animacy.can_be_surname(words[-1].lower()) and not has_names
        )
        if is_personal and (animacy.can_be_person(lemma_of(node)) or node.form in _HEADS):
            return node.without(thing).adding(thing.without(name), name)
    return node


def with_callings_apart(node: Node) -> Node:
    """In "a poet and lens maker", no one makes poets."""
    if node.kind != "NOUN" or not node.first("compound") or node.first("conj"):
        return node
    first, *others = compounds = node.all("compound")
    *listed, last = compounds[-1].all("conj") or [first]
    others = [*(each.without(last, *listed) for each in others), *listed]
    if last.forms("cc") != ["and"] or animacy.must_be_person(lemma_of(last)):
        return node
    is_said_of_one = node.first("cop") or node.role in ("conj", "appos")
    if not is_said_of_one or not all(map(_is_calling, (node, first, *others))):
        return node
    before = [each for each in node.children if each.position < first.position]
    own = last.without("cc").as_role("compound")
    final = node.without(*compounds, *before).adding(*last.all("cc"), own)
    conjuncts = (each.as_role("conj") for each in (*others, final))
    return first.without("conj").adding(*before, *conjuncts).as_role(node.role)


def _is_calling(node: Node) -> bool:
    return animacy.must_be_person(lemma_of(node)) and lemma_of(node) != "child"


def with_modifiers_joined(node: Node) -> Node:
    """Who is "a child and family therapist" is no child."""
    if node.kind != "NOUN" or not node.first("cop") or len(others := node.all("conj")) != 1:
        return node
    [head], kind = others, lemma_of(node)
    is_bare = [each.role for each in head.children][:2] == ["cc", "compound"]
    is_modifier = kind == "child" or not animacy.can_be_person(kind)
    if not is_bare or not is_modifier or not _is_calling(head):
        return node
    joiner, second = head.children[:2]
    both = Node(node.word, "compound", (*node.all("compound"),))
    both = both.adding(second.adding(joiner).as_role("conj"))
    rest = node.without(head, "compound").children
    return head.without(joiner, second).adding(both, *rest).as_role(node.role)
