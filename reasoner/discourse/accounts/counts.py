"""Accounts that give different numbers for those who did or underwent one thing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple

from reasoner.discourse.accounts.events import are_like_events, same_verbs
from reasoner.discourse.accounts.incidents import Accounts, file_of, supposed
from reasoner.discourse.accounts.likeness import are_like_verbs, covers, is_additional
from reasoner.discourse.events.group_events import group_events
from reasoner.discourse.events.mentions import Event, distance, events_in
from reasoner.discourse.formulas import closed, conjunction
from reasoner.discourse.sets.sizes import group_sizes
from reasoner.discourse.words.predicates import predicate
from reasoner.english.vocabulary import ROLES, Word, word_of
from reasoner.evidence import Statement
from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.symbols import MEMBER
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


class _Tally(NamedTuple):
    group: Constant
    size: int
    kind: frozenset[Word]
    event: Event


def same_groups(accounts: Accounts, claim: Term) -> Iterator[Statement[Term]]:
    """Take each source's one count of those who did something for a count of them all."""
    tallies = [each for statement in accounts.told for each in _tallies(accounts, statement)]
    asked = [each.wording for each in events_in(subterms(claim), None, accounts.root)]
    tallies = [e for e in tallies if any(are_like_verbs(e.event.wording, verb) for verb in asked)]
    for one, other in combinations(tallies, 2):
        files = file_of(one.event.statement), file_of(other.event.statement)
        is_shared = len({*one.event.links.values()} & {*other.event.links.values()}) > 1
        if one.size == other.size or not accounts.are_of_one_incident(*files, surely=not is_shared):
            continue
        alike = [
            each for each in tallies if _count_the_same(each, one) and each.event.file in files
        ]
        if alike == [one, other]:
            labels = (accounts.individuals[each.group].label for each in alike)
            words = '"{}" and "{}" may be two counts of one group'.format(*labels)
            yield (same := supposed(Equals(one.group, other.group), words, other.event.statement))
            yield from same_verbs(one.event, other.event)
            smaller = min(alike, key=lambda each: each.size)
            yield replace(_leaves_none_out(accounts, smaller), premises=(same,))
            for each in alike:
                yield from _asked(accounts, claim, each)


def _tallies(accounts: Accounts, statement: Statement[Term]) -> Iterator[_Tally]:
    sizes = group_sizes([statement.content])
    for group, _, event in group_events(statement):
        thing = accounts.individuals.get(group)
        is_specific = len(free_variables(conjunction(event.atoms))) == 2  # it, and the member
        if group in sizes and is_specific and thing and not is_additional(thing.label):
            event.links = {role: accounts.root(each) for role, each in event.links.items()}
            yield _Tally(group, sizes[group], _kind(statement.content, group), event)


def _said_of_members(formula: Term, group: Term) -> Iterator[Term]:
    for part in conjuncts(formula):
        match part:
            case ForAll((x,), Implies(among, said)) if among == MEMBER(x, group):
                yield from conjuncts(said)


def _kind(formula: Term, group: Term) -> frozenset[Word]:
    atoms = (each for each in _said_of_members(formula, group) if isinstance(each, Apply))
    return frozenset(filter(None, (word_of(each.function) for each in atoms)))


def _count_the_same(one: _Tally, other: _Tally) -> bool:
    if not are_like_events(one.event, other.event) or distance(one.event, other.event) is not None:
        return False
    # Those hurt "in the hall" or "seriously" may be only some of those hurt.
    if one.event.marks != other.event.marks or not _have_one_setting(one.event, other.event):
        return False
    if len(one.kind) == len(other.kind) == 1:
        [(first, second)] = product(one.kind, other.kind)
        return covers(first.lemma, second.lemma) and covers(second.lemma, first.lemma)
    return one.kind == other.kind


def _have_one_setting(one: Event, other: Event) -> bool:
    first, second = (
        {(atom.function, *atom.arguments[1:]) for atom in each.timing if not each.periods}
        for each in (one, other)
    )
    is_timed_alike = not (first and second) or {e[0] for e in first} == {e[0] for e in second}
    return is_timed_alike and (
        one.links.keys() <= other.links.keys() or other.links.keys() <= one.links.keys()
    )


def _leaves_none_out(accounts: Accounts, told: _Tally) -> Statement[Term]:
    [member] = free_variables(conjunction(told.event.atoms)) - {told.event.term}
    kind = (predicate(each)(member) for each in sorted(told.kind))
    core = (each for each in told.event.atoms if not each.arguments[1:] or each.function in ROLES)
    formula = closed(Implies(conjunction([*kind, *core]), MEMBER(member, told.group)))
    words = f'"{accounts.individuals[told.group].label}" may leave none out'
    return supposed(formula, words, told.event.statement)


def _asked(accounts: Accounts, claim: Term, told: _Tally) -> Iterator[Statement[Term]]:
    """To ask whether there were three is to ask about the three that a source has."""
    if not isinstance(claim, Exists):
        return
    for group, size in group_sizes([claim.body]).items():
        if (
            isinstance(group, Variable)
            and size == told.size
            and _kind(claim.body, group) == told.kind
        ):
            others = tuple(each for each in claim.variables if each != group)
            body = substitute(claim.body, {group: told.group})
            words = f'the group asked about is "{accounts.individuals[told.group].label}"'
            yield supposed(Implies(claim, Exists(others, body) if others else body), words, None)
