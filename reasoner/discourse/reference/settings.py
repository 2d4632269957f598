"""When, where and to whom a source says things happened, which tells one incident from another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from reasoner.discourse.reference.kinds import is_coined, kinds_in
from reasoner.discourse.words.tables import entry
from reasoner.english import dates
from reasoner.english.vocabulary import POSSESSES, ROLES, preposition
from reasoner.english.words import animacy, gazetteer
from reasoner.logic.terms import Apply, Constant, Term, subterms
from reasoner.logic.types import ENTITY
from reasoner.temporal.calendar.gregorian import DAY, day_at

LOCATING = tuple(map(preposition, ("in", "at", "on", "inside")))
TOWN = "town"

_INVOLVING = (*ROLES, POSSESSES)
_SCALES = ("country", "state", "city", TOWN)
_LEAP_YEAR = 946684800
"""The start of 2000. A date without a year is counted as in a leap year."""
_MOST_COMPARED = 20


@dataclass
class Setting:
    days: dict[tuple[int | None, int, int], list[Constant]] = field(default_factory=dict)
    """By year, month and day, the dates that are that day or part of it."""
    places: dict[str, set[str]] = field(default_factory=dict)
    """Names, by their scale."""
    people: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, formulas: Iterable[Term]) -> Setting:
        setting = cls()
        for each in formulas:
            setting.note(each)
        return setting

    def note(self, formula: Term) -> None:
        for atom in (each for each in subterms(formula) if isinstance(each, Apply)):
            for each in atom.arguments:
                # A name is its own constant. All others have their text's scope and a "#".
                if isinstance(each, Constant) and each.type is ENTITY and "#" not in each.name:
                    self._note_name(each, atom)

    def _note_name(self, name: Constant, atom: Apply) -> None:
        if day := _day(name.name):
            if name not in (known := self.days.setdefault(day, [])):
                known.append(name)
        elif atom.function in LOCATING and name == atom.arguments[-1]:
            if scale := scale_of_name(name.name):
                self.places.setdefault(scale, set()).add(name.name)
        elif (atom.function in _INVOLVING or not atom.arguments[1:]) and _is_personal(name.name):
            self.people.add(name.name)

    @property
    def is_of_an_incident(self) -> bool:
        """Whether it has a few days, unlike an undated text or a chronicle."""
        return 0 < len(self.days) <= _MOST_COMPARED

    def is_apart_from(self, other: Setting) -> bool:
        """Two accounts may get a date wrong, but hardly the place or the people as well."""
        if not (self.is_of_an_incident and other.is_of_an_incident) or self._shares_a_day(other):
            return False
        scales = self.places.keys() & other.places.keys()
        if any(not _meet(self.places[each], other.places[each]) for each in scales):
            return True
        return bool(self.people and other.people) and not _meet(self.people, other.people)

    def overlap(self, other: Setting) -> int:
        """In how many of day, place and people they agree."""
        places = (_meet(names, other.places.get(k, ())) for k, names in self.places.items())
        return self._shares_a_day(other) + any(places) + _meet(self.people, other.people)

    def _shares_a_day(self, other: Setting) -> bool:
        return any(
            one[1:] == two[1:] and (one[0] == two[0] or None in (one[0], two[0]))
            for one in self.days
            for two in other.days
        )


def incidents(settings: Sequence[Setting]) -> list[list[int]]:
    """Divide sources, by index, so that no part has two incidents. The doubtful have their own."""
    dated = {place: each for place, each in enumerate(settings) if each.is_of_an_incident}
    sample = [*dated.values()][:_MOST_COMPARED]
    distinct = {place: e for place, e in dated.items() if any(map(e.is_apart_from, sample))}
    if not distinct:
        return [[*range(len(settings))]]
    # Among many, only those that begin on one day are compared.
    is_few = len(distinct) <= _MOST_COMPARED
    by_day: defaultdict[object, list[list[int]]] = defaultdict(list)
    for place, each in distinct.items():
        known = by_day[is_few or next(iter(each.days))]
        fitting = [
            part
            for part in known[:_MOST_COMPARED]
            if not any(each.is_apart_from(settings[other]) for other in part[:_MOST_COMPARED])
        ]
        if fitting:
            max(fitting, key=lambda part: each.overlap(settings[part[0]])).append(place)
        else:
            known.append([place])
    parts = [part for known in by_day.values() for part in known]
    founders = [[settings[place] for place in part] for part in parts] if is_few else []
    doubtful: list[int] = []
    for place in (place for place in range(len(settings)) if place not in distinct):
        overlaps = [max(map(settings[place].overlap, part)) for part in founders]
        is_clear = overlaps.count(most := max(overlaps, default=0)) == 1
        (parts[overlaps.index(most)] if is_clear else doubtful).append(place)
    return [sorted(part) for part in (*parts, doubtful) if part]


@cache
def scale_of_name(name: str) -> str | None:
    """What sort of place a name is for, given that something is said to be in or at it."""
    if dates.period(name) or dates.recurring(name):
        return None
    if known := gazetteer.places(name):
        scale = next((each for each in _SCALES if gazetteer.is_instance(known[0], each)), None)
        return TOWN if scale == "city" else scale
    last = name.split()[-1]
    if " " in name and last.lower() in entry("places", "ways"):
        return "ways"
    if kinds := kinds_in(name):
        return "buildings" if kinds & entry("places", "premises") else None
    is_unknown = last.isalpha() and not last.isupper() and is_coined(last)
    return TOWN if is_unknown and not animacy.gender_of_name(name) else None


@cache
def _day(name: str) -> tuple[int | None, int, int] | None:
    period = dates.period(name)
    if not period or period.end - period.start > DAY or period.lacks not in (None, "year"):
        return None
    year, month, day = day_at(period.start + (_LEAP_YEAR if period.lacks else 0))
    return None if period.lacks else year, month, day


@cache
def _is_personal(name: str) -> bool:
    return animacy.surely_names_a_person(name)


def _meet(names: Collection[str], others: Collection[str]) -> bool:
    """Whether a name is among both, in full or in part: "Dr Lee" and "Ann Lee"."""
    return any(a <= b or b <= a for a in map(_words, names) for b in map(_words, others))


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(each for each in name.split() if not gazetteer.is_listed(each, "titles"))
