"""What a text about a resource is written from, or learnt from."""

from __future__ import annotations

from collections.abc import Collection

from reasoner import rdf
from reasoner.linking.endpoint import facts
from reasoner.linking.endpoint.client import Endpoint
from reasoner.owl.labels import LABELS
from reasoner.rdf import OWL, RDF, RDFS, Term, Triple

MAX_MENTIONS = 100

_NAMING = (*LABELS, rdf.expand("foaf:name"))


def surroundings(endpoint: Endpoint, triples: Collection[Triple]) -> set[Triple]:
    """Some triples, with the names and classes of all that they speak of."""
    things = {end for s, p, o in triples if p != RDF.type for end in (s, o) if rdf.is_iri(end)}
    found = {*triples, *facts.outgoing(endpoint, things, [*_NAMING, RDF.type])}
    classes = facts.objects(each for each in found if each[1] == RDF.type)
    above = facts.followed(endpoint, classes, [RDFS.subClassOf])
    properties = {p for _, p, _ in triples}
    found |= facts.outgoing(endpoint, properties, [RDF.type, OWL.inverseOf])
    return found | above | facts.labels(endpoint, classes | facts.objects(above) | properties)


def mentions(endpoint: Endpoint, term: Term) -> set[Triple]:
    """The facts that point at a resource, up to one more than `MAX_MENTIONS`."""
    pattern = f"?s ?p ?o FILTER(isIRI(?s)) {facts.IS_FACT}"
    rows = endpoint.select_each("?s ?p", "?o", [term], pattern, limit=MAX_MENTIONS + 1)
    return {(row["s"], row["p"], term) for row in rows}


def abstracts(endpoint: Endpoint, term: Term, limit: int) -> dict[Term, str]:
    """The English abstracts of up to `limit` members of a class, or else a resource's own."""
    has_abstract = f"?s {facts.ABSTRACT} ?o {facts.IN_ENGLISH}"
    rows = endpoint.select_each(
        "?s", "?class", [term], f"?s a ?class . {has_abstract}", limit=limit
    )
    subjects = [row["s"] for row in rows if rdf.is_iri(row["s"])] or [term]
    found = facts.outgoing(endpoint, subjects, [facts.ABSTRACT])
    return {s: rdf.value(o) for s, _, o in sorted(found) if rdf.is_literal(o)}
