"""What a word of a definition, with its dependents, shows of how it is to be taken."""

from __future__ import annotations

from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.english.words.wordnet import sense_named, senses
from reasoner.learning.definitions.meanings import Phrase, Role
from reasoner.learning.definitions.senses import Frame, can_be_transitive
from reasoner.learning.definitions.word_lists import listed_as


def vague_class(node: Node) -> str | None:
    if node.form in listed_as("someone"):
        return "person"
    return "entity" if node.form in listed_as("something") else None


def is_agent(role: Role) -> bool:
    """Whether "by" after a passive names who did it, and not a deadline."""
    sense = sense_named(role.filler.word.id) if isinstance(role.filler, Phrase) else None
    return role.name == "by" and not (sense and sense.category == "noun.time")


def is_lacked(node: Node) -> bool:
    words = [*node.forms("case"), *(each for each in node.forms("det") if each == "no")]
    return words in (["without"], ["with", "no"])


def may_be_none(node: Node) -> bool:
    """Whether a noun's determiner allows that there are none: "few", "at most three"."""
    limiting = node.all("det", "advmod", "amod", "nummod")
    words = {each.form for child in limiting for each in child.walk()}
    return not words.isdisjoint(word_class("negating") | listed_as("upper_bounds"))


def is_hedged(node: Node) -> bool:
    hedges = word_class("hedging") | word_class("seldom") | listed_as("hedges") | {"less"}
    return not hedges.isdisjoint([node.form, *node.forms("advmod")])


def takes_object_before(verb: str, complement: Node) -> bool:
    """Whether the missing object comes before the complement: "make larger", not "try to get"."""
    if verb in listed_as("inchoative") and complement.first("mark"):
        return False  # "get to know"
    if verb in listed_as("causative") or not complement.word.tag.startswith("VB"):
        return verb != "become" and can_be_transitive(verb)
    fitting = senses(verb, "v")[:2]
    return verb not in word_class("intending") and any(
        map(Frame.WITH_OBJECT_AND_CLAUSE.fits, fitting)
    )


def frame_of(complement: Node | None, *, has_object: bool) -> Frame:
    if complement is None:
        return Frame.TRANSITIVE if has_object else Frame.INTRANSITIVE
    if complement.word.tag in ("VB", "VBG") or complement.first("mark"):
        return Frame.WITH_OBJECT_AND_CLAUSE if has_object else Frame.WITH_CLAUSE
    return Frame.WITH_OBJECT_AND_ADJECTIVE if has_object else Frame.WITH_ADJECTIVE
