"""Predicates that go on, and those that come to an end (Vendler 1957; Dowty 1979).

What goes on for a time goes on in each part of it, so its phrases of time mean more in a source
and ask less in a claim.
"""

from __future__ import annotations

from reasoner.english import dates, meanings
from reasoner.english.composition.frame import Aspect, Frame, merge
from reasoner.english.composition.nodes import is_a, is_verb, lemma_of
from reasoner.english.composition.repairs.time_phrases import with_plain_times
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import NOW, guard
from reasoner.english.words import wordnet
from reasoner.english.words.morphology import possible_tags
from reasoner.logic.symbols import AT_MOST, END, INTERVAL_RELATIONS, START
from reasoner.logic.terms import TRUE, Constant, Implies, Term

_GOALS = (["to"], ["into"], ["onto"], ["across"])
_UP_TO = ("to", "until", "till", "through")
HAPPENINGS = ("noun.act", "noun.event", "noun.time", "noun.state", "noun.process")
_PARTLY = {"within": "contemporary", "before": "older", "after": "survives"}


def is_atelic(node: Node) -> bool:
    if not is_verb(node):
        return True
    if (
        is_a(node, "lasting")
        or lemma_of(node) in meanings.word_class("going_on")
        or _is_spanned(node)
    ):
        return True
    goals = [each for each in node.all("obl") if each.forms("case") in _GOALS]
    has_goal = any(not each.form[0].isdigit() for each in goals)
    return is_a(node, "activities") and not has_goal and not node.first("obj", "passive")


def _is_spanned(node: Node) -> bool:
    """Whether it goes on "from 1950 to 1962", rather than being moved from one to the other."""
    times = [n for n in node.all("obl") if dates.period(n.form) or dates.recurring(n.word.text)]
    words = {word for each in times for word in each.forms("case")}
    return "from" in words and bool(words & {*_UP_TO}) and not is_a(node, "shifting")


def phase(node: Node, it: Term, subject: Term | None, direct: Term | None, frame: Frame) -> Term:
    """Tie an event of beginning, ending or taking place to the time of what does so."""
    takes_place = lemma_of(node) == "take" and node.forms("obj") == ["place"]
    name = meanings.table("aspectual").get("take place" if takes_place else lemma_of(node))
    if name and subject and (takes_place or not node.first("obj", "xcomp", "passive")):
        return INTERVAL_RELATIONS[name](it, subject)
    name = meanings.table("loosely_aspectual").get(lemma_of(node))
    # Who "had a fever on Monday" may have had it before. Who had a fall did not.
    singles = (each for each in node.all("obj") if each.kind == "NOUN" and not each.first("poss"))
    episodes = (each for each in singles if each.forms("det") in ([], ["a"], ["an"]))
    is_episode = is_a(node, "undergoing") and any(is_a(each, "episodes") for each in episodes)
    is_episode |= is_a(node, "performing") and any(
        is_a(each, "acts") for each in node.all("obj") if each.kind == "NOUN"
    )
    name = "equals" if is_episode else name
    if not name or node.first("xcomp") or not frame.is_affirmed or frame.is_embedded:
        return TRUE
    # To start a trial is to begin its time. To start an engine is not.
    clauses = map(with_plain_times, frame.tree.root.walk())
    subjects = (each.first("nsubj") for each in clauses if _has_verb(each, node))
    noun = node.first("obj") or next(filter(None, subjects), None)
    thing = direct if node.first("obj") else subject
    is_pronoun = noun is not None and noun.form == "it" and is_a(node, "only_of_happenings")
    is_staged = noun is not None and is_a(node, "staging") and is_occasion(lemma_of(noun))
    if not (thing and noun and (is_pronoun or is_episode or is_staged or _takes_time(noun))):
        return TRUE
    claim = f'"{node.word.text}" gives the time of "{frame.tree.phrase(noun)}"'
    return Implies(guard(claim), INTERVAL_RELATIONS[name](it, thing))


def _takes_time(noun: Node) -> bool:
    """To start or stop a drug is to start or stop a course of it."""
    wider = (each for s in wordnet.senses(lemma_of(noun), "n")[:1] for each in s.ancestors())
    is_drug = not noun.first("det") and any("medication" in each.lemmas for each in wider)
    return is_drug or is_happening(lemma_of(noun))


def _has_verb(clause: Node, verb: Node) -> bool:
    return any(each.word == verb.word for each in (clause, *clause.all("conj")))


def is_happening(noun: str) -> bool:
    senses = wordnet.senses(noun, "n")[:2] or wordnet.senses(noun.removeprefix("re"), "n")[:2]
    if not senses and "VBG" in possible_tags(noun):  # WordNet lists few nouns like "drying"
        return True
    kinds = [sense.category for sense in senses]
    if kinds[:1] == ["noun.phenomenon"] or any(each in HAPPENINGS for each in kinds):
        return True
    # WordNet files a concert under communication, and a conference under groups.
    wider = {lemma for sense in senses for each in sense.ancestors() for lemma in each.lemmas}
    return "social event" in wider or noun in meanings.word_class("gatherings")


def tells_of_a_happening(verb: Node) -> bool:
    """Whether it is like "it began at noon" or "it lasted an hour", unlike "it began as a shop"."""
    if verb.forms("nsubj") != ["it"] or verb.first("xcomp", "ccomp", "passive"):
        return False
    if lemma_of(verb) == "last" or (lemma_of(verb), verb.forms("obj")) == ("take", ["place"]):
        return True
    has_hour = any(":" in each.form for each in verb.all("obl"))
    is_timed = has_hour or any(
        lemma_of(each) in ("end", "last") for each in (verb, *verb.all("conj"))
    )
    return lemma_of(verb) in meanings.table("aspectual") and is_timed and not verb.first("obj")


def is_occasion(noun: str) -> bool:
    """Whether it is something that people hold: a meeting, a dinner, a ballot."""
    senses = wordnet.senses(noun, "n")[:2]
    kinds = {word for one in senses for each in (one, *one.ancestors()) for word in each.lemmas}
    return not kinds.isdisjoint(meanings.word_class("occasions"))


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


def is_partial(frame: Frame) -> bool:
    """To have lived there in 2017, it is enough that part of the living was in that year."""
    return frame.aspect is not Aspect.TELIC and not frame.is_affirmed


def interval_relation(name: str, frame: Frame) -> Constant:
    return INTERVAL_RELATIONS[_PARTLY.get(name, name) if is_partial(frame) else name]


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
            ended = AT_MOST(END(state), END(time)) if is_date else TRUE
            reached = AT_MOST(START(time), END(state))
            return merge(INTERVAL_RELATIONS["older"](state, time), reached, ended)
        case "from" if is_date:
            return merge(overlap(state, time), AT_MOST(START(time), START(state)))
        case "to" | "through" if is_date:
            return merge(overlap(state, time), AT_MOST(END(state), END(time)))
    return TRUE
