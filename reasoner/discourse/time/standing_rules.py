"""The times for which a rule is meant, beyond that of its tense."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reasoner.discourse.formulas import constants_in
from reasoner.english.vocabulary import FUTURE, PAST, PRESENT
from reasoner.evidence import Standing, Statement
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.terms import (
    ForAll,
    Implies,
    Not,
    Term,
    conjoin,
    conjuncts,
)


def rules_at_other_times(
    stated: Sequence[Statement[Term]], claim: Term
) -> Iterator[Statement[Term]]:
    """A rule in the present tense is usually meant for all times, and its "will" for any."""
    used = constants(claim) | constants_in(each.content for each in stated)
    for statement in stated:
        general = [each for each in conjuncts(statement.content) if _is_general(each)]
        rules = [
            part
            for each in general
            if isinstance(part := each.body if isinstance(each, ForAll) else each, Implies)
        ]
        changes = []
        words = (statement.source and statement.source.text) or ""
        is_standing = " never " in statement.claim or (rules and " unless " in words)
        is_habit = is_standing and PRESENT in constants_in(general)
        if is_habit or any(PRESENT in constants(each.antecedent) for each in rules):
            changes += [
                (PRESENT, PAST, "held in the past too"),
                (PRESENT, FUTURE, "will go on holding"),
            ]
        if any(
            FUTURE in constants(each.consequent) and _is_a_case(each.antecedent) for each in rules
        ):
            changes += [(FUTURE, PRESENT, "says what happens as a rule")]
        for old, new, words in changes:
            if new in used:
                yield replace(
                    statement,
                    content=substitute(conjoin(general), {old: new}),
                    claim=f'"{statement.claim}" {words}',
                    standing=Standing.ASSUMED,
                    rule="tense",
                    premises=(statement,),
                    confidence=0.7,
                )


def _is_general(part: Term) -> bool:
    """Of "Bo, who never smokes, owns a car", only the denial is meant for other times."""
    return isinstance(part, ForAll | Implies | Not)


def _is_a_case(condition: Term) -> bool:
    """Whether a condition says more than what kind of thing is meant, and is not past."""
    return len(conjuncts(condition)) > 1 and PAST not in constants(condition)
