"""The part of an ontology that can bear on some entities.

This is the syntactic ⊥⊤*-module of Cuenca Grau, Horrocks, Kazakov and Sattler, "Modular Reuse of
Ontologies" (2008), and Sattler, Schneider and Zakharyaschev, "Which Kind of Module Should I
Extract?" (2009). An axiom is *local*, and can be left out, if it holds whenever every entity
outside the signature is empty, or else whenever every one is full.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from reasoner.owl.dl.syntax import CONSTANTS, Axiom, Construct, Entity, Node, Sort, named


def module(axioms: Sequence[Axiom], signature: Iterable[Entity]) -> list[Axiom]:
    """The axioms, in their order, that hold every justification of a claim about `signature`."""
    seed, kept = frozenset(signature), [*axioms]
    while len(smaller := _extract(_extract(kept, seed, False), seed, True)) < len(kept):
        kept = smaller
    return kept


def by_entity(axioms: Iterable[Axiom]) -> dict[Entity, list[Axiom]]:
    index = defaultdict(list)
    for axiom in axioms:
        for entity in axiom.signature:
            index[entity].append(axiom)
    return index


def _extract(axioms: list[Axiom], seed: frozenset[Entity], outside: bool) -> list[Axiom]:
    locality, mentions = _Locality({*seed}, outside), by_entity(axioms)
    kept: set[Axiom] = set()
    waiting = [*axioms]
    while waiting:
        axiom = waiting.pop()
        if axiom not in kept and not locality.holds(axiom.tree):
            kept.add(axiom)
            for entity in axiom.signature - locality.signature:
                locality.signature.add(entity)
                waiting += mentions[entity]
    return [axiom for axiom in axioms if axiom in kept]


class _Locality:
    """Evaluates with True for full, False for empty and None for neither or not known."""

    def __init__(self, signature: set[Entity], outside: bool) -> None:
        self.signature = signature
        self._outside = outside

    def holds(self, axiom: Construct) -> bool:
        name, *parts = axiom
        values = [*map(self._value, parts)]
        if name.startswith("Sub") or name.endswith(("Domain", "Range")):
            return values[0] is False or values[1] is True
        if name.startswith("Equivalent") or name == "InverseObjectProperties":
            return values[0] is not None and values[0] is values[1]
        if name == "DisjointUnion":
            return all(each is False for each in values)
        if name.startswith("Disjoint"):
            return values.count(False) >= len(values) - 1
        if name.startswith(("Transitive", "Symmetric")):
            return values[0] is not None
        if name.startswith(("Reflexive", "ClassAssertion", "ObjectPropertyAssertion")):
            return values[0] is True
        if name.endswith("Property") or name.startswith(("Negative", "HasKey")):
            return values[0] is False
        return False

    def _value(self, node: Node) -> bool | None:
        match node:
            case Entity() if node in CONSTANTS:
                return CONSTANTS[node]
            case Entity(sort=Sort.INDIVIDUAL) | str():
                return None
            case Entity(sort=Sort.DATA_PROPERTY):
                return None if self._outside or node in self.signature else False
            case Entity():
                return None if node in self.signature else self._outside
            case ("ObjectInverseOf" | "ObjectHasSelf" | "ObjectHasValue" | "DataHasValue", p, *_):
                return self._value(named(p))
            case ("ObjectComplementOf", inner):
                return _not(self._value(inner))
            case ("ObjectUnionOf", *parts):
                return _not(_all([_not(self._value(part)) for part in parts]))
            case ("ObjectAllValuesFrom" | "DataAllValuesFrom", p, filler):
                return _not(_all([self._value(p), _not(self._value(filler))]))
            case (
                "ObjectIntersectionOf"
                | "ObjectPropertyChain"
                | "ObjectSomeValuesFrom"
                | "DataSomeValuesFrom",
                *parts,
            ):
                return _all([*map(self._value, parts)])
            case (name, count, p, filler) if name.endswith("Cardinality"):
                if count == "0" and "Min" in name:
                    return True
                if False in (self._value(p), self._value(filler)):
                    return count == "0" or "Max" in name
        return None


def _not(value: bool | None) -> bool | None:
    return None if value is None else not value


def _all(values: list[bool | None]) -> bool | None:
    return False if False in values else None if None in values else True
