"""How much of a graph a question and its texts can be about, judging by their form."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from reasoner.logic.substitution import constants
from reasoner.logic.terms import (
    Apply,
    Constant,
    Count,
    Equals,
    ForAll,
    Implies,
    Not,
    Or,
    Term,
    Variable,
    apparent_type,
    children,
    subterms,
)
from reasoner.logic.types import ENTITY
from reasoner.prover.formulas import is_event
from reasoner.prover.intervals import is_interval_atom


def is_general(question: Term) -> bool:
    return any(isinstance(part, ForAll | Not) for part in subterms(question))


def is_anchored(question: Term, told: Sequence[Term], words: Collection[Constant]) -> bool:
    """Whether only what can be reached from the named individuals bears on a question.

    `words` are those that stand for classes and properties.
    """
    rules = [each for each in told if things(each) and not constants(each).isdisjoint(words)]
    if not things(question):
        return all(map(_is_connected, rules))
    has_choices = any(isinstance(part, ForAll | Or | Count) for part in subterms(question))
    named = {each for each in constants(question) if each.type is ENTITY}
    return not (rules or has_choices) and things(question) <= _reachable(question, named)


def equates(formula: Term) -> bool:
    sides = (part.left for part in subterms(formula) if isinstance(part, Equals))
    return any(apparent_type(each) is ENTITY for each in sides)


def affirmed(formula: Term, is_positive: bool = True) -> Iterator[Term]:
    """The constants that occur other than in a condition or a denial."""
    match formula:
        case Constant() if is_positive:
            yield formula
        case Not(body):
            yield from affirmed(body, not is_positive)
        case Implies(condition, conclusion):
            yield from affirmed(condition, not is_positive)
            yield from affirmed(conclusion, is_positive)
        case _:
            for child in children(formula):
                yield from affirmed(child, is_positive)


def things(formula: Term) -> set[Term]:
    """The individuals that a formula speaks of without naming them."""
    return {each for each in subterms(formula) if isinstance(each, Variable) and not is_event(each)}


def _is_connected(rule: Term) -> bool:
    """Whether every part of a rule is about one thing, or about what is joined to that."""
    joined = _reachable(rule, {min(things(rule), key=repr)})
    atoms = (each for each in subterms(rule) if isinstance(each, Apply))
    variables = ({x for x in atom.arguments if isinstance(x, Variable)} for atom in atoms)
    return all(each and each <= joined for each in variables)


def _reachable(formula: Term, start: Collection[Term]) -> set[Term]:
    atoms = (each for each in subterms(formula) if isinstance(each, Apply))
    links = [set(each.arguments) for each in atoms if not is_interval_atom(each)]
    reached = set(start)
    while new := {x for each in links if each & reached for x in each - reached if _is_open(x)}:
        reached |= new
    return reached


def _is_open(term: Term) -> bool:
    return isinstance(term, Variable)
