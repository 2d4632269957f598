"""Whether the word after a verb is its particle, or the preposition of the phrase that follows."""

from __future__ import annotations

import re

from reasoner.english.composition.nodes import lemma_of
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.english.words import animacy
from reasoner.english.words.time_nouns import is_time_noun
from reasoner.english.words.wordnet import Sense, senses

# WordNet's verb frames.
_WITHOUT_OBJECT, _WITH_OBJECT = {1, 2, 4, 22}, {8, 9, 10, 11}
_ROAD_NUMBER = re.compile(r"[ABEIMN]-?\d{1,4}")


def with_particle(node: Node) -> Node:
    """In "handed in a form", the form is what was handed in."""
    if node.kind != "VERB" or node.first("obj", "passive", "prt", "filler", "xcomp"):
        return node
    for phrase in node.all("obl") if node.first("nsubj") else ():
        case = phrase.first("case")
        is_next = case and case.position == node.position + 1 and phrase.kind in ("NOUN", "NOUNS")
        is_separable = case and f"{lemma_of(node)} {case.form}" in word_class("separable")
        if case and is_next and is_separable and not is_time_noun(lemma_of(phrase)):
            thing = phrase.without(case).as_role("obj")
            return node.without(phrase).adding(case.as_role("prt"), thing)
    return node


def with_path(node: Node) -> Node:
    """In "sank off two ports", no port was sunk."""
    particle, thing = node.first("prt"), node.first("obj")
    if not particle or not thing or particle.form not in word_class("directions"):
        return node
    if thing.words[0].first != particle.position + 1 or not _is_a_path(node, particle, thing):
        return node
    phrase = thing.adding(particle.as_role("case")).as_role("obl")
    return node.without(particle, thing).adding(phrase)


def _is_a_path(node: Node, particle: Node, thing: Node) -> bool:
    verb, subject = lemma_of(node.without(particle)), node.first("nsubj")
    own = senses(verb, "v")[:2]
    moves = [each.category == "verb.motion" and _allows(each, _WITHOUT_OBJECT) for each in own]
    if any(moves) and _is_a_way(thing):  # "turned off the motorway"
        return True
    is_lifeless = subject is not None and _category(subject) == "noun.artifact"
    if is_lifeless and particle.form == "off" and verb in word_class("detaching"):
        return _category(thing) == "noun.artifact"  # "the handle broke off the door"
    if any(_allows(each, _WITH_OBJECT) for each in senses(lemma_of(node), "v")):
        return False
    if any(moves[:1]) and not _allows(own[0], _WITH_OBJECT) and is_lifeless:
        return True  # "the ball bounced off two walls"
    return _is_a_place(thing) and any(_allows(e, _WITHOUT_OBJECT) for e in senses(verb, "v"))


def _allows(verb: Sense, frames: set[int]) -> bool:
    return not frames.isdisjoint(verb.frames)


def _category(noun: Node) -> str | None:
    return next((each.category for each in senses(lemma_of(noun).lower(), "n")), None)


def _is_a_way(noun: Node) -> bool:
    if noun.forms("det") == ["the"] and _ROAD_NUMBER.fullmatch(noun.word.text):
        return True
    kinds = (kind for each in senses(lemma_of(noun), "n")[:1] for kind in (each, *each.ancestors()))
    return any(each.lemmas[0] in word_class("ways") for each in kinds)


def _is_a_place(noun: Node) -> bool:
    if noun.kind == "NAME":
        return not animacy.surely_names_a_person(noun.word.text)
    return _category(noun) in ("noun.location", "noun.object")
