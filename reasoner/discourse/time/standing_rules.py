"""The times for which a rule is meant, beyond that of its tense."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from reasoner.discourse.formulas import constants_in
from reasoner.discourse.witnesses.passages import Passage
from reasoner.english.composition.nodes import lemma_of
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import FUTURE, PAST, PRESENT, lemma_as
from reasoner.evidence import Source, Standing, Statement
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.terms import ForAll, Implies, Not, Term, conjoin, conjuncts


def rules_at_other_times(
    stated: Sequence[Statement[Term]], claim: Term, passages: Mapping[Source | None, Passage]
) -> Iterator[Statement[Term]]:
    """A rule in the present tense is usually meant for all times, and its "will" for any.

    Of "Bo, who never smokes, does not own a car", only the first denial is such a rule.
    """
    used = constants(claim) | constants_in(each.content for each in stated)
    for statement in stated:
        parts = conjuncts(statement.content)
        general = [each for each in parts if isinstance(each, ForAll | Implies | Not)]
        standing = [each for each in general if _is_standing(each, passages.get(statement.source))]
        predicting = [each for each in general if _predicts(each)]
        for rules, old, new, words in (
            (standing, PRESENT, PAST, "held in the past too"),
            (standing, PRESENT, FUTURE, "will go on holding"),
            (predicting, FUTURE, PRESENT, "says what happens as a rule"),
        ):
            if rules and new in used:
                yield replace(
                    statement,
                    content=substitute(conjoin(rules), {old: new}),
                    claim=f'"{statement.claim}" {words}',
                    standing=Standing.ASSUMED,
                    rule="tense",
                    premises=(statement,),
                    confidence=0.7,
                )


def _as_rule(part: Term) -> Implies | None:
    body = part.body if isinstance(part, ForAll) else part
    return body if isinstance(body, Implies) else None


def _is_standing(part: Term, passage: Passage | None) -> bool:
    """The tree must tell "never" from "not", and "unless" from "if not": their formulas are one."""
    rule = _as_rule(part)
    if rule and PRESENT in constants(rule.antecedent):
        return True
    if passage is None or PRESENT not in constants(part):
        return False
    if rule and any(each.form == "unless" for each in passage.tree.root.words):
        return True
    denied = (each for each in passage.root.walk() if "never" in each.forms("advmod"))
    lemmas = {lemma_of(verb) for each in denied for verb in _denied_with(each)}
    return any(lemma_as(each, "v") in lemmas for each in constants(part))


def _denied_with(verb: Node) -> Iterator[Node]:
    """A verb and its complements, one of which the formula has: "never manages to win"."""
    yield verb
    for complement in verb.all("xcomp"):
        yield from _denied_with(complement)


def _predicts(part: Term) -> bool:
    rule = _as_rule(part)
    return rule is not None and FUTURE in constants(rule.consequent) and _is_a_case(rule.antecedent)


def _is_a_case(condition: Term) -> bool:
    """Whether a condition says more than what kind of thing is meant, and is not past."""
    return len(conjuncts(condition)) > 1 and PAST not in constants(condition)
