"""Interval relations as RDF properties and as formulas."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from reasoner.logic.symbols import AT_MOST, END, INTERVAL_RELATIONS, LESS, START
from reasoner.logic.terms import And, Apply, Constant, Equals, Or, Term
from reasoner.owl import Closure
from reasoner.rdf import RDF, TIME, R, Triple
from reasoner.temporal import Constraint, Relation
from reasoner.temporal.relations import Bound, endpoint_bounds, satisfying

_WITHIN = Relation.STARTS | Relation.DURING | Relation.FINISHES | Relation.EQUALS
_BY_SYMBOL = {
    symbol: _WITHIN if name == "within" else Relation.parse(name)
    for name, symbol in INTERVAL_RELATIONS.items()
}
_SYMBOLS = {relation: symbol for symbol, relation in _BY_SYMBOL.items()}


def _camel(name: str) -> str:
    first, *rest = name.lower().split("_")
    return first + "".join(map(str.title, rest))


PROPERTIES: dict[str, Relation] = {
    **{getattr(TIME, _camel(f"interval_{basic.name}")): basic for basic in Relation.ANY},
    TIME.before: Relation.BEFORE,
    TIME.after: Relation.AFTER,
    TIME.intervalIn: _WITHIN & ~Relation.EQUALS,
    TIME.intervalDisjoint: Relation.BEFORE | Relation.AFTER,
    R.within: _WITHIN,
    **{
        getattr(R, _camel(name)): freksa
        for name, freksa in Relation.__members__.items()
        if 1 < len(freksa) < len(Relation.ANY)
    },
}
"""OWL-Time's properties between intervals, and Freksa's relations."""

# An instant is modelled as the start of an interval of any length.
_TO_INSTANT = {
    TIME.hasBeginning: Relation.HEAD_TO_HEAD,
    TIME.hasEnd: Relation.MEETS,
    TIME.inside: Relation.OLDER_CONTEMPORARY,
}
_POSITIONS = (TIME.inXSDDate, TIME.inXSDDateTime, TIME.inXSDDateTimeStamp, TIME.inTimePosition)


def instants(closure: Closure) -> set[str]:
    return {
        *(s for s, _, _ in closure.match(None, RDF.type, TIME.Instant)),
        *(s for p in _POSITIONS for s, _, _ in closure.match(p=p)),
        *(o for p in _TO_INSTANT for _, _, o in closure.match(p=p)),
    }


def constraints(closure: Closure) -> Iterator[tuple[Triple, Constraint]]:
    """Read what a closure says about time."""
    points = instants(closure)
    for predicate, relation in (PROPERTIES | _TO_INSTANT).items():
        for triple in closure.match(p=predicate):
            first, _, second = triple
            if predicate == TIME.before and first in points:
                yield triple, Constraint(first, Relation.OLDER, second)
            elif predicate == TIME.after and second in points:
                yield triple, Constraint(first, Relation.YOUNGER, second)
            elif not second.startswith('"'):
                yield triple, Constraint(first, relation, second)


@cache
def property_for(relation: Relation) -> str | None:
    """The property that says exactly this, if there is one."""
    return next((name for name, meaning in PROPERTIES.items() if meaning is relation), None)


def to_formula(first: Term, relation: Relation, second: Term) -> Term:
    if relation in _SYMBOLS:
        return _SYMBOLS[relation](first, second)
    if not relation.is_convex:
        return Or(tuple(_SYMBOLS[basic](first, second) for basic in relation))
    points = START(first), END(first), START(second), END(second)
    bounds = endpoint_bounds(relation)
    return And(
        tuple((LESS if strict else AT_MOST)(points[a], points[b]) for a, b, strict in bounds)
    )


def from_formula(atom: Term) -> tuple[Constant, Relation, Constant] | None:
    """Read a ground atom that relates two intervals, or an endpoint of each."""
    match atom:
        case Apply(Constant() as symbol, (Constant() as x, Constant() as y)):
            return (x, _BY_SYMBOL[symbol], y) if symbol in _BY_SYMBOL else None
        case Apply(sign, (left, right)) if sign in (LESS, AT_MOST):
            return _between_endpoints(left, right, strict=sign == LESS)
        case Equals(left, right):
            one = _between_endpoints(left, right, strict=False)
            other = _between_endpoints(right, left, strict=False)
            return one and other and (one[0], one[1] & other[1].converse, one[2])
    return None


def _between_endpoints(
    earlier: Term, later: Term, *, strict: bool
) -> tuple[Constant, Relation, Constant] | None:
    match earlier, later:
        case Apply(f, (Constant() as x,)), Apply(g, (Constant() as y,)) if {f, g} <= {START, END}:
            return x, satisfying(Bound(int(f == END), 2 + int(g == END), strict)), y
    return None
