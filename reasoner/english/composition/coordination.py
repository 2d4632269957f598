"""Taking a coordination apart, and joining its conjuncts' meanings."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence

from reasoner.english.composition.frame import Frame, UngrammaticalError, merge
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import EXCLUSIVE
from reasoner.logic.terms import Implies, Not, Or, Term

_PARTNERS = {"either": "or", "neither": "nor", "both": "and", "not only": "and"}
_CONNECTIVES = dict.fromkeys(("or", "or else", "and / or", "/", "if not"), "or") | {
    "nor": "nor",
    "rather than": "not",
}
_LOOSE_AND = ", and"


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


def connectives(node: Node) -> list[str]:
    """The word before each later conjunct. A comma stands for the next word that is said."""
    words: list[str] = []
    for conjunct in reversed(node.all("conj")):
        if said := conjunct.forms("cc"):
            words.append(_CONNECTIVES.get(said[-1], "and"))
        else:
            inner = connectives(conjunct)
            words.append(inner[0] if inner else words[-1] if words else "and")
    return words[::-1]


def connective(node: Node) -> str:
    """Which of "and", "or" and "nor" joins the conjuncts most loosely."""
    words = connectives(node)
    return next((word for word in ("or", "nor") if word in words), "and")


def _punctuated(node: Node, frame: Frame) -> list[str]:
    """The connectives, with a looser "and" after a comma: "A or B, and C"."""
    words, others = connectives(node), node.all("conj")
    set_off = [bool(each.first("cc")) and frame.tree.is_set_off(each) for each in others]
    if ("or", True) in zip(words, set_off, strict=True) or node.forms("preconj") not in (
        [],
        ["either"],
    ):
        return words
    if node.first("preconj"):  # the first half of "either" cannot be cut short
        start = words.index("or") if "or" in words else len(words)
        set_off[:start] = [False] * start
    return [
        _LOOSE_AND if pair == ("and", True) else pair[0]
        for pair in zip(words, set_off, strict=True)
    ]


def join(node: Node, parts: Sequence[Term], frame: Frame) -> Term:
    """Group the conjuncts' meanings by correlatives and commas, or else "and" before "or"."""
    others = node.all("conj")
    words: deque[str | Term] = deque([*node.forms("preconj"), parts[0]])
    for conjunct, word, part in zip(others, _punctuated(node, frame), parts[1:], strict=False):
        words += [word, *([] if conjunct.first("conj") else conjunct.forms("preconj")), part]
    # "Did either Ann or Bo call?" is not answered "no" if both did.
    is_predicate = node.role not in ("nsubj", "obj", "obl", "nmod")
    may_exclude = frame.is_affirmed or (is_predicate and not frame.is_asked)
    may_exclude &= not frame.is_embedded
    says_not_both = any(word.first("exclusion") for each in others for word in each.all("cc"))

    def series() -> Term:
        said = [alternatives()]
        while words and words[0] == _LOOSE_AND:
            words.popleft()
            said.append(alternatives())
        return merge(*said)

    def alternatives() -> Term:
        options = [conjunction()]
        while words and words[0] == "or":
            words.popleft()
            options.append(conjunction())
        return one_of(options, is_exclusive=False) if options[1:] else options[0]

    def one_of(options: Sequence[Term], *, is_exclusive: bool) -> Term:
        some, not_both = Or(tuple(options)), Not(merge(*options))
        if says_not_both:
            return merge(some, not_both)
        return merge(some, Implies(EXCLUSIVE, not_both)) if is_exclusive else some

    def conjunction() -> Term:
        said = [operand()]
        while words and words[0] in ("and", "nor", "not"):
            said.append(operand() if words.popleft() == "and" else Not(operand()))
        return merge(*said)

    def first_half(partner: str) -> Term:
        """All that comes before the partner: "neither sings and dances nor ..."."""
        half = operand()
        while partner in words and words[0] in ("and", "or") and words[0] != partner:
            word, more = words.popleft(), operand()
            half = merge(half, more) if word == "and" else Or((half, more))
        return half

    def operand() -> Term:
        if not isinstance(opener := words.popleft(), str):
            return opener
        partner = _PARTNERS[opener]
        if opener == "neither" and "nor" not in words:
            partner = "or"
        options = [conjunction() if opener == "either" else first_half(partner)]
        while words and words[0] == partner:
            words.popleft()
            options.append(conjunction() if opener == "either" else operand())
        if len(options) == 1:
            raise frame.refusal(node, f'lacks the "{partner}" for "{opener}"', UngrammaticalError)
        if opener == "neither":
            return merge(*map(Not, options))
        if opener != "either":
            return merge(*options)
        return one_of(options, is_exclusive=may_exclude and len(options) == 2)

    return series()
