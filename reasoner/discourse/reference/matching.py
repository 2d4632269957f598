"""Things that several sources speak of: "the ferry" in one is the ferry that another brought up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from reasoner.discourse.axioms import assumption
from reasoner.discourse.events.happenings import for_noun, identified
from reasoner.discourse.reference.kinds import kinds_in
from reasoner.discourse.reference.settings import incidents
from reasoner.discourse.referents import History, Referent, are_alike
from reasoner.discourse.words.tables import entry
from reasoner.english.mentions import Kind, Mention
from reasoner.evidence import Statement
from reasoner.logic.terms import Constant, Equals, Term, children

MATCH = "match"
"""The kind of the assumption that two sources speak of one thing or event."""

_MOST_SOURCES = 20
"""Where more sources than this use a noun, only the very same words match."""

_CONFIDENCE = 0.5


class _Thing(NamedTuple):
    referent: Referent
    history: History

    @property
    def meant(self) -> Term:
        return self.history.meant(self.referent.term)

    @property
    def is_open(self) -> bool:
        """Whether its source takes it as known, and does not say which it is."""
        term = self.referent.term
        thing = self.history.individuals.get(term) if isinstance(term, Constant) else None
        is_own = thing is not None and not thing.is_name and self.meant == term
        return is_own and self.referent.mention.kind is Kind.DEFINITE


def same_things(histories: Sequence[History]) -> tuple[Statement[Term], ...]:
    """Assume, of each definite that its own source leaves open, that it is what another means."""
    return _same_things(tuple((each, len(each.sentences)) for each in histories))


@lru_cache(maxsize=1)
def _same_things(versions: tuple[tuple[History, int], ...]) -> tuple[Statement[Term], ...]:
    users: defaultdict[str, list[History]] = defaultdict(list)
    for history, _ in versions if versions[1:] else ():
        for head in {*history.by_head, *history.named}:
            users[head].append(history)
    few = [history for history, _ in versions] if len(versions) <= _MOST_SOURCES else []
    found: dict[frozenset[Term], Statement[Term]] = {}
    for head, histories in sorted(users.items()):
        for places in incidents([each.setting for each in histories]):
            part = [histories[each] for each in places]
            for statement in _matches(head, part, histories, few):
                found.setdefault(frozenset(children(statement.content)), statement)
    return tuple(found.values())


def _matches(
    head: str, histories: Sequence[History], users: Sequence[History], everyone: Sequence[History]
) -> Iterator[Statement[Term]]:
    """`histories` are those of the noun's `users` that tell of one incident."""
    things = [
        _Thing(each, past) for past in histories for each in past.by_head.get(head, {}).values()
    ]
    is_rare = len(users) <= _MOST_SOURCES
    # A name outlasts an incident: "the firm" of two reports can be a third source's "Acme Ltd".
    naming = [e for e in users if e in histories or not e.setting.days] if is_rare else []
    names = [_Thing(each, past) for past in naming for each in past.named.get(head, {}).values()]
    first: dict[str, _Thing] = {}
    for thing in (each for each in things if each.is_open):
        mention, history = thing.referent.mention, thing.history
        assert isinstance(thing.referent.term, Constant)
        source = history.individuals[thing.referent.term].source
        rivals = [*things, *names] if is_rare else []
        fitting = [each for each in rivals if each.history is not history and _fits(thing, each)]
        words = mention.words.lower()
        namesake = first.setdefault(words, thing) if words.startswith("the ") else thing
        if namesake.history is not history:
            claim = f'two sources mean one thing by "{words[:4]}{mention.words[4:]}"'
            same = Equals(thing.meant, namesake.meant)
            yield assumption(same, claim, MATCH, _CONFIDENCE, source)
        elif fitting and _can_be_one(fitting):
            other = min(fitting, key=lambda each: each.is_open)
            claim = f'"{mention.words}" is "{other.referent.mention.words}" of another source'
            same = Equals(thing.meant, other.meant)
            yield assumption(same, claim, MATCH, _CONFIDENCE, source)
        if all(each.is_open for each in fitting):
            owner = thing.referent.owner and history.meant(thing.referent.owner)
            others = [each for each in everyone if each is not history]
            others = [each for each in others if not each.setting.is_apart_from(history.setting)]
            events = for_noun(mention, owner, others, is_claim=True)
            if len(events) == 1:
                yield replace(identified(thing.referent, events[0], source), rule=MATCH)


def _fits(definite: _Thing, other: _Thing) -> bool:
    wanted, mention = definite.referent.mention, other.referent.mention
    if (wanted.is_plural, wanted.is_another) != (mention.is_plural, False):
        return False
    if wanted.is_group != mention.is_group or _is_some_of_many(mention):
        return False
    if definite.referent.term in definite.history.exhaustive and mention.kind is not Kind.DEFINITE:
        return False  # two guests need not be "all the guests"
    known = {*mention.descriptors, *other.history.qualities.get(other.meant, ())}
    if wanted.head in kinds_in(mention.head):
        known.update(mention.head.lower().split())
    # "The Morwenna's crossing of 9 May" is told of in "The Morwenna made a crossing on 9 May".
    beside = other.history.sentences[other.referent.sentence]
    names = [each for each in beside if each.mention.kind is Kind.NAME]
    known.update(word for each in names for word in (each.mention.head, *each.mention.head.split()))
    if not {word.lower() for word in wanted.descriptors} <= {word.lower() for word in known}:
        return False
    if (owner := definite.referent.owner) is None:
        return wanted.owner is None
    owners = [other.referent.owner] if other.referent.owner else [each.term for each in names]
    return any(are_alike(definite.history.meant(owner), other.history.meant(e)) for e in owners)


def _is_some_of_many(mention: Mention) -> bool:
    """Whether it is like "a few guests", who are not what another source means by "the guests"."""
    is_partial = not entry("determiners", "partial").isdisjoint(mention.words.lower().split()[:3])
    is_vague = is_partial and mention.kind is Kind.INDEFINITE
    return mention.is_group and (is_vague or mention.extent.whole is not None)


def _can_be_one(things: Sequence[_Thing]) -> bool:
    """Whether the candidates are themselves one thing, as far as their words show."""
    for one, other in combinations(things, 2):
        if not are_alike(one.meant, other.meant):
            first, second = (each.referent.mention.descriptors for each in (one, other))
            is_nested = first <= second or second <= first
            if one.history is other.history or not (is_nested and (one.is_open or other.is_open)):
                return False
    return True


def are_of_one_incident(things: Sequence[Referent], histories: Sequence[History]) -> bool:
    """Whether the sources of some things may tell of one incident."""
    terms = {each.term for each in things}
    own = [each.setting for each in histories if not terms.isdisjoint(each.nouns)]
    return len(terms) == 1 or len(incidents(own)) == 1


def are_matched(terms: Sequence[Term], histories: Sequence[History]) -> bool:
    """Whether some terms are all taken to be one thing."""
    reached, pending = set[Term](), [terms[0]]
    partners = defaultdict(list)
    for pair in (each.content for each in same_things(histories)):
        if isinstance(pair, Equals):
            partners[pair.left].append(pair.right)
            partners[pair.right].append(pair.left)
    while pending:
        if (term := pending.pop()) not in reached:
            reached.add(term)
            pending += partners[term]
    return all(term in reached or any(are_alike(term, e) for e in reached) for term in terms)
