"""Facts in the groups that one clause says."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from reasoner.generation.facts import Fact, Predicate, Thing
from reasoner.generation.literals import Sort, value_of
from reasoner.generation.persons import is_a

_YEAR = re.compile(r"1\d{3}|20\d\d")
_KINDS = {
    Sort.DAY: "date",
    Sort.PERIOD: "year",
    Sort.NUMBER: "number",
    Sort.AMOUNT: "amount",
    Sort.TRUTH: "truth",
    Sort.TEXT: "name",
}


@dataclass(frozen=True, slots=True)
class Message:
    """What a subject has for one predicate."""

    pool: str
    facts: tuple[Fact, ...]
    """One for each value."""
    implied: tuple[Fact, ...] = ()
    """Those that need no words of their own, as a year of birth beside the date."""

    @property
    def subject(self) -> Thing:
        return self.facts[0].subject

    @property
    def objects(self) -> tuple[Thing, ...]:
        return tuple(fact.object for fact in self.facts)

    @property
    def kind(self) -> str:
        first = self.facts[0]
        if first.is_future:
            return "future"  # which no slot takes, since a template's tense is its own
        return "list" if len(self.facts) > 1 else kind_of(first.object, first.predicate)


def key_of(thing: Thing) -> str:
    return thing.iri or thing.label


def sort_of(thing: Thing, context: Sequence[Fact]) -> str:
    """The class that stands in for those that a source does not give."""
    return next((each for each in ("person", "place") if is_a(thing, each, context)), "thing")


def messages_of(facts: Iterable[Fact], pools: Mapping[str, str]) -> list[Message]:
    """Group facts by subject and pool, in the order in which they come."""
    distinct = [*dict.fromkeys(facts)]
    days = {_year_given_by(fact): fact for fact in distinct if "date" in fact.predicate.label}
    said: dict[tuple[str, str, bool], dict[str, Fact]] = {}
    implied: dict[tuple[str, str, bool], list[Fact]] = {}
    for fact in distinct:
        fuller = days.get((key_of(fact.subject), fact.predicate.label, fact.object.label), fact)
        pool = pools.get(fuller.predicate.iri, fuller.predicate.iri)
        group = key_of(fuller.subject), pool, fuller.is_future
        if said.setdefault(group, {}).setdefault(key_of(fuller.object), fuller) != fact:
            implied.setdefault(group, []).append(fact)
    return [
        Message(group[1], tuple(values.values()), tuple(implied.get(group, ())))
        for group, values in said.items()
    ]


def _year_given_by(fact: Fact) -> tuple[str, str, str] | None:
    if not (day := re.fullmatch(r"(-?\d{4})-\d\d-\d\d", fact.object.label)):
        return None
    return key_of(fact.subject), re.sub(r"\bdate\b", "year", fact.predicate.label), day[1]


@lru_cache(maxsize=1 << 14)
def kind_of(thing: Thing, predicate: Predicate) -> str:
    """Which slots a value fits. A "year" is any time that goes with "in"."""
    if not thing.is_literal:
        return "name"
    words, sort = value_of(thing, predicate.label)
    is_year = sort is Sort.NUMBER and _YEAR.fullmatch(words)
    return "year" if is_year else _KINDS[sort]
