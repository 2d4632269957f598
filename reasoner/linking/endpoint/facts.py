"""The triples that an endpoint has about some resources."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from reasoner import rdf
from reasoner.linking.endpoint.client import Endpoint, values
from reasoner.linking.endpoint.results import EXACT, Row
from reasoner.owl.labels import LABELS
from reasoner.rdf import OWL, RDFS, XSD, Term, Triple

DBO = "http://dbpedia.org/ontology/"
ABSTRACT = f"<{DBO}abstract>"

IN_ENGLISH = 'FILTER(!isLiteral(?o) || LANG(?o) = "" || LANGMATCHES(LANG(?o), "en"))'

_TRIPLE = f"?s ?p ?o (STR(?o) AS ?o{EXACT})"
# These tell of a resource's page, or of its entries elsewhere, and are most of DBpedia's triples.
_ABOUT_THE_PAGE = (
    ABSTRACT,
    RDFS.comment,
    RDFS.seeAlso,
    OWL.sameAs,
    f"<{DBO}thumbnail>",
    *map(rdf.expand, ("foaf:depiction", "foaf:isPrimaryTopicOf", "prov:wasDerivedFrom")),
)
_IS_FACT = (
    f"FILTER(?p NOT IN ({', '.join(_ABOUT_THE_PAGE)})) "
    'FILTER(!CONTAINS(STR(?p), "/wikiPage")) FILTER(!isBlank(?o))'
)


def about(endpoint: Endpoint, terms: Iterable[Term]) -> set[Triple]:
    """Each resource's own triples, but for other languages, blank nodes and notes on its page."""
    return _triples(endpoint.select_each(_TRIPLE, "?s", terms, f"?s ?p ?o {_IS_FACT} {IN_ENGLISH}"))


def outgoing(
    endpoint: Endpoint, terms: Iterable[Term], properties: Collection[Term]
) -> set[Triple]:
    if not properties:
        return set()
    pattern = f"{values('?p', sorted(properties))} ?s ?p ?o FILTER(!isBlank(?o)) {IN_ENGLISH}"
    return _triples(endpoint.select_each(_TRIPLE, "?s", terms, pattern))


def incoming(
    endpoint: Endpoint,
    terms: Iterable[Term],
    properties: Collection[Term],
    limit: int | None = None,
) -> set[Triple]:
    if not properties:
        return set()
    pattern = f"{values('?p', sorted(properties))} ?s ?p ?o FILTER(isIRI(?s))"
    return _triples(endpoint.select_each("?s ?p ?o", "?o", terms, pattern, limit=limit))


def properties_to(endpoint: Endpoint, terms: Iterable[Term]) -> set[Term]:
    """The properties by which anything points at the resources."""
    return {row["p"] for row in endpoint.select_each("?p", "?o", terms, f"?s ?p ?o {_IS_FACT}")}


def labels(endpoint: Endpoint, terms: Iterable[Term]) -> set[Triple]:
    return outgoing(endpoint, filter(rdf.is_iri, terms), LABELS)


def labelled(endpoint: Endpoint, names: Iterable[str], properties: Collection[Term]) -> set[Triple]:
    """The triples that give something one of the names, in English or in no language."""
    spelt = []
    for name in names:
        plain = rdf.literal(name)
        # To Virtuoso, as in RDF 1.0, a string with its datatype is another term.
        spelt += [plain, f"{plain}^^{XSD.string}", rdf.literal(name, language="en")]
    return incoming(endpoint, spelt, properties)


def followed(
    endpoint: Endpoint, starts: Iterable[Term], properties: Collection[Term]
) -> set[Triple]:
    """Follow some properties to their ends, a step at a time: Virtuoso's paths fail on cycles."""
    found: set[Triple] = set()
    reached = new = set(starts)
    while new:
        found |= (step := outgoing(endpoint, new, properties))
        new = objects(step) - reached
        reached = reached | new
    return found


def objects(triples: Iterable[Triple]) -> set[Term]:
    return {o for _, _, o in triples if rdf.is_iri(o)}


def _triples(rows: Iterable[Row]) -> set[Triple]:
    return {(row["s"], row["p"], row["o"]) for row in rows}
