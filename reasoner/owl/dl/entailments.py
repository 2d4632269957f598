"""A reasoner's inferences as triples, and the axioms that deny each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import networkx as nx

from reasoner.owl.dl.reasoners import Inferences, Reasoner
from reasoner.owl.dl.syntax import CONSTANTS, NOTHING, THING, Axiom, Construct, Entity, Sort
from reasoner.rdf import OWL, RDF, RDFS, Triple

_SAME = Entity(Sort.OBJECT_PROPERTY, "_:same")
_X = "_:x"
"""An anonymous individual, to which no key applies."""
_WITNESS = Entity(Sort.INDIVIDUAL, "_:witness")
_SPARE = Entity(Sort.DATA_PROPERTY, "_:spare")


def entailments(axioms: Sequence[Axiom], reasoner: Reasoner) -> dict[Triple, Construct] | None:
    """All that follows about named entities, each as a triple and as an axiom.

    The result is None if the axioms are inconsistent.
    """
    # Neither reasoner lists equal individuals. If a new property joins each individual to itself,
    # it is found to join two just where they are one.
    entities = {entity for axiom in axioms for entity in axiom.signature}
    individuals = sorted(each for each in entities if each.sort is Sort.INDIVIDUAL)
    loops = (Axiom(("ObjectPropertyAssertion", _SAME, each, each)) for each in individuals)
    if (found := reasoner.infer([*axioms, *loops])) is None:
        return None
    return dict((*_hierarchy(found, entities), *_values(found)))


def is_emptiness(claim: Construct) -> bool:
    """Whether a claim says that a class has no members, or that a property has no values."""
    return bool(claim[-1] == NOTHING)


def denial(claim: Construct) -> list[Axiom]:
    """Axioms that an ontology contradicts just if it entails a claim."""
    trees: list[Construct]
    match claim:
        case ("SubClassOf", lower, upper):
            outside = "ObjectIntersectionOf", lower, ("ObjectComplementOf", upper)
            trees = [("ClassAssertion", outside, _X)]
        case ("ClassAssertion", class_, individual):
            trees = [("ClassAssertion", ("ObjectComplementOf", class_), individual)]
        case ("SubObjectPropertyOf", lower, upper):
            has, lacks = (("ObjectHasValue", each, _WITNESS) for each in (lower, upper))
            return denial(("SubClassOf", has, lacks))
        case ("SubDataPropertyOf", lower, upper):
            trees = [
                ("ClassAssertion", ("DataSomeValuesFrom", _SPARE, RDFS.Literal), _X),
                ("SubDataPropertyOf", _SPARE, lower),
                ("DisjointDataProperties", _SPARE, upper),
            ]
        case ("ObjectPropertyDomain", p, _):
            trees = [("ClassAssertion", ("ObjectSomeValuesFrom", p, THING), _X)]
        case ("DataPropertyDomain", p, _):
            trees = [("ClassAssertion", ("DataSomeValuesFrom", p, RDFS.Literal), _X)]
        case ("SameIndividual", *both):
            trees = [("DifferentIndividuals", *both)]
        case _:
            trees = [("NegativeObjectPropertyAssertion", *claim[1:])]
    return [*map(Axiom, trees)]


def _hierarchy(found: Inferences, entities: Iterable[Entity]) -> Iterator[tuple[Triple, Construct]]:
    """Indirect links are listed too, since two minimal justifications may not add up to one."""
    graph = nx.DiGraph(found.under)
    graph.add_edges_from((e, THING) for e in entities if e.sort in (Sort.CLASS, Sort.INDIVIDUAL))
    bottoms = [entity for entity, is_full in CONSTANTS.items() if not is_full and entity in graph]
    empty = {each: bottom for bottom in bottoms for each in nx.ancestors(graph, bottom)}
    for entity, bottom in sorted(empty.items()):
        if bottom == NOTHING:
            yield (entity.term, RDFS.subClassOf, bottom.term), ("SubClassOf", entity, NOTHING)
            yield (bottom.term, RDFS.subClassOf, entity.term), ("SubClassOf", NOTHING, entity)
        elif entity != _SAME:
            claim = f"{entity.sort}Domain", entity, NOTHING
            yield (entity.term, RDFS.subPropertyOf, bottom.term), claim
    for lower in sorted(graph.nodes - {*empty, *bottoms}):
        for upper in sorted(nx.descendants(graph, lower) - {THING, _SAME}):
            if lower.sort is Sort.INDIVIDUAL:
                yield (lower.term, RDF.type, upper.term), ("ClassAssertion", upper, lower)
            elif lower != _SAME:
                p = RDFS.subClassOf if lower.sort is Sort.CLASS else RDFS.subPropertyOf
                yield (lower.term, p, upper.term), (f"Sub{lower.sort}Of", lower, upper)


def _values(found: Inferences) -> Iterator[tuple[Triple, Construct]]:
    for s, p, o in found.values:
        if p != _SAME:
            yield (s.term, p.term, o.term), ("ObjectPropertyAssertion", p, s, o)
        elif s < o:
            yield (s.term, OWL.sameAs, o.term), ("SameIndividual", s, o)
