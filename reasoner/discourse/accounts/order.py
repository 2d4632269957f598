"""What a witness means by an order of events, beyond what the words strictly say."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from reasoner.discourse.accounts.events import is_alone
from reasoner.discourse.accounts.incidents import Accounts, file_of, supposed
from reasoner.discourse.axioms import rule
from reasoner.discourse.events.asked import asked_about
from reasoner.discourse.events.mentions import events_in
from reasoner.discourse.reference.matching import MATCH
from reasoner.english.vocabulary import guarded_claim
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, START
from reasoner.logic.terms import Apply, Constant, Implies, Or, Term, conjuncts, subterms

_WITHIN, _SHARED, _WHOLE = (INTERVAL_RELATIONS[e] for e in ("within", "contemporary", "equals"))
_ORDER = INTERVAL_RELATIONS["before"], INTERVAL_RELATIONS["after"], START, END
_STRICTLY_INSIDE = "∀e:v. V(e) ∧ W(e, a) → start(a) < start(e) ∧ end(e) < end(a)"


def in_the_midst(accounts: Accounts, claim: Term) -> Iterator[Statement[Term]]:
    """What happened during the match, or as it went on, did not happen at its very end."""
    if (asked := constants(claim)).isdisjoint((*_ORDER, _WITHIN)):
        return
    shared = {each for each in map(accounts.root, asked) if len(accounts.files(each)) > 1}
    spans = {a.arguments[0]: a.arguments[1] for a in accounts.facts if a.function == _WHOLE}
    for statement in accounts.told:
        for event in events_in(subterms(statement.content), statement, accounts.root):
            for atom in event.timing:
                whole = _around(event.term, atom, spans)
                if not isinstance(whole, Constant) or accounts.root(whole) not in shared:
                    continue
                label = accounts.label(accounts.root(whole))
                if atom.function == _SHARED and atom in conjuncts(statement.content):
                    words = f'"{statement.claim}" tells of a time within {label}'
                    yield supposed(_WITHIN(event.term, whole), words, statement)
                if event.verb and not asked.isdisjoint(_ORDER):
                    inside = rule(_STRICTLY_INSIDE, V=event.verb, W=_WITHIN, a=whole)
                    words = f"what happened during {label} came after its start and before its end"
                    yield supposed(inside, words, statement)


def _around(event: Term, atom: Apply, spans: Mapping[Term, Term]) -> Term | None:
    """What an event was during. `spans` gives the match for the event of its going on."""
    if atom.function == _WITHIN and atom.arguments[0] == event:
        return atom.arguments[1]
    others = (each for each in atom.arguments if each != event)
    return spans.get(next(others, event)) if atom.function == _SHARED else None


def told_as_compared(accounts: Accounts, claim: Term) -> Iterator[Statement[Term]]:
    """Take a source's "Ann arrived before Bo" to be about the arrival that another tells of."""
    if constants(claim).isdisjoint(_ORDER):
        return
    alike = accounts.events.alike
    for event in (each for told in alike.values() for each in told):
        for atom in (each for each in event.timing if each.function in _ORDER[:2]):
            others = alike.get((event.family, accounts.root(atom.arguments[1])), ())
            if atom.arguments[0] != event.term or len(others) != 1 or not is_alone(accounts, event):
                continue
            [other] = others
            files = file_of(event.statement), file_of(other.statement)
            if accounts.are_of_one_incident(*files) and is_alone(accounts, other):
                assert event.statement and other.statement
                both = f'"{event.statement.claim}" may compare its "{event.wording}" with that of'
                words = f'{both} "{other.statement.claim}"'
                order = atom.function(event.term, other.term)
                yield supposed(order, words, event.statement, event.statement, other.statement)


def as_compared(accounts: Accounts, claim: Term) -> Iterator[Statement[Term]]:
    """Take "Did Ann arrive before Bo?" only as "before Bo did", and of the arrivals told."""
    for part in conjuncts(claim):
        match part:
            case Or((literal, compared)):
                for guard in sorted(constants(compared) - constants(literal), key=str):
                    if words := guarded_claim(guard):
                        yield supposed(Implies(literal, compared), f"in the claim, {words}", None)
                        asked = asked_about(accounts.events, claim)
                        yield from (replace(e, rule=MATCH) for e in asked if e.is_assumed)
