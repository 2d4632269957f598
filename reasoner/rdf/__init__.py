"""RDF terms, documents that know their lines, and a SPARQL index."""

from reasoner.rdf.document import Document
from reasoner.rdf.index import Index, graph_name
from reasoner.rdf.terms import (
    PREFIXES,
    Term,
    Triple,
    expand,
    iri,
    is_blank,
    is_iri,
    is_literal,
    literal,
    shorten,
    value,
)
from reasoner.rdf.vocabulary import DCTERMS, OWL, RDF, RDFS, SKOS, TIME, XSD, R

__all__ = [
    "DCTERMS",
    "OWL",
    "PREFIXES",
    "RDF",
    "RDFS",
    "SKOS",
    "TIME",
    "XSD",
    "Document",
    "Index",
    "R",
    "Term",
    "Triple",
    "expand",
    "graph_name",
    "iri",
    "is_blank",
    "is_iri",
    "is_literal",
    "literal",
    "shorten",
    "value",
]
