"""Reads triples as OWL axioms that are to be proved (OWL 2 Mapping to RDF Graphs, section 3.2).

A blank node that is a well-formed class expression claims nothing: it only names a class, and its
triples may be assumed. Anything ill-formed is left among the claims, to be found as it stands.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from reasoner.owl.mapping import CARDINALITIES, OVER_LISTS, QUALIFIED, Schema
from reasoner.rdf import OWL, RDF, RDFS, Term, Triple, is_blank, is_literal, value

MAX_NESTING = 50

_COMPANIONS: dict[Term, tuple[Term, ...]] = {
    **dict.fromkeys((*OVER_LISTS, OWL.complementOf, OWL.inverseOf), ()),
    **dict.fromkeys(
        (OWL.someValuesFrom, OWL.allValuesFrom, OWL.hasValue, *CARDINALITIES), (OWL.onProperty,)
    ),
    **dict.fromkeys(QUALIFIED, (OWL.onProperty, OWL.onClass)),
}
_STRUCTURE = (*_COMPANIONS, OWL.onProperty, OWL.onClass)
_DECLARATIONS = (OWL.Class, RDFS.Class, OWL.Restriction, RDFS.Datatype, RDF.List)
_PAIRWISE = {
    OWL.AllDifferent: OWL.differentFrom,
    OWL.AllDisjointClasses: OWL.disjointWith,
    OWL.AllDisjointProperties: OWL.propertyDisjointWith,
}


class Expression(NamedTuple):
    """A class expression, or the inverse of a property. A count is always a qualified one."""

    builder: Term
    target: Term
    on_property: Term
    on_class: Term


class Claims:
    """What some triples claim, apart from what they only define."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self.expressions: dict[Term, Expression] = {}
        self.lists: dict[Term, list[Term]] = {RDF.nil: []}
        self.definitions: set[Triple] = set()
        self.denied: list[Triple] = []
        self._read: set[Triple] = set()
        self._tried: set[Term] = set()
        given = [part for triple in triples for part in _normalised(triple)]
        self._schema = Schema(given)
        self.asserted = [claim for triple in given for claim in self._unfold(triple)]
        self.asserted += [t for t in given if t not in self.definitions and t not in self._read]
        defined = {s for s, _, _ in self.definitions | self._read}
        self.unknowns = {term for t in self.asserted for term in t if is_blank(term)} - defined
        """The anonymous individuals, for which values must be found."""

    def _unfold(self, triple: Triple) -> list[Triple]:
        """Read the structure that starts at a triple. An axiom about many becomes pairs."""
        s, p, o = triple
        if p in (OWL.propertyChainAxiom, OWL.hasKey):
            self._read_list(o, 0)
        elif p in _COMPANIONS:
            self._read_expression(s, 0)
        elif is_blank(s) and p == RDF.type and o in _PAIRWISE:
            members = self._schema.only(s, OWL.members, OWL.distinctMembers)
            if members and self._read_list(members[2], 0):
                self._read |= {triple, members}
                return [(a, _PAIRWISE[o], b) for a, b in combinations(self.lists[members[2]], 2)]
        elif is_blank(s) and (p, o) == (RDF.type, OWL.NegativePropertyAssertion):
            source = self._schema.only(s, OWL.sourceIndividual)
            link = self._schema.only(s, OWL.assertionProperty)
            target = self._schema.only(s, OWL.targetIndividual, OWL.targetValue)
            if source and link and target:
                self._read |= {triple, source, link, target}
                self.denied.append((source[2], link[2], target[2]))
        return []

    def _read_expression(self, node: Term, depth: int) -> bool:
        """Whether a term is a name or a well-formed expression. One that holds itself is not."""
        if not is_blank(node) or node in self._tried or depth > MAX_NESTING:
            return not is_blank(node) or node in self.expressions
        self._tried.add(node)
        if not (head := self._schema.only(node, *_COMPANIONS)):
            return False
        _, builder, target = head
        structure = self._schema.about(node, *_STRUCTURE)
        parts = {p: o for _, p, o in structure}
        if sorted(p for _, p, _ in structure) != sorted((builder, *_COMPANIONS[builder])):
            return False
        if builder in CARDINALITIES + QUALIFIED and not _is_count(target):
            return False
        for p, o in parts.items():
            if not (self._read_list if p in OVER_LISTS else self._read_expression)(o, depth + 1):
                return False
        builder = dict(zip(CARDINALITIES, QUALIFIED, strict=True)).get(builder, builder)
        self.expressions[node] = Expression(
            builder, target, parts.get(OWL.onProperty, ""), parts.get(OWL.onClass, OWL.Thing)
        )
        self._define(structure)
        return True

    def _read_list(self, head: Term, depth: int) -> bool:
        cells = self._schema.cells(head)
        if cells is None or not all(is_blank(cell.first[0]) for cell in cells):
            return False
        items = [cell.item for cell in cells]
        if not all(self._read_expression(item, depth) for item in items):
            return False
        self.lists[head] = items
        self._define([triple for cell in cells for triple in cell])
        return True

    def _define(self, structure: list[Triple]) -> None:
        self.definitions.update(structure)
        self._read.update((s, RDF.type, kind) for s, _, _ in structure for kind in _DECLARATIONS)


def _normalised(triple: Triple) -> list[Triple]:
    """Treat a data range as a class, and a named expression as an equivalence to an unnamed one."""
    s, p, o = triple
    if p == OWL.onDataRange:
        return [(s, OWL.onClass, o)]
    if is_blank(s) or p not in (*OVER_LISTS, OWL.complementOf):
        return [triple]
    node = f"_:meaning{''.join(triple).encode().hex()}"
    return [(s, OWL.equivalentClass, node), (node, p, o)]


def _is_count(term: Term) -> bool:
    return is_literal(term) and value(term).isdecimal() and len(value(term)) < 10
