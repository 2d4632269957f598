"""How OWL is written in RDF (OWL 2 Mapping to RDF Graphs): its predicates and its lists."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from reasoner.rdf import OWL, RDF, RDFS, Term, Triple
from reasoner.rdf.vocabulary import Namespace

SWRL = Namespace("http://www.w3.org/2003/11/swrl#")

OVER_LISTS = (OWL.intersectionOf, OWL.unionOf, OWL.oneOf)
CARDINALITIES = (OWL.minCardinality, OWL.maxCardinality, OWL.cardinality)
QUALIFIED = (OWL.minQualifiedCardinality, OWL.maxQualifiedCardinality, OWL.qualifiedCardinality)
RESTRICTIONS = (
    *(OWL.someValuesFrom, OWL.allValuesFrom, OWL.hasValue, OWL.hasSelf),
    *CARDINALITIES,
    *QUALIFIED,
)
CLASS_BUILDERS = (*OVER_LISTS, OWL.complementOf, *RESTRICTIONS)
"""The predicates that make a class expression of their subject."""

ANNOTATION_PROPERTIES = (
    *(RDFS.label, RDFS.comment, RDFS.seeAlso, RDFS.isDefinedBy, OWL.deprecated, OWL.versionInfo),
    *(OWL.priorVersion, OWL.backwardCompatibleWith, OWL.incompatibleWith),
)


class Cell(NamedTuple):
    """The rdf:first and rdf:rest triples of one place in a list."""

    first: Triple
    rest: Triple

    @property
    def item(self) -> Term:
        return self.first[2]


def read_list(head: Term, only: Callable[[Term, Term], Triple | None]) -> list[Cell] | None:
    """The cells of a list, or None if it forks, loops or stops short.

    `only` gives the one triple that has a subject and a predicate.

    >>> schema = Schema([("_:a", RDF.first, "<urn:x>"), ("_:a", RDF.rest, RDF.nil)])
    >>> [cell.item for cell in read_list("_:a", schema.only)], read_list("_:b", schema.only)
    (['<urn:x>'], None)
    """
    cells: dict[Term, Cell] = {}
    while head != RDF.nil:
        if head in cells:
            return None
        first, rest = only(head, RDF.first), only(head, RDF.rest)
        if not (first and rest):
            return None
        cells[head], head = Cell(first, rest), rest[2]
    return [*cells.values()]


class Schema:
    """Triples by subject and predicate, from which to read expressions and lists."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self._about: dict[Term, dict[Term, list[Triple]]] = defaultdict(dict)
        for triple in triples:
            self._about[triple[0]].setdefault(triple[1], []).append(triple)

    def about(self, subject: Term, *predicates: Term) -> list[Triple]:
        about = self._about.get(subject, {})
        return [triple for each in predicates for triple in about.get(each, ())]

    def only(self, subject: Term, *predicates: Term) -> Triple | None:
        """The one triple of a subject with any of some predicates, if there is just one."""
        found = self.about(subject, *predicates)
        return found[0] if len(found) == 1 else None

    def cells(self, head: Term) -> list[Cell] | None:
        return read_list(head, self.only)
