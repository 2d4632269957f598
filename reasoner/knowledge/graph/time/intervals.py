"""Temporal facts as formulas, and under the names that the one network knows.

There, a resource is its term, or an `Instant` of its term. What is no resource, such as the
midnight from which "10:30" is counted, is an `Instant` of a `Private` name.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import NamedTuple

from reasoner import rdf
from reasoner.logic.symbols import AT_MOST, END, LESS, PLUS, START
from reasoner.logic.terms import TRUE, And, Apply, Constant, Equals, Number, Or, Term, conjoin
from reasoner.logic.types import NUMBER
from reasoner.prover.intervals import RELATIONS
from reasoner.temporal import EPOCH, Constraint, Endpoint, Gap, Instant, Relation, end, start
from reasoner.temporal.constraints import Amount
from reasoner.temporal.links import as_seen
from reasoner.temporal.relations import Bound, endpoint_bounds, satisfying, union

_SYMBOLS = {relation: symbol for symbol, relation in RELATIONS.items()}

# In formulas everything has length, so an instant is the start of a very brief interval.
_BRIEF = Fraction(1, 10**9)
_AS_BRIEF = {Relation.FINISHES: Relation.MET_BY, Relation.FINISHED_BY: Relation.MEETS}


class Private(NamedTuple):
    scope: str
    name: str

    def __str__(self) -> str:
        return self.name


def term_of(node: Hashable) -> rdf.Term | None:
    name = node.name if isinstance(node, Instant) and node != EPOCH else node
    return name if isinstance(name, str) else None


def renamed(fact: Constraint | Gap, name: Callable[[Hashable], Hashable]) -> Constraint | Gap:
    if isinstance(fact, Constraint):
        return Constraint(name(fact.first), fact.relation, name(fact.second))
    first, second = ((end if is_end else start)(name(node)) for node, is_end in fact[:2])
    return Gap(first, second, fact.least, fact.most)


def to_formula(fact: Constraint | Gap, individual: Callable[[rdf.Term], Term]) -> Term:
    if isinstance(fact, Gap):
        return _limits(fact, individual)
    first, relation, second = fact
    if isinstance(first, Instant) or isinstance(second, Instant):
        possible = relation & as_seen(first, Relation.ANY, second)
        relation = union(_AS_BRIEF.get(basic, basic) for basic in possible)
    x, y = (individual(term_of(each) or "") for each in (first, second))
    if relation in _SYMBOLS:
        return _SYMBOLS[relation](x, y)
    if not relation.is_convex:
        return Or(tuple(_SYMBOLS[basic](x, y) for basic in relation))
    points = START(x), END(x), START(y), END(y)
    bounds = endpoint_bounds(relation)
    return And(
        tuple((LESS if strict else AT_MOST)(points[a], points[b]) for a, b, strict in bounds)
    )


def _limits(gap: Gap, individual: Callable[[rdf.Term], Term]) -> Term:
    def time(point: Endpoint, offset: Amount = 0) -> Term:
        if point.interval == EPOCH:
            return Number(Fraction(offset))
        if term := term_of(point.interval):
            base: Term = (END if point.is_end else START)(individual(term))
        else:
            base = Constant(str(point.interval), NUMBER)
        return PLUS(base, Number(Fraction(offset))) if offset else base

    first, second, least, most = gap
    parts: list[Term] = []
    if least == most:
        parts.append(Equals(time(second), time(first, least)))
    else:
        parts += [AT_MOST(time(first, least), time(second))] if math.isfinite(least) else []
        parts += [AT_MOST(time(second), time(first, most))] if math.isfinite(most) else []
    if isinstance(second.interval, Instant) and term_of(second.interval) and math.isfinite(most):
        last = time(first, max(most, least + _BRIEF))
        parts.append(AT_MOST(time(Endpoint(second.interval, is_end=True)), last))
    return conjoin(parts) if parts else TRUE


def from_formula(atom: Term) -> Constraint | Gap | None:
    """Read a ground atom that relates two constants, or compares their times.

    A gap has no strict limits, so a `<` with an offset is read as `≤`.
    """
    match atom:
        case Apply(Constant() as symbol, (Constant() as x, Constant() as y)) if symbol in RELATIONS:
            return Constraint(x, RELATIONS[symbol], y)
        case Apply(sign, (left, right)) if sign in (LESS, AT_MOST):
            return _comparison(left, right, is_strict=sign == LESS)
        case Equals(left, right):
            return _comparison(left, right, is_equation=True)
    return None


def _comparison(
    left: Term, right: Term, *, is_strict: bool = False, is_equation: bool = False
) -> Constraint | Gap | None:
    if not ((one := _time(left)) and (other := _time(right))):
        return None
    (first, ahead), (second, behind) = one, other
    x, y, least = first.interval, second.interval, ahead - behind
    if not (isinstance(x, Constant) or isinstance(y, Constant)):
        return None  # it compares mere numbers
    if isinstance(x, Constant) and isinstance(y, Constant) and not least:
        points = int(first.is_end), 2 + int(second.is_end)
        relation = satisfying(Bound(*points, is_strict))
        if is_equation:
            relation &= satisfying(Bound(points[1], points[0], strict=False))
        return Constraint(x, relation, y)
    most = least if is_equation else math.inf
    # A gap reads best from an origin, or from the start of what it measures.
    if isinstance(y, Instant) or (x == y and first.is_end):
        return Gap(second, first, -most, -least)
    return Gap(first, second, least, most)


def _time(term: Term) -> tuple[Endpoint, Fraction] | None:
    """Read a term as a point and an offset from it."""
    match term:
        case Number(value):
            return start(EPOCH), value
        case Constant(name, kind) if kind is NUMBER:
            return start(Instant(Private("", name))), Fraction(0)
        case Apply(edge, (Constant() as x,)) if edge in (START, END):
            return Endpoint(x, edge == END), Fraction(0)
        case Apply(sign, (base, Number(value))) if sign == PLUS and (time := _time(base)):
            return time[0], time[1] + value
    return None
