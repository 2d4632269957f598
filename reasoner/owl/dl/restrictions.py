"""The limits on properties that keep OWL 2 DL decidable (Structural Specification, section 11)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import networkx as nx

from reasoner.owl.dl.syntax import CONSTANTS, Axiom, Construct, Entity, Node, Sort, named, nodes
from reasoner.rdf.terms import local_name

_OF_SIMPLE_PROPERTIES = {
    "FunctionalObjectProperty": "functional",
    "InverseFunctionalObjectProperty": "inverse functional",
    "IrreflexiveObjectProperty": "irreflexive",
    "AsymmetricObjectProperty": "asymmetric",
    "DisjointObjectProperties": "disjoint with another",
    "ObjectHasSelf": "used with owl:hasSelf",
    "ObjectMinCardinality": "counted",
    "ObjectMaxCardinality": "counted",
    "ObjectExactCardinality": "counted",
}


def breaches(axioms: Sequence[Axiom]) -> Iterator[tuple[Axiom, str]]:
    """The axioms without which the rest are within the limits, and what is wrong with each."""
    implies = nx.DiGraph(pair for axiom in axioms for pair in _implications(axiom.tree))
    order = implies.copy()
    composite = {each for each in CONSTANTS if each.sort is Sort.OBJECT_PROPERTY}
    for axiom in axioms:
        match axiom.tree:
            case ("TransitiveObjectProperty", whole):
                composite.add(named(whole))
            case ("SubObjectPropertyOf", ("ObjectPropertyChain", *links), whole):
                earlier = [*map(named, _must_precede(links, whole))]
                order.add_node(head := named(whole))
                if {head, *nx.descendants(order, head)}.isdisjoint(earlier):
                    order.add_edges_from((link, head) for link in earlier)
                    composite.add(head)
                else:
                    yield axiom, f"the chain for {local_name(head.term)} depends on itself"
    composite.update(*(nx.descendants(implies, each) for each in composite if each in implies))
    for axiom in axioms:
        for property_, use in _needing_simplicity(axiom.tree):
            if property_ in composite:
                name = local_name(property_.term)
                yield axiom, f"{name} follows from transitivity or a chain, so it cannot be {use}"
                break


def _implications(tree: Construct) -> Iterator[tuple[Entity, Entity]]:
    match tree:
        case ("SubObjectPropertyOf", ("ObjectPropertyChain", *_), _):
            return
        case ("SubObjectPropertyOf", narrow, wide):
            yield named(narrow), named(wide)
        case ("EquivalentObjectProperties" | "InverseObjectProperties", first, second):
            yield named(first), named(second)
            yield named(second), named(first)


def _must_precede(links: list[Node], whole: Node) -> list[Node]:
    """A chain may start or end with the property that it implies, but not both."""
    if links == [whole, whole]:
        return []
    if links[0] == whole:
        return links[1:]
    return links[:-1] if links[-1] == whole else links


def _needing_simplicity(tree: Construct) -> Iterator[tuple[Entity, str]]:
    for node in nodes(tree):
        if isinstance(node, tuple) and (use := _OF_SIMPLE_PROPERTIES.get(node[0])):
            properties = node[2:3] if use == "counted" else node[1:]
            yield from ((named(each), use) for each in properties)
