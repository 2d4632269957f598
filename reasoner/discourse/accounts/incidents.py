"""What each source speaks of, and which sources tell of one incident."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations

from reasoner.discourse.axioms import assumption
from reasoner.discourse.events.sameness import Events
from reasoner.discourse.reference.identity import aliases
from reasoner.discourse.reference.kinds import kinds_in
from reasoner.discourse.reference.matching import MATCH
from reasoner.discourse.reference.settings import Setting
from reasoner.discourse.referents import Individual
from reasoner.english import dates
from reasoner.english.vocabulary import lemma_as
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.terms import Apply, Constant, Term, conjuncts
from reasoner.logic.types import ENTITY
from reasoner.temporal.calendar.gregorian import DAY

_CONFIDENCE = 0.2


def supposed(
    formula: Term, claim: str, about: Statement[Term] | None, *grounds: Statement[Term]
) -> Statement[Term]:
    """`grounds` are what it rests on, and falls with."""
    match = assumption(formula, claim, MATCH, _CONFIDENCE, about.source if about else None)
    return replace(match, premises=grounds)


def file_of(statement: Statement[Term] | None) -> str:
    return statement.source.file if statement and statement.source else ""


class Accounts:
    """Things are given by their representatives."""

    def __init__(
        self, statements: Sequence[Statement[Term]], individuals: Mapping[Constant, Individual]
    ) -> None:
        self._statements, self.individuals = statements, individuals
        self._aliases = aliases(statements, lambda _: 0)
        self.told = [each for each in statements if file_of(each) and not each.is_assumed]
        self.mentions: defaultdict[Term, list[Statement[Term]]] = defaultdict(list)
        self.forms: defaultdict[Term, dict[Constant, Individual]] = defaultdict(dict)
        """The names and phrases that stand for each thing."""
        self._periods: defaultdict[str, set[dates.Period]] = defaultdict(set)
        self._weekdays: defaultdict[str, set[int]] = defaultdict(set)
        """Those that a source names without a date, counted from Monday."""
        for statement in self.told:
            for each in sorted(constants(statement.content), key=lambda each: each.name):
                if each.type is ENTITY and each in individuals:
                    self._note(individuals[each], statement)

    def _note(self, thing: Individual, statement: Statement[Term]) -> None:
        if period := thing.is_name and dates.period(thing.constant.name):
            if not period.lacks:
                self._periods[file_of(statement)].add(period)
            return
        if (day := thing.is_name and dates.recurring(thing.constant.name)) and day.lacks == "week":
            self._weekdays[file_of(statement)].add(day.start // DAY)
        self.forms[root := self.root(thing.constant)][thing.constant] = thing
        if statement not in self.mentions[root][-1:]:
            self.mentions[root].append(statement)

    def root(self, term: Term) -> Term:
        alias = self._aliases.get(term) if isinstance(term, Constant) else None
        return alias.representative if alias else term

    def files(self, thing: Term) -> set[str]:
        return {file_of(each) for each in self.mentions.get(thing, ())}

    def label(self, thing: Term) -> str:
        forms = self.forms.get(thing, {}).values()
        best = min(forms, key=lambda each: (not each.is_name, -len(each.label)), default=None)
        return best.label if best else "something"

    def is_named(self, thing: Term) -> bool:
        return any(each.is_name for each in self.forms.get(thing, {}).values())

    def nouns(self, thing: Term) -> set[str]:
        names = (each.label for each in self.forms.get(thing, {}).values() if each.is_name)
        return self._nouns[thing].union(*map(kinds_in, names))

    def are_of_one_incident(self, one: str, other: str, *, surely: bool = False) -> bool:
        """Whether two sources share a thing and their dates allow it. `surely` needs more."""
        return self.pairs.get(frozenset((one, other)), 0) > surely

    @cached_property
    def pairs(self) -> dict[frozenset[str], int]:
        """For sources that may tell of one incident, how much they share. A day counts once."""
        shared: defaultdict[frozenset[str], int] = defaultdict(int)
        for thing in self.mentions:
            for pair in combinations(self.files(thing), 2):
                shared[frozenset(pair)] += 1
        days = {file: self._days(file) for file in self._periods}
        for one, other in combinations(days, 2):
            if not days[one].isdisjoint(days[other]):
                shared[frozenset((one, other))] += 1
        return {pair: count for pair, count in shared.items() if not self._are_apart(*pair)}

    @cached_property
    def events(self) -> Events:
        return Events(self._statements)

    @cached_property
    def facts(self) -> list[Apply]:
        parts = (part for each in self._statements for part in conjuncts(each.content))
        return [each for each in parts if isinstance(each, Apply)]

    @cached_property
    def _nouns(self) -> defaultdict[Term, set[str]]:
        found: defaultdict[Term, set[str]] = defaultdict(set)
        for fact in self.facts:
            if (noun := lemma_as(fact.function, "n")) and not fact.arguments[1:]:
                found[self.root(fact.arguments[0])].add(noun)
        return found

    def _days(self, file: str) -> set[int]:
        return {each.start // DAY for each in self._periods[file] if each.end - each.start <= DAY}

    @cached_property
    def _settings(self) -> defaultdict[str, Setting]:
        found: defaultdict[str, Setting] = defaultdict(Setting)
        for each in self.told:
            found[file_of(each)].note(each.content)
        return found

    def _are_apart(self, one: str, other: str) -> bool:
        settings = self._settings
        return self._are_dated_apart(one, other) or settings[one].is_apart_from(settings[other])

    def _are_dated_apart(self, one: str, other: str) -> bool:
        first, second = (self._periods.get(each, ()) for each in (one, other))
        mine, theirs = (self._weekdays.get(each, set()) for each in (one, other))
        if mine and theirs and mine.isdisjoint(theirs) and not (first and second):
            return True
        meet = (
            a.start // DAY <= (b.end - 1) // DAY and b.start // DAY <= (a.end - 1) // DAY
            for a in first
            for b in second
        )
        return bool(first and second) and not any(meet)
