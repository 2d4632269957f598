"""What a phrase shows of a set: its size, what it is part of, and how to pick it out again."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english.composition.frame import Frame
from reasoner.english.composition.nodes import is_a, is_negated, lemma_of
from reasoner.english.composition.noun_phrases import descriptions
from reasoner.english.mentions import Extent
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.syntax import Node
from reasoner.english.words.morphology import lemma, possible_tags

_LEFT_OVER = ("other", "remaining")
_REMAINDERS = ("rest", "remainder", "others")
_ADDED = ("others", "more", "further", "additional")
_WHOLLY = ("all", "each", "both", "none", "neither", "any", "either")


def extent_of(node: Node, role: str, frame: Frame) -> Extent:
    whole = whole_of(node)
    clause = next((each for each in frame.tree.root.walk() if each.position == frame.clause), None)
    is_said = role in ("nsubj", "obj") and frame.is_affirmed and not frame.is_embedded
    return Extent(
        size_of(node),
        whole.position if whole and node.form not in _WHOLLY else None,
        is_complement(node),
        frozenset(word for each in node.children for word in _traits(each)),
        frozenset(_predicate(clause) if clause and is_said else ()),
        not any(n is not whole for n in node.all("compound", "nmod", "poss", "flat")),
    )


def size_of(node: Node) -> int | None:
    """How many things a phrase says there are, if it says exactly."""
    size = node if node.kind == "NUMBER" else node.first("nummod")
    if size is None:
        return 2 if "both" in (node.form, *node.forms("det", "predet")) else None
    is_bounded = any(n.kind == "BOUND" and n.form not in ("exactly", "only") for n in size.children)
    if is_bounded or any(each.kind == "NUMBER" for each in size.all("conj")):
        return None
    total = 0
    for word in (*size.forms("compound"), size.form):
        digits = word.replace(",", "")
        if word in lexicon().numbers:
            total += int(lexicon().numbers[word])
        elif digits.isdecimal() and len(digits) < 20:
            total += int(digits)
        elif word in lexicon().multipliers and len(size.all("compound")) <= 1:
            total = (total or 1) * int(lexicon().multipliers[word])
        else:
            return None
    return total


def is_complement(node: Node) -> bool:
    """Whether a phrase means what is left of a set: "the other two", "the rest of them"."""
    is_definite = node.first("poss") or {"the", "all", "both"} & {*node.forms("det", "predet")}
    if node.form in _REMAINDERS and not node.first("compound"):  # "the bed rest" is none
        return bool(is_definite) and (not _of_phrase(node) or whole_of(node) is not None)
    return bool(is_definite and {node.form, *node.forms("amod")} & {*_LEFT_OVER})


def is_another(node: Node, frame: Frame) -> bool:
    """Whether a phrase adds to earlier things: "another", "two others", "three more pumps"."""
    if "another" in (*node.forms("det"), node.form) or "other" in node.forms("amod"):
        return True
    is_added = not {node.form, *node.forms("amod", "advmod")}.isdisjoint(_ADDED)
    is_compared = any(each.text == "than" for each in frame.tree.tokens[node.word.last :])
    return is_added and bool(size_of(node)) and not is_compared and not is_complement(node)


def whole_of(node: Node) -> Node | None:
    """Find the set of which a phrase is a part."""
    is_ranked = node.kind == "SUPERLATIVE" or "most" in node.forms("advmod")
    is_part = is_ranked or node.form in (*_REMAINDERS, "other") or is_a(node, "fractions")
    whole = _of_phrase(node) if is_part else descriptions.partitive_whole(node)
    is_set = whole and (descriptions.is_plural(whole) or whole.kind == "NUMBER")
    return whole if whole and is_set and not descriptions.is_bare(whole) else None


def _of_phrase(node: Node) -> Node | None:
    return next((each for each in node.all("nmod", "obl") if each.forms("case") == ["of"]), None)


def without_remainder(complement: Node) -> Node:
    """What describes a complement's members, without the word that says they are left over."""
    node = complement.without(*(n for n in complement.all("amod") if n.form in _LEFT_OVER))
    if node.form not in _REMAINDERS:
        return node
    return replace(node, word=replace(node.word, text="things", category="NOUNS", tag="NNS"))


def _traits(modifier: Node) -> list[str]:
    """What "closed" or "who voted for it" says, in the terms of `_predicate`."""
    if modifier.role == "amod" and modifier.form not in _LEFT_OVER:
        return [_root(modifier)]
    return _predicate(modifier) if modifier.role in ("relcl", "acl") else []


def _predicate(clause: Node) -> list[str]:
    if any(each.kind == "MODAL" for each in clause.all("aux")):
        return [f"{' '.join(clause.forms('aux'))} {_root(clause)}"]
    words = [_root(clause)]
    if lemma_of(clause) in ("stay", "remain"):
        words += map(_root, clause.all("xcomp"))
    for each in clause.all("obj", "obl"):
        if each.kind != "RELATIVE":
            words.append(f"{words[0]} {' '.join(each.forms('case'))} {lemma_of(each)}")
    return [f"not {each}" for each in words] if is_negated(clause) else words


def _root(node: Node) -> str:
    """The verb behind a participle, even one that was taken for an adjective."""
    for tag in ("VBN", "VBG") if node.kind == "ADJECTIVE" else ():
        if tag in possible_tags(node.form):
            return lemma(node.form, tag)
    return lemma_of(node)
