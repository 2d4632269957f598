"""Examples from an endpoint: resources' abstracts, each with its resource's triples."""

from __future__ import annotations

from collections.abc import Iterable

from reasoner.errors import InputError
from reasoner.generation.graphs import Graph
from reasoner.learning.templates.examples import LONGEST_TEXT, Example
from reasoner.linking.endpoint import Endpoint, articles, facts
from reasoner.linking.names import DBPEDIA, address_of
from reasoner.rdf import PREFIXES, Term, iri


def fetch_examples(url: str, names: Iterable[str], limit: int) -> list[Example]:
    """Each name is the IRI of a resource, or of a class from which `limit` members are taken."""
    endpoint = Endpoint(url)
    texts: dict[Term, str] = {}
    for name in names:
        if (address := address_of(name.strip(), {**PREFIXES, **DBPEDIA})) is None:
            raise InputError(f'expected a class or resource, such as dbo:Astronaut, not "{name}"')
        if not (found := articles.abstracts(endpoint, iri(address), limit)):
            raise InputError(
                f"{endpoint.url} has no English dbo:abstract for {name} or its members"
            )
        texts |= found
    graph = Graph(articles.surroundings(endpoint, facts.about(endpoint, texts)))
    return [
        Example.about(entity, graph, text)
        for entity, text in sorted(texts.items())
        if len(text) <= LONGEST_TEXT
    ]
