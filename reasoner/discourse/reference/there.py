"""The place that "there" stands for: "Bo moved to Leeds. He met Ann there"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.instances.assumptions import Sentence
from reasoner.discourse.referents import Referent
from reasoner.discourse.words.tables import entry
from reasoner.english import dates
from reasoner.english.composition.nodes import lemma_of, preposition_of
from reasoner.english.composition.time.aspect import is_occasion
from reasoner.english.mentions import Kind, Mention
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import adverb, preposition
from reasoner.english.words import animacy, gazetteer, wordnet
from reasoner.english.words.time_nouns import is_time_noun
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.terms import Apply, Constant, Term, map_children

_THERE = adverb("there")
_OUTDOORS, _BUILT = ("noun.location", "noun.object"), ("structure", "way")
_CONFIDENCE = 0.55


class Place(NamedTuple):
    referent: Referent
    prepositions: tuple[str, ...]
    """What says that something is there. After "to Leeds", both "in" and "at" do."""


def at_the_place(
    statements: Sequence[Statement[Term]], sentences: Sequence[Sentence]
) -> Iterator[Statement[Term]]:
    """Say again what the last sentence says is "there", of the latest place named before it."""
    tree = sentences[-1].tree
    nodes = [*tree.root.walk()] if tree else []
    uses = [(n, each) for n in nodes for each in n.all("advmod") if each.form == "there"]
    recent = (word.form for each in sentences[-2:] if each.tree for word in each.tree.root.words)
    if len(uses) != 1 or not entry("adverbs", "elsewhere").isdisjoint(recent):
        return
    [(verb, there)] = uses
    own = [
        each for each in _places(sentences[-1]) if _is_before(each.referent.mention, verb, there)
    ]
    earlier = [*_places(sentences[-2])] if sentences[1:] else []
    # A place that is only named, as in "but he preferred Hull", is a rival that leaves it open.
    for referent, words in (each for each in (own or earlier)[-1:] if each.prepositions):
        ways = ("to",) if lemma_of(verb) in entry("verbs", "travelling") else words
        claim = f'"there" is "{referent.mention.words}"'
        for each in statements:
            if not each.is_assumed and _THERE in constants(each.content):
                said = conjunction(_placed(each.content, way, referent.term) for way in ways)
                guess = assumption(said, claim, "coreference", _CONFIDENCE, each.source)
                yield replace(guess, premises=(each,))


def _is_before(mention: Mention, verb: Node, there: Node) -> bool:
    return mention.end < there.position and mention.clause != verb.position


def _placed(term: Term, way: str, place: Term) -> Term:
    if isinstance(term, Apply) and term.function == _THERE:
        return preposition(way)(*term.arguments, place)
    return map_children(term, lambda child: _placed(child, way, place))


def _places(sentence: Sentence) -> Iterator[Place]:
    """The phrases beside a sentence's verbs that can be places, in the order of the text."""
    nodes = sentence.tree.root.walk() if sentence.tree else ()
    ways = {each.position: _prepositions(each, head) for head in nodes for each in head.children}
    for each in sorted(sentence.referents, key=lambda each: each.mention.position):
        is_topic = each.mention.role == "nsubj" and gazetteer.is_place(each.mention.head)
        is_beside = is_topic or each.mention.role in ("obl", "obj")
        if is_beside and isinstance(each.term, Constant) and _can_be_place(each.mention):
            yield Place(each, ways.get(each.mention.position, ()))


def _prepositions(phrase: Node, head: Node) -> tuple[str, ...]:
    word = preposition_of(phrase)
    if phrase.role == "obl" and word in ("in", "at", "inside"):
        return (word,)
    is_goal = phrase.role == "obl" and word in ("to", "into")
    is_goal = is_goal and lemma_of(head) in entry("verbs", "travelling")
    is_reached = phrase.role == "obj" and lemma_of(head) in entry("verbs", "reaching")
    return ("in", "at") if is_goal or is_reached else ()


def _can_be_place(mention: Mention) -> bool:
    if mention.is_group or mention.kind in (Kind.PRONOUN, Kind.EVENT):
        return False
    if mention.kind is Kind.NAME:
        is_time = dates.period(mention.head) or dates.recurring(mention.head)
        return not is_time and not animacy.surely_names_a_person(mention.head, mention.title)
    usual = wordnet.senses(mention.head, "n")[:1]
    is_site = any(e.category in _OUTDOORS or gazetteer.is_instance(e, *_BUILT) for e in usual)
    is_site = is_site or gazetteer.is_premises(mention.head) or is_occasion(mention.head)
    return is_site and not is_time_noun(mention.head)
