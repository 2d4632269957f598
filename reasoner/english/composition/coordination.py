"""Taking a coordination apart, and joining its conjuncts' meanings."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from reasoner.english.composition.frame import Frame, UngrammaticalError, merge
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import EXCLUSIVE
from reasoner.logic.terms import TRUE, Implies, Not, Or, Term

_PARTNERS = {"either": "or", "neither": "nor", "both": "and", "not only": "and"}
_CONNECTIVES = {"or": "or", "and / or": "or", "/": "or", "nor": "nor", "rather than": "not"}


def flattened(node: Node) -> Node:
    """Hang every conjunct of "either both A and B or neither C nor D" on the first.

    The words then say how they group, which the tree cannot: it has no node for "A and B".
    """
    children = [flattened(child) for child in node.children]
    node = replace(node, children=tuple(children))
    nested = [each for each in node.all("conj") if each.first("conj") and not each.first("nsubj")]
    if not node.first("preconj") and not any(each.first("preconj") for each in nested):
        return node
    lifted = [inner for each in nested for inner in each.all("conj")]
    return node.without(*nested).adding(*(each.without("conj") for each in nested), *lifted)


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
        other = other.without("cc") if other.first("conj") else other.without("cc", "preconj")
        split.append(other.adding(*shared).as_role(node.role))
    return split


def _connectives(node: Node) -> list[str]:
    """The word before each later conjunct. A comma stands for the next word that is said."""
    words: list[str] = []
    for conjunct in reversed(node.all("conj")):
        if said := conjunct.forms("cc"):
            words.append(_CONNECTIVES.get(said[-1], "and"))
        else:
            inner = _connectives(conjunct)
            words.append(inner[0] if inner else words[-1] if words else "and")
    return words[::-1]


def connective(node: Node) -> str:
    """Which of "and", "or" and "nor" joins the conjuncts most loosely."""
    words = _connectives(node)
    return next((word for word in ("or", "nor") if word in words), "and")


def join(node: Node, parts: Sequence[Term], frame: Frame) -> Term:
    """Group the conjuncts' meanings by their correlatives. Otherwise "and" binds before "or"."""
    words: deque[str | Term] = deque([*node.forms("preconj"), parts[0]])
    for conjunct, word, part in zip(node.all("conj"), _connectives(node), parts[1:], strict=False):
        words += [word, *([] if conjunct.first("conj") else conjunct.forms("preconj")), part]
    may_exclude = frame.is_source and not frame.is_downward and not frame.is_embedded

    def alternatives() -> Term:
        options = [conjunction()]
        while words and words[0] == "or":
            words.popleft()
            options.append(conjunction())
        return Or(tuple(options)) if options[1:] else options[0]

    def conjunction() -> Term:
        said = [operand()]
        while words and words[0] in ("and", "nor", "not"):
            said.append(operand() if words.popleft() == "and" else Not(operand()))
        return merge(*said)

    def operand() -> Term:
        if not isinstance(opener := words.popleft(), str):
            return opener
        partner, read = _PARTNERS[opener], conjunction if opener == "either" else operand
        options = [read()]
        while words and (
            words[0] == partner or (opener == "neither" and words[0] == "or" and not options[1:])
        ):
            words.popleft()
            options.append(read())
        if len(options) == 1:
            raise frame.refusal(node, f'lacks the "{partner}" for "{opener}"', UngrammaticalError)
        if opener == "neither":
            return merge(*map(Not, options))
        if opener != "either":
            return merge(*options)
        is_exclusive = may_exclude and len(options) == 2
        not_both = Implies(EXCLUSIVE, Not(merge(*options))) if is_exclusive else TRUE
        return merge(Or(tuple(options)), not_both)

    return alternatives()
