"""That a claim is false, and how it could be, in words."""

from __future__ import annotations

from reasoner import prover
from reasoner.discourse import Individual, Question, Wording
from reasoner.english.vocabulary import word_of
from reasoner.evidence import Source
from reasoner.knowledge.premises import Premises
from reasoner.logic.terms import And, Apply, Constant, Not, Term, map_children
from reasoner.logic.types import ENTITY
from reasoner.prover.countermodels import STRANGERS
from reasoner.prover.formulas import conjoin, individuals


def denial_of(claim: Term, wording: str, premises: Premises) -> str:
    """Say the opposite of a claim: directly if it is one simple fact, or else around its words."""
    mentioned = [premises.individuals.get(each) for each in individuals(claim)]
    fact = _without_labels(claim, premises)
    opposite = fact.body if isinstance(fact, Not) else Not(fact)
    # Facts are worded in the singular, and a copula in the present.
    is_simple = all(each and not each.is_group for each in mentioned)
    if is_simple and (words := premises.word([opposite])):
        return words.replace(" is ", " was ", 1) if " was " in wording else words
    names = (each.label for each in premises.individuals.values() if each.is_name)
    keeps_capital = wording.startswith(("I ", *names)) or wording[1:2].isupper()
    return f"It is not true that {wording if keeps_capital else wording[:1].lower() + wording[1:]}"


def countermodel_of(question: Question, premises: Premises, budget: int) -> tuple[str, ...]:
    strangers = {each: Individual(each, each.name[1:], Source(""), True) for each in STRANGERS}
    things = {c: i for c, i in premises.individuals.items() if c.type is ENTITY and not i.is_group}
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
    return tuple(dict.fromkeys(f"{each}." for each in facts))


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
            if word and word.pos == "n" and individual and not individual.is_name:
                return individual.label.lower().endswith(f" {word.lemma}")
    return False
