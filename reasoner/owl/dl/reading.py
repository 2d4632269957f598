"""Axioms from triples (OWL 2 Mapping to RDF Graphs, section 3.2.5), declared or not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from reasoner.owl.dl.expressions import Expressions, sort_of
from reasoner.owl.dl.graph import Graph, is_reserved
from reasoner.owl.dl.restrictions import breaches
from reasoner.owl.dl.syntax import (
    NOTHING,
    THING,
    Axiom,
    Construct,
    Entity,
    Node,
    NotDlError,
    Omission,
    Sort,
)
from reasoner.owl.mapping import CLASS_BUILDERS
from reasoner.rdf import OWL, RDF, RDFS, Term, Triple, is_blank, is_literal

_CHARACTERISTICS = {
    getattr(OWL, f"{name}Property"): f"{name}ObjectProperty"
    for name in (
        *("InverseFunctional", "Transitive", "Symmetric", "Asymmetric", "Reflexive", "Irreflexive"),
    )
}
_CLASS_AXIOMS = {RDFS.subClassOf: "SubClassOf", OWL.equivalentClass: "EquivalentClasses"}
_PROPERTY_AXIOMS = {
    RDFS.subPropertyOf: "Sub{}PropertyOf",
    OWL.equivalentProperty: "Equivalent{}Properties",
}
_ABOUT_PROPERTIES = (*_PROPERTY_AXIOMS, RDFS.domain, RDFS.range)


class Reading(NamedTuple):
    axioms: list[Axiom]
    omissions: list[Omission]


def read(graph: Graph) -> Reading:
    """Find the axioms that a DL reasoner can take, and say why it cannot take the others."""
    reader = _Reader(graph)
    axioms = [*reader.axioms()]
    barred = dict(breaches(axioms))
    omitted = [Omission(axiom.triples, reason) for axiom, reason in barred.items()]
    return Reading([each for each in axioms if each not in barred], reader.omissions + omitted)


class _Reader:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.omissions: list[Omission] = []

    def axioms(self) -> Iterator[Axiom]:
        spoken_of: set[Term] = set()
        for triple in self._graph.triples:
            if is_reserved(triple[1]) and (axiom := self._attempt(_axiom, triple)):
                spoken_of.update(e.term for e in axiom.signature if e.sort is not Sort.INDIVIDUAL)
                yield axiom
        bystanders: dict[Term, Triple] = {}
        for triple in self._graph.triples:
            s, p, o = triple
            if p in spoken_of or p in (OWL.bottomObjectProperty, OWL.bottomDataProperty):
                yield from filter(None, [self._attempt(_value, triple) or self._some_value(triple)])
            elif not (is_reserved(p) or s in spoken_of or self._is_schema(s, p)):
                bystanders |= {term: triple for term in (s, o) if not is_literal(term)}
        # No axiom mentions their properties, but what holds of everything holds of them too.
        for term, triple in bystanders.items():
            yield Axiom(("ClassAssertion", THING, Entity(Sort.INDIVIDUAL, term)), (triple,))

    def _is_schema(self, subject: Term, predicate: Term) -> bool:
        types = self._graph.objects(subject, RDF.type)
        declared = (each for each in types if each not in (OWL.Thing, OWL.NamedIndividual))
        return self._graph.is_annotation(predicate) or any(map(is_reserved, declared))

    def _attempt(
        self, read: Callable[[Expressions, Triple], Construct | None], triple: Triple
    ) -> Axiom | None:
        parts = Expressions(self._graph)
        try:
            tree = read(parts, triple)
        except NotDlError as error:
            self.omissions.append(Omission((*dict.fromkeys([triple, *parts.used]),), str(error)))
            return None
        return Axiom(tree, (*dict.fromkeys([triple, *parts.used]),)) if tree else None

    def _some_value(self, triple: Triple) -> Axiom | None:
        """Of a value that a reasoner cannot read, it can still be told that there is one."""
        s, p, o = triple
        if not (is_literal(o) and self._graph.is_data_property(p)):
            return None
        has_one = "DataSomeValuesFrom", Entity(Sort.DATA_PROPERTY, p), RDFS.Literal
        return Axiom(("ClassAssertion", has_one, Entity(Sort.INDIVIDUAL, s)), (triple,))


def _value(parts: Expressions, triple: Triple) -> Construct:
    s, p, o = triple
    property_ = parts.property_(p)
    name = f"{sort_of(property_)}PropertyAssertion"
    return name, property_, parts.individual(s), parts.value(property_, o)


def _axiom(parts: Expressions, triple: Triple) -> Construct | None:
    s, p, o = triple
    if p == RDF.type:
        return _typing(parts, s, o)
    if p == OWL.sameAs:
        return ("SameIndividual", parts.individual(s), parts.individual(o)) if s != o else None
    if p == OWL.differentFrom:
        return _different([parts.individual(s), parts.individual(o)])
    if p == OWL.sourceIndividual:
        parts.used.append((s, RDF.type, OWL.NegativePropertyAssertion))
        denied = parts.only(s, OWL.assertionProperty)
        target = parts.only(s, OWL.targetIndividual, OWL.targetValue)
        name, *arguments = _value(parts, (o, denied, target))
        return f"Negative{name}", *arguments
    return _about_classes(parts, triple) or _about_properties(parts, triple)


def _typing(parts: Expressions, s: Term, class_: Term) -> Construct | None:
    if class_ == OWL.FunctionalProperty:
        property_ = parts.property_(s)
        return f"Functional{sort_of(property_)}Property", property_
    if class_ in _CHARACTERISTICS:
        return _CHARACTERISTICS[class_], parts.object_property(s)
    if class_ == OWL.AllDifferent:
        members = parts.only(s, OWL.members, OWL.distinctMembers)
        return _different(parts.items(members, parts.individual))
    if class_ == OWL.AllDisjointClasses:
        return _disjoint(parts.items(parts.only(s, OWL.members), parts.class_))
    if class_ == OWL.AllDisjointProperties:
        return _disjoint_properties(parts.items(parts.only(s, OWL.members), parts.property_))
    if class_ == OWL.Class and not (is_blank(s) or parts.graph.is_data_range(s)):
        return "SubClassOf", parts.class_(s), THING
    if class_ == OWL.NamedIndividual:
        return "ClassAssertion", THING, parts.individual(s)
    if is_reserved(class_) and class_ not in (OWL.Thing, OWL.Nothing):
        return None
    return "ClassAssertion", parts.class_(class_), parts.individual(s)


def _about_classes(parts: Expressions, triple: Triple) -> Construct | None:
    s, p, o = triple
    is_definition = p in CLASS_BUILDERS and not is_blank(s)
    if (is_definition or p == OWL.equivalentClass) and parts.graph.is_data_range(s):
        return None
    if is_definition:
        return "EquivalentClasses", parts.class_(s), parts.definition(triple)
    if p in _CLASS_AXIOMS:
        return _CLASS_AXIOMS[p], parts.class_(s), parts.class_(o)
    if p == OWL.disjointWith:
        return _disjoint([parts.class_(s), parts.class_(o)])
    if p == OWL.disjointUnionOf:
        whole, members = parts.class_(s), parts.items(o, parts.class_)
        if not isinstance(whole, Entity) or len(set(members)) < max(2, len(members)):
            raise NotDlError("owl:disjointUnionOf needs a named class and two or more parts")
        return "DisjointUnion", whole, *members
    if p == OWL.hasKey:
        if not (keys := parts.items(o, parts.property_)):
            raise NotDlError("owl:hasKey has an empty list")
        by_sort = (("", *(k for k in keys if sort_of(k) == sort)) for sort in ("Object", "Data"))
        return "HasKey", parts.class_(s), *by_sort
    return None


def _about_properties(parts: Expressions, triple: Triple) -> Construct | None:
    s, p, o = triple
    if p in _ABOUT_PROPERTIES and any(map(parts.graph.is_annotation, (s, o))):
        return None
    if p == RDFS.subPropertyOf and o in (OWL.topObjectProperty, OWL.topDataProperty):
        return None
    if p in _PROPERTY_AXIOMS:
        pair = [parts.property_(s), parts.property_(o)]
        return _PROPERTY_AXIOMS[p].format(_common_sort(pair)), *pair
    if p == OWL.propertyDisjointWith:
        return _disjoint_properties([parts.property_(s), parts.property_(o)])
    if p == RDFS.domain:
        property_ = parts.property_(s)
        return f"{sort_of(property_)}PropertyDomain", property_, parts.class_(o)
    if p == RDFS.range:
        property_ = parts.property_(s)
        return f"{sort_of(property_)}PropertyRange", property_, parts.filler(property_, o)
    if p == OWL.inverseOf and not is_blank(s):
        return "InverseObjectProperties", parts.object_property(s), parts.object_property(o)
    if p == OWL.propertyChainAxiom:
        if not (links := parts.items(o, parts.object_property)):
            raise NotDlError("owl:propertyChainAxiom has an empty list")
        chain = ("ObjectPropertyChain", *links) if links[1:] else links[0]
        return "SubObjectPropertyOf", chain, parts.object_property(s)
    return None


def _common_sort(properties: list[Node]) -> str:
    if len(sorts := set(map(sort_of, properties))) > 1:
        raise NotDlError("a data property is related to an object property")
    return sorts.pop()


# The reasoners hold an axiom's members as a set, so they would miss what a repeated one means.


def _different(members: list[Entity]) -> Construct | None:
    if repeated := _repeated(members):
        return "ClassAssertion", NOTHING, repeated
    return ("DifferentIndividuals", *members) if members[1:] else None


def _disjoint(members: list[Node]) -> Construct | None:
    if len(members) == 2 and _repeated(members):
        return "SubClassOf", members[0], NOTHING
    if _repeated(members):
        raise NotDlError("a list of disjoint classes repeats one")
    return ("DisjointClasses", *members) if members[1:] else None


def _disjoint_properties(members: list[Node]) -> Construct | None:
    if len(members) == 2 and _repeated(members):
        return f"{sort_of(members[0])}PropertyDomain", members[0], NOTHING
    if _repeated(members):
        raise NotDlError("a list of disjoint properties repeats one")
    return (f"Disjoint{_common_sort(members)}Properties", *members) if members[1:] else None


def _repeated(members: Iterable[Node]) -> Node | None:
    return next((member for member, count in Counter(members).items() if count > 1), None)
