"""Rewriting talk of groups and counts into something equivalent and easier to prove.

Every finite set is a group, so "some group of three are all red" says that at least three things
are red. Without this, a proof would have to find the group.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.symbols import AT_MOST, LESS, MEMBER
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
    Term,
    Variable,
    conjoin,
    conjuncts,
    map_children,
)
from reasoner.logic.types import EVENT
from reasoner.prover.formulas import has_count, predicates
from reasoner.prover.relevance import is_common


@lru_cache(maxsize=2048)  # one question puts the same statements to many solvers
def simplify(formula: Term) -> Term:
    """Remove the groups that are only counted, and the counts that only say "some" or "none"."""
    return _simplify(formula) if has_count([formula]) else formula


class Instance(NamedTuple):
    """A claim that some group is so large, made of a known one."""

    claim: Term
    of_members: Term
    """The same without the size."""
    sized_by: int
    """The place of the fact that gives the size."""


def instances(claim: Term, facts: Sequence[Term]) -> Iterator[Instance]:
    """Try the groups that are large enough, first those of which the claim's words are said."""
    if not isinstance(claim, Exists):
        return
    sizes = {
        group: (size, place)
        for place, fact in enumerate(facts)
        for group, size in _group_sizes(conjuncts(fact))
        if size > 1
    }
    parts, wanted = [part for fact in facts for part in conjuncts(fact)], [*conjuncts(claim.body)]
    for group, least in _group_sizes(wanted):
        if group not in claim.variables:
            continue
        others = tuple(each for each in claim.variables if each != group)
        asked = _said_of(group, wanted)
        shared = {each: len(asked & _said_of(each, parts)) for each in sizes}
        fitting = (each for each, (size, _) in sizes.items() if size >= least)
        for known in sorted(fitting, key=lambda each: (-shared[each], sizes[each])):
            bodies = (
                substitute(each, {group: known}) for each in (claim.body, uncounted(claim.body))
            )
            whole, of_members = (Exists(others, each) if others else each for each in bodies)
            yield Instance(whole, of_members, sizes[known][1])


def uncounted(formula: Term) -> Term:
    """What a formula says apart from its conjuncts that count."""
    return conjoin(each for each in conjuncts(formula) if not has_count([each]))


def _said_of(group: Term, formulas: Iterable[Term]) -> set[Term]:
    """The words, as against roles and tenses, in what is said of each member of a group."""
    words: set[Term] = set()
    for formula in formulas:
        match formula:
            case ForAll((x,), Implies(guard, body)) if guard == MEMBER(x, group):
                words |= predicates(body)
    return {each for each in words if isinstance(each, Constant) and not is_common(each)}


def _group_sizes(formulas: Iterable[Term]) -> list[tuple[Term, int]]:
    """Groups with their least sizes, smallest first."""
    found = []
    for bound in map(_lower_bound, formulas):
        match bound:
            case Count(x, Apply(sign, (member, group))), int(n) if (sign, member) == (MEMBER, x):
                found.append((group, n))
    return sorted(found, key=lambda each: each[1])


def _simplify(term: Term) -> Term:
    if isinstance(term, Exists):
        for group in term.variables:
            if (body := _without_group(group, term.body)) is not None:
                others = tuple(each for each in term.variables if each != group)
                return _simplify(Exists(others, body) if others else body)
    return _as_existence(map_children(term, _simplify))


def _as_existence(term: Term) -> Term:
    match term, _lower_bound(term):
        case (Equals(Count(x, body), Number(0)) | Equals(Number(0), Count(x, body)), _):
            return Not(Exists((x,), body))
        case Apply(), (Count(x, body), 1):
            return Exists((x,), body)
        case Apply(Constant() as sign, (Count(x, body), Number(n))), _ if n == {
            LESS: 1,
            AT_MOST: 0,
        }.get(sign):
            return Not(Exists((x,), body))
    return term


def _lower_bound(term: Term) -> tuple[Count, int] | None:
    """The count that a formula fixes or bounds from below, and its least value."""
    match term:
        case Equals(Count() as count, Number(n)) | Equals(Number(n), Count() as count):
            least = n
        case Apply(sign, (Number(n), Count() as count)) if sign in (AT_MOST, LESS):
            least = n + (sign == LESS)
        case _:
            return None
    return (count, int(least)) if least >= 0 and least.denominator == 1 else None


def _without_group(group: Variable, formula: Term) -> Term | None:
    """Say without the group that one exists. None if the formula says too much about it."""
    sizes, included, rest = [], [], []
    properties: list[tuple[Variable, Term]] = []
    for part in conjuncts(formula):
        match part, _lower_bound(part):
            case _ if group not in free_variables(part):
                rest.append(part)
            case _, (Count(x, body), int(least)) if body == MEMBER(x, group):
                sizes.append((x, least))
            case ForAll((x,), Implies(guard, body)), _ if guard == MEMBER(
                x, group
            ) and group not in free_variables(body):
                properties.append((x, body))
            case Apply(relation, (member, _)), _ if (
                relation == MEMBER and group not in free_variables(member)
            ):
                included.append(member)
            case _:
                return None
    if len(sizes) != 1 or not properties:
        return None
    [(counted, least)] = sizes
    if len(included) > least or any(
        (x.type is EVENT) != (counted.type is EVENT) for x, _ in properties
    ):
        return None

    def described(member: Term) -> Term:
        return conjoin(substitute(body, {x: member}) for x, body in properties)

    while counted in free_variables(formula):
        counted = Variable(counted.name + "'", counted.type)
    enough = AT_MOST(Number(Fraction(least)), Count(counted, described(counted)))
    return conjoin([*rest, enough, *map(described, included)])
