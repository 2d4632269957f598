"""What the endpoint says of itself, as a SPARQL 1.1 Service Description."""

from collections.abc import Iterable, Iterator

from pyoxigraph import BlankNode, NamedNode, QueryResultsFormat, RdfFormat, Triple

from reasoner.web.negotiation import GRAPHS, TABLES

_TYPE = NamedNode("http://www.w3.org/1999/02/22-rdf-syntax-ns#type")


def describe(endpoint: str, graphs: Iterable[NamedNode]) -> Iterator[Triple]:
    service, dataset, default = map(BlankNode, ("service", "dataset", "default"))
    yield Triple(service, _TYPE, _sd("Service"))
    yield Triple(service, _sd("endpoint"), NamedNode(endpoint))
    yield Triple(service, _sd("supportedLanguage"), _sd("SPARQL11Query"))
    formats = (
        *(QueryResultsFormat.from_media_type(each.media_type) for each in TABLES),
        *(RdfFormat.from_media_type(each.media_type) for each in GRAPHS),
    )
    for format in filter(None, formats):
        yield Triple(service, _sd("resultFormat"), NamedNode(format.iri))
    yield Triple(service, _sd("defaultDataset"), dataset)
    yield Triple(dataset, _TYPE, _sd("Dataset"))
    yield Triple(dataset, _sd("defaultGraph"), default)
    yield Triple(default, _TYPE, _sd("Graph"))
    for number, name in enumerate(graphs, 1):
        graph = BlankNode(f"source{number}")
        yield Triple(dataset, _sd("namedGraph"), graph)
        yield Triple(graph, _TYPE, _sd("NamedGraph"))
        yield Triple(graph, _sd("name"), name)


def _sd(name: str) -> NamedNode:
    return NamedNode(f"http://www.w3.org/ns/sparql-service-description#{name}")
