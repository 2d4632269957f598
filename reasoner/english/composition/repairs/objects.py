"""Which of the phrases after a verb are its objects, and which give a price or the goods."""

from __future__ import annotations

from reasoner.english.composition.nodes import can_have_two_objects, is_a
from reasoner.english.composition.noun_phrases.descriptions import (
    partitive_whole,
)
from reasoner.english.syntax import Node


def with_title_as_object(node: Node) -> Node:
    """Who photographed "Heron at Dusk" did not become it."""
    if node.kind != "VERB" or node.first("obj", "iobj", "passive") or is_a(node, "equating"):
        return node
    for title in node.all("xcomp"):
        if title.kind == "NAME" and title.word.first < title.word.last and not title.children:
            return node.without(title).adding(title.as_role("obj"))
    return node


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
