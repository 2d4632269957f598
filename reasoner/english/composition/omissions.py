"""Leaving out a modifier that is not understood, where the rest is still true without it."""

from __future__ import annotations

from collections.abc import Callable

from reasoner.english.composition.frame import Frame, UngrammaticalError
from reasoner.english.meanings import word_class
from reasoner.english.parsing.preferences import frame_cost
from reasoner.english.syntax import Node
from reasoner.english.words.morphology import lemma
from reasoner.english.words.wordnet import senses
from reasoner.errors import InputError
from reasoner.logic.terms import TRUE, Term

_OPERATORS = (
    "negating",
    "seldom",
    "hedging",
    "exclusive",
    "conditional",
    "excepting",
    "qualifying",
)


def optional(node: Node, frame: Frame, compose: Callable[[], Term]) -> Term:
    try:
        return compose()
    except UngrammaticalError:
        raise
    except InputError as refusal:
        omit(node, frame, refusal)
        return TRUE


def without_gaps(node: Node, frame: Frame) -> Node:
    for gap in node.all("gap"):
        omit(gap, frame, frame.refusal(gap, "could not be parsed"))
    return node.without("gap")


def omit(node: Node, frame: Frame, refusal: InputError) -> None:
    """Note the omission, or raise the refusal if the rest might claim more than the whole."""
    words = [word for each in node.words for word in (each.form, *each.form.split())]
    has_operator = any(word in word_class(name) for name in _OPERATORS for word in words)
    has_operator |= node.kind == "GAP" and words[1] in word_class("inverting")
    is_report = any(each.kind == "GAP" and _may_report(each.form) for each in node.walk())
    may_matter = frame.is_downward or has_operator or is_report
    if not frame.is_source or (may_matter and not _is_appositive_relative(node, frame)):
        raise refusal
    frame.notes.omitted[frame.tree.phrase(node)] = None


def _is_appositive_relative(node: Node, frame: Frame) -> bool:
    """Whether a phrase is like ", who never came,", whose operators reach nothing outside it."""
    words = node.words
    forms = [token.text for token in frame.tree.tokens[words[0].first : words[-1].last + 1]]
    is_one_stretch = {",", ";", ":", "--", "–", "—"}.isdisjoint(forms)
    return forms[0] in ("who", "whom", "whose") and is_one_stretch and frame.tree.is_set_off(node)


def _may_report(words: str) -> bool:
    """Whether a gap may be like "we believe", which makes the rest someone's opinion."""
    verbs = {lemma(word, tag) for word in words.split() for tag in ("VBZ", "VBD")}
    return any(senses(verb, "v") and not frame_cost("ccomp", verb) for verb in verbs)
