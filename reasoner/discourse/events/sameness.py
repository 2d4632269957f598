"""When two mentions are of one event: in one source, in two, or in a source and a question."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.events.group_events import as_one, retold
from reasoner.discourse.events.mentions import (
    Event,
    can_be_one,
    distance,
    events_in,
    is_activity,
    is_counted_once,
    is_ordered,
    is_tallied,
    says_more,
    with_nested_order,
)
from reasoner.discourse.events.repetition import is_repeated
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.reference.identity import aliases
from reasoner.discourse.reference.matching import MATCH
from reasoner.english.vocabulary import (
    CONTENT,
    OBJECT,
    PAST,
    ROLES,
    SUBJECT,
    adverb,
    noun,
)
from reasoner.evidence import Standing, Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import (
    Constant,
    Equals,
    Exists,
    ForAll,
    Implies,
    Term,
    Variable,
    subterms,
)
from reasoner.logic.types import EVENT

SAME_EVENT = "same-event"

_EQUALS = INTERVAL_RELATIONS["equals"]
_MOST_MENTIONS = 20


class Events:
    """The past events that some statements tell of, grouped by verb and participants."""

    def __init__(self, statements: Sequence[Statement[Term]]) -> None:
        self._aliases = aliases(statements, lambda _: 0)
        self._statements = [each for each in statements if not each.is_assumed]
        self._alike: defaultdict[tuple[str, Term | None], list[Event]] = defaultdict(list)
        for statement in self._statements:
            for event in events_in(with_nested_order(statement.content), statement, self._root):
                if isinstance(event.term, Constant) and PAST in event.marks and event.key[1]:
                    self._alike[event.key].append(event)
        self._repeats: dict[Event, Event] = {}
        self._matched: set[Event] = set()
        self.assumptions = [
            each
            for alike in self._alike.values()
            for each in (*self._within(alike), *self._across(alike))
        ]
        pairs = [*retold(self._statements)]
        self._retold = {(later.event.statement, later.event.term) for later, _ in pairs}
        self.assumptions += (as_one(later, earlier, SAME_EVENT) for later, earlier in pairs)

    def _root(self, term: Term) -> Term:
        alias = self._aliases.get(term) if isinstance(term, Constant) else None
        return alias.representative if alias else term

    def _equation(self, event: Event, earlier: Event, kind: str) -> Statement[Term]:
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

    def _within(self, alike: Sequence[Event]) -> Iterator[Statement[Term]]:
        """A source that says the same again, to place something in time, means the same event."""
        first: dict[object, Event] = {}
        for index, event in enumerate(alike):
            key = event.file, frozenset(event.links.items()), frozenset(event.marks)
            earlier = first.setdefault(key, event)
            # It may leave out what was said before.
            if earlier is event and (not event.periods or is_tallied(event)):
                before = alike[max(0, index - _MOST_MENTIONS) : index]
                fuller = [e for e in before if e not in self._repeats and says_more(e, event)]
                fuller = [each for each in fuller if distance(each, event) is None]
                earlier = first[key] = fuller[0] if len(fuller) == 1 else event
            # "It set off at 7:00 and stalled an hour after leaving" has both in one sentence.
            is_recalled = earlier.periods and not event.periods and event.lemma != earlier.lemma
            is_recalled = is_recalled and {*event.timing}.isdisjoint(earlier.timing)
            is_apart = earlier.statement is not event.statement or is_recalled
            if is_apart and (event.timing or is_tallied(event)):
                if distance(event, earlier) is None:
                    self._repeats[event] = earlier
                yield self._equation(event, earlier, SAME_EVENT)

    def _across(self, alike: Sequence[Event]) -> Iterator[Statement[Term]]:
        """Match two sources' events, where neither source has another that would do as well."""
        events = [each for each in alike if each not in self._repeats]
        for one, other in combinations(events if len(events) <= _MOST_MENTIONS else (), 2):
            if one.file != other.file and can_be_one(one, other):
                rivals = (
                    each.file == own.file and each is not own and can_be_one(each, match)
                    for own, match in ((one, other), (other, one))
                    for each in events
                )
                if not any(rivals):
                    self._matched |= {one, other}
                    yield self._equation(other, one, MATCH)

    def asked_about(self, claim: Term) -> Iterator[Statement[Term]]:
        """To ask whether it came before or after is to ask about the event that the text has."""
        for asked in events_in(subterms(claim), None, self._root):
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
            changes = {each.links.get(CONTENT) for each in self._alike.get(asked.key, ())}
            if changes != {asked.links.get(CONTENT)}:
                continue  # to begin to fall is not the only way to begin
            is_matched = bool(told) and self._matched.issuperset(told)
            is_one = (
                len({each.file for each in told}) == len(told) if is_matched else len(told) == 1
            )
            is_known = is_matched or (is_ordered(asked) and not any(map(is_activity, told)))
            if is_one and is_known and self._is_only_told(asked, told[0]):
                assert isinstance(asked.term, Variable) and told[0].statement
                is_it = Equals(asked.term, told[0].term)
                formula = ForAll((asked.term,), Implies(conjunction(asked.atoms), is_it))
                words = f'the "{asked.lemma}" asked about is that of "{told[0].statement.claim}"'
                yield assumption(formula, words, MATCH if is_matched else SAME_EVENT, 0.25)

    def _took_place(self, asked: Event, claim: Term) -> Iterator[Statement[Term]]:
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
                if a.function in event.links.keys() - ROLES
            ]
            formula = Exists((it, where) if is_idiom else (it,), conjunction(said))
            words = f'the event of "{event.lemma}" took place'
            yield Statement(
                formula, words, None, Standing.CONVENTION, "the words' meaning", (event.statement,)
            )

    def _is_only_told(self, asked: Event, told: Event) -> bool:
        """Whether nothing suggests more such events: "again", "twice", "every week"."""
        general = (
            each
            for each in self._quantified(asked)
            if each.key == asked.key and not is_counted_once(each)
        )
        is_marked = not told.marks.isdisjoint(map(adverb, ("again", "first", "last")))
        return not (is_marked or any(general) or is_repeated(told.lemma, self._statements))

    def _quantified(self, asked: Event) -> Iterator[Event]:
        for statement in self._statements:
            if asked.verb in constants(statement.content):
                for each in events_in(subterms(statement.content), statement, self._root):
                    if each.verb == asked.verb and isinstance(each.term, Variable):
                        yield each

    def _once_each(self, asked: Event) -> Iterator[Statement[Term]]:
        """After "every witness was questioned", each of them has the one questioning."""
        roles = [each for each in ROLES if each in asked.links]
        if not roles or not is_ordered(asked) or any(k[0] == asked.family for k in self._alike):
            return
        told = [e for e in self._quantified(asked) if (e.statement, e.term) not in self._retold]
        told = [each for each in told if not is_counted_once(each)]
        if len(told) != 1 or not told[0].timing or not told[0].links.keys() >= {*roles}:
            return
        if any(isinstance(told[0].links[each], Variable) for each in roles) and len(roles) <= 2:
            assert asked.verb and told[0].statement
            schema = "∀x d:v e:v. V(d) ∧ V(e) ∧ R(d, x) ∧ R(e, x) → d = e"
            if roles[1:]:
                alike = "R(d, x) ∧ R(e, x) ∧ S(d, y) ∧ S(e, y)"
                schema = f"∀x y d:v e:v. V(d) ∧ V(e) ∧ {alike} → d = e"
            words = f'each "{asked.lemma}" asked about is one of "{told[0].statement.claim}"'
            once = rule(schema, V=asked.verb, **dict(zip("RS", roles, strict=False)))
            yield assumption(once, words, SAME_EVENT, 0.25)
