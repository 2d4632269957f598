"""What two accounts of one incident may well have in common, though their words do not show it.

These guesses are too bold to prove anything. They serve only to find that the accounts disagree.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from reasoner.discourse.accounts.counts import same_groups
from reasoner.discourse.accounts.denials import denied_events
from reasoner.discourse.accounts.doers import rival_doers
from reasoner.discourse.accounts.events import same_events
from reasoner.discourse.accounts.groups import once_for_each
from reasoner.discourse.accounts.incidents import Accounts
from reasoner.discourse.accounts.order import as_compared, in_the_midst, told_as_compared
from reasoner.discourse.accounts.places import rival_places
from reasoner.discourse.accounts.things import same_things
from reasoner.discourse.referents import Individual
from reasoner.evidence import Statement
from reasoner.logic.terms import TRUE, And, Term

__all__ = ["likely_matches"]


def likely_matches(
    claim: Term | None, statements: Sequence[Statement[Term]], individuals: Iterable[Individual]
) -> list[Statement[Term]]:
    """The matches, beyond those among the statements, under which a claim could be disputed.

    Without a claim, they are those under which anything that the sources say could be.
    """
    if len({each.source.file for each in statements if each.source and not each.is_assumed}) < 2:
        return []
    known = {each.constant: each for each in individuals}
    accounts = Accounts(statements, known)
    if not accounts.pairs:
        return []
    if things := [*same_things(accounts)]:
        accounts = Accounts([*statements, *things], known)
    # Some finders only add to their matches for a claim. Others find just what bears on it.
    asked = TRUE if claim is None else claim
    topic = And(tuple(each.content for each in accounts.told)) if claim is None else claim
    finders = (
        *((same_events, asked), (once_for_each, asked), (in_the_midst, topic)),
        *((as_compared, asked), (denied_events, asked), (same_groups, topic)),
        *((rival_places, topic), (rival_doers, topic), (told_as_compared, topic)),
    )
    found = {(e.content, e.rule): e for find, about in finders for e in find(accounts, about)}
    made = {(each.content, each.rule) for each in statements}
    return [*things, *(each for key, each in found.items() if key not in made)]
