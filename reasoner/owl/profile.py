"""Finds the axioms that lie outside OWL 2 RL, in whole or in part (OWL 2 Profiles, section 4.2).

What matters about a class expression is its side. Horn rules can recognise an existential or a
union, but cannot conclude from one; with a universal or a complement it is the other way round.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from enum import Enum, auto
from itertools import chain
from typing import TypeAlias

from reasoner.owl.datatypes import DATATYPES, known_value
from reasoner.owl.engine.program import MAX_LIST_LENGTH
from reasoner.owl.mapping import (
    CLASS_BUILDERS,
    OVER_LISTS,
    QUALIFIED,
    RESTRICTIONS,
    SWRL,
    read_list,
)
from reasoner.rdf import OWL, RDF, RDFS, XSD, Term, Triple, is_blank, literal, shorten

Stated: TypeAlias = Callable[[Term | None, Term | None], Iterable[Triple]]
_Omission: TypeAlias = tuple[Triple, str]


class _Side(Enum):
    CONDITION = auto()
    CONCLUSION = auto()


_Use: TypeAlias = tuple[Term, _Side, Triple]
"""A class, its side, and the triple that puts it there."""


def _owl(names: str) -> tuple[Term, ...]:
    return tuple(getattr(OWL, name) for name in names.split())


_AT_LEAST = _owl("minCardinality minQualifiedCardinality")
_AT_MOST = _owl("maxCardinality maxQualifiedCardinality")
_EXACTLY = _owl("cardinality qualifiedCardinality")
_QUALIFIERS = _owl("onClass onDataRange")
_QUANTIFIERS = _owl("someValuesFrom allValuesFrom")
_BUILDERS = (*CLASS_BUILDERS, OWL.datatypeComplementOf, OWL.onDatatype)
_SEQUENCES = _owl("propertyChainAxiom hasKey")
_MEMBERS = _owl("members distinctMembers")
_TARGETS = _owl("targetIndividual targetValue")
_TOPS = _owl("topObjectProperty topDataProperty")
_BOTTOMS = _owl("bottomObjectProperty bottomDataProperty")
_PROPERTY_AXIOMS = (
    *(RDFS.subPropertyOf, RDFS.domain, RDFS.range),
    *_owl("equivalentProperty inverseOf propertyDisjointWith onProperty propertyChainAxiom"),
)
_KNOWN_PREDICATES = frozenset(
    (
        *(*_BUILDERS, *_QUALIFIERS, *_SEQUENCES, *_MEMBERS, *_TARGETS, *_TOPS, *_PROPERTY_AXIOMS),
        *_owl("equivalentClass disjointWith disjointUnionOf withRestrictions"),
        *_owl("sameAs differentFrom sourceIndividual assertionProperty"),
        *_owl("annotatedSource annotatedProperty annotatedTarget deprecated imports"),
        *_owl("versionIRI versionInfo priorVersion backwardCompatibleWith incompatibleWith"),
        *(RDFS.subClassOf, RDFS.label, RDFS.comment, RDFS.seeAlso, RDFS.isDefinedBy, RDFS.member),
    )
)
_UNAPPLIED_TYPES = {
    OWL.ReflexiveProperty: "owl:ReflexiveProperty is applied only to known individuals",
    SWRL.Imp: "a SWRL rule is not applied",
}
_MISSED: dict[_Side, dict[Term, str]] = {
    _Side.CONDITION: {
        OWL.allValuesFrom: "membership from a thing's values",
        OWL.complementOf: "membership from being outside the other class",
        **dict.fromkeys((*_AT_LEAST, *_AT_MOST, *_EXACTLY), "membership from a count of values"),
    },
    _Side.CONCLUSION: {
        OWL.someValuesFrom: "that a value exists",
        OWL.unionOf: "that a member is in one of the parts",
        OWL.oneOf: "that a member is one of those listed",
        **dict.fromkeys((*_AT_LEAST, *_EXACTLY), "that values exist"),
    },
}
_ZERO_OR_ONE = {known_value(literal(digit, datatype=XSD.integer)) for digit in "01"}


def unapplied(stated: Stated, predicates: Collection[Term]) -> Iterator[tuple[Triple, str]]:
    """Yield each stated triple whose meaning the rules miss, with a message that says what.

    `stated(p, o)` gives the stated triples with that predicate and object, where None is any, and
    `predicates` are all the stated predicates. Facts about individuals are not read.
    """
    axioms = _Axioms(stated, predicates)
    return iter(dict.fromkeys(chain(axioms.foreign(), axioms.one_sided(), axioms.malformed())))


class _Axioms:
    def __init__(self, stated: Stated, predicates: Collection[Term]) -> None:
        self._stated = stated
        self._predicates = predicates
        self._tables: dict[Term, dict[Term, list[Term]]] = {}
        self._datatypes = {s for s, _, _ in self._typed(RDFS.Datatype, OWL.DataRange)}

    def foreign(self) -> Iterator[_Omission]:
        """Constructs that OWL 2 RL has no place for, and names that OWL does not have."""
        for p in sorted(self._predicates):
            if (p in OWL or p in RDFS) and p not in _KNOWN_PREDICATES:
                yield from ((t, f"{shorten(p)} is not applied") for t in self._stated(p, None))
        for triple in self._typed(*_UNAPPLIED_TYPES):
            yield triple, _UNAPPLIED_TYPES[triple[2]]
        for triple in self._triples(OWL.disjointUnionOf):
            missed = _MISSED[_Side.CONCLUSION][OWL.unionOf]
            yield triple, f"owl:disjointUnionOf is not applied to conclude {missed}"
        for s, p, o in self._triples(*_PROPERTY_AXIOMS):
            is_trivial = p == RDFS.subPropertyOf and (o in _TOPS or s in _BOTTOMS)
            for extreme in sorted({s, o}.intersection((*_TOPS, *_BOTTOMS))):
                if not is_trivial:
                    yield (s, p, o), f"{shorten(extreme)} is not applied"

    def one_sided(self) -> Iterator[_Omission]:
        """Class expressions on a side where the rules cannot use them."""
        seen: set[tuple[Term, _Side]] = set()
        yield from self._walk(self._uses_in_axioms(), seen)
        expressions = {s: None for s, _, _ in self._triples(*_BUILDERS)}
        others = [class_ for class_ in expressions if (class_, _Side.CONCLUSION) not in seen]
        assertions = (next(self._typed(class_), None) for class_ in others)
        yield from self._walk([(t[2], _Side.CONCLUSION, t) for t in assertions if t], seen)

    def malformed(self) -> Iterator[_Omission]:
        for s, p, o in self._triples(*OVER_LISTS, *_SEQUENCES, *_MEMBERS, OWL.disjointUnionOf):
            length = len(self._items(o))
            if not length and not (p in _MEMBERS and o == RDF.nil):
                yield (s, p, o), f"{shorten(p)} is not applied in full: its list is broken or empty"
            elif p in _SEQUENCES and length > MAX_LIST_LENGTH:
                yield (s, p, o), f"{shorten(p)} is not applied to over {MAX_LIST_LENGTH} items"
        for predicates, companions in (
            (RESTRICTIONS, [OWL.onProperty]),
            (QUALIFIED, _QUALIFIERS),
            ([OWL.sourceIndividual], _TARGETS),
            (_TARGETS, [OWL.assertionProperty]),
            ([OWL.assertionProperty], [OWL.sourceIndividual]),
        ):
            missing = " or ".join(map(shorten, companions))
            for s, p, o in self._triples(*predicates):
                if not any(self._about(s, *companions)):
                    yield (s, p, o), f"{shorten(p)} is not applied without {missing}"
        if lists := self._triples(*_MEMBERS):
            kinds = _owl("AllDifferent AllDisjointClasses AllDisjointProperties")
            typed = {s for s, _, _ in self._typed(*kinds)}
            for s, p, o in lists:
                if s not in typed:
                    yield (s, p, o), f"{shorten(p)} is not applied without the type of its axiom"

    def _uses_in_axioms(self) -> list[_Use]:
        condition, conclusion, both = [_Side.CONDITION], [_Side.CONCLUSION], list(_Side)
        uses: list[_Use] = []
        for predicate, of_subject, of_object in (
            (RDFS.subClassOf, condition, conclusion),
            (OWL.equivalentClass, both, both),
            (OWL.disjointWith, condition, condition),
            (OWL.hasKey, condition, []),
            (RDFS.domain, [], conclusion),
            (RDFS.range, [], conclusion),
        ):
            for triple in self._triples(predicate):
                if triple[0::2] != (OWL.Thing, OWL.Thing):
                    uses += [(triple[0], side, triple) for side in of_subject]
                    uses += [(triple[2], side, triple) for side in of_object]
        # An expression that has a name defines it, which works both ways.
        definitions = [t for t in self._triples(*_BUILDERS) if not is_blank(t[0])]
        uses += [(triple[0], side, triple) for triple in definitions for side in both]
        disjoint = (self._about(s, OWL.members) for s, _, _ in self._typed(OWL.AllDisjointClasses))
        for triple in chain(*disjoint, self._triples(OWL.disjointUnionOf)):
            uses += [(item, _Side.CONDITION, triple) for item in self._items(triple[2])]
        return uses

    def _walk(self, waiting: list[_Use], seen: set[tuple[Term, _Side]]) -> Iterator[_Omission]:
        while waiting:
            class_, side, use = waiting.pop()
            if class_ == OWL.Thing and side is _Side.CONDITION:
                yield use, "owl:Thing is not applied to things that are not known to be in it"
            elif self._is_unknown_datatype(class_):
                yield use, "a datatype that is not known is not applied to check values"
            elif (class_, side) not in seen:
                seen.add((class_, side))
                for triple in self._about(class_, *_BUILDERS):
                    if message := self._missed(triple, side):
                        yield triple, message
                    else:
                        waiting += self._parts(triple, side)

    def _missed(self, triple: Triple, side: _Side) -> str | None:
        s, p, o = triple
        if p in (OWL.hasSelf, OWL.onDatatype, OWL.datatypeComplementOf):
            return f"{shorten(p)} is not applied"
        if p in _EXACTLY and side is _Side.CONCLUSION and known_value(o) not in _ZERO_OR_ONE:
            return f"{shorten(p)} is not applied, as a minimum or as a maximum above 1"
        if missed := _MISSED[side].get(p):
            return f"{shorten(p)} is not applied to conclude {missed}"
        if p in (OWL.unionOf, OWL.oneOf) and s in self._datatypes:
            return f"{shorten(p)} is not applied to datatypes"
        if p in _AT_MOST and known_value(o) not in _ZERO_OR_ONE:
            return f"{shorten(p)} is not applied unless it is the number 0 or 1"
        return None

    def _parts(self, triple: Triple, side: _Side) -> list[_Use]:
        s, p, o = triple
        if p in (OWL.intersectionOf, OWL.unionOf):
            return [(item, side, triple) for item in self._items(o)]
        if p == OWL.complementOf:
            return [(o, _Side.CONDITION, triple)]
        if p in _QUANTIFIERS and o != OWL.Thing:
            return [(o, side, triple)]
        qualifiers = self._about(s, *_QUALIFIERS) if p in QUALIFIED else ()
        return [(t[2], _Side.CONDITION, t) for t in qualifiers if t[2] != OWL.Thing]

    def _is_unknown_datatype(self, term: Term) -> bool:
        is_datatype = term in self._datatypes or term in XSD
        return (
            is_datatype
            and term not in DATATYPES
            and not any(self._about(term, OWL.equivalentClass, *_BUILDERS))
        )

    def _items(self, cell: Term) -> list[Term]:
        """The items of a list, or none if it forks, loops or stops short."""
        return [each.item for each in read_list(cell, self._only) or ()]

    def _only(self, s: Term, p: Term) -> Triple | None:
        objects = self._table(p).get(s, ())
        return (s, p, objects[0]) if len(objects) == 1 else None

    def _typed(self, *classes: Term) -> Iterator[Triple]:
        return chain.from_iterable(self._stated(RDF.type, class_) for class_ in classes)

    def _triples(self, *predicates: Term) -> list[Triple]:
        return [(s, p, o) for p in predicates for s, os in self._table(p).items() for o in os]

    def _about(self, s: Term, *predicates: Term) -> list[Triple]:
        return [(s, p, o) for p in predicates for o in self._table(p).get(s, ())]

    def _table(self, predicate: Term) -> dict[Term, list[Term]]:
        """The objects of each subject of a predicate."""
        if predicate not in self._tables:
            table = self._tables[predicate] = defaultdict(list)
            triples = self._stated(predicate, None) if predicate in self._predicates else ()
            for s, _, o in sorted(set(triples)):
                table[s].append(o)
        return self._tables[predicate]
