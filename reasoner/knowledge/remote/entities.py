"""From what a user calls an entity to its triples at an endpoint."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from reasoner import rdf
from reasoner.errors import InputError
from reasoner.generation.graphs import Graph
from reasoner.knowledge.entities import find_entity
from reasoner.linking.directory import REDIRECTS
from reasoner.linking.endpoint import Endpoint, EndpointDirectory, articles, facts
from reasoner.linking.names import DBPEDIA, address_of
from reasoner.rdf import PREFIXES, Term, Triple


class FetchedEntity(NamedTuple):
    term: Term
    graph: Graph
    is_whole: bool
    """False if too many triples point at it. The graph then has none, since any few mislead."""


def fetch_entity(given: str, endpoint: Endpoint) -> FetchedEntity:
    """The entity, and as much of the endpoint's graph as a description of it reads."""
    known = {term: _triples(term, endpoint) for term in _spellings(given)}
    found = Graph(facts.outgoing(endpoint, known, [REDIRECTS]).union(*known.values()))
    directory = EndpointDirectory(endpoint)
    entity = find_entity(given, found, PREFIXES, lambda: directory, f"{endpoint.url} has")
    triples = known.get(entity) or _triples(entity, endpoint)
    is_whole = sum(o == entity for _, _, o in triples) <= articles.MAX_MENTIONS
    kept = [each for each in triples if is_whole or each[0] == entity]
    return FetchedEntity(entity, Graph(articles.surroundings(endpoint, kept)), is_whole)


def _spellings(given: str) -> Iterator[Term]:
    """A browser's address bar escapes what DBpedia's IRIs do not."""
    if address := address_of(given.strip(), {**PREFIXES, **DBPEDIA}):
        for each in {address, unquote(address)}:
            with suppress(InputError):
                yield rdf.iri(each)


def _triples(term: Term, endpoint: Endpoint) -> set[Triple]:
    return facts.about(endpoint, [term]) | articles.mentions(endpoint, term)
