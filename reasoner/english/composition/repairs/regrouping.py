"""Putting each conjunct and correlative of a tree where its meaning applies."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english.composition.coordination import connectives
from reasoner.english.composition.predicates.ellipsis import is_elliptical
from reasoner.english.syntax import Node, Tree

_AUXILIARIES = ("aux", "passive", "cop")
_HALVES = {"either": {"or"}, "neither": {"nor", "or"}, "both": {"and"}, "not only": {"and"}}


def regrouped(node: Node, tree: Tree) -> Node:
    """Regroup one node, whose dependents have been regrouped already."""
    node = _with_parallel_phrase_lowered(_without_otherwise(node))
    node = _flattened(_with_correlative_lowered(node), tree)
    return _with_negation_scoped(_with_either_fronted(node))


def with_exclusion_placed(root: Node) -> Node:
    """Hang "but not both" on the "or" before it."""
    for phrase in root.walk():
        if phrase.form.strip("( )") == "but not both":
            ors = [n for n in root.walk() if n.form == "or" and n.position < phrase.position]
            if ors:
                last = max(ors, key=lambda each: each.position)
                return _replaced(
                    _replaced(root, phrase), last, last.adding(phrase.as_role("exclusion"))
                )
    return root


def _replaced(node: Node, old: Node, *new: Node) -> Node:
    children = (new if n == old else (_replaced(n, old, *new),) for n in node.children)
    return replace(node, children=tuple(each for group in children for each in group))


def _without_otherwise(node: Node) -> Node:
    """In "or, if not, ..." and "or, if he does, ...", the condition says no more than "or"."""
    if node.forms("cc") != ["or"]:
        return node
    for condition in node.all("advcl", "advmod"):
        is_bare = all(n.role in ("mark", "nsubj") or n.kind == "NOT" for n in condition.children)
        is_echo = is_bare and is_elliptical(condition) and condition.forms("mark") == ["if"]
        if (is_echo or condition.form == "if not") and condition.position < node.position:
            return node.without(condition, *(n for n in node.all("advmod") if n.form == "then"))
    return node


def _with_parallel_phrase_lowered(node: Node) -> Node:
    """In "is either run by Ann or by Bo", it is the two phrases with "by" that are joined."""
    if node.kind != "VERB" or len(others := node.all("conj")) != 1:
        return node
    other = others[0]
    if other.first("case") and not other.first("nsubj", *_AUXILIARIES):
        for phrase in node.all("obl"):
            if phrase.forms("case") == other.forms("case") and phrase.position < other.position:
                return node.without(phrase, other).adding(phrase.adding(other))
    return node


def _with_correlative_lowered(node: Node) -> Node:
    """In "either drinks tea or coffee", "either" belongs with the tea."""
    if node.first("conj") or not (opener := node.first("preconj")):
        return node
    for inner in node.walk():
        is_free = inner.position > opener.position and not inner.first("preconj")
        if is_free and not _HALVES[opener.form].isdisjoint(connectives(inner)):
            return _replaced(node.without(opener), inner, inner.adding(opener))
    return node


def _flattened(node: Node, tree: Tree) -> Node:
    """Hang every conjunct of "either both A and B or neither C nor D" on the first.

    The words then say how they group, which the tree cannot: it has no node for "A and B".
    So does the comma in "A and B, or C".
    """
    nested = [each for each in node.all("conj") if each.first("conj") and not each.first("nsubj")]
    if not node.first("preconj") and not any(each.first("preconj") for each in nested):
        nested = [
            each
            for each in nested
            if not tree.is_set_off(each) and each.first("cc")
            if tree.is_set_off(each.all("conj")[0]) and each.all("conj")[0].first("cc")
        ]
    lifted = [inner for each in nested for inner in each.all("conj")]
    return node.without(*nested).adding(*(each.without("conj") for each in nested), *lifted)


def _with_either_fronted(node: Node) -> Node:
    """Read "Bo either sings and dances, or he leaves" as "Either Bo sings and dances, or ..."."""
    opener, subject = node.first("preconj"), node.first("nsubj")
    halves = [each for each in node.all("conj") if each.forms("cc") == ["or"]]
    if not (opener and subject and halves and opener.form == "either" and halves[0].first("nsubj")):
        return node
    fronted = replace(opener, word=replace(opener.word, position=subject.position))
    return node.without(opener).adding(fronted)


def _with_negation_scoped(node: Node) -> Node:
    """A "not" before a correlative denies all the conjuncts, and one after it only the first.

    A conjunct is outside the first one's negation just when it has a finite verb of its own.
    """
    opener, others = node.first("preconj"), node.all("conj")
    denial = next((each for each in node.all("advmod") if each.kind == "NOT"), None)
    if not opener or not denial or any(each.first("nsubj", "expl") for each in others):
        return node
    if denial.position < opener.position:
        return node.without("conj").adding(*map(_non_finite, others))
    before = [each for each in node.all(*_AUXILIARIES) if each.position < opener.position]
    bare = [n for n in others if not n.first(*_AUXILIARIES) and "FINITE" not in n.word.category]
    return node.without(*bare).adding(*(each.adding(*before) for each in bare))


def _non_finite(node: Node) -> Node:
    word = replace(node.word, category=node.word.category.replace("FINITE", "BASE"))
    children = (_non_finite(n) if n.role in _AUXILIARIES else n for n in node.children)
    return replace(node, word=word, children=tuple(children))
