"""A guess, from the form of some formulas, at who could be proved to belong to a group."""

from __future__ import annotations

from collections.abc import Iterator

from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import (
    Apply,
    Constant,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Term,
    Variable,
    conjuncts,
    subterms,
)
from reasoner.prover.formulas import predicates
from reasoner.prover.relevance import is_common


def is_within_group(count: Count) -> bool:
    """Whether only members of some group are counted."""
    body = count.body.body if isinstance(count.body, Exists) else count.body
    atoms = (part for part in conjuncts(body) if isinstance(part, Apply))
    return any(atom.function == MEMBER and atom.arguments[0] == count.variable for atom in atoms)


def possible_members(formula: Term) -> set[Term]:
    """Those said to be in a group, of a kind that rules put into one, or named as a value."""
    parts = list(subterms(formula))
    rules = [rule for part in parts if isinstance(part, ForAll) for rule in _rules(part)]
    kinds: set[Term] = {MEMBER}
    while more := {kind for given, then in rules if then & kinds for kind in given} - kinds:
        kinds |= more
    found: set[Term] = set()
    for part in parts:
        match part:
            case Apply(relation, arguments) if relation in kinds:
                found.update(arguments[:1] if relation == MEMBER else arguments)
            case Equals(Variable(), value) | Equals(value, Variable()):
                found.add(value)
    return {each for each in found if isinstance(each, Constant)}


def _rules(formula: ForAll) -> Iterator[tuple[set[Term], set[Term]]]:
    """The predicates that pick out the things of which a rule speaks, and those it concludes."""
    match formula.body:
        case Implies(condition, result):
            yield _kinds(condition, formula.variables), predicates(result)
        case body:
            yield _kinds(body, formula.variables), predicates(body)


def _kinds(condition: Term, variables: tuple[Variable, ...]) -> set[Term]:
    """Nearly everything has a role, so roles serve only where there is nothing more telling."""
    atoms = (part for part in subterms(condition) if isinstance(part, Apply))
    said = {atom.function for atom in atoms if not set(atom.arguments).isdisjoint(variables)}
    return {each for each in said if not (isinstance(each, Constant) and is_common(each))} or said
