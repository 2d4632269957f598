"""When two mentions are of one event: in one source, or in two."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations

from reasoner.discourse.axioms import assumption
from reasoner.discourse.events.group_events import as_one, retold
from reasoner.discourse.events.mentions import (
    SAME_EVENT,
    Event,
    can_be_one,
    distance,
    events_in,
    is_tallied,
    is_unrepeatable,
    says_more,
    with_nested_order,
)
from reasoner.discourse.reference.identity import aliases
from reasoner.discourse.reference.matching import MATCH
from reasoner.discourse.reference.settings import Setting
from reasoner.english.vocabulary import (
    PAST,
)
from reasoner.evidence import Statement
from reasoner.logic.terms import (
    Constant,
    Equals,
    Term,
)

_MOST_MENTIONS = 20


class Events:
    """The past events that some statements tell of, grouped by verb and participants."""

    def __init__(self, statements: Sequence[Statement[Term]]) -> None:
        self._aliases = aliases(statements, lambda _: 0)
        self.statements = [each for each in statements if not each.is_assumed]
        self._settings: dict[str | None, Setting] = {}
        self.alike: defaultdict[tuple[str, Term | None], list[Event]] = defaultdict(list)
        for statement in self.statements:
            for event in events_in(with_nested_order(statement.content), statement, self.root):
                if isinstance(event.term, Constant) and PAST in event.marks and event.key[1]:
                    self.alike[event.key].append(event)
        self.repeats: dict[Event, Event] = {}
        """For each mention that only says the same again, the earlier one."""
        self.matched: set[Event] = set()
        """Those that another source also tells of."""
        self.assumptions = [
            each
            for alike in self.alike.values()
            for each in (*self._within(alike), *self._across(alike))
        ]
        pairs = [*retold(self.statements)]
        self.retold = {(later.event.statement, later.event.term) for later, _ in pairs}
        """The repeats among what is told of each member of a group."""
        self.assumptions += (as_one(later, earlier) for later, earlier in pairs)

    def root(self, term: Term) -> Term:
        alias = self._aliases.get(term) if isinstance(term, Constant) else None
        return alias.representative if alias else term

    def are_apart(self, one: str | None, other: str | None) -> bool:
        """Whether two sources tell of different incidents."""
        for file in {one, other} - self._settings.keys():
            self._settings[file] = Setting.of(self._by_file[file])
        return self._settings[one].is_apart_from(self._settings[other])

    @cached_property
    def _by_file(self) -> defaultdict[str | None, list[Term]]:
        found: defaultdict[str | None, list[Term]] = defaultdict(list)
        for each in self.statements:
            found[each.source.file if each.source else None].append(each.content)
        return found

    def grounds(self, event: Event, earlier: Event) -> tuple[Statement[Term], ...]:
        """What makes the participants of two events the same."""
        one, other = (
            {
                reason: None
                for atom in each.atoms
                for term in atom.arguments[1:]
                if isinstance(term, Constant) and term in self._aliases
                for reason in self._aliases[term].reasons
                if atom.function in event.links and atom.function in earlier.links
            }
            for each in (event, earlier)
        )
        return tuple(each for each in (*one, *other) if (each in one) != (each in other))

    def _equation(self, event: Event, earlier: Event, kind: str) -> Statement[Term]:
        assert event.statement and earlier.statement
        both = f'"{event.statement.claim}" and "{earlier.statement.claim}"'
        claim = f'{both} speak of one event of "{event.lemma}"'
        same = assumption(Equals(event.term, earlier.term), claim, kind, 0.3)
        return replace(same, source=event.statement.source, premises=self.grounds(event, earlier))

    def _within(self, alike: Sequence[Event]) -> Iterator[Statement[Term]]:
        """A source that says the same again, to place something in time, means the same event."""
        first: dict[object, Event] = {}
        for index, event in enumerate(alike):
            key = event.file, frozenset(event.links.items()), frozenset(event.marks)
            earlier = first.setdefault(key, event)
            # It may leave out what was said before.
            if earlier is event and (not event.periods or is_tallied(event)):
                before = alike[max(0, index - _MOST_MENTIONS) : index]
                fuller = [e for e in before if e not in self.repeats and says_more(e, event)]
                fuller = [each for each in fuller if distance(each, event) is None]
                earlier = first[key] = fuller[0] if len(fuller) == 1 else event
            # "It set off at 7:00 and stalled an hour after leaving" has both in one sentence.
            is_recalled = earlier.periods and not event.periods and event.lemma != earlier.lemma
            is_recalled = is_recalled and {*event.timing}.isdisjoint(earlier.timing)
            is_apart = earlier.statement is not event.statement or is_recalled
            if is_apart and (event.timing or is_tallied(event)):
                if distance(event, earlier) is None:
                    self.repeats[event] = earlier
                yield self._equation(event, earlier, SAME_EVENT)

    def _across(self, alike: Sequence[Event]) -> Iterator[Statement[Term]]:
        """Match two sources' events, where neither source has another that would do as well."""
        events = [each for each in alike if each not in self.repeats]
        for one, other in combinations(events if len(events) <= _MOST_MENTIONS else (), 2):
            if one.file != other.file and can_be_one(one, other):
                if self.are_apart(one.file, other.file) and not is_unrepeatable(one):
                    continue
                rivals = (
                    each.file == own.file and each is not own and can_be_one(each, match)
                    for own, match in ((one, other), (other, one))
                    for each in events
                )
                if not any(rivals):
                    self.matched |= {one, other}
                    yield self._equation(other, one, MATCH)
