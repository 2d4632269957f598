"""Events that accounts tell of in different words: "the fog lifted", "the fog cleared"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from reasoner.discourse.accounts.incidents import Accounts, file_of, supposed
from reasoner.discourse.accounts.likeness import are_like_verbs
from reasoner.discourse.axioms import rule
from reasoner.discourse.events.asked import asked_about, is_only_told
from reasoner.discourse.events.forestalled import came_after_all
from reasoner.discourse.events.mentions import Event, are_far_apart, events_in, is_activity
from reasoner.discourse.formulas import closed, conjunction
from reasoner.english.vocabulary import OBJECT, PAST, SUBJECT, adverb, lemma_as
from reasoner.evidence import Statement
from reasoner.logic.terms import Apply, Equals, Implies, Term, Variable, subterms

_MOST_EVENTS = 20


def same_events(accounts: Accounts, claim: Term) -> Iterator[Statement[Term]]:
    events = accounts.events
    yield from events.assumptions
    yield from asked_about(events, claim)
    yield from came_after_all(events, claim)
    by_participant: defaultdict[Term, list[Event]] = defaultdict(list)
    for event in (each for alike in events.alike.values() for each in alike):
        if event not in events.repeats and not is_activity(event):
            for each in event.participants:
                by_participant[each].append(event)
    matched: dict[Event, None] = {}
    for told in (each for each in by_participant.values() if len(each) <= _MOST_EVENTS):
        for one, other in combinations(told, 2):
            if _are_one(accounts, one, other, told):
                assert one.statement and other.statement
                matched |= {one: None, other: None}
                if one.key == other.key and events.matched >= {one, other}:
                    continue
                both = f'"{one.statement.claim}" and "{other.statement.claim}"'
                words = f'{both} may speak of one event of "{one.wording}"'
                grounds = events.grounds(one, other)
                yield supposed(Equals(one.term, other.term), words, other.statement, *grounds)
    yield from _asked(accounts, claim, [*matched])


def without_links(event: Event, links: Sequence[Term]) -> Event:
    return replace(event, links={k: v for k, v in event.links.items() if k not in links})


def are_like_events(one: Event, other: Event) -> bool:
    """Whether they have like verbs, share a participant and differ in nothing but time."""
    if not are_like_verbs(one.wording, other.wording) or adverb("again") in one.marks ^ other.marks:
        return False
    shared = one.links.keys() & other.links.keys()
    if any(one.links[each] != other.links[each] for each in shared):
        return False
    # "The doors opened" is "Bo opened the doors", but "Bo stopped" is not "Bo stopped the van".
    alternates = one.key[1] == other.key[1]
    return alternates and (not shared.isdisjoint((SUBJECT, OBJECT)) or len(one.participants) == 1)


def _are_one(accounts: Accounts, one: Event, other: Event, told: Sequence[Event]) -> bool:
    if not are_like_events(one, other) or are_far_apart(one, other):
        return False
    if one.file == other.file:
        # A source may use another verb when it comes back to an event to place something by it.
        is_recalled = bool(other.timing) and not other.periods and one.statement != other.statement
        if not is_recalled or one.key == other.key:
            return False
    elif not accounts.are_of_one_incident(file_of(one.statement), file_of(other.statement)):
        return False
    dated = [each for each in told if each.periods and are_like_events(each, one)]
    if len({each.file for each in dated}) < len(dated):
        return False
    alike = [each for each in told if are_like_events(each, one) or are_like_events(each, other)]
    if any(not are_like_events(*pair) or _are_in_turn(*pair) for pair in combinations(alike, 2)):
        return False
    return all(is_only_told(accounts.events, each, each) for each in (one, other))


def is_alone(accounts: Accounts, event: Event) -> bool:
    """Whether its source tells of no other such event, and hints at none."""
    events = accounts.events
    return is_only_told(events, event, event) and not any(
        rival.file == event.file and rival is not event and rival not in events.repeats
        for rival in events.alike[event.key]
    )


def _are_in_turn(one: Event, other: Event) -> bool:
    """Whether one sentence has both, as in "it arrived and then docked"."""
    return one.statement is other.statement


def _asked(accounts: Accounts, claim: Term, told: Sequence[Event]) -> Iterator[Statement[Term]]:
    """A claim about when it happened is about the event that the accounts share."""
    atoms = [each for each in subterms(claim) if isinstance(each, Apply)]
    for asked in events_in(atoms, None, accounts.root):
        is_placed = PAST in asked.marks and bool(asked.timing)
        loose: list[Term] = [each for each in asked.links.values() if isinstance(each, Variable)]
        kinds = [a for a in atoms if a.arguments[0] in loose and lemma_as(a.function, "n")]
        meant = {each: _only_one(accounts, each, kinds) for each in loose}
        if is_placed and None not in meant.values() and isinstance(asked.term, Variable):
            known = replace(asked, links={k: meant.get(v) or v for k, v in asked.links.items()})
            event = next((each for each in told if are_like_events(known, each)), None)
            if event and event.statement:
                said = conjunction([*asked.atoms, *kinds])
                formula = closed(Implies(said, Equals(asked.term, event.term)))
                words = f'the "{asked.lemma}" asked about is that of "{event.statement.claim}"'
                yield supposed(formula, words, None)


def _only_one(accounts: Accounts, asked: Term, kinds: Sequence[Apply]) -> Term | None:
    """The one thing that the accounts have of a kind, if the claim does not say which it means."""
    nouns = {lemma_as(each.function, "n") for each in kinds if each.arguments == (asked,)}
    fitting = [each for each in accounts.mentions if nouns and nouns <= accounts.nouns(each)]
    return fitting[0] if len(fitting) == 1 else None


def same_verbs(one: Event, other: Event) -> Iterator[Statement[Term]]:
    if one.verb and other.verb and one.verb != other.verb and not (one.particle or other.particle):
        words = f'the accounts may mean the same by "{one.lemma}" and "{other.lemma}"'
        yield supposed(rule("∀e:v. A(e) ↔ B(e)", A=one.verb, B=other.verb), words, one.statement)
