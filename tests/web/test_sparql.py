import csv
import io
import shutil
import socket
import subprocess

import pytest
import rdflib
import SPARQLWrapper as wrapper
from rdflib.query import Result

PLACES = "SELECT ?name { ?x ex:locatedIn ex:england ; rdfs:label ?name } ORDER BY ?name"
ODD = "SELECT ?text { x:odd x:text ?text }"
ODD_TEXT = 'Zoë, "☃"\t<b>&\r\nend'
GRAPH = "CONSTRUCT WHERE { x:odd x:text ?text }"
EXTRAS = rdflib.Namespace("http://example.org/extras/")
ASSETS = "urn:reasoner:source:assets.ttl"
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
DIRECT = {"Content-Type": "application/sparql-query"}
SD = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")


@pytest.fixture(params=["get", "form", "direct"])
def client(server, request):
    client = wrapper.SPARQLWrapper(f"{server.url}sparql")
    client.setMethod(wrapper.GET if request.param == "get" else wrapper.POST)
    if request.param == "direct":
        client.setRequestMethod(wrapper.POSTDIRECTLY)
    return client


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("format", [wrapper.JSON, wrapper.XML, wrapper.CSV, wrapper.TSV])
def test_sparqlwrapper_gets_rows(client, format):
    client.setReturnFormat(format)
    client.setQuery(ODD)
    rows = Result.parse(io.BytesIO(client.query().response.read()), format=format)
    assert [str(row.text) for row in rows] == [ODD_TEXT]
    assert client.queryAndConvert()


@pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize("format", ["turtle", "n3", "xml", "rdf+xml", "json-ld"])
def test_sparqlwrapper_gets_graphs(client, format):
    client.setReturnFormat(format)
    client.setQuery(GRAPH)
    graph = client.queryAndConvert()
    if isinstance(graph, bytes):
        graph = rdflib.Graph().parse(data=graph, format=format)
    assert set(graph) == {(EXTRAS.odd, EXTRAS.text, rdflib.Literal(ODD_TEXT))}


def test_sparqlwrapper_gets_booleans_and_errors(client):
    client.setReturnFormat(wrapper.JSON)
    client.setQuery("ASK { ex:atlas ex:locatedIn ex:england }")
    assert client.queryAndConvert()["boolean"] is True
    client.addParameter("default-graph-uri", ASSETS)
    assert client.queryAndConvert()["boolean"] is False
    client.setQuery("ASK {")
    with pytest.raises(wrapper.SPARQLExceptions.QueryBadFormed):
        client.query()


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
@pytest.mark.parametrize(
    "arguments",
    [
        ["--get", "--data-urlencode", f"query={PLACES}"],
        ["--data-urlencode", f"query={PLACES}"],
        ["--header", "Content-Type: application/sparql-query", "--data-binary", PLACES],
    ],
)
def test_curl(server, arguments):
    command = ["curl", "-sf", "--header", "Accept: text/csv", *arguments, f"{server.url}sparql"]
    assert subprocess.check_output(command) == b"name\r\nAtlas\r\nLeeds\r\n"


@pytest.mark.parametrize(
    ("query", "accept", "format", "expected"),
    [
        (PLACES, "", "", "application/sparql-results+json"),
        (PLACES, "application/json", "", "application/sparql-results+json"),
        (
            PLACES,
            "text/csv;q=0.4, Text/Tab-Separated-Values; q=0.6",
            "",
            "text/tab-separated-values",
        ),
        (PLACES, "text/csv, */*", "", "text/csv"),
        (PLACES, "*/*, application/sparql-results+json;q=0", "", "application/sparql-results+xml"),
        (PLACES, "text/html,application/xml;q=0.9,*/*;q=0.8", "", "application/sparql-results+xml"),
        (PLACES, "application/json", "csv", "text/csv"),
        (PLACES, "", "application/sparql-results xml", "application/sparql-results+xml"),
        (PLACES, "*/*", "turtle", "application/sparql-results+json"),
        (PLACES, "text/turtle", "", None),
        (PLACES, "text/csv;q=0", "", None),
        (PLACES, "*/*", "pdf", None),
        (GRAPH, "*/*", "", "text/turtle"),
        (GRAPH, "text/csv, application/n-triples;q=0.1", "", "application/n-triples"),
        (GRAPH, "*/*", "json", "application/ld+json"),
        (GRAPH, "application/sparql-results+json", "", None),
        ("SELECT ?text { x:bell x:text ?text }", "application/xml", "", None),
        ("CONSTRUCT { x:odd <http://example.org/1> 1 } {}", "application/xml", "", None),
    ],
)
def test_negotiation(server, query, accept, format, expected):
    reply = server.query(query, headers={"Accept": accept}, format=format)
    assert (reply.status, reply.type) == ((200, expected) if expected else (406, "text/plain"))


def test_a_request_may_choose_among_the_sources(server):
    query = "SELECT ?place { ex:atlas ex:locatedIn ?place }"
    assert len(server.column(query)) == 2
    stated = server.column(query, **{"default-graph-uri": ASSETS})
    assert stated == ["http://example.org/assets/leeds"]
    graphs = "SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }"
    assert server.column(graphs, **{"named-graph-uri": ASSETS}) == [ASSETS]
    assert len(server.column(graphs, **{"default-graph-uri": ""})) > 1


def test_a_bare_get_describes_the_service(server):
    graph = rdflib.Graph().parse(data=server.request("/sparql").text)
    assert [*graph.objects(None, SD.endpoint)] == [rdflib.URIRef(f"{server.url}sparql")]
    assert len([*graph.objects(None, SD.resultFormat)]) == 8
    names = {name.removeprefix("urn:reasoner:source:") for name in graph.objects(None, SD.name)}
    assert names == {"assets.ttl", "extras.ttl", "notes.txt", "report.txt"}


def test_the_endpoint_is_the_base_iri(server):
    query = "SELECT ?iri { BIND(<here> AS ?iri) }"
    assert server.column(query) == [f"{server.url}here"]
    assert server.column(f"BASE <http://example.org/> {query}") == ["http://example.org/here"]


def test_a_syntax_error_is_located(server):
    reply = server.query("SELECT *\n{ ?s ?p }")
    assert reply.status == 400
    assert reply.text.startswith("<query>:2:")
    assert "{ ?s ?p }" in reply.text


@pytest.mark.parametrize(
    ("path", "body", "headers", "status"),
    [
        ("/sparql", "update=CLEAR+ALL", FORM, 403),
        ("/sparql", "CLEAR ALL", {"Content-Type": "application/sparql-update"}, 403),
        ("/sparql?update=CLEAR+ALL", None, {}, 403),
        ("/sparql?query=", None, {}, 400),
        ("/sparql", "", FORM, 400),
        ("/sparql?query=ASK{}", "query=ASK{}", FORM, 400),
        ("/sparql?query=ASK{}%FF", None, {}, 400),
        ("/sparql?query=ASK{}&default-graph-uri=%3E%20", None, {}, 400),
        ("/sparql", b"ASK {} #\xff", DIRECT, 400),
        ("/sparql", b"\xef\xbb\xbfASK {}", DIRECT, 200),
        ("/sparql", "ASK {}", {"Content-Type": 'Application/SPARQL-Query; charset="UTF-8"'}, 200),
        ("/sparql", "ASK {}", {"Content-Type": "application/sparql-query; charset=utf-16"}, 415),
        ("/sparql", "ASK {}", {"Content-Type": "text/plain"}, 415),
        ("/sparql", "ASK {}", {}, 415),
        ("/sparql", "ASK " + "{" * 100 + "}" * 100, DIRECT, 422),
        ("/elsewhere", None, {}, 404),
    ],
)
def test_statuses(server, path, body, headers, status):
    assert server.request(path, body, headers=headers).status == status
    assert server.column(PLACES) == ["Atlas", "Leeds"]


def test_an_update_sent_as_a_query_is_named(server):
    reply = server.request("/sparql", "CLEAR ALL", headers=DIRECT)
    assert reply.status == 400
    assert "updates are refused" in reply.text


@pytest.mark.parametrize("method", ["PUT", "DELETE", "PATCH"])
def test_methods_that_write_are_not_allowed(server, method):
    reply = server.query("ASK {}", method=method)
    assert reply.status == 405
    assert set(reply.headers["Allow"].split(", ")) == {"GET", "HEAD", "POST"}


def test_a_large_request_is_refused(server):
    padded = "ASK {} #" + "x" * 1_000_000
    assert server.request("/sparql", padded[:900_000], headers=DIRECT).status == 200
    assert server.request("/sparql", padded * 20, headers=DIRECT).status == 413
    assert server.request("/sparql", iter([padded.encode()] * 2), headers=DIRECT).status == 413
    assert server.request("/sparql", "", headers={"Content-Length": 10**12}).status == 413
    assert server.query(padded).status == 414


@pytest.mark.parametrize("form", ["SELECT *", "CONSTRUCT { [] x:digit ?a }"])
def test_a_large_result_is_refused_whole(server, form):
    reply = server.query(f"{form} {server.trillion_rows}")
    assert (reply.status, reply.text[:30]) == (422, "the result is larger than 1 MB")


def test_a_result_within_the_limit_is_whole(server):
    reply = server.query(f"SELECT * {server.trillion_rows} LIMIT 20000", format="csv")
    assert len([*csv.DictReader(io.StringIO(reply.text))]) == 20_000


def test_nothing_is_fetched(server):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        replies = [
            server.query(f"SELECT * {{ SERVICE <{url}> {{ ?s ?p ?o }} }}"),
            server.query(f"PREFIX : <{url}> ASK {{ SERVICESILENT:x {{ ?s ?p ?o }} }}"),
            server.query(f"ASK FROM <{url}> {{ ?s ?p ?o }}"),
            server.query(f"ASK FROM NAMED <{url}> {{ GRAPH ?g {{ ?s ?p ?o }} }}"),
            server.query(f"LOAD <{url}>"),
            server.query("ASK { ?s ?p ?o }", **{"default-graph-uri": url}),
            server.query("ASK { GRAPH ?g {} }", **{"named-graph-uri": url}),
            server.request("/sparql", update=f"LOAD <{url}>"),
        ]
        assert [reply.status for reply in replies] == [400] * 7 + [403]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
