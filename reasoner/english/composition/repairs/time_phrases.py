"""Corrections to a tree, for the everyday ways to say that something lasted or ended."""

from __future__ import annotations

import re
from dataclasses import replace

from reasoner.english import dates, meanings
from reasoner.english.composition.nodes import is_a, is_verb, lemma_of
from reasoner.english.syntax import Node
from reasoner.english.words import wordnet
from reasoner.english.words.morphology import possible_tags
from reasoner.english.words.time_nouns import is_time_noun

_AS_A_LIMIT = ("once", "after", "as soon as", "before", "until", "when")
_ORDERING = {"follow": "after", "precede": "before"}
_OCCURRENCES = ("noun.event", "noun.act")
_STEPS = ("later", "afterwards", "afterward", "earlier", "previously")


def with_plain_times(node: Node) -> Node:
    node = _with_bound_on_a_numeral(node)
    node = _as_happening(_with_particle_on_its_verb(_with_hour_on_its_change(node)))
    node = _with_verb_after_a_time(node)
    return _with_measure_on_its_adverb(_as_ending(_as_lasting(_with_phases_joined(node))))


def _with_bound_on_a_numeral(node: Node) -> Node:
    """Read "for over a year" as "for over one year"."""
    if node.forms("case")[:1] != ["for"] or not node.first("det") or not _is_a_length(node):
        return node
    article = node.all("det")[0]
    between = [
        n for n in node.children if node.all("case")[0].position < n.position < article.position
    ]
    words = " ".join(each.spelling for each in between)
    if words not in meanings.table("bounds") or node.first("nummod", "amod"):
        return node
    last = between[-1].word.last
    bound = Node(replace(between[0].word, last=last, text=words, category="BOUND"), "advmod")
    one = replace(article.word, text="one", category="NUMBER", tag="CD")
    return node.without(article, *between).adding(Node(one, "nummod", (bound,)))


def _with_phases_joined(node: Node) -> Node:
    """In "it began after Bo left and ran for a week", it is not Bo who ran."""
    if not is_verb(node) or _phase(node) != "starts" or node.first("obj", "xcomp"):
        return node
    for clause in node.all("advcl"):
        if clause.position < node.position or _phase(clause) == "starts":
            continue
        later = (n for n in clause.all("conj") if not n.first("nsubj", "xcomp", "ccomp"))
        phases = [n for n in later if _phase(n) in ("equals", "finishes") and _says_only_when(n)]
        if phases:
            return node.without(clause).adding(clause.without(*phases), *phases)
    return node


def _with_verb_after_a_time(node: Node) -> Node:
    """In "saw her on the day of the fall and prescribed rest", it was no day of prescribed rest."""
    time = node.children[-1] if node.word.tag == "VBD" and node.children else None
    if not time or time.role != "obl" or not (occasion := time.first("nmod")):
        return node
    thing = occasion.first("conj")
    if not is_time_noun(lemma_of(time)) or not thing or occasion.forms("det") != ["the"]:
        return node
    match thing.children:
        case [Node(role="cc") as joiner, Node(role="amod", children=()) as verb, *_]:
            if verb.kind == "VERB" and "VBD" in possible_tags(verb.form):
                past = replace(verb.word, category="VERB FINITE", tag="VBD")
                done = Node(past, "conj", (joiner, thing.without(joiner, verb).as_role("obj")))
                when = time.without(occasion).adding(occasion.without(thing))
                return node.without(time).adding(when, done)
    return node


def _phase(verb: Node) -> str | None:
    return (meanings.table("aspectual") | meanings.table("loosely_aspectual")).get(lemma_of(verb))


def _says_only_when(verb: Node) -> bool:
    phrases = verb.all("obj", "obl")
    return all(_is_a_length(each) or dates.period(each.word.text) for each in phrases)


def _with_hour_on_its_change(node: Node) -> Node:
    """What "began to fall at 10:40" began then."""
    for rest in node.all("xcomp") if is_a(node, "changing") and node.word.tag == "VBD" else ():
        for time in rest.all("obl"):
            if time.forms("case") == ["at"] and re.search(r"\d:\d\d.*\d{4}", time.word.text):
                return node.without(rest).adding(rest.without(time), time)
    return node


def _with_particle_on_its_verb(node: Node) -> Node:
    """In "was switched on at 06:45", only "at" belongs to the time."""
    for word in node.all("advmod", "xcomp") if lemma_of(node) == "run" else ():
        if word.form == "aground":
            return node.without(word).adding(
                word.without(*word.children).as_role("prt"), *word.children
            )
    for time in node.all("obl") if is_verb(node) and not node.first("prt") else ():
        cases = time.all("case")
        is_particle = len(cases) == 2 and cases[0].form in ("on", "off", "in", "out", "up", "down")
        if is_particle and cases[1].form in ("at", "on", "in") and dates.period(time.word.text):
            return node.without(time).adding(cases[0].as_role("prt"), time.without(cases[0]))
    return node


def _as_happening(node: Node) -> Node:
    """A crash that "came after" or "followed" something happened after it."""
    subject, lemma = node.first("nsubj"), lemma_of(node)
    if not subject or lemma not in ("come", *_ORDERING) or node.first("passive"):
        return node
    kinds = {each.category for each in wordnet.senses(lemma_of(subject), "n")[:1]}
    text = {"VBD": "happened", "VBN": "happened", "VB": "happen"}.get(node.word.tag)
    # An inquiry may follow a procedure, but a crash obeys nothing.
    if not text or kinds.isdisjoint(["noun.event"] if lemma == "follow" else _OCCURRENCES):
        return node
    happened = replace(node, word=replace(node.word, text=text))
    if lemma == "come":
        limits = (e.form for each in node.all("obl", "advcl") for e in each.all("case", "mark"))
        return happened if {*limits} & {*_ORDERING.values()} else node
    if not (other := node.first("obj")):
        return node
    word = replace(node.word, text=_ORDERING[lemma], category="PREPOSITION", tag="IN")
    return happened.without(other).adding(other.as_role("obl").adding(Node(word, "case")))


def _is_a_length(node: Node) -> bool:
    unit = meanings.unit(lemma_of(node))
    is_measured = node.first("nummod") or node.forms("det") in (["a"], ["an"])
    return bool(unit and unit.is_of_time and is_measured)


def _as_lasting(node: Node) -> Node:
    """What "went on for an hour" or "dragged on for a year" lasted so long."""
    particles = [each for each in node.all("prt", "advmod") if each.form == "on"]
    rest = node.without(*particles)
    if not particles or not is_verb(node) or lemma_of(rest) not in ("go", "drag"):
        return node
    phrases = rest.without("nsubj", "aux", "cc", "mark", "conj").children
    if len(phrases) != 1 or phrases[0].forms("case") != ["for"] or not _is_a_length(phrases[0]):
        return node
    text = {"VBD": "lasted", "VBN": "lasted", "VBZ": "lasts", "VBG": "lasting"}
    return replace(rest, word=replace(node.word, text=text.get(node.word.tag, "last")))


def _as_ending(node: Node) -> Node:
    """Read "once the storm was over" as "once the storm ended"."""
    mark = node.first("mark")
    if node.form != "over" or node.forms("cop") not in (["was"], ["were"]) or not mark:
        return node
    if mark.form not in _AS_A_LIMIT or node.without("mark", "cop", "nsubj").children:
        return node
    if mark.form == "when":
        node = node.without(mark).adding(replace(mark, word=replace(mark.word, text="after")))
    ended = replace(node.word, text="ended", category="VERB FINITE", tag="VBD")
    return replace(node.without("cop"), word=ended)


def _with_measure_on_its_adverb(node: Node) -> Node:
    """In "left six years afterwards", the years say how long afterwards."""
    for measure, adverb in zip(node.children, node.children[1:], strict=False):
        is_step = adverb.role == "advmod" and adverb.form in _STEPS and not adverb.children
        is_free = measure.role in ("unmarked", "obj") and lemma_of(node) not in meanings.word_class(
            "taking_a_length"
        )
        if is_step and is_free and _is_a_length(measure):
            return node.without(measure, adverb).adding(adverb.adding(measure.as_role("unmarked")))
    return node
