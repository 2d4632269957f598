"""Predicates that go on, and those that come to an end (Vendler 1957; Dowty 1979).

What goes on for a time goes on in each part of it, so its phrases of time mean more in a source
and ask less in a claim.
"""

from __future__ import annotations

from reasoner.english import meanings, wordnet
from reasoner.english.composition.frame import Aspect, Frame, is_a, is_verb, lemma_of, merge
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import NOW
from reasoner.logic.symbols import AT_MOST, END, INTERVAL_RELATIONS, START
from reasoner.logic.terms import TRUE, Constant, Term

_GOALS = (["to"], ["into"], ["onto"], ["across"])
_PARTLY = {"within": "contemporary", "before": "older", "after": "survives"}


def is_atelic(node: Node) -> bool:
    if not is_verb(node):
        return True
    if is_a(node, "lasting"):
        return True
    goals = [each for each in node.all("obl") if each.forms("case") in _GOALS]
    has_goal = any(not each.form[0].isdigit() for each in goals)
    return is_a(node, "activities") and not has_goal and not node.first("obj", "passive")


def aspect_of(node: Node) -> Aspect:
    verbs = node.all("aux", "passive", "cop")
    is_progressive = bool(verbs) and node.word.tag == "VBG"
    if not is_atelic(node) and not is_progressive:
        return Aspect.TELIC
    is_present_perfect = bool(verbs) and verbs[0].form in ("has", "have", "'ve")
    return Aspect.ONGOING if is_present_perfect else Aspect.ATELIC


def is_left_unfinished(node: Node, frame: Frame) -> bool:
    """Whether "wrote a report for an hour" leaves open that the report was ever done."""
    phrases = (each for each in node.all("obl") if each.forms("case") == ["for"])
    has_duration = any((unit := meanings.unit(lemma_of(n))) and unit.is_of_time for n in phrases)
    if not has_duration or frame.aspect is not Aspect.TELIC or not node.first("obj"):
        return False
    # "Closed the road for an hour" does say that it was closed.
    kinds = {sense.category for sense in wordnet.senses(lemma_of(node), "v")[:1]}
    return not frame.is_source or bool(kinds & {"verb.creation", "verb.consumption"})


def interval_relation(name: str, frame: Frame) -> Constant:
    """To have lived there in 2017, it is enough that part of the living was in that year."""
    is_partial = frame.aspect is not Aspect.TELIC and not frame.is_affirmed
    return INTERVAL_RELATIONS[_PARTLY.get(name, name) if is_partial else name]


def extent(word: str, state: Term, time: Term, is_date: bool, frame: Frame) -> Term:
    """What "since", "until", "from" and "to" say of the ends of something that goes on."""
    if frame.aspect is Aspect.TELIC or not frame.is_affirmed:
        return TRUE
    overlap = INTERVAL_RELATIONS["contemporary"]
    match word:
        case "since":
            began = overlap(state, time) if is_date else AT_MOST(START(state), END(time))
            goes_on = overlap(state, NOW) if frame.aspect is Aspect.ONGOING else TRUE
            return merge(began, INTERVAL_RELATIONS["survives"](state, time), goes_on)
        case "until" | "till":
            return merge(INTERVAL_RELATIONS["older"](state, time), AT_MOST(START(time), END(state)))
        case "from" | "to" | "through" if is_date:
            return overlap(state, time)
    return TRUE
