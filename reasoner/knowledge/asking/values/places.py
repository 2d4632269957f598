"""Questions of place, answered with the most specific places."""

from __future__ import annotations

from reasoner.discourse.formulas import replaced
from reasoner.english.vocabulary import preposition, word_of
from reasoner.evidence import Answer
from reasoner.knowledge.asking.values.amounts import measured
from reasoner.knowledge.asking.values.search import PROVED, Search, Value
from reasoner.knowledge.asking.values.times import is_time
from reasoner.logic.substitution import free_variables
from reasoner.logic.terms import Apply, Constant, Exists, Or, subterms

_MOST_COMPARED = 8
_INSIDE = ("in", "at", "on")


def where(search: Search) -> Answer | None:
    formula, asked = search.question.formula, search.question.variable
    if asked is None:
        return None
    candidates = _possible_places(search)
    found = search.among(candidates, formula)
    for part in () if found else subterms(formula):  # "where did she move?" asks for a goal
        match part:
            case Or((Apply(_, (event, there)), *_)) if there == asked and free_variables(event):
                goal = Or(tuple(preposition(word)(event, asked) for word in ("to", "into")))
                found = search.among(candidates, replaced(formula, part, goal))
    if not found:
        somewhere = Exists((asked,), formula)
        return search.nothing(search.judge(somewhere), somewhere, "where")
    if len(found) <= _MOST_COMPARED:
        for place in [*found]:
            if any(each is not place and _is_inside(each, place, search) for each in found):
                found.remove(place)
    return search.answer(sorted(found, key=lambda each: each.label.casefold()))


def _possible_places(search: Search) -> list[Constant]:
    """The names, and whatever else follows a preposition, except times and amounts."""
    premises = search.premises
    objects = {
        part.arguments[-1]
        for fact in search.facts
        for part in subterms(fact)
        if isinstance(part, Apply) and isinstance(part.function, Constant)
        if (word := word_of(part.function)) and word.pos == "p"
    }
    things = (e for e in search.things if e in objects or premises.individuals[e].is_name)
    amounts = measured(search)
    return [each for each in things if not is_time(premises.label(each)) and each not in amounts]


def _is_inside(inner: Value, outer: Value, search: Search) -> bool:
    written = (f"{inner.label} {word} {outer.label}".lower() for word in _INSIDE)
    if any(each in sentence.lower() for each in written for sentence in inner.sentences):
        return True
    # A graph's proof of the wider place goes by way of the narrower, and not the other way round.
    if _is_cited(inner, outer, search) and not _is_cited(outer, inner, search):
        return True
    assert inner.thing and outer.thing
    inside = Or(tuple(preposition(word)(inner.thing, outer.thing) for word in _INSIDE))
    return search.judge(inside).verdict in PROVED


def _is_cited(place: Value, answer: Value, search: Search) -> bool:
    """Whether a place is in one of the triples that prove an answer."""
    assert place.thing
    if not (terms := search.premises.terms_for(place.thing)):
        return False
    steps = search.proof(answer.claim, answer.judgement.support, "").support()
    triples = (step.content for step in steps if isinstance(step.content, tuple))
    return any(term in terms for triple in triples for term in triple)
