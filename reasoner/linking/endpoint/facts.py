"""The triples that an endpoint has about some resources."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from reasoner import rdf
from reasoner.linking.endpoint.client import Endpoint, written
from reasoner.linking.endpoint.results import EXACT, Row
from reasoner.linking.names import DBPEDIA
from reasoner.owl.labels import LABELS
from reasoner.rdf import OWL, RDFS, XSD, Term, Triple

ABSTRACT = rdf.expand("dbo:abstract", DBPEDIA)

IN_ENGLISH = 'FILTER(!isLiteral(?o) || LANG(?o) = "" || LANGMATCHES(LANG(?o), "en"))'

_TRIPLE = f"?s ?p ?o (STR(?o) AS ?o{EXACT})"
# These tell of a resource's page, or of its entries elsewhere, and are most of DBpedia's triples.
_ABOUT_THE_PAGE = (
    ABSTRACT,
    RDFS.comment,
    RDFS.seeAlso,
    OWL.sameAs,
    rdf.expand("dbo:thumbnail", DBPEDIA),
    *map(rdf.expand, ("foaf:depiction", "foaf:isPrimaryTopicOf", "prov:wasDerivedFrom")),
)
IS_FACT = (
    f"FILTER(?p NOT IN ({', '.join(_ABOUT_THE_PAGE)})) "
    'FILTER(!CONTAINS(STR(?p), "/wikiPage")) FILTER(!isBlank(?o))'
)


def about(endpoint: Endpoint, terms: Iterable[Term]) -> set[Triple]:
    """Each resource's own triples, but for other languages, blank nodes and notes on its page."""
    return _triples(endpoint.select_each(_TRIPLE, "?s", terms, f"?s ?p ?o {IS_FACT} {IN_ENGLISH}"))


def outgoing(
    endpoint: Endpoint, terms: Iterable[Term], properties: Collection[Term]
) -> set[Triple]:
    pattern = f"?s ?p ?o {_by(properties)} FILTER(!isBlank(?o)) {IN_ENGLISH}"
    return _triples(endpoint.select_each(_TRIPLE, "?s", terms, pattern))


def incoming(
    endpoint: Endpoint,
    terms: Iterable[Term],
    properties: Collection[Term],
    limit: int | None = None,
) -> set[Triple]:
    """Up to `limit` for each property and batch."""
    found, targets = set(), set(terms)
    for p in sorted(properties):
        pattern = f"?s {written(p)} ?o FILTER(isIRI(?s))"
        rows = endpoint.select_each("?s ?o", "?o", targets, pattern, limit=limit)
        found |= {(row["s"], p, row["o"]) for row in rows}
    return found


def properties_to(endpoint: Endpoint, terms: Iterable[Term]) -> set[Term]:
    """The properties by which anything points at the resources."""
    return {row["p"] for row in endpoint.select_each("?p", "?o", terms, f"?s ?p ?o {IS_FACT}")}


def labels(endpoint: Endpoint, terms: Iterable[Term]) -> set[Triple]:
    return outgoing(endpoint, filter(rdf.is_iri, terms), LABELS)


def labelled(endpoint: Endpoint, names: Iterable[str], properties: Collection[Term]) -> set[Triple]:
    """The triples that give something one of the names, in English or in no language."""
    spelt = []
    for name in names:
        plain = rdf.literal(name)
        # To Virtuoso, as in RDF 1.0, a string with its datatype is another term.
        spelt += [plain, f"{plain}^^{XSD.string}", rdf.literal(name, language="en")]
    pattern = f"?s ?p ?o {_by(properties)} FILTER(isIRI(?s))"
    return _triples(endpoint.select_each("?s ?p ?o", "?o", spelt, pattern))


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


def _by(properties: Collection[Term]) -> str:
    """Virtuoso takes ten times as long to plan a second VALUES, or an IN of the IRIs themselves."""
    spelt = (written(rdf.literal(rdf.value(each))) for each in sorted(properties))
    return f"FILTER(STR(?p) IN ({', '.join(spelt)}))"


def _triples(rows: Iterable[Row]) -> set[Triple]:
    return {(row["s"], row["p"], row["o"]) for row in rows}
