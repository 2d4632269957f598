"""Numbers beside a noun that do not count it: ages, measures and years."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english import dates, meanings
from reasoner.english.composition.frame import Frame
from reasoner.english.syntax import Node
from reasoner.english.words import animacy
from reasoner.english.words.gazetteer import is_listed

_OLDEST = 120


def with_figures_read(node: Node, frame: Frame) -> Node:
    return _with_year_as_modifier(_with_measures(_with_ages(node, frame)))


def _with_measures(node: Node) -> Node:
    """Read "a 21-year-old pilot" as a pilot who is 21 years old."""
    for adjective in node.all("amod"):
        words = adjective.words
        is_measure = len(words) == 3 and words[0].kind == "NUMBER" and meanings.unit(words[1].form)
        if is_measure and is_listed(adjective.form, "dimensions") and words[2] is adjective.word:
            measure = Node(words[1], "unmarked", (Node(words[0], "nummod"),))
            after = Node(replace(adjective.word, position=node.position), "amod", (measure,))
            return node.without(adjective).adding(after)
    return node


def _with_year_as_modifier(node: Node) -> Node:
    """The number in "a 1973 film" and "the 2006 elections" counts nothing."""
    for year in node.all("nummod"):
        is_year = not year.children and dates.period(year.form) is not None
        is_specific = node.kind in ("NOUNS", "NAME") and node.first("det", "poss")
        if is_year and (node.kind == "NOUN" or is_specific):
            return node.without(year).adding(year.as_role("compound"))
    return node


def _with_ages(node: Node, frame: Frame) -> Node:
    """Read "Ann Lee, 35," as "Ann Lee, 35 years old,"."""
    if node.kind != "NAME" and not (node.kind == "NOUN" and animacy.must_be_person(node.form)):
        return node
    for number in node.all("appos", "apart"):
        is_age = number.form.isdecimal() and len(number.form) <= len(str(_OLDEST))
        is_age = is_age and int(number.form) <= _OLDEST and number.words[0] is number.word
        if is_age and frame.tree.is_set_off(number) and animacy.can_name_a_person(node.form):
            years = replace(number.word, text="years", category="NOUNS", tag="NNS")
            old = replace(number.word, text="old", category="ADJECTIVE", tag="JJ")
            measure = Node(years, "unmarked", (Node(number.word, "nummod"),))
            return node.without(number).adding(Node(old, "amod", (measure,)), *number.children)
    return node
