"""Which of the phrases after a verb are its objects, and which give a price or the goods."""

from __future__ import annotations

from reasoner.english.composition.nodes import can_have_two_objects, is_a, lemma_of
from reasoner.english.composition.noun_phrases.descriptions import (
    partitive_whole,
)
from reasoner.english.parsing.preferences import WITH_AN_OBJECT
from reasoner.english.syntax import Node
from reasoner.english.words.wordnet import senses

_LINKING = {6, 7}
"""WordNet's frames for verbs that say what their subject is: "turned traitor"."""


def with_title_as_object(node: Node) -> Node:
    """Who photographed "Heron at Dusk" did not become it."""
    if node.kind != "VERB" or node.first("obj", "iobj", "passive") or is_a(node, "equating"):
        return node
    for title in node.all("xcomp"):
        if title.kind == "NAME" and title.word.first < title.word.last and not title.children:
            return node.without(title).adding(title.as_role("obj"))
    return node


def with_noun_as_object(node: Node) -> Node:
    """Who noticed mould did not become it."""
    thing = node.first("xcomp")
    if not thing or thing.kind not in ("NOUN", "NOUNS") or thing.first("mark", "cop", "case"):
        return node
    if not _lacks_its_object(node):
        return node
    later = [n for n in thing.all("unmarked", "obl", "advcl") if n.position > thing.position]
    return node.without(thing).adding(thing.without(*later).as_role("obj"), *later)


def _lacks_its_object(verb: Node) -> bool:
    is_active = verb.kind == "VERB" and (verb.word.tag != "VBN" or bool(verb.first("aux")))
    may_have_a_gap = verb.first("filler") or verb.role in ("relcl", "gapxcomp", "gapccomp")
    if not is_active or may_have_a_gap or verb.first("obj", "iobj", "passive"):
        return False
    frames = [each.frames for each in senses(lemma_of(verb), "v")]
    is_linking = is_a(verb, "equating") or any(each & _LINKING for each in frames)
    return not is_linking and any(each & WITH_AN_OBJECT for each in frames[:1])


def with_compound_object(node: Node) -> Node:
    """In "issued a crane permit to Bo", nothing is issued to a crane."""
    objects = node.all("iobj", "obj")
    has_recipient = any(each.forms("case") == ["to"] for each in node.all("obl"))
    if len(objects) != 2 or not has_recipient or not is_a(node, "transferring"):
        return node
    first, second = objects
    is_adjacent = first.word.last + 1 == second.word.first
    if first.kind != "NOUN" or second.kind not in ("NOUN", "NOUNS") or not is_adjacent:
        return node
    outer = first.all("det", "poss", "nummod", "amod")
    whole = second.adding(*outer, first.without(*outer).as_role("compound"))
    return node.without(first, second).adding(whole.as_role("obj"))


def with_object_in_its_clause(node: Node) -> Node:
    """In "rejected claims that Acme underpaid its staff", it is not the staff who are rejected."""
    objects = node.all("obj", "iobj")
    if len(objects) != 2 or can_have_two_objects(node) or not is_a(objects[0], "content_nouns"):
        return node
    claim, stray = objects
    clause = claim.first("relcl", "acl")
    if not clause or clause.first("obj") or clause.words[-1].last + 1 != stray.words[0].first:
        return node
    whole = claim.without(clause).adding(clause.adding(stray.as_role("obj")))
    return node.without(claim, stray).adding(whole.as_role("obj"))


def with_recipient(node: Node) -> Node:
    """Of two objects, the first is the indirect one."""
    if node.first("passive") and can_have_two_objects(node) and not node.first("obj"):
        for thing in node.all("xcomp"):  # who is issued a pass does not become one
            is_noun = thing.kind in ("NOUN", "NOUNS", "CURRENCY")
            if is_noun and not thing.first("mark", "cop", "case"):
                return node.without(thing).adding(thing.as_role("obj"))
    if len(objects := node.all("obj")) == 2 and not node.first("iobj"):
        return node.without(objects[0]).adding(objects[0].as_role("iobj"))
    return node


def with_price_on_its_verb(node: Node) -> Node:
    """In "bought three books for $50", the sum is that of the purchase, not of each book."""
    if node.kind != "VERB" or not is_a(node, "trading") or not (goods := node.first("obj")):
        return node
    holder = partitive_whole(goods) or goods
    for price in holder.all("nmod"):
        if price.kind == "CURRENCY" and price.forms("case") == ["for"]:
            rest = holder.without(price)
            rest = rest if holder is goods else goods.without(holder).adding(rest)
            return node.without(goods).adding(rest, price.as_role("obl"))
    return node


def with_goods_joined(node: Node) -> Node:
    """In "paid $120 for a desk and a chair", no chair is paid."""
    price = node.first("obj")
    if not price or price.kind != "CURRENCY" or not is_a(node, "paying"):
        return node
    goods, others = price.first("nmod"), price.all("conj")
    if not goods or goods.forms("case") != ["for"] or not others:
        return node
    for each in others:
        is_sum = is_a(each, "money") or is_a(each, "sums") or each.first("nmod")
        if is_sum or each.kind not in ("NOUN", "NOUNS") or each.position < goods.position:
            return node
    lot = goods.adding(*others).as_role("obl")
    return node.without(price).adding(price.without(goods, "conj"), lot)
