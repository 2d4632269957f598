"""What accounts tell of each member of one group: "the lights failed", "the lights went out"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reasoner.discourse.accounts.incidents import Accounts, file_of, supposed
from reasoner.discourse.accounts.likeness import are_like_verbs
from reasoner.discourse.events.group_events import group_events
from reasoner.discourse.events.mentions import Event, are_far_apart, events_in, is_activity
from reasoner.discourse.events.repetition import is_repeated
from reasoner.discourse.formulas import conjunction
from reasoner.english.vocabulary import ROLES, adverb
from reasoner.evidence import Statement
from reasoner.logic.substitution import substitute
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import And, Equals, ForAll, Implies, Or, Term, Variable, subterms
from reasoner.logic.types import EVENT

_MEMBER, _ONE, _OTHER = Variable("x"), Variable("d", EVENT), Variable("e", EVENT)


def once_for_each(accounts: Accounts, claim: Term) -> Iterator[Statement[Term]]:
    """Suppose that each member did it just once, where two sources each tell of it once."""
    told: defaultdict[Term, list[Event]] = defaultdict(list)
    for statement in accounts.told:
        for named, _, event in group_events(statement):
            if (statement, event.term) not in accounts.events.retold and not is_activity(event):
                told[accounts.root(named)].append(event)
    asked = events_in(subterms(claim), None, accounts.root)
    for group, events in told.items():
        for first in events:
            alike = [each for each in events if are_like_verbs(each.wording, first.wording)]
            if alike[0] is first and alike[1:] and _are_one(accounts, alike):
                wordings = [*alike, *(e for e in asked if are_like_verbs(e.wording, first.wording))]
                both = (_any_of(wordings, each) for each in (_ONE, _OTHER))
                condition = And((MEMBER(_MEMBER, group), *both))
                once = ForAll((_MEMBER, _ONE, _OTHER), Implies(condition, Equals(_ONE, _OTHER)))
                said = " and ".join(f'"{each.statement.claim}"' for each in alike if each.statement)
                words = f'{said} may speak of one event of "{first.wording}"'
                yield supposed(once, words, alike[-1].statement)


def _are_one(accounts: Accounts, alike: Sequence[Event]) -> bool:
    first, *others = alike
    if len({each.file for each in alike}) < len(alike):
        return False
    if any(adverb("again") in e.marks or is_repeated(e.lemma, accounts.told) for e in alike):
        return False
    return all(
        accounts.are_of_one_incident(file_of(first.statement), file_of(each.statement))
        and not are_far_apart(first, each)
        and all(
            accounts.root(first.links[link]) == accounts.root(each.links[link])
            for link in first.links.keys() & each.links.keys()
        )
        for each in others
    )


def _any_of(events: Sequence[Event], it: Variable) -> Term:
    """That a member did it, in the words of any of these mentions."""
    ways = []
    for event in events:
        roles = [
            a for a in event.atoms if a.function in ROLES and isinstance(a.arguments[1], Variable)
        ]
        if roles:
            verb = [each for each in event.atoms if not each.arguments[1:]]
            role = replace(roles[0], arguments=(event.term, _MEMBER))
            ways.append(substitute(conjunction([*verb, role]), {event.term: it}))
    return Or(tuple(dict.fromkeys(ways)))
