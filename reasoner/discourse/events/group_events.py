"""Events told of each member of a group: "the lights failed", then "after the lights failed"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from reasoner.discourse.axioms import assumption
from reasoner.discourse.events.mentions import SAME_EVENT, Event, events_in, says_more
from reasoner.discourse.formulas import conjunction
from reasoner.english.vocabulary import PAST
from reasoner.evidence import Statement
from reasoner.logic.substitution import substitute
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
)

_MEMBER = Variable("member")


class GroupEvent(NamedTuple):
    group: Constant
    scope: Exists
    """All that its sentence says of each member."""
    event: Event


def retold(statements: Sequence[Statement[Term]]) -> Iterator[tuple[GroupEvent, GroupEvent]]:
    """Pair each mention that only places something in time with the one that it repeats."""
    told: defaultdict[tuple[Constant, str], list[GroupEvent]] = defaultdict(list)
    for later in (each for statement in statements for each in group_events(statement)):
        alike, event = told[later.group, later.event.family], later.event
        fuller = [each for each in alike if says_more(each.event, event)]
        is_repeat = len(fuller) == 1 and fuller[0].event.statement is not event.statement
        if is_repeat and event.timing and not event.periods:
            yield later, fuller[0]
        else:
            alike.append(later)


def as_one(later: GroupEvent, earlier: GroupEvent) -> Statement[Term]:
    """Say that one event of each member's fits both mentions."""
    first, second = earlier.event.statement, later.event.statement
    assert first and second
    fresh = [Variable(f"{each.name}'", each.type) for each in later.scope.variables]
    renaming: dict[Term, Term] = dict(zip(later.scope.variables, fresh, strict=True))
    same = Equals(earlier.event.term, renaming[later.event.term])
    both = conjunction([earlier.scope.body, substitute(later.scope.body, renaming), same])
    scope = Exists((*earlier.scope.variables, *fresh), both)
    formula = ForAll((_MEMBER,), Implies(MEMBER(_MEMBER, later.group), scope))
    claim = f'"{second.claim}" and "{first.claim}" speak of one event of "{later.event.lemma}"'
    return replace(
        assumption(formula, claim, SAME_EVENT, 0.3, second.source), premises=(first, second)
    )


def group_events(statement: Statement[Term]) -> Iterator[GroupEvent]:
    for part in conjuncts(statement.content):
        match part:
            case ForAll((x,), Implies(Apply(_, (_, Constant() as group)) as among, Exists() as of)):
                if among != MEMBER(x, group):
                    continue
                scope = Exists(of.variables, substitute(of.body, {x: _MEMBER}))
                for event in events_in(conjuncts(scope.body), statement, lambda term: term):
                    is_own = event.term in scope.variables and _MEMBER in event.links.values()
                    if is_own and PAST in event.marks:
                        yield GroupEvent(group, scope, event)
