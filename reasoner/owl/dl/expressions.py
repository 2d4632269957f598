"""Classes, properties and data ranges from triples (OWL 2 Mapping to RDF Graphs, section 3.2.4)."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from reasoner.owl.dl import datatypes
from reasoner.owl.dl.graph import Graph
from reasoner.owl.dl.syntax import THING, Construct, Entity, Node, NotDlError, Sort
from reasoner.owl.mapping import CARDINALITIES, CLASS_BUILDERS, QUALIFIED, read_list
from reasoner.rdf import OWL, RDF, RDFS, Term, Triple, is_blank, is_literal, shorten, value

_Item = TypeVar("_Item")

MAX_DEPTH = 100
MAX_TRIPLES = 1_000_000
"""In one axiom, counting a shared expression each time that it is used."""
_LARGEST_CARDINALITY = 2**31 - 2

_BOUNDS = ("MinCardinality", "MaxCardinality", "ExactCardinality")
_CARDINALITIES = dict(zip(CARDINALITIES, _BOUNDS, strict=True))
_QUALIFIED = dict(zip(QUALIFIED, _BOUNDS, strict=True))
_DATA_BUILDERS = (
    *(OWL.intersectionOf, OWL.unionOf, OWL.complementOf, OWL.datatypeComplementOf, OWL.oneOf),
    *(OWL.onDatatype, OWL.equivalentClass),
)
_DECLARATIONS = (OWL.Class, OWL.Restriction, RDFS.Class, RDFS.Datatype, OWL.DataRange, RDF.List)


def sort_of(property_: Node) -> str:
    """The word that the constructors for a property start with: "Data" or "Object"."""
    is_data = isinstance(property_, Entity) and property_.sort is Sort.DATA_PROPERTY
    return "Data" if is_data else "Object"


class Expressions:
    """Reads the parts of one axiom, and keeps the triples that it has `used`.

    Whatever is not OWL 2 DL raises NotDlError.
    """

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.used: list[Triple] = []
        self._open: list[Term] = []

    def class_(self, term: Term) -> Node:
        if is_literal(term) or self.graph.is_data_range(term):
            raise NotDlError("data is used where a class should be")
        if term == RDFS.Resource:
            return THING
        builders = self._stated(term, CLASS_BUILDERS) if is_blank(term) else []
        if not builders:
            if self.graph.objects(term, OWL.onProperty) and is_blank(term):
                raise NotDlError("a restriction says nothing about its property")
            return Entity(Sort.CLASS, term)
        if len(builders) > 1:
            raise NotDlError("one unnamed class has several definitions")
        return self.definition(builders[0])

    def definition(self, triple: Triple) -> Node:
        """The class that a triple such as `_:x owl:unionOf (...)` describes."""
        term, builder, target = triple
        with self._inside(triple):
            if builder == OWL.complementOf:
                return "ObjectComplementOf", self.class_(target)
            if builder == OWL.oneOf:
                members = self.items(target, self.individual)
                return ("ObjectOneOf", *members) if members else ("ObjectComplementOf", THING)
            if builder in (OWL.intersectionOf, OWL.unionOf):
                return self._joined("Object", builder, self.items(target, self.class_))
            return self._restriction(term, builder, target)

    def property_(self, term: Term) -> Node:
        if term == OWL.topDataProperty:
            raise NotDlError("owl:topDataProperty can only be a superproperty")
        if is_literal(term):
            raise NotDlError("a literal is used as a property")
        if not is_blank(term):
            is_data = self.graph.is_data_property(term)
            return Entity(Sort.DATA_PROPERTY if is_data else Sort.OBJECT_PROPERTY, term)
        if is_blank(inverted := self.only(term, OWL.inverseOf)):
            raise NotDlError("owl:inverseOf needs a named property")
        return "ObjectInverseOf", self.object_property(inverted)

    def object_property(self, term: Term) -> Node:
        if sort_of(found := self.property_(term)) == "Data":
            raise NotDlError("a data property is used where only an object property may be")
        return found

    def individual(self, term: Term) -> Entity:
        if is_literal(term):
            raise NotDlError("a literal is used where an individual should be")
        return Entity(Sort.INDIVIDUAL, term)

    def value(self, property_: Node, term: Term) -> Node:
        return datatypes.literal(term) if sort_of(property_) == "Data" else self.individual(term)

    def filler(self, property_: Node, term: Term) -> Node:
        return self.data_range(term) if sort_of(property_) == "Data" else self.class_(term)

    def data_range(self, term: Term) -> Node:
        """A user's own datatype is replaced by its definition."""
        if term == RDFS.Resource:
            return RDFS.Literal
        if term in datatypes.FACETS or not (builders := self._stated(term, _DATA_BUILDERS)):
            return datatypes.supported(term)
        _, builder, target = builders[0]
        with self._inside(builders[0]):
            if builder == OWL.equivalentClass:
                return self.data_range(target)
            if builder in (OWL.complementOf, OWL.datatypeComplementOf):
                return "DataComplementOf", self.data_range(target)
            if builder == OWL.oneOf:
                values = self.items(target, datatypes.literal)
                return ("DataOneOf", *values) if values else ("DataComplementOf", RDFS.Literal)
            if builder == OWL.onDatatype:
                return self._narrowed(
                    datatypes.supported(target), self.only(term, OWL.withRestrictions)
                )
            return self._joined("Data", builder, self.items(target, self.data_range))

    def items(self, head: Term, read: Callable[[Term], _Item]) -> list[_Item]:
        # `only` names any other fault itself.
        if (cells := read_list(head, lambda s, p: (s, p, self.only(s, p)))) is None:
            raise NotDlError("a list has no end")
        for cell in cells:
            self._use_declarations(cell.first[0])
        return [read(cell.item) for cell in cells]

    def only(self, subject: Term, *predicates: Term) -> Term:
        """The one value that some properties have between them."""
        found = self._stated(subject, predicates)
        if len(found) != 1:
            raise NotDlError(f"{shorten(predicates[0])} is {'repeated' if found else 'missing'}")
        self.used += found
        return found[0][2]

    def _restriction(self, term: Term, builder: Term, target: Term) -> Construct:
        on = self.only(term, OWL.onProperty)
        if builder == OWL.hasSelf:
            if not is_literal(target) or value(target) not in ("true", "1"):
                raise NotDlError("owl:hasSelf must be true")
            return "ObjectHasSelf", self.object_property(on)
        p = self.property_(on)
        sort = sort_of(p)
        if builder == OWL.hasValue:
            return f"{sort}HasValue", p, self.value(p, target)
        if builder in (OWL.someValuesFrom, OWL.allValuesFrom):
            quantifier = "Some" if builder == OWL.someValuesFrom else "All"
            return f"{sort}{quantifier}ValuesFrom", p, self.filler(p, target)
        if builder in _QUALIFIED:
            filler = self.filler(p, self.only(term, OWL.onClass, OWL.onDataRange))
            return sort + _QUALIFIED[builder], _count(target), p, filler
        if self._stated(term, (OWL.onClass, OWL.onDataRange)):
            raise NotDlError(f"{shorten(builder)} takes no class; use a qualified cardinality")
        return sort + _CARDINALITIES[builder], _count(target), p, self.filler(p, RDFS.Resource)

    def _narrowed(self, datatype: Term, facets: Term) -> Node:
        limits: list[Term] = []
        for node in self.items(facets, str):
            if not (stated := self._stated(node, datatypes.FACETS[datatype])):
                raise NotDlError(f"a facet is not one that {shorten(datatype)} supports")
            self.used += stated
            limits += (part for _, facet, limit in stated for part in datatypes.facet(facet, limit))
        return ("DatatypeRestriction", datatype, *limits) if limits else datatype

    def _joined(self, sort: str, builder: Term, parts: list[Node]) -> Node:
        if not parts:
            raise NotDlError(f"{shorten(builder)} has an empty list")
        name = "UnionOf" if builder == OWL.unionOf else "IntersectionOf"
        distinct = [*dict.fromkeys(parts)]
        return (sort + name, *distinct) if distinct[1:] else parts[0]

    def _stated(self, subject: Term, predicates: tuple[Term, ...]) -> list[Triple]:
        return [(subject, p, o) for p in predicates for o in self.graph.objects(subject, p)]

    def _use_declarations(self, node: Term) -> None:
        self.used += (t for t in self._stated(node, (RDF.type,)) if t[2] in _DECLARATIONS)

    @contextmanager
    def _inside(self, triple: Triple) -> Iterator[None]:
        self.used.append(triple)
        if is_blank(node := triple[0]):
            self._use_declarations(node)
        if node in self._open:
            raise NotDlError("an expression contains itself")
        if len(self._open) >= MAX_DEPTH:
            raise NotDlError(f"an expression is nested more than {MAX_DEPTH} deep")
        if len(self.used) > MAX_TRIPLES:
            raise NotDlError(f"an axiom has more than {MAX_TRIPLES:,} parts")
        self._open.append(node)
        yield
        self._open.pop()


def _count(term: Term) -> str:
    digits = value(term).removeprefix("+") if is_literal(term) else ""
    if not (digits.isascii() and digits.isdigit()) or float(digits) > _LARGEST_CARDINALITY:
        raise NotDlError(f"a cardinality is not a whole number up to {_LARGEST_CARDINALITY:,}")
    return digits.lstrip("0") or "0"
