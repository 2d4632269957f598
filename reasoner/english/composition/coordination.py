"""Taking a coordination apart, and joining its conjuncts' meanings."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from reasoner.english.composition.frame import Frame, merge
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import EXCLUSIVE
from reasoner.logic.terms import TRUE, Implies, Not, Or, Term


def conjuncts(node: Node, shares: Callable[[Node, Node], bool] = lambda *_: False) -> list[Node]:
    """Split a node into its conjuncts, which all take its role.

    What depends on the first conjunct but follows the last belongs to all of them, and so does
    any other dependent that `shares(dependent, conjunct)`.
    """
    others = node.all("conj")
    first = node.without("conj", "preconj", "cc")
    split = [first]
    for other in others:
        shared = [
            child
            for child in first.children
            if child.position > others[-1].position or shares(child, other)
        ]
        split.append(other.without("cc").adding(*shared).as_role(node.role))
    return split


def connective(node: Node) -> str:
    """Which of "and", "or" and "nor" joins the conjuncts."""
    words = {*node.forms("preconj")}
    for conjunct in node.all("conj"):
        words.update(conjunct.forms("cc"))
        if not conjunct.first("cc") and conjunct.first("conj"):
            words.add(connective(conjunct))
    if words & {"neither", "nor"}:
        return "nor"
    return "or" if words & {"or", "and / or", "/"} else "and"


def join(node: Node, parts: Sequence[Term], frame: Frame) -> Term:
    words = [word for conjunct in node.all("conj") for word in conjunct.forms("cc")]
    if "rather than" in words:
        return merge(parts[0], *map(Not, parts[1:]))
    if {"and", "or"} <= {*words}:
        return _mixed(node, parts)
    match connective(node):
        case "nor" if "neither" not in node.forms("preconj"):
            return merge(parts[0], *map(Not, parts[1:]))  # "Bo did not sing, nor did he dance."
        case "nor":
            return merge(*map(Not, parts))
        case "or" if "either" in node.forms("preconj") and len(parts) == 2:
            is_asserted = frame.may_omit and not frame.is_downward and not frame.is_embedded
            not_both = Implies(EXCLUSIVE, Not(merge(*parts))) if is_asserted else TRUE
            return merge(Or(tuple(parts)), not_both)
        case "or":
            return Or(tuple(parts))
    return merge(*parts)


def _mixed(node: Node, parts: Sequence[Term]) -> Term:
    """Read "and" as binding more tightly than "or"."""
    alternatives = [[parts[0]]]
    for conjunct, part in zip(node.all("conj"), parts[1:], strict=True):
        if "or" in conjunct.forms("cc"):
            alternatives.append([])
        alternatives[-1].append(part)
    return Or(tuple(merge(*alternative) for alternative in alternatives))
