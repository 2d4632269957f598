"""What one account tells of, and another denies in other words or of a wider occasion."""

from __future__ import annotations

from collections.abc import Iterator

from reasoner.discourse.accounts.events import same_verbs
from reasoner.discourse.accounts.incidents import Accounts, file_of, supposed
from reasoner.discourse.accounts.likeness import are_like_verbs
from reasoner.discourse.events.group_events import group_events
from reasoner.discourse.events.mentions import Event, events_in
from reasoner.discourse.formulas import closed, conjunction
from reasoner.english.vocabulary import PAST, ROLES
from reasoner.evidence import Statement
from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.terms import Exists, ForAll, Implies, Not, Term, Variable, conjuncts, subterms


def denied_events(accounts: Accounts, claim: Term) -> Iterator[Statement[Term]]:
    told = [each for alike in accounts.events.alike.values() for each in alike]
    told += (each.event for statement in accounts.told for each in group_events(statement))
    asked = events_in(subterms(claim), None, accounts.root)
    for denied in _denials(accounts):
        opposed = [each for each in told if _is_opposed(accounts, each, denied)]
        for event in opposed:
            yield from same_verbs(event, denied)
        for each in asked:
            fitting = [event for event in opposed if _could_be(each, event)]
            if len(fitting) == 1:
                yield _as_told(each, fitting[0])


def _denials(accounts: Accounts) -> Iterator[Event]:
    for statement in accounts.told:
        for part in conjuncts(statement.content):
            match part:
                case Not(Exists(_, body)) | ForAll(_, Implies(_, Not(Exists(_, body)))):
                    events = events_in(conjuncts(body), statement, accounts.root)
                    yield from (each for each in events if PAST in each.marks)


def _is_opposed(accounts: Accounts, told: Event, denied: Event) -> bool:
    files = file_of(told.statement), file_of(denied.statement)
    if not accounts.are_of_one_incident(*files) or not are_like_verbs(told.wording, denied.wording):
        return False
    named = (role for role in ROLES if not isinstance(denied.links.get(role), Variable | None))
    return all(told.links.get(role) == denied.links[role] for role in named)


def _could_be(asked: Event, told: Event) -> bool:
    known = {role: each for role, each in asked.links.items() if not isinstance(each, Variable)}
    is_open = isinstance(asked.term, Variable) and known.items() <= told.links.items()
    return is_open and are_like_verbs(asked.wording, told.wording)


def _as_told(asked: Event, told: Event) -> Statement[Term]:
    """To ask whether Bo was hurt is to ask about his being hurt on the trip, if that is told."""
    assert told.statement
    atoms = (each for each in asked.atoms if free_variables(each) == {asked.term})
    setting = (each for each in (*told.atoms, *told.timing) if each.function not in ROLES)
    said = (substitute(each, {told.term: asked.term}) for each in setting)
    known = conjunction(each for each in said if free_variables(each) == {asked.term})
    words = f'the "{asked.lemma}" asked about is that of "{told.statement.claim}"'
    return supposed(closed(Implies(conjunction(atoms), known)), words, None)
