"""Axioms as the trees of OWL 2's Structural Specification, and their functional-style syntax."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from reasoner.rdf import OWL, Term, Triple, is_literal, value


class Sort(StrEnum):
    CLASS = "Class"
    OBJECT_PROPERTY = "ObjectProperty"
    DATA_PROPERTY = "DataProperty"
    INDIVIDUAL = "NamedIndividual"


@dataclass(frozen=True, slots=True, order=True)
class Entity:
    """A term in one role. A term that is both a class and an individual is two entities."""

    sort: Sort
    term: Term


Construct: TypeAlias = tuple[Any, ...]
"""A constructor's name and then its arguments, as in ("SubClassOf", barge, vessel)."""

Node: TypeAlias = Entity | Construct | str
"""A string is a literal, a datatype, a facet or a number."""

THING = Entity(Sort.CLASS, OWL.Thing)
NOTHING = Entity(Sort.CLASS, OWL.Nothing)
CONSTANTS = {
    THING: True,
    NOTHING: False,
    Entity(Sort.OBJECT_PROPERTY, OWL.topObjectProperty): True,
    Entity(Sort.OBJECT_PROPERTY, OWL.bottomObjectProperty): False,
    Entity(Sort.DATA_PROPERTY, OWL.bottomDataProperty): False,
}
"""The entities whose meaning is fixed, and whether each is full or else empty."""

ASSERTIONS = frozenset(
    {
        *("ClassAssertion", "SameIndividual", "DifferentIndividuals"),
        *("ObjectPropertyAssertion", "NegativeObjectPropertyAssertion"),
        *("DataPropertyAssertion", "NegativeDataPropertyAssertion"),
    }
)


@dataclass(frozen=True, eq=False)
class Axiom:
    tree: Construct
    triples: tuple[Triple, ...] = ()
    """All that it was read from. The first is the one that asserts it."""

    @cached_property
    def signature(self) -> frozenset[Entity]:
        entities = (node for node in nodes(self.tree) if isinstance(node, Entity))
        return frozenset(entities).difference(CONSTANTS)

    @property
    def is_assertion(self) -> bool:
        return self.tree[0] in ASSERTIONS


class Omission(NamedTuple):
    """Triples that a DL reasoner cannot be given, and why."""

    triples: tuple[Triple, ...]
    reason: str


class NotDlError(Exception):
    """Some triples are not an axiom of OWL 2 DL."""


def nodes(tree: Node) -> Iterator[Node]:
    """A tree and all the trees in it."""
    yield tree
    if isinstance(tree, tuple):
        for part in tree[1:]:
            yield from nodes(part)


def named(property_: Node) -> Entity:
    """The property in an expression, which may be its inverse."""
    return next(node for node in nodes(property_) if isinstance(node, Entity))


class Writer:
    """Writes ontologies in which every entity goes by a number.

    So a reasoner never sees a user's IRI: it has nothing to fetch, to misread or to escape.

    >>> barge = Entity(Sort.CLASS, "<http://example.org/Barge>")
    >>> print(Writer().ontology([Axiom(("SubClassOf", barge, NOTHING))]))
    Ontology(
    Declaration(Class(<urn:e:0>))
    SubClassOf(<urn:e:0> <http://www.w3.org/2002/07/owl#Nothing>)
    )
    """

    def __init__(self) -> None:
        self._names = {entity: entity.term for entity in CONSTANTS}
        self.entities = {value(name): entity for entity, name in self._names.items()}
        """The entities by the addresses that they were given."""
        self._written: dict[Axiom, str] = {}

    def ontology(self, axioms: Iterable[Axiom]) -> str:
        listed = [*axioms]
        used = sorted({entity for axiom in listed for entity in axiom.signature})
        declarations = (f"Declaration({each.sort}({self._name(each)}))" for each in used)
        return "\n".join(["Ontology(", *declarations, *map(self._axiom, listed), ")"])

    def _axiom(self, axiom: Axiom) -> str:
        if axiom not in self._written:
            self._written[axiom] = self._node(axiom.tree)
        return self._written[axiom]

    def _node(self, node: Node) -> str:
        if isinstance(node, Entity):
            return self._name(node)
        if isinstance(node, tuple):
            return f"{node[0]}({' '.join(map(self._node, node[1:]))})"
        if not is_literal(node):
            return node
        text = value(node).replace("\\", "\\\\").replace('"', '\\"')
        suffix = node.rpartition('"')[2]
        return f'"{text}"{suffix}'

    def _name(self, entity: Entity) -> str:
        if entity not in self._names:
            address = f"urn:e:{len(self._names) - len(CONSTANTS)}"
            self._names[entity], self.entities[address] = f"<{address}>", entity
        return self._names[entity]
