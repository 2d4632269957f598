"""Proves an axiom by assuming a case of it, and closing the premises again.

To show that every A is a B, assume a new A and look for it among the Bs; to show that two things
differ, assume that they are the same and look for a conflict. This is the usual reduction of
entailment to instance checking and consistency (Horrocks and Patel-Schneider, 2004).
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import combinations, count, pairwise
from typing import TypeAlias

from reasoner.evidence import Statement
from reasoner.owl.closure import Closure
from reasoner.owl.datatypes import DATATYPES, datatypes_implied_by, known_value
from reasoner.owl.entailment.claims import Claims, Expression
from reasoner.owl.labels import Kind
from reasoner.owl.mapping import ANNOTATION_PROPERTIES
from reasoner.rdf import OWL, RDF, RDFS, Document, Term, Triple, is_literal, value

MAX_COUNT = 20

_Case: TypeAlias = tuple[Triple, ...]
"""Triples that are assumed for the sake of argument."""

_DECLARED = {OWL.Class: Kind.CLASS, RDFS.Class: Kind.CLASS, RDF.Property: Kind.PROPERTY}
# The profile's rules that have no conditions: cls-thing, cls-nothing1, dt-type1 and prp-ap.
_BUILT_IN: dict[Term, Collection[Term]] = {
    OWL.Class: (OWL.Thing, OWL.Nothing),
    RDFS.Datatype: DATATYPES,
    OWL.AnnotationProperty: ANNOTATION_PROPERTIES,
}


class Reduction:
    """Tests claims against premises. Each test is sound: False means only "not shown"."""

    def __init__(self, premises: Sequence[Document], claims: Claims) -> None:
        self._premises = premises
        self._claims = claims
        self._numbers = count()
        self.closure = lru_cache(maxsize=2)(self._close)

    def proves(self, triple: Triple) -> bool:
        s, p, o = triple
        x, y = self._new(), self._new()
        match p:
            case RDF.type:
                return self._has_type(s, o)
            case RDFS.subClassOf:
                return self._includes(o, s)
            case OWL.equivalentClass:
                return self._includes(o, s) and self._includes(s, o)
            case OWL.disjointWith:
                return self._conflicts(*self._member(x, s), *self._member(x, o))
            case OWL.differentFrom:
                return self._differ(s, o, ())
            case RDFS.domain | RDFS.range:
                return self._is_in(x if p == RDFS.domain else y, o, (self._link(x, s, y),))
            case RDFS.subPropertyOf:
                return self._gives((x, o, y), (x, s, y))
            case OWL.equivalentProperty:
                return self._gives((x, o, y), (x, s, y)) and self._gives((x, s, y), (x, o, y))
            case OWL.inverseOf:
                return self._gives((y, o, x), (x, s, y)) and self._gives((y, s, x), (x, o, y))
            case OWL.propertyDisjointWith:
                return self._conflicts((x, s, y), (x, o, y))
            case OWL.propertyChainAxiom if links := self._claims.lists.get(o):
                path = [x, *(self._new() for _ in links[1:]), y]
                steps = ((a, link, b) for link, (a, b) in zip(links, pairwise(path), strict=True))
                return self._gives((x, s, y), *steps)
            case OWL.hasKey if keys := self._claims.lists.get(o):
                values = {key: self._new() for key in keys}
                shared = ((each, key, values[key]) for each in (x, y) for key in keys)
                return self._gives((x, OWL.sameAs, y), (x, RDF.type, s), (y, RDF.type, s), *shared)
        if (wanted := known_value(o)) is not None:
            return any(known_value(found) == wanted for _, _, found in self.closure(()).match(s, p))
        return self._gives(triple, (s, RDF.type, OWL.Thing))

    def refutes(self, triple: Triple) -> bool:
        return self._conflicts(triple)

    def _has_type(self, s: Term, kind: Term) -> bool:
        x, y, z = self._new(), self._new(), self._new()
        match kind:
            case OWL.TransitiveProperty:
                return self._gives((x, s, z), (x, s, y), (y, s, z))
            case OWL.SymmetricProperty:
                return self._gives((y, s, x), (x, s, y))
            case OWL.AsymmetricProperty:
                return self._conflicts((x, s, y), (y, s, x))
            case OWL.ReflexiveProperty:
                return self._gives((x, s, x), (x, RDF.type, OWL.Thing))
            case OWL.IrreflexiveProperty:
                return self._conflicts((x, s, x))
            case OWL.FunctionalProperty:
                return self._gives((y, OWL.sameAs, z), (x, s, y), (x, s, z))
            case OWL.InverseFunctionalProperty:
                return self._gives((y, OWL.sameAs, z), (y, s, x), (z, s, x))
        if s in _BUILT_IN.get(kind, ()):
            return True
        if kind in _DECLARED and self.closure(()).kind(s) is _DECLARED[kind]:
            return True
        return self._is_in(s, kind, ((s, RDF.type, OWL.Thing),))

    def _includes(self, whole: Term, part: Term) -> bool:
        match self._claims.expressions.get(part):
            case Expression(OWL.unionOf, parts):
                return all(self._includes(whole, each) for each in self._claims.lists[parts])
            case Expression(OWL.oneOf, members):
                return all(self._is_in(each, whole, ()) for each in self._claims.lists[members])
        x = self._new()
        return self._is_in(x, whole, self._member(x, part))

    def _is_in(self, x: Term, class_: Term, case: _Case) -> bool:
        if class_ == OWL.Thing or self._gives((x, RDF.type, class_), *case):
            return True
        match self._claims.expressions.get(class_):
            case Expression(OWL.intersectionOf, parts):
                return all(self._is_in(x, part, case) for part in self._claims.lists[parts])
            case Expression(OWL.unionOf, parts):
                return any(self._is_in(x, part, case) for part in self._claims.lists[parts])
            case Expression() if is_literal(x):
                return False  # The rules take no assumption about a literal.
            case Expression(OWL.complementOf, other):
                return self._conflicts(*case, *self._member(x, other))
            case Expression(OWL.allValuesFrom, filler, p):
                y = self._new()
                return self._is_in(y, filler, (*case, self._link(x, p, y)))
            case Expression(OWL.someValuesFrom, filler, p):
                return self._has_at_least(1, x, p, filler, case)
            case Expression(bound, number, p, filler) if bound != OWL.hasValue and p:
                n = int(value(number))
                return (
                    bound == OWL.maxQualifiedCardinality
                    or self._has_at_least(n, x, p, filler, case)
                ) and (
                    bound == OWL.minQualifiedCardinality or self._has_at_most(n, x, p, filler, case)
                )
        if class_ not in DATATYPES:
            return False
        if (found := known_value(x)) is not None:
            return DATATYPES[class_](found)
        known = [o for _, _, o in self.closure(case).match(x, RDF.type) if o in DATATYPES]
        return bool(known) and class_ in datatypes_implied_by(known)

    def _has_at_least(self, n: int, x: Term, p: Term, filler: Term, case: _Case) -> bool:
        """Gather values that differ from each other, greedily."""
        s, p, o = self._link(x, p, "")
        values = (t[0 if o else 2] for t in self.closure(case).match(s or None, p, o or None))
        found: list[Term] = []
        for y in values:
            if len(found) == n:
                break
            differs = (self._differ(y, other, case) for other in found)
            if self._is_in(y, filler, case) and all(differs):
                found.append(y)
        return len(found) == n

    def _has_at_most(self, n: int, x: Term, p: Term, filler: Term, case: _Case) -> bool:
        if n > MAX_COUNT:
            return False
        values = [self._new() for _ in range(n + 1)]
        return self._conflicts(
            *case,
            *(triple for y in values for triple in ((x, p, y), *self._member(y, filler))),
            *((a, OWL.differentFrom, b) for a, b in combinations(values, 2)),
        )

    def _differ(self, x: Term, y: Term, case: _Case) -> bool:
        if not (is_literal(x) or is_literal(y)):
            return self._conflicts(*case, (x, OWL.sameAs, y))
        values = {known_value(x), known_value(y)}
        return len(values) == 2 and None not in values

    def _member(self, x: Term, class_: Term) -> _Case:
        """That x is in a class, with a witness for each value that it must then have."""
        case = [(x, RDF.type, class_), (x, RDF.type, OWL.Thing)]
        match self._claims.expressions.get(class_):
            case Expression(OWL.intersectionOf, parts):
                case += [t for part in self._claims.lists[parts] for t in self._member(x, part)]
            case Expression(OWL.someValuesFrom, filler, p):
                y = self._new()
                case += [self._link(x, p, y), *self._member(y, filler)]
        return tuple(case)

    def _gives(self, goal: Triple, *case: Triple) -> bool:
        return self._conflicts(*case) or self.closure(case).follows(self._link(*goal))

    def _conflicts(self, *case: Triple) -> bool:
        return not self.closure(case).is_consistent

    def _close(self, case: _Case) -> Closure:
        assumed = [*self._claims.definitions, *(self._link(*triple) for triple in case)]
        return Closure(self._premises, [(t, Statement(t, "assumed")) for t in assumed])

    def _link(self, s: Term, p: Term, o: Term) -> Triple:
        """A triple, turned round if its property is an inverse with no name."""
        match self._claims.expressions.get(p):
            case Expression(OWL.inverseOf, inverted):
                return self._link(o, inverted, s)
        return s, p, o

    def _new(self) -> Term:
        return f"_:new{next(self._numbers)}"
