"""Sums that are for several things together: "paid $50 for three books"."""

from __future__ import annotations

from functools import partial

from reasoner.english.composition.frame import Frame, Property, merge
from reasoner.english.composition.nodes import is_a, preposition_of
from reasoner.english.composition.noun_phrases import descriptions
from reasoner.english.composition.noun_phrases.arguments import Argument
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import Term


def total_in(verb: Node, frame: Frame) -> Node | None:
    """Find the sum of money that a verb has, unless it is said to be for each thing."""
    phrases = [n for n in verb.all("obj", "obl") if n.role == "obj" or preposition_of(n) == "for"]
    total = next((each for each in phrases if _is_a_sum(each, verb)), None)
    if total is None or (frame.gap and frame.is_affirmed):
        return None
    is_rate = total.first("unmarked", "apart") is not None  # "$5 a book"
    words = {word.form for word in verb.without("nsubj", "advcl", "conj").words}
    return None if is_rate or words & word_class("sharing_out") else total


def _is_a_sum(phrase: Node, verb: Node) -> bool:
    is_bought = any(preposition_of(each) in ("for", "on") for each in verb.without(phrase).children)
    is_asked = phrase.form == "what" and is_a(verb, "paying") and is_bought
    is_spelt = bool(phrase.first("nummod")) and is_a(phrase, "money")
    return phrase.kind == "CURRENCY" or is_spelt or is_asked


def may_ask_total(verb: Node) -> bool:
    """Whether "what" may stand for a sum, as in "what did she give to the charities?"."""
    return "what" in verb.forms("obj", "obl")


def is_lot(phrase: Node) -> bool:
    """Whether a plural is of particular things, which can have one price."""
    is_party = phrase.role in ("obj", "iobj") or preposition_of(phrase) in ("for", "on", "to")
    is_particular = phrase.first("nummod") or not descriptions.is_bare(phrase)
    return is_party and bool(is_particular) and not is_a(phrase, "money")


def is_mixed_lot(phrase: Node) -> bool:
    """Whether it is like "a desk and a chair", which can have one price."""
    others = phrase.all("conj")
    has_sum = any(each.kind == "CURRENCY" or is_a(each, "money") for each in (phrase, *others))
    is_plain = not has_sum and not any(each.first("case", "nmod") for each in others)
    return bool(others) and is_plain and is_lot(phrase) and not descriptions.is_one_thing(phrase)


def as_one_lot(things: Argument, said: Property, frame: Frame) -> Term:
    """Say something of a group that has these things, and not of each."""
    return frame.some(lambda lot: merge(things.bind(lambda it: MEMBER(it, lot)), said(lot)), "g")


def may_be_lot(phrase: Node) -> bool:
    """Whether it is a bare plural, as in "bought books for $50": for each, or for all together."""
    is_goods = phrase.role == "obj" or preposition_of(phrase) in ("for", "on")
    is_plain = phrase.kind == "NOUNS" and not phrase.without("case", "amod", "compound").children
    return is_goods and is_plain and not is_a(phrase, "money")


def in_lot(it: Term, phrase: Node, said: Property, frame: Frame) -> Term:
    """Say that a thing is one of a group of its kind, of which something is said."""
    kind = partial(descriptions.description, phrase.without("case"), frame=frame)
    return frame.some(lambda lot: merge(MEMBER(it, lot), frame.each(lot, kind), said(lot)), "g")
