"""What resources are called, and which resources go by a name."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from urllib.parse import unquote

from reasoner.english.label_shapes import split_identifier
from reasoner.owl.engine.model import Model
from reasoner.rdf import OWL, RDF, RDFS, SKOS, XSD, Term, Triple, is_iri, is_literal, value
from reasoner.rdf.terms import language, local_name

LABELS = (RDFS.label, SKOS.prefLabel, SKOS.altLabel)
_SUBJECT, _PREDICATE, _OBJECT = range(3)


class Kind(StrEnum):
    INDIVIDUAL = "individual"
    CLASS = "class"
    PROPERTY = "property"


@dataclass(frozen=True, slots=True)
class Resource:
    """A resource that was found by name."""

    term: Term
    kind: Kind
    label: Triple | None
    """The triple that gives it the name. None if the name comes from its IRI."""


def words_of(term: Term) -> str:
    """The words in the last part of an IRI.

    >>> words_of("<http://example.org/hasHTTPPort_number>")
    'has HTTP Port number'
    """
    return split_identifier(unquote(local_name(term)))


class Labels:
    """The names in a model. Each index is built when it is first needed."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def label(self, term: Term) -> str | None:
        """The best of a resource's labels: English or untagged before other languages."""
        labels = self._labels.get(term) or self._group_labels.get(self._model.representative(term))
        return value(labels[0][_OBJECT]) if labels else None

    def find(self, name: str, kind: Kind | None = None) -> list[Resource]:
        named = sorted(self._by_name.get(_folded(name), {}).items())
        found = [Resource(term, self.kind(term), label) for term, label in named]
        return [resource for resource in found if kind in (None, resource.kind)]

    def kind(self, term: Term) -> Kind:
        if term in self._properties:
            return Kind.PROPERTY
        return Kind.CLASS if term in self._classes else Kind.INDIVIDUAL

    @cached_property
    def _labels(self) -> dict[Term, list[Triple]]:
        triples = [triple for p in LABELS for triple in self._model.originals(p)]
        labels = defaultdict(list)
        for triple in sorted(triples, key=is_foreign):
            if is_literal(triple[_OBJECT]):
                labels[triple[_SUBJECT]].append(triple)
        return labels

    @cached_property
    def _group_labels(self) -> dict[Term, list[Triple]]:
        """Labels for the resources that have none but are the same as one that has."""
        return {
            self._model.representative(term): each for term, each in reversed(self._labels.items())
        }

    @cached_property
    def _by_name(self) -> dict[str, dict[Term, Triple | None]]:
        names: dict[str, dict[Term, Triple | None]] = defaultdict(dict)
        for term, labels in self._labels.items():
            for label in labels:
                names[_folded(value(label[_OBJECT]))].setdefault(term, label)
        for term in self._terms(None, _SUBJECT, _PREDICATE, _OBJECT) - self._labels.keys():
            if is_iri(term) and not any(term in built_in for built_in in (RDF, RDFS, OWL, XSD)):
                for name in (words_of(term), local_name(term)):
                    names[_folded(name)][term] = None
        return names

    @cached_property
    def _properties(self) -> set[Term]:
        kinds = {kind for kind in self._terms(RDF.type, _OBJECT) if _is_class_of_properties(kind)}
        between = (RDFS.subPropertyOf, OWL.inverseOf)
        return self._terms(None, _PREDICATE).union(
            *(self._instances(kind) for kind in kinds),
            *(self._terms(p, _SUBJECT, _OBJECT) for p in between),
            *(self._terms(p, _SUBJECT) for p in (RDFS.domain, RDFS.range)),
            self._terms(OWL.onProperty, _OBJECT),
        )

    @cached_property
    def _classes(self) -> set[Term]:
        to_class = (RDF.type, RDFS.domain, RDFS.range, OWL.someValuesFrom, OWL.allValuesFrom)
        return self._instances(OWL.Class).union(
            self._instances(RDFS.Class),
            *(self._terms(p, _OBJECT) for p in to_class),
            *(self._terms(p, _SUBJECT, _OBJECT) for p in (RDFS.subClassOf, OWL.disjointWith)),
        )

    def _instances(self, class_: Term) -> set[Term]:
        return self._model.distinct(_SUBJECT, (None, RDF.type, class_))

    def _terms(self, predicate: Term | None, *positions: int) -> set[Term]:
        pattern = (None, predicate, None)
        return {term for place in positions for term in self._model.distinct(place, pattern)}


def _is_class_of_properties(term: Term) -> bool:
    return (term in OWL or term in RDF) and local_name(term).endswith("Property")


def is_foreign(label: Triple) -> bool:
    return (language(label[_OBJECT]) or "en").split("-")[0] != "en"


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())
