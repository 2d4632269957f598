"""What is known of proper names: the lists of names.toml, and WordNet's places and bodies."""

from __future__ import annotations

import tomllib
from functools import cache

from reasoner.english.tables import listed
from reasoner.english.words.wordnet import Link, Sense, senses
from reasoner.resources import GRAMMARS

_PREMISES = (
    "building",
    "building complex",
    "establishment",
    "facility",
    "institution",
    "workplace",
)
_PLACES = ("noun.location", "noun.object")


@cache
def _lists() -> dict[str, frozenset[str]]:
    data = tomllib.loads((GRAMMARS / "names.toml").read_text(encoding="utf-8"))
    return {name: frozenset(listed(words)) for name, words in data.items()}


def is_listed(word: str, *lists: str) -> bool:
    return any(word.lower().rstrip(".") in _lists()[name] for name in lists)


def office_not_held(noun: str) -> str | None:
    """The office that a noun names only to say that someone does not hold it.

    >>> office_not_held("deputy mayor"), office_not_held("undersecretary"), office_not_held("exile")
    ('mayor', 'secretary', None)
    """
    words = noun.replace("-", " ").split()
    if len(words) > 1 and is_listed(words[-1], "not_yet_in_office"):
        return words[-2]
    if any(is_listed(word, "not_in_office") for word in words[:-1]):
        return words[-1] if _is_person(words[-1]) else None
    rests = (noun.removeprefix(prefix) for prefix in sorted(_lists()["not_in_office"]))
    return next((rest for rest in rests if rest != noun and is_listed(rest, "offices")), None)


def _is_person(noun: str) -> bool:
    return any(sense.category == "noun.person" for sense in senses(noun, "n"))


@cache
def places(name: str) -> tuple[Sense, ...]:
    """The places that a name may stand for, leaving out obscure namesakes of a famous one."""
    found = [
        sense
        for sense in senses(name, "n")
        if sense.category in _PLACES and sense.related(Link.INSTANCE_HYPERNYM)
    ]
    famous = [each for each in found if each.count(name) or is_instance(each, "national capital")]
    return tuple(famous[:1] or found)


def is_instance(sense: Sense, *kinds: str) -> bool:
    return any(kind in each.lemmas for each in (sense, *sense.ancestors()) for kind in kinds)


def is_premises(noun: str) -> bool:
    """Whether it is a building, or a place of work that WordNet files apart: a mill, a bakery."""
    return any(is_instance(each, *_PREMISES) for each in senses(noun, "n")[:1])


def is_place(name: str) -> bool:
    return bool(places(name)) or is_listed(name, "regions")


def lies_in(inner: str, outer: str) -> bool:
    """Whether the one place that `inner` names is within `outer`.

    >>> lies_in("Tokyo", "Asia"), lies_in("Asia", "Tokyo")
    (True, False)
    """
    return len(places(inner)) == 1 and not _wholes(places(inner)[0]).isdisjoint(places(outer))


@cache
def _wholes(place: Sense) -> frozenset[Sense]:
    wholes = place.related(Link.PART_HOLONYM)
    # A river or a range is listed as part of each country that it crosses.
    if sum(is_instance(each, "country", "continent", "american state") for each in wholes) > 1:
        return frozenset()
    return frozenset(wholes).union(*map(_wholes, wholes))


@cache
def bearer(name: str) -> Sense | None:
    """The place or body that has a name. "Britain" and "UK" have the same."""
    bodies = [each for each in senses(name, "n") if each.category == "noun.group"]
    is_proper = name.isupper() or " " in name
    found = places(name) or (bodies if is_proper else ())
    return found[0] if len(found) == 1 else None


@cache
def homelands(adjective: str) -> frozenset[str]:
    """The names of the place that an adjective is of.

    >>> "norway" in homelands("Norwegian"), homelands("solar")
    (True, frozenset())
    """
    return frozenset(
        alias
        for sense in senses(adjective, "a")[:1]
        for name, _ in sense.related_words(adjective, Link.PERTAINYM)
        for place in places(name)[:1]
        if place.category == "noun.location" or is_instance(place, "continent", "island")
        for alias in place.lemmas
    )
