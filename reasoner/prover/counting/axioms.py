"""The facts about cardinality that a problem needs, each true of all finite sets.

A count is an integer, never a row of distinct variables, so a million costs what three does.
The axioms tie those integers to the sets: by their members, by inclusion, and by the regions of
Venn diagrams. They are sound, and not complete.
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations, product
from typing import NamedTuple, cast

from reasoner.logic.substitution import free_variables, rebind, substitute
from reasoner.logic.symbols import AT_MOST, LESS, MEMBER, PLUS
from reasoner.logic.terms import (
    And,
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
    children,
    conjuncts,
    subterms,
)
from reasoner.logic.types import ENTITY, EVENT, INTERVAL, NUMBER, TRUTH, function_type
from reasoner.prover.counting.diagrams import Families, diagrams, group_of, regions, total
from reasoner.prover.counting.membership import is_within_group, possible_members
from reasoner.prover.formulas import individuals, predicates, sorted_free_variables

IF = Constant("if", function_type(TRUTH, NUMBER, NUMBER, NUMBER))

MOST_NAMED_MEMBERS = 60
"""How many individuals that are said to be in a set, or to differ, are counted towards it."""
MOST_BYSTANDERS = 6
"""How many other individuals are counted, in case it follows that they are in the set."""
CROWD = 8
"""Among more individuals than this, a group counts only those that could be shown to join one."""
CENTRAL_SETS = 8
"""For how many sets that is done. The rest count only those who are said to be in them."""

_ZERO, _ONE = Number(Fraction(0)), Number(Fraction(1))


class Axiom(NamedTuple):
    formula: Term
    is_costly: bool
    """Whether it calls for so many witnesses that a model becomes hard to find."""
    users: tuple[Sequence[int], ...] = ()
    """For each set that it is about, the places of the formulas that count that set."""
    is_floor: bool = False
    """Whether it says only that a count is never negative."""


def counting_axioms(formulas: Sequence[Term]) -> Iterator[Axiom]:
    """Yield axioms for the counts in some formulas, of which the first matter most."""
    whole = And(tuple(formulas))
    users: dict[Count, list[int]] = defaultdict(list)
    for place, formula in enumerate(formulas):
        for each in dict.fromkeys(_renamed(c) for c in subterms(formula) if isinstance(c, Count)):
            users[each].append(place)
    sets = list(users)
    closed = [each for each in sets if not free_variables(each)]
    ground = list(filter(_names_individual, subterms(whole)))
    joiners, families = possible_members(whole), Families(whole)
    tells_apart = any(map(_compares_variables, subterms(whole)))
    for place, each in enumerate(sets):
        named = _candidates(each, ground, joiners, is_central=place < CENTRAL_SETS)
        if family := families.around(each):
            strangers = _strangers(family, ground, families)
            named = [one for one in named if one not in strangers]
        for axiom in _membership(each, named, tells_apart=tells_apart or not family):
            yield axiom._replace(users=(users[each],))
    drawn = list(diagrams(closed, families))
    compared = [{each.whole, part} for each in drawn for part in each.parts]
    fillable = set(_filled_groups(whole, positive=True, general=frozenset()))
    any_is_fillable = any(isinstance(group, Variable) for group in fillable)
    for part, container in permutations(sets, 2):
        group = group_of(container)
        may_contain = group is None or group in fillable or any_is_fillable
        if may_contain and part.variable == container.variable:
            is_open = part not in closed or container not in closed
            if is_open or not any({part, container} <= each for each in compared):
                formula = _for_all(_inclusion(part, container))
                yield Axiom(formula, is_costly=True, users=(users[part], users[container]))
    for diagram in drawn:
        in_use = [place for each in diagram.parts for place in users[each]]
        yield Axiom(And(tuple(regions(diagram))), is_costly=True, users=(in_use,))


def _membership(count: Count, named: Sequence[Constant], *, tells_apart: bool) -> Iterator[Axiom]:
    """A set is as large as its distinct named members make it, unless it has other members."""

    def is_new(member: Term, earlier: Sequence[Term]) -> Term:
        belongs = substitute(count.body, {count.variable: member})
        return And((belongs, *(Not(Equals(member, other)) for other in earlier)))

    tally = total([IF(is_new(each, named[:i]), _ONE, _ZERO) for i, each in enumerate(named)])
    first, second = count.variable, Variable("another", count.variable.type)
    is_open = bool(free_variables(count))
    one_more = Exists((first,), is_new(first, named))
    yield Axiom(_for_all(AT_MOST(tally, count)), is_costly=is_open)
    yield Axiom(_for_all(Equals(LESS(tally, count), one_more)), is_costly=True)
    if is_open:
        yield Axiom(_for_all(AT_MOST(_ZERO, count)), is_costly=False, is_floor=True)
    else:
        yield Axiom(Equals(LESS(_ZERO, count), Exists((first,), count.body)), is_costly=False)
    if tells_apart and not is_open:
        both = And((is_new(first, named), is_new(second, [*named, first])))
        two_more = Exists((first, second), both)
        yield Axiom(Equals(LESS(PLUS(tally, _ONE), count), two_more), is_costly=True)


def far_from_first(formulas: Sequence[Term]) -> frozenset[int] | None:
    """The formulas that count only groups unrelated to what the first one counts, if it does."""
    counts = [[each for each in subterms(n) if isinstance(each, Count)] for n in formulas]
    if not any(counts[:2]):
        return None
    families = Families(And(tuple(formulas)))
    near = {None}.union(*(families.near(each) for some in counts[:2] for each in some))
    return frozenset(
        place
        for place, some in enumerate(counts)
        if some and near.isdisjoint(map(families.around, some))
    )


def trigger(formula: Exists | ForAll) -> Term | None:
    """The verb without which an event cannot be the one that a formula says there is."""
    for atom in conjuncts(formula.body) if isinstance(formula, Exists) else ():
        match atom:
            case Apply(Constant() as word, arguments) if arguments == formula.variables:
                if formula.variables[0].type is EVENT and word.name.endswith(".v"):
                    return atom
    return None


def _compares_variables(term: Term) -> bool:
    """Without such an equation, little depends on whether two unnamed members are one."""
    return isinstance(term, Equals) and all(isinstance(n, Variable) for n in children(term))


def _strangers(family: Term, ground: Sequence[Term], families: Families) -> set[Term]:
    """Those who are said to belong only to groups that have nothing to do with a family."""
    pairs = [n.arguments for n in ground if isinstance(n, Apply) and n.function == MEMBER]
    kin = {member for member, group in pairs if families.of(group) == family}
    return {member for member, _ in pairs} - kin


def _inclusion(part: Count, container: Count) -> Term:
    """A subset is no larger."""
    apart: dict[Term, Term] = {
        each: Variable(each.name + "'", each.type) for each in free_variables(container)
    }
    body = substitute(container.body, apart)
    included = ForAll((part.variable,), Implies(part.body, body))
    return Implies(included, AT_MOST(part, Count(part.variable, body)))


def _candidates(
    count: Count, ground: Sequence[Term], joiners: set[Term], *, is_central: bool
) -> list[Constant]:
    """The individuals worth counting towards a set, given the atoms that name individuals.

    A tally grows as the square of their number, so a group counts only the `joiners` of a crowd.
    """
    vocabulary, group = predicates(count), group_of(count)
    likely = [] if group else individuals(count)
    groups = set()
    for part in ground:
        match part:
            case Apply(relation, (member, container)) if relation == MEMBER:
                groups.add(container)
                if isinstance(member, Constant) and group in (None, container):
                    likely.append(member)
            case Apply(relation, arguments) if relation in vocabulary:
                likely += [each for each in arguments if isinstance(each, Constant)]
            case Not(Equals(Constant() as left, Constant() as right)) if is_central:
                likely += [left, right]
    types = (EVENT,) if count.variable.type is EVENT else (ENTITY, INTERVAL)
    if count.variable.type in (NUMBER, TRUTH):
        return []
    named = [each for each in dict.fromkeys(likely) if each.type in types][:MOST_NAMED_MEMBERS]
    if not is_central:
        return named
    taken = groups.union(named)
    everyone = individuals(And(tuple(ground)))
    others = [each for each in everyone if each.type in types and each not in taken]
    if len(named) + len(others) > CROWD and is_within_group(count):
        named, others = ([each for each in some if each in joiners] for some in (named, others))
    return named + others[:MOST_BYSTANDERS]


def _names_individual(term: Term) -> bool:
    match term:
        case Apply(_, arguments):
            return Constant in map(type, arguments)
        case Equals(left, right) | Not(Equals(left, right)):
            return Constant in (type(left), type(right))
    return False


def _filled_groups(term: Term, positive: bool, general: frozenset[Term]) -> Iterator[Term]:
    """The groups that a formula puts all things of a kind into. No other is proved a superset.

    The `general` variables are those that stand for anything, and not for some one thing.
    """
    match term:
        case Apply(relation, (member, group)) if relation == MEMBER:
            if positive and member in general:
                yield group
        case Not(body):
            yield from _filled_groups(body, not positive, general)
        case Implies(antecedent, consequent):
            yield from _filled_groups(antecedent, not positive, general)
            yield from _filled_groups(consequent, positive, general)
        case Exists(variables, body) | ForAll(variables, body):
            is_general = isinstance(term, ForAll) == positive
            inner = general.union(variables) if is_general else general.difference(variables)
            yield from _filled_groups(body, positive, inner)
        case Count(variable, body):
            for sign in () if group_of(term) else (True, False):
                yield from _filled_groups(body, sign, general | {variable})
        case _:
            signs = (True, False) if isinstance(term, Equals) else (positive,)
            for child, sign in product(children(term), signs):
                yield from _filled_groups(child, sign, general)


def _renamed(count: Count) -> Count:
    """Name variables by their place, so that counts of one property are equal terms."""
    places = itertools.count()
    parameters: dict[Variable, Variable] = {}

    def parameter(leaf: Variable | Constant) -> Term:
        if isinstance(leaf, Constant):
            return leaf
        return parameters.setdefault(leaf, Variable(f"p{len(parameters)}", leaf.type))

    return cast(
        "Count", rebind(count, lambda old: Variable(f"x{next(places)}", old.type), parameter)
    )


def _for_all(formula: Term) -> Term:
    return ForAll(sorted_free_variables(formula), formula)
