"""An ontology's axioms as Horn clauses, so that facts stated in English can use them too."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from reasoner.owl import Closure
from reasoner.rdf import OWL, RDF, RDFS, XSD, Term, Triple

_X, _Y, _Z = "?x", "?y", "?z"


class Axiom(NamedTuple):
    body: tuple[Triple, ...]
    head: Triple | None
    """None where the body cannot hold."""
    triples: tuple[Triple, ...]
    """What states it."""

    @property
    def is_transitivity(self) -> bool:
        return self.triples[0][2] == OWL.TransitiveProperty


def predicate_of(atom: Triple) -> Term:
    """The class or property that a triple applies."""
    return atom[2] if atom[1] == RDF.type else atom[1]


def is_built_in(term: Term) -> bool:
    return any(term in namespace for namespace in (RDF, RDFS, OWL, XSD))


def axioms(closure: Closure) -> Iterator[Axiom]:
    for axiom in (*_about_classes(closure), *_about_properties(closure), *_definitions(closure)):
        if axiom.head == _is_a(_X, OWL.Nothing):
            yield axiom._replace(head=None)
        elif not axiom.head or not (
            axiom.head in axiom.body or is_built_in(predicate_of(axiom.head))
        ):
            yield axiom


def _is_a(thing: Term, class_: Term) -> Triple:
    return thing, RDF.type, class_


def _about_classes(closure: Closure) -> Iterator[Axiom]:
    for triple in closure.match(p=RDFS.subClassOf):
        yield Axiom((_is_a(_X, triple[0]),), _is_a(_X, triple[2]), (triple,))
    for triple in closure.match(p=OWL.disjointWith):
        yield Axiom((_is_a(_X, triple[0]), _is_a(_X, triple[2])), None, (triple,))


def _about_properties(closure: Closure) -> Iterator[Axiom]:
    for predicate, end in ((RDFS.domain, _X), (RDFS.range, _Y)):
        for triple in closure.match(p=predicate):
            yield Axiom(((_X, triple[0], _Y),), _is_a(end, triple[2]), (triple,))
    for triple in closure.match(p=RDFS.subPropertyOf):
        yield Axiom(((_X, triple[0], _Y),), (_X, triple[2], _Y), (triple,))
    for triple in closure.match(p=OWL.inverseOf):
        for p, q in (triple[::2], triple[::-2]):
            yield Axiom(((_X, p, _Y),), (_Y, q, _X), (triple,))
    for triple in closure.match(None, RDF.type, OWL.SymmetricProperty):
        yield Axiom(((_X, triple[0], _Y),), (_Y, triple[0], _X), (triple,))
    for triple in closure.match(None, RDF.type, OWL.TransitiveProperty):
        p = triple[0]
        yield Axiom(((_X, p, _Y), (_Y, p, _Z)), (_X, p, _Z), (triple,))


def _definitions(closure: Closure) -> Iterator[Axiom]:
    restricted = {triple[0]: triple for triple in closure.match(p=OWL.onProperty)}
    for kind in (OWL.someValuesFrom, OWL.allValuesFrom, OWL.hasValue):
        for triple in closure.match(p=kind):
            if on_property := restricted.get(triple[0]):
                yield from _restriction(triple, on_property)
    if intersections := closure.match(p=OWL.intersectionOf):
        firsts, rests = ({t[0]: t for t in closure.match(p=p)} for p in (RDF.first, RDF.rest))
        for triple in intersections:
            cells: list[Term] = []
            cell = triple[2]
            while cell in firsts and cell in rests and cell not in cells:
                cells.append(cell)
                cell = rests[cell][2]
            if cells and cell == RDF.nil:
                parts = tuple(firsts[each] for each in cells)
                body = tuple(_is_a(_X, part) for _, _, part in parts)
                yield Axiom(body, _is_a(_X, triple[0]), (triple, *parts))


def _restriction(triple: Triple, on_property: Triple) -> Iterator[Axiom]:
    (class_, kind, filler), p = triple, on_property[2]
    member, stated = _is_a(_X, class_), (triple, on_property)
    if kind == OWL.hasValue:
        yield Axiom((member,), (_X, p, filler), stated)
        yield Axiom(((_X, p, filler),), member, stated)
    elif kind == OWL.allValuesFrom:
        yield Axiom((member, (_X, p, _Y)), _is_a(_Y, filler), stated)
    elif filler == OWL.Thing:
        yield Axiom(((_X, p, _Y),), member, stated)
    else:
        yield Axiom(((_X, p, _Y), _is_a(_Y, filler)), member, stated)
