"""Keeping what was so apart from what is so.

Nouns and adjectives have no tense in the logic, so that "a red door" and "the door is red" meet.
The tense of "was" and "is not" is kept here instead, by leaving out what speaks of another time.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from reasoner.english.vocabulary import PAST, PRESENT
from reasoner.evidence import Statement
from reasoner.logic.terms import Constant, Not, Term, conjuncts


@dataclass
class States:
    past: set[Statement[Term]] = field(default_factory=set)
    denied_now: set[Statement[Term]] = field(default_factory=set)

    def note(self, statement: Statement[Term], asserted: Term, tense: Constant | None) -> None:
        if tense == PAST:
            self.past.add(statement)
        elif tense == PRESENT and all(isinstance(p, Not) for p in conjuncts(asserted)):
            self.denied_now.add(statement)


def in_force(
    statements: Iterable[Statement[Term]], states: Sequence[States], tense: Constant | None
) -> list[Statement[Term]]:
    """The statements that bear on a claim about a state in this tense, or on any claim if None."""
    past = {statement for each in states for statement in each.past}
    denied_now = {statement for each in states for statement in each.denied_now}
    if tense == PRESENT:
        left_out = past
    elif tense == PAST:
        left_out = denied_now
    else:
        ended = {
            part.body
            for each in denied_now
            for part in conjuncts(each.content)
            if isinstance(part, Not)
        }
        left_out = {each for each in past if not ended.isdisjoint(conjuncts(each.content))}
    return [statement for statement in statements if statement not in left_out]
