"""Accounts that put one event in two places."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from reasoner.discourse.accounts.events import are_like_events, is_alone, without_links
from reasoner.discourse.accounts.incidents import Accounts, file_of, supposed
from reasoner.discourse.accounts.likeness import covers
from reasoner.discourse.events.mentions import Event, are_far_apart, distance
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.reference.settings import LOCATING, TOWN, scale_of_name
from reasoner.discourse.referents import are_alike
from reasoner.discourse.words.tables import entry
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import ROLES, word_of
from reasoner.english.words import gazetteer
from reasoner.english.words.wordnet import senses
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.terms import Apply, Constant, Exists, Not, Or, Term, Variable, subterms
from reasoner.logic.types import EVENT
from reasoner.temporal.calendar.gregorian import MINUTE

_PLACES = ("noun.artifact", "noun.location", "noun.object")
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
            yield supposed(Not(both), words, other.statement, *accounts.events.grounds(one, other))


def _places(event: Event) -> list[Term]:
    return [event.links[each] for each in LOCATING if each in event.links]


def _there(event: Event, place: Term, claim: Term) -> Term:
    """That such an event was at a place, by whichever preposition."""
    it = Variable("e", EVENT)
    core = (a for a in event.atoms if a.function in (event.verb, *ROLES))
    ways = [each for each in subterms(claim) if isinstance(each, Apply) and each.arguments[1:]]
    words = (e.function for e in ways if (word := word_of(e.function)) and word.pos == "p")
    at = Or(tuple(Apply(each, (it, place)) for each in dict.fromkeys((*LOCATING, *words))))
    return Exists((it,), conjunction([*(substitute(each, {event.term: it}) for each in core), at]))


def _are_one(accounts: Accounts, one: Event, other: Event) -> bool:
    """Whether such a thing happens only once, or both give it the same minute."""
    if not accounts.are_of_one_incident(file_of(one.statement), file_of(other.statement)):
        return False
    first, second = (without_links(each, LOCATING) for each in (one, other))
    if not are_like_events(first, second) or are_far_apart(one, other):
        return False
    is_timed = all(any(p.end - p.start <= MINUTE for p in each.periods) for each in (one, other))
    if not is_in_one_place(one) and not (is_timed and distance(one, other) is None):
        return False
    return is_alone(accounts, one) and is_alone(accounts, other)


def is_in_one_place(event: Event) -> bool:
    single = word_class("final"), word_class("once_only"), entry("verbs", "in_one_place")
    return any(event.family in each for each in single)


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
    if accounts.is_named(here) and are_alike(Constant(first), Constant(second)):
        return False  # "Upper Askerby" may be in Askerby
    scale = _scale(accounts, here)
    if scale == TOWN and gazetteer.is_place(first) != gazetteer.is_place(second):
        return False  # an unknown place may be part of a known city
    return scale is not None and scale == _scale(accounts, there)


def _scale(accounts: Accounts, place: Term) -> str | None:
    """A room can be in a building and that in a town, but hardly in another room."""
    if not isinstance(place, Constant):
        return None
    label, nouns = accounts.label(place), sorted(accounts.nouns(place))
    if accounts.is_named(place) and gazetteer.places(label):
        return scale_of_name(label)
    if accounts.is_named(place) and {*nouns} <= entry("places", "settlements"):
        return TOWN if nouns else scale_of_name(label)
    heads = {each.split()[-1] for each in nouns}
    if not any(each.category in _PLACES for head in heads for each in senses(head, "n")[:3]):
        return None
    if heads & entry("places", "premises"):
        return "buildings"
    for scale in ("rooms", "ways", "buildings"):
        listed = entry("places", scale)
        if heads & listed or any(covers(wider, head) for wider in listed for head in heads):
            return scale
    return None
