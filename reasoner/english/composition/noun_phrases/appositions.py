"""Sorting out what stands beside a name: a description, a region or a date."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english import dates
from reasoner.english.composition.frame import Frame, UngrammaticalError
from reasoner.english.composition.nodes import is_a
from reasoner.english.composition.noun_phrases.figures import with_figures_read
from reasoner.english.composition.noun_phrases.names import name_of
from reasoner.english.syntax import Node
from reasoner.english.words import animacy, gazetteer, wordnet
from reasoner.english.words.gazetteer import is_listed
from reasoner.english.words.time_nouns import is_time_noun

_LOCATING = ("in", "at", "near", "from", "to", "of", "outside")


def sorted_out(node: Node, frame: Frame) -> Node:
    """Put each part of a noun phrase with what it is said of."""
    node = with_figures_read(_as_name(node, frame), frame)
    node = _with_acronym_apposed(node)
    _check_neighbours(node, frame)
    if node.kind not in ("NOUN", "NOUNS"):
        return node
    node = _with_name_raised(_with_settlement_named(node, frame), frame)
    return _under_its_name(node, frame)


def _as_name(node: Node, frame: Frame) -> Node:
    """A lone capitalised noun in the middle of a sentence is a name."""
    tokens = frame.tree.tokens
    is_lone = node.kind == "NOUN" and all(each.role in ("case", "cc") for each in node.children)
    is_inner = node.word.first > 0 and tokens[node.word.first - 1].text.islower()
    if is_lone and is_inner and node.word.text.istitle() and not wordnet.senses(node.form, "a"):
        return replace(node, word=replace(node.word, category="NAME", tag="NNP"))
    return node


def _check_neighbours(node: Node, frame: Frame) -> None:
    """Refuse trees that misread "read the novel Heron Park" or "Acme Managing Director Lee"."""
    following = "".join(each.text for each in frame.tree.tokens[node.word.last + 1 :][:1])
    is_before_name = following[:1].isupper() or following == '"'
    if node.role == "iobj" and is_before_name and is_listed(node.form, "works"):
        raise frame.refusal(node, "goes with the name after it", UngrammaticalError)
    for last in node.all("appos", "conj")[-1:]:  # "the job done, he left"
        if last.form in ("he", "she") and not last.first("cc"):
            raise frame.refusal(last, "begins a clause of its own", UngrammaticalError)
    for child in node.children if node.kind == "NAME" else ():
        is_noun = (
            child.role == "amod" and child.word.text.islower() and is_listed(child.form, "works")
        )
        is_name = child.role == "acl" and child.word.text == following and following.istitle()
        if is_noun or is_name:
            raise frame.refusal(child, "is a noun here", UngrammaticalError)


def _with_acronym_apposed(node: Node) -> Node:
    """Read "the Harbour Board, or HB" as one body."""
    for other in node.all("conj") if node.kind == "NAME" else ():
        initials = "".join(word.text[0] for word in node.words if word.text[0].isupper())
        is_acronym = len(other.form) > 1 and other.word.text in initials
        if is_acronym and other.forms("cc") == ["or"]:
            return node.without(other).adding(other.without("cc").as_role("appos"))
    return node


def _with_settlement_named(node: Node, frame: Frame) -> Node:
    """The city of Guilin is Guilin, but the largest city of China is not China."""
    is_plain = node.forms("det") == ["the"] and node.kind == "NOUN" and not node.first("appos")
    if not is_plain or not is_listed(node.form, "settlements", "territories"):
        return node
    for place in node.all("nmod")[:1]:
        name = name_of(place, frame) if place.forms("case") == ["of"] else None
        if name and not place.first("det") and not any(map(_singles_out, node.children)):
            kinds = ("city", "town") if is_listed(node.form, "settlements") else ()
            known = gazetteer.places(name.text)
            if not known or any(gazetteer.is_instance(each, node.form, *kinds) for each in known):
                return node.without(place).adding(place.without("case").as_role("appos"))
    return node


def _singles_out(modifier: Node) -> bool:
    is_rank = is_listed(modifier.form, "ranks")
    return is_rank or is_a(modifier, "ordinal") or modifier.kind == "SUPERLATIVE"


def _with_name_raised(node: Node, frame: Frame) -> Node:
    """In "the largest paper in Norway, Verdens Gang", the second name is the paper's."""
    if node.kind != "NOUN" or node.first("appos") or not node.first("det", "poss"):
        return node
    for modifier in node.all("nmod")[-1:]:
        for other in modifier.all("appos") if modifier.kind == "NAME" else ():
            second = name_of(other, frame) if _is_after_comma(other, frame) else None
            if second and not other.first("det") and not _is_place_or_date(second.text):
                is_alias = second.text.isupper() or _is_office(second.text)
                if not is_alias and not is_listed(second.text, "generations", "legal_forms"):
                    return node.without(modifier).adding(modifier.without(other), other)
    return node


def _under_its_name(node: Node, frame: Frame) -> Node:
    """Make the name the head of "chemist Ann Lee" and "Ann Lee head of Acme"."""
    if node.kind != "NOUN" or node.first("det", "nummod", "flat"):
        return node
    for name in node.all("appos", "apart"):
        is_next = name.words[0].first == node.word.last + 1
        if is_next and not node.first("poss") and _is_proper(name, frame):
            outside = [
                each
                for each in node.children
                if each.role in ("case", "cc", "preconj", "advmod") or each.position > name.position
            ]
            title = node.without(name, *outside).as_role("compound")
            return name.adding(title, *outside).as_role(node.role)
    return node


def _is_proper(node: Node, frame: Frame) -> bool:
    name = name_of(node, frame) if node.kind == "NAME" else None
    return name is not None and not dates.period(name.text) and not is_time_noun(name.text)


def with_places(name: Node, frame: Frame) -> Node:
    """Read "Leeds, England" as one place in another. A comma seldom joins two names for one."""
    for other in name.all("appos"):
        second = name_of(other, frame) if _is_after_comma(other, frame) else None
        if second is None or other.first("det"):
            continue
        if _is_place_or_date(second.text) or _is_unknown_region(name, second.text):
            return name.without(other).adding(other.as_role("apart"))
        if not (_is_office(second.text) or _is_office(name.form) or second.text.isupper()):
            raise frame.refusal(other, "is a second name for one thing", UngrammaticalError)
    return name


def relation_of(node: Node, frame: Frame) -> str | None:
    """The preposition understood before a phrase beside a noun, or None if it renames it."""
    name = name_of(node, frame)
    if name and dates.period(name.text):
        return "in" if _is_after_comma(node, frame) else "of"
    if node.role == "appos":
        return None
    if node.first("poss"):
        raise frame.refusal(node, "is no time or rate", UngrammaticalError)
    if node.kind != "NAME":
        return "per"
    if name is None or is_time_noun(name.text) or name.text[0].isdigit():
        return "in"
    if _is_after_comma(node, frame):
        if _is_place_or_date(name.text) or name.text.isupper() or _ends_in_region(name.text):
            return "in"
        if not _is_office(name.text):
            raise frame.refusal(node, "is no place or date", UngrammaticalError)
    return None


def _is_after_comma(node: Node, frame: Frame) -> bool:
    return frame.tree.tokens[node.words[0].first - 1].text == ","


def _is_place_or_date(name: str) -> bool:
    return animacy.names_a_place(name) or gazetteer.is_place(name) or bool(dates.period(name))


def _is_unknown_region(first: Node, second: str) -> bool:
    return " ".join(first.forms("case")) in _LOCATING and _ends_in_region(second)


def _ends_in_region(name: str) -> bool:
    last = name.split()[-1].lower()
    return last.endswith("shire") or is_listed(last, "divisions")


def _is_office(name: str) -> bool:
    words = name.partition(" of ")[0].lower().split()
    return animacy.must_be_person(words[0]) or is_listed(words[-1], "offices")
