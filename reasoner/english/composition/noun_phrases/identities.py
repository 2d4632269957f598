"""What a noun phrase says as a predicate or in apposition: "is a pilot", "is Ada"."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english import vocabulary
from reasoner.english.composition.coordination import conjuncts, join
from reasoner.english.composition.frame import Frame, UngrammaticalError, merge
from reasoner.english.composition.nodes import is_a
from reasoner.english.composition.noun_phrases import appositions, descriptions, nouns
from reasoner.english.composition.noun_phrases.names import name_of
from reasoner.english.syntax import Node
from reasoner.english.words import animacy, gazetteer, wordnet
from reasoner.english.words.gazetteer import is_listed
from reasoner.english.words.morphology import possible_tags
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import Equals, Term


def identity(node: Node, it: Term, frame: Frame) -> Term:
    """Say that a thing is what a noun phrase describes: "is a pilot", "is Ada", "is no fool"."""
    if is_a(node, "kind_nouns") and (kind := descriptions.partitive_whole(node)):
        return identity(kind.without("case"), it, frame)  # "is a type of axe"
    node = appositions.sorted_out(node, frame)
    if not frame.is_source and (kind := _one_of_a_kind(node)):
        return descriptions.description(kind, it, frame)
    is_word = node.kind in ("NOUN", "NAME") and not node.children
    if (
        is_word
        and "JJ" in possible_tags(node.form)
        and (node.kind == "NOUN" or _is_nationality(node))
    ):
        return vocabulary.adjective(node.form)(it)
    is_office = is_listed(node.form, "offices") and not node.first("flat", "appos")
    is_office = is_office and all(map(_may_qualify_an_office, node.all("compound")))
    is_role = node.first("det", "poss") and animacy.must_be_person(node.form)
    if node.kind == "NAME" and (is_office or is_role):
        node = replace(node, word=replace(node.word, category="NOUN", tag="NN"))  # "the Emperor"
    name = name_of(node, frame)
    if node.first("conj") and not descriptions.is_one_thing(node) and not name:
        return join(node, [identity(each, it, frame) for each in conjuncts(node)], frame)
    is_described = (
        node.kind in ("NOUN", "NOUNS", "NAME")
        and not name
        and not descriptions.partitive_whole(node)
    )
    if is_described and node.forms("det", "predet", "poss", "nummod") in ([], ["a"], ["an"]):
        if (
            node.words[0].tag != "JJ"
            and "VBG" in possible_tags(node.words[0].form)
            and node.children
            and node.kind != "NAME"
            and not node.first("det")
        ):
            raise frame.refusal(node, "is the object of the verb before it", UngrammaticalError)
        extras = descriptions.asides(node, frame)
        said = (
            descriptions.modification(each, it, frame)
            for each in extras
            if not descriptions.is_inclusion(each)
        )
        return merge(descriptions.description(node.without(*extras), it, frame), *said)
    other = nouns.argument(node, frame)
    if other.is_group and frame.is_embedded:  # membership is the same in every context
        return other.bind(lambda group: frame.one_of(group, lambda member: Equals(it, member)))
    return other.bind(lambda thing: MEMBER(it, thing) if other.is_group else Equals(it, thing))


def _may_qualify_an_office(node: Node) -> bool:
    """Tell "Prime Minister" from "Ann King"."""
    is_known = node.word.text.isupper() or possible_tags(node.form) or gazetteer.is_place(node.form)
    return bool(is_known) and not animacy.gender_of_name(node.form)


def _one_of_a_kind(node: Node) -> Node | None:
    """Find the description in "one of the owners of Acme", which any owner of Acme is."""
    whole = (
        descriptions.partitive_whole(node)
        if node.form == "one" and len(node.children) == 1
        else None
    )
    if whole and whole.kind == "NOUNS" and whole.forms("det", "poss", "nummod") == ["the"]:
        return whole if whole.first("nmod", "relcl", "acl") and not whole.first("conj") else None
    return None


def _is_nationality(node: Node) -> bool:
    return any(sense.category == "adj.pert" for sense in wordnet.senses(node.form, "a")[:1])
