"""Accounts that give one deed to two people."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from reasoner.discourse.accounts.events import are_like_events, is_alone, without_links
from reasoner.discourse.accounts.incidents import Accounts, file_of, supposed
from reasoner.discourse.events.mentions import Event, distance, is_unrepeatable
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.referents import are_alike
from reasoner.discourse.words.tables import entry
from reasoner.english.vocabulary import OBJECT, ROLES, SUBJECT, adverb
from reasoner.english.words.animacy import can_be_person, can_name_a_person, surely_names_a_person
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.terms import Exists, Not, Term, Variable
from reasoner.logic.types import EVENT

_MOST_EVENTS = 40
_NOT_ALONE = frozenset(map(adverb, ("also", "too", "together", "jointly", "later", "then")))


def rival_doers(accounts: Accounts, claim: Term) -> Iterator[Statement[Term]]:
    """Suppose that just one of two people did what is done to a thing once, and by one."""
    asked = {accounts.root(each) for each in constants(claim)}
    told = [each for alike in accounts.events.alike.values() for each in alike if _is_deed(each)]
    for one, other in combinations(told if len(told) <= _MOST_EVENTS else (), 2):
        doers = one.links[SUBJECT], other.links[SUBJECT]
        is_asked = not asked.isdisjoint(doers)
        if is_asked and _are_one(accounts, one, other) and _are_two(accounts, *doers):
            labels = '"{}" and "{}"'.format(*map(accounts.label, doers))
            words = f'{labels} may be rival doers of one event of "{one.wording}"'
            both = conjunction(map(_done, (one, other)))
            yield supposed(Not(both), words, other.statement, *accounts.events.grounds(one, other))


def _is_deed(event: Event) -> bool:
    is_single = not entry("verbs", "by_one_person").isdisjoint((event.wording, event.family))
    return is_single and event.links.keys() >= {SUBJECT, OBJECT} and not event.marks & _NOT_ALONE


def _done(event: Event) -> Term:
    it = Variable("e", EVENT)
    core = (each for each in event.atoms if not each.arguments[1:] or each.function in ROLES)
    return Exists((it,), conjunction(substitute(each, {event.term: it}) for each in core))


def _are_one(accounts: Accounts, one: Event, other: Event) -> bool:
    files, thing = (file_of(one.statement), file_of(other.statement)), one.links[OBJECT]
    if not accounts.are_of_one_incident(*files, surely=not is_unrepeatable(one)):
        return False
    label = accounts.label(thing)
    if accounts.is_named(thing) and not surely_names_a_person(label):
        return False  # what has a name, like an element or a museum, is often a joint work
    first, second = (without_links(each, [SUBJECT]) for each in (one, other))
    # A gate can be locked by one at 18:00 and by another at 22:00.
    is_same = are_like_events(first, second) and distance(one, other) is None
    return is_same and is_alone(accounts, one) and is_alone(accounts, other)


def _are_two(accounts: Accounts, one: Term, other: Term) -> bool:
    """Only names tell people apart: "a neighbour" may be "the baker", or work for "Acme Ltd"."""
    names = [[c for c, it in accounts.forms[each].items() if it.is_name] for each in (one, other)]
    if not all(names) or any(are_alike(a, b) for a in names[0] for b in names[1]):
        return False
    return _is_person(accounts, one) and _is_person(accounts, other)


def _is_person(accounts: Accounts, named: Term) -> bool:
    nouns = accounts.nouns(named)
    return any(map(can_be_person, nouns)) if nouns else can_name_a_person(accounts.label(named))
