"""Which predicate a date belongs to, wherever the parser hung it."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from reasoner.english import dates
from reasoner.english.composition.nodes import is_a, is_figure, lemma_of
from reasoner.english.syntax import Node
from reasoner.english.words.animacy import must_be_person
from reasoner.english.words.gazetteer import is_listed

_PLACING = (["in"], ["on"], ["at"], ["before"], ["after"])


def with_date_on_its_verb(node: Node) -> Node:
    complement = node.first("xcomp")
    if not complement:
        return _with_hour_raised(_with_dates_on_their_figures(_with_dates_on_the_state(node)))
    if is_a(node, "entering") and not _dates(node) and len(found := _dates(complement)) == 1:
        # "Began teaching in 1990" dates the beginning.
        return node.without(complement).adding(complement.without(*found), found[0].as_role("obl"))
    if _is_an_arrangement(node, complement) and not _dates(complement) and (found := _dates(node)):
        # "On 5 May, the ship is due to sail" dates the sailing.
        lowered = replace(complement, children=(*complement.children, *found))
        return node.without(complement, *found).adding(lowered)
    return node


def _with_dates_on_their_figures(node: Node) -> Node:
    """What "rose from 8% in 1980 to 31% in 1990" did not rise within each of those years."""
    ends = [n for n in node.all("obl") if n.forms("case") in (["from"], ["to"]) and _is_level(n)]
    if len(ends) != 2:
        return node
    found, following = _dates(node), dict(pairwise(node.children))
    dated = {end: following[end] for end in ends if following.get(end) in found}
    if not all(end in dated or _dates(end) for end in ends):
        return node
    placed = (end.adding(date.as_role("nmod")) for end, date in dated.items())
    return node.without(*dated, *dated.values()).adding(*placed)


def _with_hour_raised(node: Node) -> Node:
    """In "struck a farm owned by Acme at 21:40", it is not the owning that has an hour."""
    thing = node.first("obj")
    clause = thing.first("acl") if thing and not _dates(node) else None
    if not thing or not clause or clause.word.tag != "VBN" or not is_a(clause, "owning"):
        return node
    hours = [each for each in _dates(clause) if each is clause.children[-1]]
    if not any(each.forms("case") == ["at"] for each in hours):
        return node
    return node.without(thing).adding(thing.without(clause).adding(clause.without(*hours)), *hours)


def _is_level(node: Node) -> bool:
    is_counted = node.kind == "NUMBER" or bool(node.first("nummod"))
    return is_counted and not dates.period(node.form)


def _with_dates_on_the_state(node: Node) -> Node:
    """In "was a nurse in 1990" and "was $5 in May", the date is not the nurse's or the sum's."""
    is_calling = node.kind in ("NOUN", "NOUNS") and must_be_person(lemma_of(node))
    if not node.first("cop") or node.first("case") or not (is_calling or is_figure(node)):
        return node
    found = _dates(node)
    is_past_office = node.forms("cop") == ["was"] and is_listed(node.form, "offices")
    is_plain = node.forms("det") == ["the"] and not node.first("amod", "relcl")
    if is_calling and is_plain and (found or is_past_office):
        node = node.without("det")  # who was "the chairman" is not whoever else is called that
    return node.without(*found).adding(*(each.as_role("obl") for each in found))


def _dates(node: Node) -> list[Node]:
    """Leave out the dates of a noun that says more, as in "became the best film in 1990"."""
    is_plain = not any(each.word.tag in ("JJS", "RBS") for each in node.walk())
    return [
        each
        for each in node.all("obl", *["nmod"] * is_plain)
        if each.forms("case") in _PLACING
        if dates.period(each.form) or dates.recurring(each.word.text)
    ]


def _is_an_arrangement(node: Node, complement: Node) -> bool:
    """In the past tense, the date may be that on which it was arranged."""
    finite = node.first("aux", "passive", "cop") or node
    is_present = finite.word.tag in ("VBZ", "VBP") and lemma_of(finite) != "have"
    is_infinitive = "to" in complement.forms("mark", "aux")
    return is_present and is_infinitive and is_a(node, "arranged")
