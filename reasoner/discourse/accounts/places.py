"""Accounts that put one event in two places."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from reasoner.discourse.accounts.events import are_alike
from reasoner.discourse.accounts.incidents import Accounts, file_of, supposed
from reasoner.discourse.accounts.likeness import covers
from reasoner.discourse.events.asked import is_only_told
from reasoner.discourse.events.mentions import Event, are_far_apart, distance
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.words.tables import entry
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import ROLES, preposition, word_of
from reasoner.english.words import gazetteer
from reasoner.english.words.wordnet import senses
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.terms import Apply, Constant, Exists, Not, Or, Term, Variable, subterms
from reasoner.logic.types import EVENT
from reasoner.temporal.calendar.gregorian import MINUTE

_LOCATING = tuple(map(preposition, ("in", "at", "on", "inside")))
_PLACES = ("noun.artifact", "noun.location", "noun.object")
_SCALES = ("country", "state", "city", "town")
_MOST_EVENTS = 40


def rival_places(accounts: Accounts, claim: Term) -> Iterator[Statement[Term]]:
    """Suppose that it happened in just one of two places, where neither would hold the other."""
    asked = {accounts.root(each) for each in constants(claim)}
    told = [
        (event, place)
        for alike in accounts.events.alike.values()
        for event in alike
        if len(places := _places(event)) == 1
        for place in places
    ]
    for (one, here), (other, there) in combinations(told if len(told) <= _MOST_EVENTS else (), 2):
        is_asked = not asked.isdisjoint((here, there))
        if is_asked and _are_one(accounts, one, other) and _are_apart(accounts, here, there):
            both = conjunction([_there(one, here, claim), _there(other, there, claim)])
            labels = f'"{accounts.label(here)}" and "{accounts.label(there)}"'
            words = f'{labels} may be rival places for one event of "{one.wording}"'
            yield supposed(Not(both), words, other.statement)


def _places(event: Event) -> list[Term]:
    return [event.links[each] for each in _LOCATING if each in event.links]


def _there(event: Event, place: Term, claim: Term) -> Term:
    """That such an event was at a place, by whichever preposition."""
    it = Variable("e", EVENT)
    core = (a for a in event.atoms if a.function in (event.verb, *ROLES))
    ways = [each for each in subterms(claim) if isinstance(each, Apply) and each.arguments[1:]]
    words = (e.function for e in ways if (word := word_of(e.function)) and word.pos == "p")
    at = Or(tuple(Apply(each, (it, place)) for each in dict.fromkeys((*_LOCATING, *words))))
    return Exists((it,), conjunction([*(substitute(each, {event.term: it}) for each in core), at]))


def _are_one(accounts: Accounts, one: Event, other: Event) -> bool:
    """Whether such a thing happens only once, or both give it the same minute."""
    if not accounts.are_of_one_incident(file_of(one.statement), file_of(other.statement)):
        return False
    first, second = (
        replace(each, links={k: v for k, v in each.links.items() if k not in _LOCATING})
        for each in (one, other)
    )
    if not are_alike(first, second) or are_far_apart(one, other):
        return False
    is_timed = all(any(p.end - p.start <= MINUTE for p in each.periods) for each in (one, other))
    single = word_class("final") | word_class("once_only") | entry("verbs", "in_one_place")
    if one.family not in single and not (is_timed and distance(one, other) is None):
        return False
    return all(
        is_only_told(accounts.events, each, each)
        and not any(
            rival.file == each.file and rival is not each and rival not in accounts.events.repeats
            for rival in accounts.events.alike[each.key]
        )
        for each in (one, other)
    )


def _are_apart(accounts: Accounts, here: Term, there: Term) -> bool:
    """Whether they are places of one scale, and no source relates them."""
    if here == there or accounts.files(here) == accounts.files(there):
        return False
    if any({here, there} <= {*map(accounts.root, each.arguments)} for each in accounts.facts):
        return False
    one, other = (max(sorted(accounts.nouns(each)), key=len, default="") for each in (here, there))
    if one != other and (covers(one, other) or covers(other, one)):
        return False
    first, second = accounts.label(here), accounts.label(there)
    if gazetteer.lies_in(first, second) or gazetteer.lies_in(second, first):
        return False
    scale = _scale(accounts, here)
    return scale is not None and scale == _scale(accounts, there)


def _scale(accounts: Accounts, place: Term) -> str | None:
    """A room can be in a building and that in a town, but hardly in another room."""
    if not isinstance(place, Constant):
        return None
    label, nouns = accounts.label(place), sorted(accounts.nouns(place))
    if accounts.is_named(place) and (known := gazetteer.places(label)):
        scale = next((each for each in _SCALES if gazetteer.is_instance(known[0], each)), None)
        return "city" if scale == "town" else scale
    heads = {each.split()[-1] for each in nouns}
    if not any(each.category in _PLACES for head in heads for each in senses(head, "n")[:3]):
        return None
    for scale in ("rooms", "ways", "buildings"):
        listed = entry("places", scale)
        if heads & listed or any(covers(wider, head) for wider in listed for head in heads):
            return scale
    return None
