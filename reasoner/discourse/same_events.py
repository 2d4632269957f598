"""When two mentions are of one event: in one source, in two, or in a source and a question."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.identity import aliases
from reasoner.discourse.matching import MATCH
from reasoner.discourse.words.nominals import entry
from reasoner.english import dates
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import (
    CONTENT,
    OBJECT,
    PAST,
    RECIPIENT,
    SUBJECT,
    adverb,
    noun,
    word_of,
)
from reasoner.evidence import Standing, Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, START
from reasoner.logic.terms import (
    Apply,
    Constant,
    Equals,
    Exists,
    ForAll,
    Implies,
    Term,
    Variable,
    conjuncts,
    subterms,
)
from reasoner.logic.types import EVENT

SAME_EVENT = "same-event"

_ROLES = (SUBJECT, OBJECT, RECIPIENT)
_TIMING = frozenset((*INTERVAL_RELATIONS.values(), START, END))
_WITHIN = INTERVAL_RELATIONS["within"]
_EQUALS = INTERVAL_RELATIONS["equals"]
_MONTH = 31 * 86400
_MOST_MENTIONS = 20


@dataclass(eq=False)
class _Event:
    term: Term
    statement: Statement[Term] | None = None
    verb: Constant | None = None
    atoms: list[Apply] = field(default_factory=list)
    """Its verb, and who, what and where, but not when."""
    links: dict[Constant, Term] = field(default_factory=dict)
    """For each role and preposition, the representative of what it leads to."""
    marks: set[Term] = field(default_factory=set)
    timing: list[Apply] = field(default_factory=list)

    @property
    def file(self) -> str | None:
        return self.statement.source.file if self.statement and self.statement.source else None

    @property
    def lemma(self) -> str:
        return self.verb.name.removesuffix(".v") if self.verb else ""

    @property
    def key(self) -> tuple[Term | None, ...]:
        return self.verb, self.links.get(OBJECT) or self.links.get(SUBJECT)

    @property
    def periods(self) -> list[dates.Period]:
        times = (each.arguments[1] for each in self.timing if each.function == _WITHIN)
        return [
            p for each in times if isinstance(each, Constant) and (p := dates.period(each.name))
        ]


class Events:
    """The past events that some statements tell of, grouped by verb and participants."""

    def __init__(self, statements: Sequence[Statement[Term]]) -> None:
        self._aliases = aliases(statements, lambda _: 0)
        self._statements = [each for each in statements if not each.is_assumed]
        self._alike: defaultdict[tuple[Term | None, ...], list[_Event]] = defaultdict(list)
        for statement in self._statements:
            for event in self._events_in(conjuncts(statement.content), statement):
                if isinstance(event.term, Constant) and PAST in event.marks and event.key[1]:
                    self._alike[event.key].append(event)
        self._repeats: dict[_Event, _Event] = {}
        self._matched: set[_Event] = set()
        self.assumptions = [
            each
            for alike in self._alike.values()
            for each in (*self._within(alike), *self._across(alike))
        ]

    def _root(self, term: Term) -> Term:
        alias = self._aliases.get(term) if isinstance(term, Constant) else None
        return alias.representative if alias else term

    def _equation(self, event: _Event, earlier: _Event, kind: str) -> Statement[Term]:
        """Say that two events are one. That rests on what makes their participants the same."""
        assert event.statement and earlier.statement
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
        reasons = tuple(each for each in (*one, *other) if (each in one) != (each in other))
        both = f'"{event.statement.claim}" and "{earlier.statement.claim}"'
        claim = f'{both} speak of one event of "{event.lemma}"'
        same = assumption(Equals(event.term, earlier.term), claim, kind, 0.3)
        return replace(same, source=event.statement.source, premises=reasons)

    def _events_in(self, atoms: Iterable[Term], statement: Statement[Term] | None) -> list[_Event]:
        found: dict[Term, _Event] = {}
        for atom in atoms:
            if not isinstance(atom, Apply) or not isinstance(symbol := atom.function, Constant):
                continue
            for place, term in enumerate(atom.arguments):
                if not isinstance(term, Constant | Variable) or term.type is not EVENT:
                    continue
                event, word = found.setdefault(term, _Event(term, statement)), word_of(symbol)
                if symbol in _TIMING:
                    event.timing.append(atom)
                elif word and word.pos == "v":
                    event.verb = event.verb or symbol
                    event.atoms.append(atom)
                elif not atom.arguments[1:] or symbol == CONTENT:
                    event.marks.add(symbol)
                elif place == 0 and (symbol in _ROLES or not _is_time(atom.arguments[1])):
                    event.links[symbol] = self._root(atom.arguments[1])
                    event.atoms.append(atom)
        return [each for each in found.values() if each.verb and CONTENT not in each.marks]

    def _within(self, alike: Sequence[_Event]) -> Iterator[Statement[Term]]:
        """A source that says the same again, to place something in time, means the same event."""
        first: dict[object, _Event] = {}
        for index, event in enumerate(alike):
            key = event.file, frozenset(event.links.items()), frozenset(event.marks)
            earlier = first.setdefault(key, event)
            if earlier is event and not event.periods:  # it may leave out what was said before
                before = alike[max(0, index - _MOST_MENTIONS) : index]
                fuller = [e for e in before if e not in self._repeats and _says_more(e, event)]
                earlier = first[key] = fuller[0] if len(fuller) == 1 else event
            if earlier.statement is not event.statement and event.timing:
                if _distance(event, earlier) is None:
                    self._repeats[event] = earlier
                yield self._equation(event, earlier, SAME_EVENT)

    def _across(self, alike: Sequence[_Event]) -> Iterator[Statement[Term]]:
        """Match two sources' events, where neither source has another that would do as well."""
        events = [each for each in alike if each not in self._repeats]
        for one, other in combinations(events if len(events) <= _MOST_MENTIONS else (), 2):
            if one.file != other.file and _can_be_one(one, other):
                rivals = (
                    each.file == own.file and each is not own and _can_be_one(each, match)
                    for own, match in ((one, other), (other, one))
                    for each in events
                )
                if not any(rivals):
                    self._matched |= {one, other}
                    yield self._equation(other, one, MATCH)

    def asked_about(self, claim: Term) -> Iterator[Statement[Term]]:
        """To ask whether it came before or after is to ask about the event that the text has."""
        for asked in self._events_in(subterms(claim), None):
            yield from self._took_place(asked, claim)
            if PAST not in asked.marks or not asked.timing or adverb("again") in asked.marks:
                continue
            if any(isinstance(each, Variable) for each in asked.links.values()):
                yield from self._once_each(asked)
                continue
            told = [
                each
                for each in self._alike.get(asked.key, ())
                if each not in self._repeats and asked.links.items() <= each.links.items()
            ]
            is_matched = bool(told) and self._matched.issuperset(told)
            is_one = (
                len({each.file for each in told}) == len(told) if is_matched else len(told) == 1
            )
            if is_one and (is_matched or _is_ordered(asked)) and self._is_only_told(asked, told[0]):
                assert isinstance(asked.term, Variable) and told[0].statement
                is_it = Equals(asked.term, told[0].term)
                formula = ForAll((asked.term,), Implies(conjunction(asked.atoms), is_it))
                words = f'the "{asked.lemma}" asked about is that of "{told[0].statement.claim}"'
                yield assumption(formula, words, MATCH if is_matched else SAME_EVENT, 0.25)

    def _took_place(self, asked: _Event, claim: Term) -> Iterator[Statement[Term]]:
        """If the board met in Leeds, then "the meeting" took place, and in Leeds."""
        subject, place = asked.links.get(SUBJECT), asked.links.get(OBJECT)
        is_idiom = asked.lemma == "take" and place and noun("place")(place) in subterms(claim)
        if not subject or not (is_idiom or asked.lemma in ("happen", "occur")):
            return
        told = (each for alike in self._alike.values() for each in alike)
        if event := next((each for each in told if self._root(each.term) == subject), None):
            assert asked.verb and event.statement
            it, where = Variable("e", EVENT), Variable("place")
            said = [asked.verb(it), SUBJECT(it, event.term), PAST(it), _EQUALS(it, event.term)]
            said += [noun("place")(where), OBJECT(it, where)] if is_idiom else []
            said += [
                a.function(it, a.arguments[1])
                for a in event.atoms
                if a.function in event.links.keys() - _ROLES
            ]
            formula = Exists((it, where) if is_idiom else (it,), conjunction(said))
            words = f'the event of "{event.lemma}" took place'
            yield Statement(
                formula, words, None, Standing.CONVENTION, "the words' meaning", (event.statement,)
            )

    def _is_only_told(self, asked: _Event, told: _Event) -> bool:
        """Whether nothing suggests more such events: "again", "twice", "every week"."""
        general = (each for each in self._quantified(asked) if each.key == asked.key)
        return told.marks.isdisjoint(map(adverb, ("again", "first", "last"))) and not any(general)

    def _quantified(self, asked: _Event) -> Iterator[_Event]:
        for statement in self._statements:
            if asked.verb in constants(statement.content):
                for each in self._events_in(subterms(statement.content), statement):
                    if each.verb == asked.verb and isinstance(each.term, Variable):
                        yield each

    def _once_each(self, asked: _Event) -> Iterator[Statement[Term]]:
        """After "every witness was questioned", each of them has the one questioning."""
        roles = [each for each in _ROLES if each in asked.links]
        if (
            len(roles) != 1
            or not _is_ordered(asked)
            or any(k[0] == asked.verb for k in self._alike)
        ):
            return
        told = [*self._quantified(asked)]
        if len(told) == 1 and isinstance(told[0].links.get(roles[0]), Variable) and told[0].timing:
            assert asked.verb and told[0].statement
            schema = "∀x d:v e:v. V(d) ∧ V(e) ∧ R(d, x) ∧ R(e, x) → d = e"
            words = f'each "{asked.lemma}" asked about is one of "{told[0].statement.claim}"'
            yield assumption(rule(schema, V=asked.verb, R=roles[0]), words, SAME_EVENT, 0.25)


def _says_more(one: _Event, other: _Event) -> bool:
    is_fuller = other.links.items() <= one.links.items() and other.marks <= one.marks
    return is_fuller and one.file == other.file


def _is_time(term: Term) -> bool:
    if not isinstance(term, Constant):
        return False
    return term.type is EVENT or dates.period(term.name) is not None


def _is_ordered(asked: _Event) -> bool:
    """Whether a claim puts an event before or after something, and so takes it as known."""
    if asked.lemma in entry("verbs", "recurring"):
        others = (each for atom in asked.timing for each in atom.arguments)
        if any(isinstance(each, Constant) and dates.period(each.name) for each in others):
            return False
    order = (INTERVAL_RELATIONS["before"], INTERVAL_RELATIONS["after"], START, END)
    return any(each.function in order for each in asked.timing)


def _distance(one: _Event, other: _Event) -> int | None:
    """How far apart, in seconds, their dates begin, if those cannot be the dates of one event."""
    gaps = [
        abs(first.start - second.start)
        for first in one.periods
        for second in other.periods
        if first.lacks == second.lacks and (first.end <= second.start or second.end <= first.start)
    ]
    return max(gaps, default=None)


def _can_be_one(one: _Event, other: _Event) -> bool:
    """Accounts can differ by hours or days. Years apart, only a birth or the like is the same."""
    shared = one.links.keys() & other.links.keys()
    if shared.isdisjoint(_ROLES) or any(one.links[each] != other.links[each] for each in shared):
        return False
    if adverb("again") in one.marks ^ other.marks:
        return False
    if (distance := _distance(one, other)) is None:
        return True
    if any(one.lemma in word_class(each) for each in ("final", "once_only")):
        return True
    is_recurring = one.lemma in entry("verbs", "recurring")
    return one.lemma in entry("verbs", "unrepeatable") or (distance <= _MONTH and not is_recurring)
