"""Keeping what was so apart from what is so.

Nouns and adjectives have no tense in the logic, so that "a red door" and "the door is red" meet.
The tense of "was" and "is not" is kept here instead, by leaving out what speaks of another time.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from reasoner.english.composition.nodes import lemma_of
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import PAST, PRESENT, word_of
from reasoner.evidence import Statement
from reasoner.logic.terms import Apply, Constant, Not, Term, conjuncts

_WAS = (["was"], ["were"])


@dataclass
class States:
    past: set[Statement[Term]] = field(default_factory=set)
    denied_now: set[Statement[Term]] = field(default_factory=set)

    def note(self, statement: Statement[Term], asserted: Term, tense: Constant | None) -> None:
        if tense == PAST:
            self.past.add(statement)
        elif tense == PRESENT and all(isinstance(p, Not) for p in conjuncts(asserted)):
            self.denied_now.add(statement)


def was_so(aside: Term, sentence: Node) -> bool:
    """Whether an aside is the "nurse" of "Dee, who was a nurse, runs a shop"."""
    if not isinstance(aside, Apply) or not isinstance(aside.function, Constant):
        return False
    past = (n for n in sentence.walk() if n.role == "relcl" and n.forms("cop") in _WAS)
    word = word_of(aside.function)
    return word is not None and any(lemma_of(each) == word.lemma for each in past)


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
