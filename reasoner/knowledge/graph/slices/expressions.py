"""OWL's class expressions as formulas, by its Direct Semantics (Motik et al. 2012).

An expression that is malformed, or is a range of data, stays a class of which nothing is known.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, count

from reasoner import rdf
from reasoner.logic.symbols import AT_MOST
from reasoner.logic.terms import (
    FALSE,
    TRUE,
    And,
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
    conjuncts,
)
from reasoner.logic.types import ENTITY, TRUTH, function_type
from reasoner.owl import Kind
from reasoner.owl.mapping import CARDINALITIES, CLASS_BUILDERS, OVER_LISTS, Schema
from reasoner.rdf import OWL, RDFS, Triple

TYPES = {
    Kind.INDIVIDUAL: ENTITY,
    Kind.CLASS: function_type(ENTITY, TRUTH),
    Kind.PROPERTY: function_type(ENTITY, ENTITY, TRUTH),
}

MOST_PARTS = 2_000
"""How many class expressions of one axiom are spelt out."""

_DEEPEST = 20
_MOST_WITNESSES = 3
"""A larger cardinality is a number, and not so many variables that differ."""

_BOUNDS = {
    OWL.minCardinality: (True, False),
    OWL.maxCardinality: (False, True),
    OWL.cardinality: (True, True),
    OWL.minQualifiedCardinality: (True, False),
    OWL.maxQualifiedCardinality: (False, True),
    OWL.qualifiedCardinality: (True, True),
}
_FIXED = {OWL.Thing: TRUE, RDFS.Resource: TRUE, RDFS.Literal: TRUE, OWL.Nothing: FALSE}


class Translator:
    """Translates the expressions of one axiom, and notes the triples that define them."""

    def __init__(self, schema: Schema, *cited: Triple) -> None:
        self._schema = schema
        self._numbers = count(1)
        self._parts = count()
        self.cited = list(cited)

    def member(self, class_: rdf.Term, x: Term, depth: int = 0) -> Term:
        """That x is in a class."""
        if class_ in _FIXED:
            return _FIXED[class_]
        if rdf.is_blank(class_) and depth < _DEEPEST and next(self._parts) < MOST_PARTS:
            definition = self._schema.only(class_, *CLASS_BUILDERS)
            if definition and (formula := self.defined(definition, x, depth + 1)):
                return formula
        return Constant(class_, TYPES[Kind.CLASS])(x)

    def related(self, property_: rdf.Term, x: Term, y: Term) -> Term:
        if rdf.is_blank(property_) and (inverse := self._read(property_, OWL.inverseOf)):
            property_, x, y = inverse, y, x
        if property_ in (OWL.sameAs, OWL.differentFrom):
            return Equals(x, y) if property_ == OWL.sameAs else Not(Equals(x, y))
        return Constant(property_, TYPES[Kind.PROPERTY])(x, y)

    def defined(self, definition: Triple, x: Term, depth: int = 0) -> Term | None:
        """That x fits what a constructor says of its class."""
        _, constructor, operand = definition
        self.cited.append(definition)
        if constructor == OWL.complementOf:
            return Not(self.member(operand, x, depth))
        if constructor not in OVER_LISTS:
            return self._restriction(definition, x, depth)
        if (items := self.items(operand)) is None:
            return None
        if constructor == OWL.oneOf:
            return either([Equals(x, Constant(each)) for each in items])
        parts = [self.member(each, x, depth) for each in items]
        return either(parts) if constructor == OWL.unionOf else both(parts)

    def items(self, head: rdf.Term) -> list[rdf.Term] | None:
        cells = self._schema.cells(head)
        return None if cells is None else [cell.item for cell in cells]

    def _restriction(self, definition: Triple, x: Term, depth: int) -> Term | None:
        node, kind, operand = definition
        if not (property_ := self._read(node, OWL.onProperty)):
            return None
        if kind == OWL.hasValue:
            return self.related(property_, x, Constant(operand))
        if kind == OWL.hasSelf:
            return self.related(property_, x, x) if rdf.value(operand) in ("true", "1") else None
        if kind == OWL.someValuesFrom:
            return self._at_least(1, property_, operand, x, depth)
        if kind == OWL.allValuesFrom:
            y = self._fresh()
            filler = self.member(operand, y, depth)
            return ForAll((y,), Implies(self.related(property_, x, y), filler))
        bounds = [*self._bounds(definition, property_, x, depth)]
        return both(bounds) if bounds else None

    def _bounds(
        self, definition: Triple, property_: rdf.Term, x: Term, depth: int
    ) -> Iterator[Term]:
        node, kind, operand = definition
        is_plain = kind in CARDINALITIES
        filler = OWL.Thing if is_plain else self._read(node, OWL.onClass, OWL.onDataRange)
        digits = rdf.value(operand).strip().removeprefix("+")
        if filler and digits.isdecimal() and len(digits) < _DEEPEST:
            is_least, is_most = _BOUNDS[kind]
            if is_least:
                # A number alone gives the prover nobody to reason about.
                for least in sorted({min(int(digits), _MOST_WITNESSES), int(digits)}):
                    yield self._at_least(least, property_, filler, x, depth)
            if is_most:
                yield Not(self._at_least(int(digits) + 1, property_, filler, x, depth))

    def _at_least(
        self, least: int, property_: rdf.Term, filler: rdf.Term, x: Term, depth: int
    ) -> Term:
        def fits(y: Variable) -> Term:
            return both([self.related(property_, x, y), self.member(filler, y, depth)])

        if least > _MOST_WITNESSES:
            y = self._fresh()
            return AT_MOST(Number(Fraction(least)), Count(y, fits(y)))
        ys = tuple(self._fresh() for _ in range(least))
        differ = (Not(Equals(*pair)) for pair in combinations(ys, 2))
        return Exists(ys, both([*map(fits, ys), *differ])) if ys else TRUE

    def _read(self, subject: rdf.Term, *predicates: rdf.Term) -> rdf.Term | None:
        triple = self._schema.only(subject, *predicates)
        return triple[2] if triple else None

    def _fresh(self) -> Variable:
        return Variable(f"y{next(self._numbers)}")


def both(parts: Sequence[Term]) -> Term:
    flat = conjuncts(And(tuple(parts)))
    return flat[0] if len(flat) == 1 else And(flat)


def either(parts: Sequence[Term]) -> Term:
    return parts[0] if len(parts) == 1 else Or(tuple(parts))
