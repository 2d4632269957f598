"""A passage's structure as triples, in the vocabulary of ontologies/ucca.ttl."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from urllib.parse import quote

from reasoner.rdf import DCTERMS, PREFIXES, RDF, RDFS, XSD, Term, Triple, literal
from reasoner.rdf.vocabulary import NIF, UCCA
from reasoner.ucca import Category, Edge, Passage, Unit
from reasoner.ucca.nodes import LINKAGE, PUNCTUATION_UNIT
from reasoner.ucca.spans import Spans


def _property(category: Category) -> Term:
    first, *rest = category.name.lower().split("_")
    return str(getattr(UCCA, first + "".join(map(str.title, rest))))


PROPERTIES: dict[str, Term] = {
    each: _property(each)
    for each in Category
    if each not in (Category.TERMINAL, Category.PUNCTUATION)
}


def triples(passage: Passage) -> Iterator[Triple]:
    return (triple for triple, _ in Resources(passage).statements())


class Resources:
    """A passage's IRIs come from its id, words and edges, so moving its file changes none."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.spans = Spans(passage)
        edges = (
            f"{each.parent.id} {' '.join(each.labels)} {each.is_remote} {each.child.id}"
            for each in passage.edges
        )
        content = "\n".join([passage.id, passage.text, *sorted(edges)])
        digest = hashlib.sha256(content.encode(errors="replace")).hexdigest()[:12]
        self._base = f"{PREFIXES['r']}passage:{digest}"
        self.terms = {
            node: self.term(node.id)
            for node in passage.nodes.values()
            if isinstance(node, Unit) and node.kind != PUNCTUATION_UNIT
        }

    def term(self, id: str) -> Term:
        return f"<{self._base}:{quote(id, safe='', errors='replace')}>"

    def label(self, unit: Unit) -> str:
        return self.spans.words(unit) or ("(implicit)" if unit.is_implicit else unit.id)

    def statements(self) -> Iterator[tuple[Triple, Unit | Edge | None]]:
        """Yield each triple with the part that states it, or None for the passage itself."""
        passage, whole = self.passage, f"<{self._base}>"
        yield (whole, RDF.type, UCCA.Passage), None
        yield (whole, RDF.type, NIF.Context), None
        yield (whole, RDFS.label, literal(f"passage {passage.id}")), None
        yield (whole, DCTERMS.identifier, literal(passage.id)), None
        yield (whole, NIF.isString, literal(passage.text)), None
        starts = [0, *accumulate(len(token.text) + 1 for token in passage.tokens)]
        for unit, term in self.terms.items():
            for kind in _classes(unit):
                yield (term, RDF.type, kind), unit
            yield (term, RDFS.label, literal(self.label(unit))), unit
            yield (term, DCTERMS.identifier, literal(unit.id)), unit
            yield (term, NIF.referenceContext, whole), unit
            if span := self.spans.of(unit):
                yield (term, NIF.beginIndex, _offset(starts[span.start])), unit
                yield (term, NIF.endIndex, _offset(starts[span.stop] - 1)), unit
            for edge in unit.outgoing:
                if isinstance(edge.child, Unit) and (child := self.terms.get(edge.child)):
                    yield from ((triple, edge) for triple in _links(term, edge, child))


def _classes(unit: Unit) -> Iterator[Term]:
    yield UCCA.Linkage if unit.kind == LINKAGE else UCCA.Unit
    if unit.is_implicit:
        yield UCCA.ImplicitUnit
    if unit.is_scene:
        yield UCCA.Scene


def _links(parent: Term, edge: Edge, child: Term) -> Iterator[Triple]:
    if edge.is_remote:
        yield parent, UCCA.remote, child
    elif edge.is_primary:
        yield parent, UCCA.child, child
    if edge.has(Category.PROCESS, Category.STATE):
        yield parent, UCCA.mainRelation, child
    for label in edge.labels:
        if label in PROPERTIES:
            yield parent, PROPERTIES[label], child
        else:
            yield child, UCCA.refinement, literal(label)


@cache
def _offset(characters: int) -> Term:
    return literal(str(characters), datatype=XSD.nonNegativeInteger)
