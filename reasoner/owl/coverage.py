"""Finds the axioms that the rules do not apply, or apply in one direction only."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from reasoner.owl.rules import standard_rules
from reasoner.rdf import OWL, RDF, RDFS, XSD, Term, Triple, is_blank, shorten
from reasoner.rdf.vocabulary import Namespace

_SWRL = Namespace("http://www.w3.org/2003/11/swrl#")
_WITHOUT_CONSEQUENCES = frozenset(
    getattr(OWL, name)
    for name in (
        *("AnnotationProperty", "Class", "DatatypeProperty", "NamedIndividual", "ObjectProperty"),
        *("Ontology", "OntologyProperty", "Restriction", "DataRange"),
        *("Annotation", "Axiom", "annotatedProperty", "annotatedSource", "annotatedTarget"),
        *("DeprecatedClass", "DeprecatedProperty", "deprecated"),
        *(
            "backwardCompatibleWith",
            "incompatibleWith",
            "priorVersion",
            "versionIRI",
            "versionInfo",
        ),
    )
)
_CLASS_BUILDERS = (OWL.intersectionOf, OWL.unionOf, OWL.someValuesFrom, OWL.allValuesFrom)


def unapplied(triples: Iterable[Triple]) -> Iterator[tuple[Triple, str]]:
    """Yield each stated triple whose meaning the rules miss, with a message that says what."""
    known = _WITHOUT_CONSEQUENCES.union(*(p for rule in standard_rules() for p in rule.body))
    axioms = _Axioms()
    for triple in triples:
        _, p, o = triple
        construct = o if p == axioms.TYPE else p
        if construct not in known and (construct in OWL or construct == _SWRL.Imp):
            yield triple, f"{shorten(construct)} is not applied"
        else:
            axioms.add(triple)
    yield from axioms.half_applied()
    yield from axioms.malformed()


class _Axioms:
    """Class expressions, and on which side of an implication each is used.

    Horn rules can recognise an existential or a union, but not conclude from one. With a
    universal or a complement it is the other way round (OWL 2 Profiles, section 4.2.3).
    """

    TYPE = RDF.type

    def __init__(self) -> None:
        self._objects: dict[Term, dict[Term, set[Term]]] = defaultdict(lambda: defaultdict(set))
        self._asserted_classes: set[Term] = set()

    def add(self, triple: Triple) -> None:
        s, p, o = triple
        if p == self.TYPE:
            self._asserted_classes.add(o)
        elif p in OWL or p in RDFS or p in RDF:
            self._objects[p][s].add(o)

    def half_applied(self) -> Iterator[tuple[Triple, str]]:
        concluded, recognised = self._sides()
        for predicate, classes, missed in (
            (OWL.someValuesFrom, concluded, "that a value exists"),
            (OWL.unionOf, concluded, "that a member is in one of the parts"),
            (OWL.allValuesFrom, recognised, "membership from a thing's values"),
            (OWL.complementOf, recognised, "membership from being outside the other class"),
        ):
            for triple in self._triples(predicate):
                if triple[0] in classes:
                    yield triple, f"{shorten(predicate)} is not applied to conclude {missed}"
        for triple in self._triples(OWL.someValuesFrom):
            if triple[0] in recognised and (triple[2] in XSD or triple[2] == RDFS.Literal):
                yield triple, "owl:someValuesFrom is not applied to datatypes"
        for triple in self._about_everything(recognised):
            yield triple, "owl:Thing is not applied to things that are not stated to be in it"

    def malformed(self) -> Iterator[tuple[Triple, str]]:
        for triple in self._triples(OWL.intersectionOf, OWL.unionOf, OWL.members):
            if not self._items(triple[2]):
                yield (
                    triple,
                    f"{shorten(triple[1])} is not applied in full: its list is broken or empty",
                )
        for triple in self._triples(OWL.someValuesFrom, OWL.allValuesFrom, OWL.hasValue):
            if triple[0] not in self._objects[OWL.onProperty]:
                yield triple, f"{shorten(triple[1])} is not applied without owl:onProperty"

    def _about_everything(self, recognised: set[Term]) -> Iterator[Triple]:
        for s, p, o in self._triples(RDFS.subClassOf):
            if s == OWL.Thing != o:
                yield s, p, o
        for s, p, o in self._triples(OWL.equivalentClass, OWL.disjointWith):
            if OWL.Thing in (s, o):
                yield s, p, o
        for s, p, o in self._triples(OWL.intersectionOf, OWL.unionOf):
            if s in recognised and OWL.Thing in self._items(o):
                yield s, p, o

    def _sides(self) -> tuple[set[Term], set[Term]]:
        """The classes whose membership is concluded, and those where it is a condition."""
        defined = self._triples(*_CLASS_BUILDERS, OWL.complementOf)
        both = {s for s, _, _ in defined if not is_blank(s)}
        both.update(*((s, o) for s, _, o in self._triples(OWL.equivalentClass)))
        concluded = both | self._asserted_classes
        concluded.update(o for _, _, o in self._triples(RDFS.subClassOf, RDFS.domain, RDFS.range))
        recognised = both.union(self._objects[RDFS.subClassOf])
        recognised.update(*((s, o) for s, _, o in self._triples(OWL.disjointWith)))
        recognised.update(o for _, _, o in self._triples(OWL.complementOf))
        recognised.update(*(self._items(o) for _, _, o in self._triples(OWL.members)))
        return self._with_parts(concluded), self._with_parts(recognised)

    def _with_parts(self, classes: set[Term]) -> set[Term]:
        waiting = list(classes)
        while waiting:
            class_ = waiting.pop()
            for builder in _CLASS_BUILDERS:
                for target in self._objects[builder].get(class_, ()):
                    parts = set(self._items(target) or [target]) - classes
                    classes |= parts
                    waiting.extend(parts)
        return classes

    def _items(self, cell: Term) -> list[Term]:
        """The items of a list, or none if it forks, loops or stops short."""
        items: dict[Term, Term] = {}
        while cell != RDF.nil:
            first, rest = (self._objects[p].get(cell, ()) for p in (RDF.first, RDF.rest))
            if cell in items or len(first) != 1 or len(rest) != 1:
                return []
            items[cell], cell = min(first), min(rest)
        return list(items.values())

    def _triples(self, *predicates: Term) -> list[Triple]:
        return [(s, p, o) for p in predicates for s, os in self._objects[p].items() for o in os]
