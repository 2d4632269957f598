import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import rdflib

from reasoner.errors import InputError, LimitError
from reasoner.rdf import XSD, Index, literal

TEN = ("<urn:x:a>", "<urn:x:weighs>", literal("10", datatype=XSD.integer))
BLANK = ("_:b1", "<urn:x:service>", literal("from SERVICE <urn:x> {}", language="en"))


@pytest.fixture
def index():
    sources = {"a.ttl": [TEN], "b.ttl": [TEN, BLANK]}
    return Index([TEN, TEN, BLANK], sources, {"ex": "urn:x:", "service": "urn:x:"})


def rows(result):
    return [[str(term) for term in row] for row in result]


def test_a_triple_in_two_sources_counts_once(index):
    graphs = index.query("SELECT ?g { GRAPH ?g { ?s ex:weighs ?n } } ORDER BY ?g")
    assert rows(graphs) == [["urn:reasoner:source:a.ttl"], ["urn:reasoner:source:b.ttl"]]
    assert rows(index.query("SELECT (SUM(?n) AS ?sum) { ?s ex:weighs ?n }")) == [["10"]]


def test_from_may_name_a_source(index):
    for name in ("<urn:reasoner:source:a.ttl>", "r:source:a.ttl", ":a.ttl"):
        query = f"PREFIX : <urn:reasoner:source:> SELECT ?s FROM {name} {{ ?s ?p ?o }}"
        assert rows(index.query(query)) == [["urn:x:a"]]


def test_the_four_forms(index):
    [row] = index.query("SELECT ?s ?o ?none { ?s ex:service ?o }")
    assert (row.s, row.o.language, row.none) == (rdflib.BNode("b1"), "en", None)
    assert index.query("ASK { ex:a ex:weighs 10 }").askAnswer is True
    assert index.query("ASK { ex:a a owl:Class }").askAnswer is False
    for query in ("DESCRIBE ex:a", "CONSTRUCT WHERE { ?s ex:weighs ?n }"):
        assert list(index.query(query).graph.objects()) == [rdflib.Literal(10)]


def test_dates_before_the_common_era_are_quiet(index, caplog):
    assert rows(index.query('SELECT ("-0612-07-09"^^xsd:date AS ?d) {}')) == [["-0612-07-09"]]
    assert not caplog.records


def test_keywords_are_only_words_inside_names_strings_and_comments(index):
    query = """SELECT ?service # SERVICE <urn:x> {}
        { ?from service:service ?service FILTER(CONTAINS(?service, "from SERVICE <urn:x>")) }"""
    assert len(index.query(query)) == 1


@pytest.mark.parametrize(
    ("query", "line"), [("SELECT ?x\nWHERE { ?x a ", 2), ("ASK {\n\n?x no:b 1 }", 3), ("", 1)]
)
def test_bad_sparql_is_located(index, query, line):
    with pytest.raises(InputError, match="not valid SPARQL") as caught:
        index.query(query, "q.rq")
    assert (caught.value.file, caught.value.line) == ("q.rq", line)


def test_an_unknown_function_is_an_input_error(index):
    with pytest.raises(InputError, match="urn:x:f"):
        index.query("SELECT (ex:f(1) AS ?x) {}")


@pytest.mark.parametrize("condition", ["(" * 65 + "1" + ")" * 65, "1+" * 1001 + "1"], ids=len)
def test_depth_has_limits(index, condition):
    with pytest.raises(LimitError):
        index.query(f"ASK {{ FILTER({condition}) }}")


def test_a_long_list_of_values_is_within_the_limits(index):
    assert len(index.query(f"SELECT ?x {{ VALUES ?x {{ {'ex:a-b 1.5 ' * 2000} }} }}")) == 4000


@pytest.fixture(scope="module")
def listener():
    """The address of a server on loopback, and the requests that have reached it."""
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

        do_POST = do_GET

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}/", requests
        server.shutdown()


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("SELECT * { SERVICE <URL> { ?s ?p ?o } }", "SERVICE is refused"),
        ("ASK { FILTER NOT EXISTS { service silent <URL> { ?s ?p ?o } } }", "SERVICE is refused"),
        ("PREFIX : <URL> ASK { SERVICESILENT:x { ?s ?p ?o } }", "SERVICE|not valid"),
        ("PREFIX : <URL> ASK { ?s ?p trueSERVICE:x { ?s ?p ?o } }", "SERVICE|not valid"),
        ("ASK { # note\rSERVICE <URL> { ?s ?p ?o }\n}", "SERVICE|not valid"),
        (r"ASK { S\u0045RVICE <URL> { ?s ?p ?o } }", "SERVICE|not valid"),
        ("SELECT * FROM <URL> { ?s ?p ?o }", "FROM .* is refused"),
        ("PREFIX : <URL> SELECT * FROM NAMED :x { ?s ?p ?o }", "FROM .* is refused"),
        ("LOAD <URL>", "updates are refused"),
        ("DELETE WHERE { ?s ?p ?o }", "updates are refused"),
    ],
)
def test_nothing_is_fetched_or_changed(index, listener, query, words):
    address, requests = listener
    with pytest.raises(InputError, match=words):
        index.query(query.replace("URL", address))
    assert not requests
    assert len(index.query("SELECT * { ?s ?p ?o }")) == 2


@pytest.mark.parametrize(
    ("query", "columns"),
    [
        ("SELECT * { ?s ?p ?o }", "s p o"),
        ("# ?o\nBASE <urn:x:> PREFIX a: <urn:#> select distinct*{ $s ?p ?o }", "s p o"),
        ('SELECT * { FILTER("?a" != "") ?é ?b ?a FILTER(!BOUND(?z)) }', "é b a"),
        ("SELECT * { { SELECT ?s (1 AS ?n) { ?s ?p ?o } } }", "s n"),
        ("SELECT (STR(?o) AS ?text) ?o { ?s ?p ?o }", "text o"),
        ("SELECT * { [] ex:weighs 10 }", ""),
    ],
)
def test_columns_come_in_the_order_in_which_they_are_written(index, query, columns):
    assert [*map(str, index.query(query).vars)] == columns.split()


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT ?o { ?s ?p ?o } GROUP BY ?s", "neither grouped nor aggregated"),
        ("SELECT ?s (COUNT(?o) AS ?n) { ?s ?p ?o }", "neither grouped nor aggregated"),
        ("SELECT * { ?s ?p ?o } GROUP BY ?s", "with GROUP BY"),
        ("SELECT ?s ?s { ?s ?p ?o }", "SPARQL: Duplicated variable"),
        ("SELECT * { ?s ?p }", r"(?m)not valid SPARQL$"),
    ],
)
def test_an_error_gives_the_parsers_complaint_without_its_tokens(index, query, message):
    with pytest.raises(InputError, match=message):
        index.query(query)
