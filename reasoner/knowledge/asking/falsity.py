"""That a claim is false, and how it could be, in words."""

from __future__ import annotations

from collections.abc import Iterator

from reasoner import prover
from reasoner.discourse import Individual, Question, Wording
from reasoner.english.vocabulary import word_of
from reasoner.evidence import Source
from reasoner.knowledge.premises import Premises
from reasoner.logic.terms import And, Apply, Constant, Not, Term, conjoin, map_children
from reasoner.logic.types import ENTITY
from reasoner.prover.countermodels import STRANGERS
from reasoner.prover.formulas import individuals


def denial_of(claim: Term, wording: str, premises: Premises) -> str:
    """Say the opposite of a claim: directly if it is one simple fact, or else around its words."""
    mentioned = [premises.individuals.get(each) for each in individuals(claim)]
    fact = _without_labels(claim, premises)
    opposite = fact.body if isinstance(fact, Not) else Not(fact)
    # Facts are worded in the singular, and a copula in the present.
    is_simple = all(each and not each.is_group for each in mentioned)
    if is_simple and (words := premises.word([opposite])):
        return words.replace(" is ", " was ", 1) if " was " in wording else words
    return f"It is not true that {_mid_sentence(wording, premises)}"


def _mid_sentence(wording: str, premises: Premises) -> str:
    first, _, rest = wording.partition(" ")
    names = (each.label for each in premises.individuals.values() if each.is_name)
    opens_a_name = rest[:1].isupper() and first not in ("A", "An", "The")
    if opens_a_name or first[1:2].isupper() or wording.startswith(("I ", *names)):
        return wording
    return wording[:1].lower() + wording[1:]


def countermodel_of(question: Question, premises: Premises, budget: int) -> tuple[str, ...]:
    strangers = {each: Individual(each, each.name[1:], Source(""), True) for each in STRANGERS}
    things = dict(_single_things(premises, individuals(question.formula)))
    word = Wording(things | strangers)

    situation = prover.countermodel(
        question.formula,
        premises.statements,
        [each for each in things if premises.representative(each) == each],
        lambda fact: word([fact]) is not None,
        budget=budget,
    )
    if situation is None:
        return ()
    facts = [word([each]) for each in situation.facts if not _is_in_its_label(each, premises)]
    if not situation.refutes_claim:
        facts.append(denial_of(question.formula, question.wording, premises))
    return tuple(dict.fromkeys(f"{each.rstrip('.')}." for each in facts if each))


def _single_things(
    premises: Premises, asked: list[Constant]
) -> Iterator[tuple[Constant, Individual]]:
    """What can be spoken of, and by whose words: "she" goes by her name, if it is certain."""
    for constant, individual in premises.individuals.items():
        if constant.type is not ENTITY or individual.is_group:
            continue
        known_as, reasons = premises.aliases.get(constant, (constant, ()))
        if constant in asked or known_as == constant:
            yield constant, individual
        elif not any(each.is_assumed for each in reasons):
            yield constant, premises.individuals.get(known_as, individual)


def _without_labels(formula: Term, premises: Premises) -> Term:
    """Leave out that the plan is a plan, which calling it "the plan" says already."""
    if isinstance(formula, And):
        parts = [each for each in formula.operands if not _is_in_its_label(each, premises)]
        formula = conjoin(parts or formula.operands)
    return map_children(formula, lambda part: _without_labels(part, premises))


def _is_in_its_label(fact: Term, premises: Premises) -> bool:
    match fact:
        case Apply(Constant() as predicate, (Constant() as thing,)):
            word, individual = word_of(predicate), premises.individuals.get(thing)
            if word and word.pos in "na" and individual and not individual.is_name:
                return f" {word.lemma.partition(' for ')[0]} " in f" {individual.label.lower()} "
    return False
