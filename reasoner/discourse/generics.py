"""Guesses that a sentence is meant more generally than its words say."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from reasoner.discourse import guesses
from reasoner.discourse.formulas import formula_of
from reasoner.discourse.presuppositions import Resolution
from reasoner.discourse.referents import Referent
from reasoner.english.composition import Reading
from reasoner.english.composition.tense import tense_of
from reasoner.english.vocabulary import PRESENT, noun
from reasoner.evidence import Source, Statement
from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.terms import (
    ForAll,
    Implies,
    Term,
    Variable,
)

_ANYONE = Variable("anyone")


def general_rules(
    reading: Reading, resolution: Resolution, named: Mapping[Term, Term], source: Source
) -> Iterator[Statement[Term]]:
    """Read "if you cancel, you pay" and "if the tenant cancels, she pays" as about anyone."""
    condition = next((n for n in reading.tree.root.all("advcl") if n.forms("mark") == ["if"]), None)
    subject = condition and condition.first("nsubj")
    if (
        not condition
        or not subject
        or reading.tree.is_question
        or tense_of(condition, None) != PRESENT
    ):
        return
    for each in resolution.mentioned:
        is_taken_up = sum(other.term == each.term for other in resolution.mentioned) > 1
        is_subject = each.mention.position == subject.position
        if is_subject and is_taken_up and (kind := _kind(each, resolution)):
            links = (link for link in resolution.links if link.antecedent.term == each.term)
            same = {each.term, *(link.variable for link in links if link.variable)}
            rule = Implies(kind, formula_of(resolution.asserted, {}))
            general = ForAll(
                (_ANYONE,), substitute(rule, {**named, **dict.fromkeys(same, _ANYONE)})
            )
            if not free_variables(general):
                yield guesses.reading(general, f'"{each.mention.words}" means any such one', source)


def _kind(referent: Referent, resolution: Resolution) -> Term | None:
    """What "you" is, or a definite that the text has not brought up."""
    mention = referent.mention
    if mention.head == "you":
        return noun("person")(referent.term)
    if mention.is_group or mention.owner is not None or not isinstance(referent.term, Variable):
        return None
    description = resolution.descriptions.get(referent.term)
    return description and formula_of([description], {})
