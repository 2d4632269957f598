"""Nothing in a query or a file opens a connection. Oxigraph bypasses Python's sockets, so
patching them would prove nothing: these tests count the connections to a real listener."""

import shutil
import socket
import socketserver
import threading
from contextlib import suppress
from pathlib import Path

import pyoxigraph
import pytest

from reasoner import KnowledgeBase
from reasoner.cli.process import run
from reasoner.errors import InputError

EVERYTHING = "SELECT * { ?s ?p ?o }"
FACT = "<urn:x:a> <urn:x:b> <urn:x:c> ."
IMPORT = "<urn:x:o> a <{0}Ontology> ; <{0}imports> <%s> .".format("http://www.w3.org/2002/07/owl#")
NEEDS_DL = """
@prefix : <urn:x:> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
:Boat owl:equivalentClass [ a owl:Class ; owl:unionOf (:Barge :Tug) ] .
:dunlin a [ a owl:Class ; owl:unionOf (:Tug :Barge) ] ."""
XML = """<?xml version="1.0"?><!DOCTYPE rdf:RDF %s>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="urn:x:">
<Town rdf:about="urn:x:a"><name>%s</name></Town></rdf:RDF>"""
CATALOG = '%s<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">%s</catalog>'

QUERIES = [
    "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
    "SELECT * { service silent <URL> { ?s ?p ?o } }",
    "SELECT * { VALUES ?at { <URL> } SERVICE ?at { ?s ?p ?o } }",
    "ASK { FILTER NOT EXISTS { SERVICE <URL> { ?s ?p ?o } } }",
    "CONSTRUCT { ?s ?p ?o } { { SELECT * { SERVICE<URL>{ ?s ?p ?o } } } }",
    "PREFIX : <URL> ASK { SERVICESILENT:x { ?s ?p ?o } }",
    "PREFIX : <URL> ASK { ?s ?p trueSERVICE:x { ?s ?p ?o } }",
    "ASK { # note\rSERVICE <URL> { ?s ?p ?o }\n}",
    r"ASK { S\u0045RVICE <URL> { ?s ?p ?o } }",
    "LOAD <URL>",
    "LOAD SILENT <URL> INTO GRAPH <urn:x:g>",
    "SELECT * FROM <URL> { ?s ?p ?o }",
    "SELECT * FROM NAMED <URL> { GRAPH ?g { ?s ?p ?o } }",
]
REFUSED = {
    "context": ("a.jsonld", '{"@context": "URL", "urn:x:b": 1}'),
    "context in a list": ("a.json", '{"@context": [{}, "URL"], "urn:x:b": 1}'),
    "context with an escape": ("a.jsonld", r'{"\u0040context": "URL", "urn:x:b": 1}'),
    "inner context": ("a.jsonld", '{"urn:x:b": {"@context": "URL", "urn:x:b": 1}}'),
    "imported context": ("a.jsonld", '{"@context": {"@import": "URL"}, "urn:x:b": 1}'),
    "scoped context": (
        "a.jsonld",
        '{"@context": {"b": {"@id": "urn:x:b", "@context": "URL"}}, "b": {"b": 1}}',
    ),
    "entity": ("a.rdf", XML % ('[<!ENTITY e SYSTEM "URL">]', "&e;")),
    "entity in .xml": ("a.xml", XML % ('[<!ENTITY e SYSTEM "URL">]', "&e;")),
    "parameter entity": ("a.xml", XML % ('[<!ENTITY % e SYSTEM "URL"> %e;]', "A")),
    "entity in TimeML": ("a.tml", '<!DOCTYPE a [<!ENTITY e SYSTEM "URL">]><TimeML>&e;</TimeML>'),
}
CATALOGS = {
    "uri": ("", '<uri name="urn:x:other" uri="URL"/>'),
    "rewriteURI": ("", '<rewriteURI uriStartString="urn:x:" rewritePrefix="URL"/>'),
    "xml:base": ("", '<group xml:base="URL"><uri name="urn:x:other" uri="b.ttl"/></group>'),
    "nextCatalog": ("", '<nextCatalog catalog="URL"/>'),
    "DTD": ('<!DOCTYPE catalog SYSTEM "URL">', ""),
}


class Listener(socketserver.TCPServer):
    """Counts each connection, and closes it unanswered."""

    connections = 0

    def verify_request(self, *_):
        self.connections += 1
        return False

    def fill(self, text):
        return text.replace("URL", f"http://127.0.0.1:{self.server_address[1]}/")

    def count(self):
        # Connections are taken in turn, so once this one is closed none is still waiting.
        with socket.create_connection(self.server_address) as last:
            last.recv(1)
        count, self.connections = self.connections - 1, 0
        return count


@pytest.fixture(scope="module")
def listener():
    with Listener(("127.0.0.1", 0), socketserver.BaseRequestHandler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def offline(listener, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY":
        monkeypatch.delenv(name, raising=False)
    yield
    assert listener.count() == 0


def test_the_listener_counts_what_an_unguarded_query_does(listener):
    with suppress(OSError, RuntimeError):
        list(pyoxigraph.Store().query(listener.fill(QUERIES[0])))
    assert listener.count() == 1


@pytest.mark.parametrize("query", QUERIES)
def test_a_query_is_refused(listener, query):
    Path("a.ttl").write_text(FACT)
    with KnowledgeBase() as kb, pytest.raises(InputError, match=r"refused|not valid"):
        kb.load("a.ttl")
        kb.query(listener.fill(query))
    assert run(["query", listener.fill(query), "a.ttl"]) == 2


@pytest.mark.parametrize(("file", "text"), REFUSED.values(), ids=REFUSED)
def test_a_file_is_refused(listener, file, text):
    Path(file).write_text(listener.fill(text))
    with KnowledgeBase() as kb, pytest.raises(InputError, match=r"never fetched|entit"):
        kb.load(file)
    assert run(["query", EVERYTHING, file]) == 2
    assert run(["validate", file]) == 1
    assert run(["convert", file, "out.nt"]) == 2


@pytest.mark.parametrize("file", ["a.rdf", "a.xml"])
def test_an_external_dtd_is_passed_over(listener, file):
    Path(file).write_text(listener.fill(XML % ('SYSTEM "URL"', "A")))
    with KnowledgeBase() as kb:
        kb.load(file)
        assert kb.query("ASK { <urn:x:a> <urn:x:name> 'A' }").askAnswer
    assert run(["query", EVERYTHING, file]) == 0


def assert_import_is_missing(capsys):
    with KnowledgeBase() as kb:
        kb.load("a.ttl")
        assert "owl/import-missing" in [finding.code for finding in kb.validate()]
    assert run(["query", EVERYTHING, "a.ttl"]) == 0
    assert run(["validate", "a.ttl"]) == 0
    assert "owl/import-missing" in capsys.readouterr().out


def test_an_import_is_reported(listener, capsys):
    Path("a.ttl").write_text(listener.fill(IMPORT % "URL"))
    assert_import_is_missing(capsys)


@pytest.mark.parametrize("parts", CATALOGS.values(), ids=CATALOGS)
def test_a_catalog_leads_only_to_local_files(listener, capsys, parts):
    Path("catalog-v001.xml").write_text(listener.fill(CATALOG % parts))
    Path("a.jsonld").write_text('{"@context": "urn:x:other", "urn:x:b": 1}')
    assert run(["query", EVERYTHING, "a.jsonld"]) == 2
    Path("a.ttl").write_text(IMPORT % "urn:x:other")
    assert_import_is_missing(capsys)


@pytest.mark.skipif(not shutil.which("java"), reason="OWL DL needs Java")
@pytest.mark.parametrize("engine", ["hermit", "pellet"])
def test_a_dl_reasoner_follows_no_import(listener, capsys, engine):
    Path("a.ttl").write_text(listener.fill(IMPORT % "URL" + NEEDS_DL))
    query = "SELECT ?x { ?x a <urn:x:Boat> }"
    assert run(["query", query, "a.ttl", "--dl", "--dl-reasoner", engine]) == 0
    assert "dunlin" in capsys.readouterr().out
