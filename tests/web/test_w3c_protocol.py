"""The W3C's tests of the SPARQL 1.1 Protocol, but for those that send an update."""

import io
import re
import shutil
from urllib.parse import quote

import rdflib
from rdflib.query import Result

MF = rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
HT = rdflib.Namespace("http://www.w3.org/2011/http#")
CNT = rdflib.Namespace("http://www.w3.org/2011/content#")
DATA = "http://kasei.us/2009/09/sparql/data/"
KINDS = {"boolean": "ASK", "tabular": "SELECT"}


def with_our_graph_names(text):
    """A graph is named after its source, where the tests choose its name."""
    name = rf"(graph-uri={quote(DATA, safe='')}|FROM <{DATA})(data\d)\.rdf"

    def ours(match):
        start = "FROM <" if match[1].startswith("FROM") else "graph-uri="
        return f"{start}urn:reasoner:source:{match[2]}.nt"

    return re.sub(name, ours, text)


def send(server, request):
    listed = request.value(HT.headers)
    headers = {
        str(each.value(HT.fieldName)): str(each.value(HT.fieldValue))
        for each in (listed.items() if listed else ())
    }
    if body := request.value(HT.body):
        encoding = body.value(CNT.characterEncoding)
        body = with_our_graph_names(body.value(CNT.chars)).encode(encoding)
    path = with_our_graph_names(request.value(HT.absolutePath))
    return server.request(path, body, method=str(request.value(HT.methodName)), headers=headers)


def test_the_query_operation(corpora, start, tmp_path):
    folder = corpora / "graphs" / "sparql11-tests" / "protocol"
    for file in folder.glob("*.nt"):
        shutil.copy(file, tmp_path)
    (tmp_path / "data0.nt").write_text("<urn:a> <urn:b> <urn:c> .")
    server = start(*(file.name for file in tmp_path.iterdir()))
    manifest = rdflib.Graph().parse(folder / "manifest.ttl")
    tests = [t for t in manifest.subjects(rdflib.RDF.type, MF.ProtocolTest) if "update" not in t]
    assert len(tests) == 20
    for test in tests:
        [request] = manifest.resource(test).value(MF.action).value(HT.requests).items()
        reply, expected = send(server, request), request.value(HT.resp)
        statuses = {each.identifier[-3:] for each in expected.objects(MF.expectedStatus)}
        assert f"{reply.status // 100}xx" in statuses, test
        if kind := KINDS.get(str(expected.value(MF.expectedFormat))):
            result = Result.parse(io.StringIO(reply.text), content_type=reply.type)
            assert result.type == kind, test
            if (truth := expected.value(MF.expectedBoolean)) is not None:
                assert result.askAnswer is truth.value, test
        elif reply.status == 200:
            rdflib.Graph().parse(data=reply.text, format=reply.type)
