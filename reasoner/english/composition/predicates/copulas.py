"""Clauses with "be": predicates, existentials and clefts."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english import dates, meanings, vocabulary
from reasoner.english.composition import prepositions
from reasoner.english.composition.fillers import with_relative_pronoun
from reasoner.english.composition.frame import Frame, Property, merge, presupposing
from reasoner.english.composition.nodes import is_a, preposition_of
from reasoner.english.composition.noun_phrases import descriptions, identities, nouns, partitives
from reasoner.english.composition.predicates import (
    adjectives,
    clauses,
    complements,
    events,
    ownership,
    stipulations,
)
from reasoner.english.composition.time import ages, durations
from reasoner.english.syntax import Node
from reasoner.english.words import animacy
from reasoner.english.words.morphology import possible_tags
from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import TRUE, Equals, Implies, Term

_ADJECTIVES = ("ADJECTIVE", "COMPARATIVE", "SUPERLATIVE")


def predication(node: Node, it: Term | None, frame: Frame, about: Property | None) -> Term:
    node = node.without("cop", "aux", "expl", "preconj", "mark")
    if node.first("cleft"):
        return _cleft(node, frame)
    if node.kind == "ADJECTIVE" and _is_participle(node, frame):
        verb = replace(node, word=replace(node.word, category="VERB PARTICIPLE", tag="VBN"))
        return events.event(clauses.as_passive(verb), it, frame, about)
    if whole := complements.transparent(node, it, frame, about):
        return whole
    if stage := ages.at_a_time(node, it, frame, about):
        return stage
    circumstances = [each for each in node.children if _is_circumstance(each, node, frame)]
    times = (frame.tree.phrase(each).lower() for each in circumstances if each.role != "advmod")
    holds = _predicate(node.without(*circumstances), it, frame.but(setting=" ".join(times)))
    if not circumstances and about is None:
        return holds

    def placed(state: Term) -> Term:
        said = (
            prepositions.of_thing(each, state, frame)
            if each.role in ("obl", "unmarked")
            else events.modifier(each, state, it, frame)
            for each in circumstances
        )
        return merge(*said, about(state) if about else TRUE)

    # The state is what has a time and place, so "open on Monday, not open on Tuesday" is no clash.
    return merge(holds, frame.context(placed, holds))


def _is_participle(node: Node, frame: Frame) -> bool:
    """Whether an adjective with a phrase after it, as in "is displayed on it", may be a passive."""
    is_plain = not node.first("compound", "xcomp", "ccomp", "unmarked", "case", "det")
    # The tagger wavers over "two were injured", and two accounts must get the one reading.
    is_harm = frame.tense == vocabulary.PAST and is_a(node, "harmed")
    return (
        is_plain
        and (is_harm or (node.form.endswith("ed") and bool(node.first("obl"))))
        and "VBN" in possible_tags(node.form)
    )


def _is_circumstance(child: Node, node: Node, frame: Frame) -> bool:
    """Whether a dependent says when or where the predicate holds, rather than being part of it."""
    is_adjective = node.kind in _ADJECTIVES and not node.first("case", "det")
    if child.role == "advcl":
        return not is_adjective or child.forms("mark") not in (["than"], ["as"])
    if child.role == "unmarked":
        return not is_adjective or child.position > node.position
    if child.role == "advmod":
        return child.position > node.position and not is_a(child, "empty") and not is_adjective
    if child.role != "obl":
        return False
    name = descriptions.constant_for(child, frame)
    is_temporal = preposition_of(child) in meanings.table("temporal")
    is_temporal |= child.forms("case") == ["for"] and bool(durations.length_of(child, frame))
    is_time = is_temporal or bool(name and (dates.period(name.name) or dates.recurring(name.name)))
    return is_time or child.position < node.position or node.kind == "ADVERB"


def _predicate(node: Node, it: Term | None, frame: Frame) -> Term:
    node = node.without(*(n for n in node.all("advmod") if is_a(n, "empty") and not n.children))
    if it and (whose := ownership.owned(node, it, frame)):
        return whose
    if node.kind in _ADJECTIVES and not node.first("case", "det", "poss"):
        return adjectives.predicative(node, it, frame)
    if it is None:
        if subject := node.first("csubj"):  # "Swimming is a sport"
            rest = node.without(subject)
            held = frame.some(lambda x: clauses.predicate(subject, x, frame.but(tense=None)))
            return frame.context(lambda place: _predicate(rest, place, frame), held)
        return frame.some(lambda something: _predicate(node, something, frame))
    if ranked := partitives.ranked_among(node, it, frame):
        return ranked
    # What follows "is a client" or "is in a field" is said of the subject too.
    places = [prepositions.of_thing(each, it, frame) for each in node.all("obl")]
    if places:
        return merge(_predicate(node.without("obl"), it, frame), *places)
    if node.first("case"):
        return prepositions.of_thing(node, it, frame)
    if node.kind == "WH_ADVERB":
        place, relation = events.asking_adverb(node, frame)
        return place.bind(lambda where: relation(it, where))
    if node.kind == "ADVERB":
        if not node.children:
            return vocabulary.adverb(node.form)(it)
        return events.modifier(node.as_role("advmod"), it, it, frame)
    return identities.identity(node, it, frame)


def time_now(node: Node, frame: Frame) -> Term | None:
    """Read "it is now 2020", in which "it" is nothing."""
    is_plain = not node.without("nsubj", "cop", "advmod").children
    if node.forms("nsubj", "cop", "advmod") not in (["it", "is"], ["it", "is", "now"]):
        return None
    date = is_plain and descriptions.constant_for(node, frame)
    if not date or not dates.period(date.name):
        return None
    when = nouns.argument(Node(node.word, "obl"), frame)
    return when.bind(lambda time: INTERVAL_RELATIONS["within"](vocabulary.NOW, time))


def existential(node: Node, frame: Frame) -> Term:
    """Read "there is a dog in the yard" as: a dog in the yard exists."""
    pivot = node.first("nsubj")
    if pivot is None:
        raise frame.refusal(node)
    if node.kind != "BE" and not node.form.startswith("exist") and node.form not in ("is", "are"):
        return clauses.clause(node.without("expl"), frame)
    roles = {"obl": "nmod", "advcl": "acl", "advmod": "advmod", "unmarked": "apart"}
    for child in node.children:
        if child.role not in (*roles, "nsubj", "expl", "aux"):
            raise frame.refusal(child)
    coda = [child.as_role(roles[child.role]) for child in node.all(*roles)]
    if descriptions.constant_for(pivot, frame) or pivot.forms("det") == ["the"]:
        located = Node(node.word, children=tuple(coda))
        return nouns.argument(pivot, frame).each(
            frame, lambda it: descriptions.modifiers(located, it, frame)
        )
    whole = nouns.argument(pivot.adding(*coda).as_role("pivot"), frame)
    is_now = frame.is_affirmed and frame.tense == vocabulary.PRESENT and whole.is_witnessed
    if is_now and stipulations.is_circumstance(pivot):
        return whole.each(frame, stipulations.CURRENT)
    return whole.bind(lambda _: TRUE)


def with_cleft_marked(node: Node) -> Node:
    """In "it is Bo who left", the relative clause cannot narrow down Bo, so "it" is nothing."""
    subject, relative = node.first("nsubj", "expl"), node.first("relcl")
    is_specific = node.kind in ("NAME", "PRONOUN") or node.forms("det") in (["this"], ["that"])
    if subject and subject.form == "it" and relative and node.first("cop") and is_specific:
        return node.without(subject, relative).adding(
            subject.as_role("expl"), relative.as_role("cleft")
        )
    return node


def _cleft(node: Node, frame: Frame) -> Term:
    """Read "it was Bo who left" as: just one thing left, as is known, and it is Bo."""
    relative = with_relative_pronoun(node.all("cleft")[0])
    focus = nouns.argument(node.without("cleft"), frame)

    def did(it: Term) -> Term:
        return clauses.clause(relative, frame.but(gap=it))

    if focus.is_group or node.first("conj") or descriptions.is_plural(node):
        return presupposing(frame.some(did), focus.each(frame, did))
    one, other = frame.variable("x"), frame.variable("x")
    is_named_person = node.kind == "NAME" and animacy.can_name_a_person(node.word.text)
    is_person = is_named_person or "who" in relative.forms("nsubj", "filler")
    kind = vocabulary.noun("person")(one) if is_person else TRUE
    unique = Implies(merge(frame.box(other), did(other)), Equals(other, one))
    return presupposing(
        merge(frame.box(one), kind, did(one), unique), focus.bind(lambda it: Equals(one, it))
    )
