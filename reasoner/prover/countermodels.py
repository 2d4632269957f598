"""A small situation in which some statements hold and a claim does not.

The model is a minimal one: a fact is false unless Z3 then finds no model. The prover's axioms for
counts allow models that no real sets fit, so here a count is a sum over a few individuals, as in
MACE (McCune 2003).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations, islice, permutations
from typing import NamedTuple

from reasoner.evidence import Statement
from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.symbols import PLUS
from reasoner.logic.terms import (
    Apply,
    Constant,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Number,
    Or,
    Term,
    Variable,
    children,
    conjoin,
    conjuncts,
    map_children,
    subterms,
)
from reasoner.logic.types import ENTITY, EVENT
from reasoner.prover.assumptions import untenable
from reasoner.prover.counting.axioms import IF
from reasoner.prover.formulas import has_count, individuals, is_event
from reasoner.prover.relevance import Index
from reasoner.prover.solver import Solver

MOST_FACTS = 8
STRANGERS = tuple(Constant(f"#{letter}") for letter in "XYZ")
"""The individuals that are made up to be exceptions to a general claim."""

_MOST_INDIVIDUALS = 5
_MOST_CANDIDATES = 80
_DOMAIN_SIZES = 4, 12


class Situation(NamedTuple):
    facts: tuple[Term, ...]
    refutes_claim: bool
    """Whether these facts show it alone, with nothing said of anyone else."""


class _Candidate(NamedTuple):
    formula: Term
    is_asked: bool
    """Whether it is an instance of a part of the claim."""
    chosen: tuple[Term, ...]
    """The individuals that were put in for variables."""


def countermodel(
    claim: Term,
    statements: Sequence[Statement[Term]],
    things: Collection[Constant],
    can_say: Callable[[Term], bool],
    *,
    budget: int,
) -> Situation | None:
    """Describe a model by facts about `things` that can be said. None if no model was found."""
    relevant = Index(statements).connected(claim)
    dropped = set(untenable(relevant, budget=budget))
    denial = _denial(claim, iter(STRANGERS))
    known = [denial, *(each.content for each in relevant if each not in dropped)]
    told = [denial, *(each.content for each in relevant if each.source)]
    cast = [each for each in individuals(conjoin(told)) if each in things or each in STRANGERS]
    sayable = (c for c in _candidates(told, cast[:_MOST_INDIVIDUALS]) if can_say(c.formula))
    candidates = list(islice(sayable, _MOST_CANDIDATES))
    for size in _DOMAIN_SIZES[: None if has_count(known) else 1]:
        if (values := _values(_finite(conjoin(known), size), candidates, budget)) is not None:
            facts = _telling(values, {*individuals(denial)})
            solver = Solver([claim, *facts], budget)
            return Situation(facts, solver.core(frozenset(range(len(facts) + 1))) is not None)
    return None


def _denial(claim: Term, strangers: Iterator[Constant]) -> Term:
    """Negate a claim, naming the exception to it if it is about everything."""
    match claim:
        case ForAll(variables, body):
            exception: Term = Not(body)
        case Not(Exists(variables, body)):
            exception = body
        case _:
            return Not(claim)
    entities = (each for each in variables if each.type is ENTITY)
    named: dict[Term, Term] = dict(zip(entities, strangers, strict=False))
    unnamed = tuple(each for each in variables if each not in named)
    return Exists(unnamed, substitute(exception, named))


def _candidates(formulas: Sequence[Term], cast: Sequence[Constant]) -> Iterator[_Candidate]:
    seen = set()
    for index, formula in enumerate(formulas):
        for template in _templates(formula):
            variables = sorted(free_variables(template), key=lambda each: each.name)
            for chosen in permutations(cast, len(variables)):
                fact = substitute(template, dict(zip(variables, chosen, strict=True)))
                if fact not in seen:
                    seen.add(fact)
                    yield _Candidate(fact, index == 0, chosen)


def _templates(formula: Term) -> Iterator[Term]:
    """The atoms about things, and that there is each event with all that is said of it."""
    events: dict[Term, dict[Term, None]] = defaultdict(dict)
    for atom in subterms(formula):
        if isinstance(atom, Apply) and all(not children(each) for each in atom.arguments):
            if is_event(atom.arguments[0]):
                events[atom.arguments[0]][atom] = None
            elif not any(map(is_event, atom.arguments)):
                yield atom
    some = Variable("event", EVENT)
    for event, atoms in events.items():
        template = Exists((some,), substitute(conjoin(sorted(atoms, key=str)), {event: some}))
        if not any(map(is_event, free_variables(template))):
            yield template


def _finite(formula: Term, size: int) -> Term:
    """Strengthen a formula: whatever it counts is among so many distinct individuals."""
    bounds: dict[Term, None] = {}
    one, zero = Number(Fraction(1)), Number(Fraction(0))

    def expand(term: Term) -> Term:
        term = map_children(term, expand)
        if not isinstance(term, Count):
            return term
        x, body = term.variable, term.body
        domain = [Constant(f"#{index}", x.type) for index in range(size)]
        bounds.update(dict.fromkeys(Not(Equals(*pair)) for pair in combinations(domain, 2)))
        variables = tuple(sorted({x, *free_variables(body)}, key=repr))
        bounds[ForAll(variables, Implies(body, Or(tuple(Equals(x, d) for d in domain))))] = None
        ones: list[Term] = [IF(substitute(body, {x: each}), one, zero) for each in domain]
        return reduce(PLUS, ones)

    return conjoin([expand(formula), *bounds])


def _values(
    known: Term, candidates: Sequence[_Candidate], budget: int
) -> dict[_Candidate, bool] | None:
    """The truth of each candidate in one model, with as few true as can be."""
    solver = Solver([*(Not(each.formula) for each in candidates), known], budget)
    given = frozenset({len(candidates)})
    # Refuting is much quicker than finding a model, so start from all false and follow the cores.
    false = frozenset(range(len(candidates)))
    while core := solver.core(given | false):
        if core == given:
            return None
        false -= {max(core - given)}
    for index in range(len(candidates)):
        if not solver.gave_up and solver.core(given | false | {index}) is None:
            false |= {index}
    return None if solver.gave_up else {c: i not in false for i, c in enumerate(candidates)}


def _telling(values: dict[_Candidate, bool], named: set[Term]) -> tuple[Term, ...]:
    """What is true of those whom the claim names or nearly fits, and then what they lack."""
    close = {thing for each in values if each.is_asked and values[each] for thing in each.chosen}
    true = [
        each
        for each in values
        if values[each] and not (named | close).isdisjoint(individuals(each.formula))
    ]
    true = [each for each in true if not any(_says_less(each, other) for other in true)]
    lacking = [
        Not(each.formula)
        for each in values
        if each.is_asked and not values[each] and close.issuperset(each.chosen)
    ][: MOST_FACTS // 2]
    return (*(each.formula for each in true[: MOST_FACTS - len(lacking)]), *lacking)


def _says_less(one: _Candidate, other: _Candidate) -> bool:
    match one.formula, other.formula:
        case Exists(_, brief), Exists(_, full):
            return {*conjuncts(brief)} < {*conjuncts(full)}
    return False
