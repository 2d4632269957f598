"""Triples indexed for reading axioms, and what sort of thing each term in them is."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

import networkx as nx

from reasoner.owl.datatypes import DATATYPES
from reasoner.owl.mapping import ANNOTATION_PROPERTIES, SWRL
from reasoner.rdf import OWL, RDF, RDFS, XSD, Term, Triple, is_literal

_OF_ONE_SORT = (RDFS.subPropertyOf, OWL.equivalentProperty, OWL.propertyDisjointWith)
_FILLERS = (OWL.someValuesFrom, OWL.allValuesFrom, OWL.onClass, OWL.onDataRange, OWL.hasValue)
_BUILT_IN = {
    **dict.fromkeys((OWL.topDataProperty, OWL.bottomDataProperty), 1),
    **dict.fromkeys((OWL.topObjectProperty, OWL.bottomObjectProperty), -1),
}
_DEEPEST_DATATYPE = 20


def is_reserved(term: Term) -> bool:
    return any(term in namespace for namespace in (RDF, RDFS, OWL, XSD, SWRL))


class Graph:
    """People seldom declare their properties, so a sort that is not declared is told from use."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self.triples = sorted(set(triples))
        self.predicates = {p for _, p, _ in self.triples}
        self._objects: dict[Term, dict[Term, list[Term]]] = defaultdict(dict)
        for s, p, o in self.triples:
            self._objects[p].setdefault(s, []).append(o)

    def objects(self, s: Term, p: Term) -> list[Term]:
        return self._objects[p].get(s, [])

    def pairs(self, p: Term) -> Iterator[tuple[Term, Term]]:
        return ((s, o) for s, objects in self._objects[p].items() for o in objects)

    def match(self, p: Term | None, o: Term | None) -> list[Triple]:
        predicates = [p] if p else sorted(self.predicates)
        return [(s, p, end) for p in predicates for s, end in self.pairs(p) if o in (None, end)]

    def is_a(self, term: Term, *classes: Term) -> bool:
        return any(each in classes for each in self.objects(term, RDF.type))

    def is_annotation(self, term: Term) -> bool:
        if self.is_a(term, OWL.ObjectProperty, OWL.DatatypeProperty):
            return False
        return term in ANNOTATION_PROPERTIES or self.is_a(term, OWL.AnnotationProperty)

    def is_data_property(self, term: Term) -> bool:
        declared = self._declared(term)
        return (declared or self._leanings.get(term, 0)) > 0

    def is_data_range(self, term: Term, depth: int = 0) -> bool:
        if term in DATATYPES or term in XSD or term in (RDF.HTML, RDF.JSON):
            return True
        if self.is_a(term, RDFS.Datatype, OWL.DataRange):
            return True
        if self.objects(term, OWL.onDatatype) or self.objects(term, OWL.datatypeComplementOf):
            return True
        lists = (OWL.oneOf, OWL.unionOf, OWL.intersectionOf)
        cells = [cell for p in lists for cell in self.objects(term, p)]
        parts = [first for cell in cells for first in self.objects(cell, RDF.first)]
        parts += self.objects(term, OWL.equivalentClass)
        return depth < _DEEPEST_DATATYPE and any(self._is_data(x, depth + 1) for x in parts[:1])

    def _is_data(self, term: Term, depth: int = 0) -> bool:
        return is_literal(term) or self.is_data_range(term, depth)

    def _declared(self, term: Term) -> int:
        """1 for a data property, -1 for an object property, and 0 for neither or both."""
        if term in _BUILT_IN:
            return _BUILT_IN[term]
        return self.is_a(term, OWL.DatatypeProperty) - self.is_a(term, OWL.ObjectProperty)

    @cached_property
    def _leanings(self) -> dict[Term, int]:
        """Above zero for data properties. Declarations count first, then axioms, then values."""
        in_axioms: Counter[Term] = Counter()
        for p, filler in self._fillers():
            in_axioms[p] += 1 if self._is_data(filler) else -1
        in_values: Counter[Term] = Counter()
        for _, p, o in self.triples:
            in_values[p] += 1 if is_literal(o) else -1
        for s, p in self.pairs(OWL.assertionProperty):
            in_values[p] += len(self.objects(s, OWL.targetValue))
        related = nx.Graph(pair for p in _OF_ONE_SORT for pair in self.pairs(p))
        related.add_nodes_from([*in_axioms, *in_values])
        leanings: dict[Term, int] = {}
        for family in nx.connected_components(related):
            measures = (self._declared, in_axioms.__getitem__, in_values.__getitem__)
            totals = (sum(map(measure, family)) for measure in measures)
            leanings |= dict.fromkeys(family, next(filter(None, totals), 0))
        return leanings

    def _fillers(self) -> Iterator[tuple[Term, Term]]:
        yield from (pair for pair in self.pairs(RDFS.range) if pair[1] != RDFS.Resource)
        for restriction, p in self.pairs(OWL.onProperty):
            yield from ((p, o) for kind in _FILLERS for o in self.objects(restriction, kind))
