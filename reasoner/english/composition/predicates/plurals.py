"""What a group does as one, or shares out among its members."""

from __future__ import annotations

from reasoner.english.composition.fillers import placeholder
from reasoner.english.composition.frame import Frame, Property, merge
from reasoner.english.composition.nodes import is_a, is_verb, lemma_of, preposition_of
from reasoner.english.composition.noun_phrases import descriptions, nouns
from reasoner.english.composition.noun_phrases.numerals import numeral
from reasoner.english.composition.predicates import clauses, events
from reasoner.english.composition.time.aspect import is_occasion
from reasoner.english.syntax import Node
from reasoner.logic.symbols import AT_MOST
from reasoner.logic.terms import FALSE, Count, Number, Term

_OF_PURPOSE = (["to"], ["in order to"], ["so that"])
_CONTRASTING = (["while"], ["whereas"], ["although"], ["though"])


def is_collective(node: Node) -> bool:
    """Whether a plural subject acts as one: "they met", "they ate six pizzas"."""
    if not is_verb(node) or node.first("conj"):
        return False
    if "together" in node.forms("advmod"):
        return True
    if is_a(node, "collective"):
        return not node.first("passive") and (lemma_of(node) != "meet" or not node.first("obj"))
    direct = node.first("obj")
    size = direct.first("nummod") if direct else None
    if size is None or size.form in ("one", "1"):
        return False
    return not any(each.kind == "BOUND" for each in size.children)


def is_joint(subject: Node, node: Node, frame: Frame) -> bool:
    """Whether there is one hearing in "the governors held a hearing", and not one for each."""
    thing = node.first("obj")
    if not thing or thing.forms("det") not in (["a"], ["an"]) or thing.first("conj"):
        return False
    if _is_taken_up(thing, frame) and frame.is_affirmed and not frame.is_embedded:
        return True
    is_known = subject.forms("det") == ["the"] or subject.first("poss") or subject.form == "they"
    if not is_known or subject.first("predet") or not is_a(node, "staging"):
        return False
    purposes = (each for each in node.all("advcl") if each.forms("mark") in _OF_PURPOSE)
    is_actual = events.has_one_event(node.without("nsubj", *purposes), frame)
    return is_actual and is_occasion(lemma_of(thing))


def _is_taken_up(thing: Node, frame: Frame) -> bool:
    """In "eight backed a merger, while three opposed it", "it" shows that there is just one."""
    later = (each for each in frame.tree.root.walk() if each.position > thing.position)
    return any(
        each.forms("obj") == ["it"] and any(map(_is_another_part, each.all("nsubj")))
        for each in later
        if each.role == "conj" or each.forms("mark") in _CONTRASTING
    )


def _is_another_part(subject: Node) -> bool:
    return subject.kind in ("NUMBER", "QUANTITY") or subject.form in ("others", "rest")


def with_own_object(subject: Node, node: Node) -> Node | None:
    """Let the frame's gap own the fees in "forty members paid their fees"."""
    thing = node.first("obj")
    is_new = subject.first("nummod") and not subject.first("det", "poss", "conj")
    if not is_new or not thing or thing.forms("poss") != ["their"]:
        return None
    owner = thing.all("poss")[0]
    return node.without(thing).adding(thing.without(owner).adding(placeholder(owner)))


def shared_object(node: Node, frame: Frame) -> Node | None:
    """Find a definite plural that a plural subject may have shared out among its members."""
    if not is_verb(node) or not events.has_one_event(node.without("obj", "obl"), frame):
        return None
    agents = [n for n in node.all("obl") if preposition_of(n) == "by" and node.first("passive")]
    for each in (*node.all("obj"), *agents):
        is_definite = each.forms("det") in (["the"], ["these"], ["those"]) or each.form == "them"
        if is_definite and descriptions.is_plural(each) and not each.first("conj", "predet"):
            return each
    return None


def cumulative(node: Node, group: Term, shared: Node, frame: Frame, about: Property | None) -> Term:
    """Each of the one group did it to some of the other, and each of the other had it done."""
    rest = node.without(shared).adding(placeholder(shared))

    def both(other: Term) -> Term:
        def said(one: Term, another: Term) -> Term:
            return clauses.predicate(rest, one, frame.but(gap=another), about)

        return merge(
            frame.each(group, lambda one: frame.one_of(other, lambda two: said(one, two))),
            frame.each(other, lambda two: frame.one_of(group, lambda one: said(one, two))),
        )

    return nouns.argument(shared, frame).bind(both)


def between_them(node: Node, group: Term, frame: Frame) -> Term:
    """Read "they signed two leases" as: each signed some, and that makes two."""
    counted = node.all("obj")[0]
    size = counted.first("nummod")
    if size is None or counted.first("det", "poss", "conj"):
        return FALSE
    rest = node.without(counted).adding(placeholder(counted))

    def said(one: Term, thing: Term) -> Term:
        kind = descriptions.description(counted, thing, frame)
        return merge(kind, clauses.predicate(rest, one, frame.but(gap=thing)))

    each = frame.variable("x")
    total = Count(each, frame.one_of(group, lambda one: said(one, each)))
    took_part = frame.each(group, lambda one: frame.some(lambda thing: said(one, thing)))
    return merge(took_part, AT_MOST(Number(numeral(size, frame).value), total))
