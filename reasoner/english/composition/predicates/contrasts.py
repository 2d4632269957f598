"""Clauses that are set side by side: "Ann was born in 1950, while Bo was born in 1960"."""

from __future__ import annotations

from reasoner.english import dates, meanings
from reasoner.english.composition.frame import Aspect, Frame
from reasoner.english.composition.nodes import is_a, is_verb, lemma_of
from reasoner.english.composition.noun_phrases.group_mentions import is_complement
from reasoner.english.composition.time.aspect import aspect_of
from reasoner.english.composition.time.tense import is_progressive, tense_of
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import PAST


def contrast_in(main: Node, frame: Frame) -> Node | None:
    """Find a clause with "whereas", or with a "while" that means no more."""
    for other in main.all("advcl") if main.first("nsubj") else ():
        if not other.first("nsubj") or _may_be_bound(other, main):
            continue
        is_while = other.forms("mark") in (["while"], ["whilst"])
        if other.forms("mark") == ["whereas"] or (is_while and _is_timeless(other, main, frame)):
            return other
    return None


def halves(main: Node, other: Node, frame: Frame) -> tuple[Node, Node]:
    """An opening "perhaps", or a closing ", unless ...", may govern both."""
    start = main.all("nsubj")[0].position
    hedges = (n for n in main.all("advmod") if n.position < start and is_a(n, "hedging"))
    provisos = (
        each
        for each in other.all("advcl")
        if each.position > main.position and frame.tree.is_set_off(each)
        if each.words[0].form in ("unless", *meanings.word_class("conditional"))
    )
    return main.without(other).adding(*provisos), other.adding(*hedges)


def _may_be_bound(other: Node, main: Node) -> bool:
    """In "each pilot flew, while his crew rested", the subject reaches into the other clause."""
    subject, pronouns = main.all("nsubj")[0], meanings.table("pronouns")
    is_one = subject.kind == "NAME" or subject.forms("det") == ["the"] or subject.form in pronouns
    return not is_one and any(pronouns.get(w.form) in ("he", "she", "they") for w in other.words)


def _is_timeless(other: Node, main: Node, frame: Frame) -> bool:
    if is_progressive(other) or other.words[0].form not in other.forms("mark"):
        return False  # "only while", "even while"
    if _is_dated(main) and _is_dated(other):
        return tense_of(other, None) == PAST or _are_parallel(other, main)
    follows_a_comma = other.position > main.position and frame.tree.is_set_off(other)
    if not follows_a_comma and other.position > main.position:
        return False
    is_done = tense_of(other, None) == PAST and aspect_of(other) is Aspect.TELIC
    return _are_parallel(other, main) or (follows_a_comma and is_done)


def _is_dated(clause: Node) -> bool:
    """The parser may hang the date on the object."""
    phrases = (*clause.all("obl"), *(n for each in clause.all("obj") for n in each.all("nmod")))
    return any(dates.period(each.form) or dates.recurring(each.word.text) for each in phrases)


def _are_parallel(other: Node, main: Node) -> bool:
    """Whether they say like things of different subjects, or one speaks of "the rest"."""
    one, two = main.all("nsubj")[0], other.all("nsubj")[0]
    if two.kind in ("PRONOUN", "IT") and not two.children:
        return False
    if is_complement(two) or two.form == "others" or (_is_counted(one) and _is_counted(two)):
        return True
    if is_verb(main) and is_verb(other):
        are_modal = all(any(n.kind == "MODAL" for n in each.all("aux")) for each in (main, other))
        says_more = other.first("obj", "obl", "unmarked", "xcomp", "advmod") is not None
        return are_modal or (lemma_of(main) == lemma_of(other) and says_more)
    return all(
        each.first("cop") and each.first("det") and not each.first("case") for each in (main, other)
    )


def _is_counted(subject: Node) -> bool:
    return subject.kind in ("NUMBER", "QUANTITY") or subject.first("nummod") is not None
