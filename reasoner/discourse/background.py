"""What a reader brings to a text: the conventions and assumptions that bear on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from reasoner.discourse.naming import about_names
from reasoner.discourse.postulates import postulates
from reasoner.discourse.referents import Individual
from reasoner.discourse.times import about_times
from reasoner.discourse.word_knowledge import word_knowledge
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.terms import (
    Constant,
    Count,
    Implies,
    Not,
    Term,
    subterms,
)


def background(
    stated: Sequence[Statement[Term]],
    individuals: Iterable[Individual],
    claim: Term | None,
) -> list[Statement[Term]]:
    formulas = [statement.content for statement in stated] + ([claim] if claim else [])
    used = frozenset().union(*map(constants, formulas))
    things = sorted(individuals, key=lambda each: each.constant.name)
    wanted: frozenset[Constant] = frozenset()
    if claim is not None:
        wanted = constants(claim).union(*(_tested(each.content) for each in stated))
    found = [*about_times(stated, things, claim), *about_names(stated, things, claim, used, wanted)]
    if claim is not None:
        found += [*postulates(used, wanted), *word_knowledge(used, wanted, formulas)]
    return found


def _tested(formula: Term) -> Iterator[Constant]:
    """What a formula denies, counts or makes a condition. Only there can a new fact matter."""
    for part in subterms(formula):
        if isinstance(part, Not | Count):
            yield from constants(part.body)
        elif isinstance(part, Implies):
            yield from constants(part.antecedent)
