"""Documents that a request brings, and the operations that the page adds to the API."""

import base64
import json

import pytest

from reasoner import KnowledgeBase

POLICY = {"name": "policy.txt", "text": "Every server that failed was replaced."}
OWL = "@prefix owl: <http://www.w3.org/2002/07/owl#> ."


def sources(server, *documents):
    reply = server.post("/api/sources", {"documents": documents})
    return {each["file"]: each for each in reply.json}


def test_documents_join_the_sources_for_one_request(server):
    def ask(*documents):
        asked = {"question": "Was Atlas replaced?", "documents": documents}
        return server.post("/api/ask", asked).json

    answer = ask(POLICY)
    assert answer["verdict"] == "yes"
    cited = {step["source"]["file"] for step in answer["proof"] if step["source"]}
    assert cited == {"policy.txt", "report.txt"}
    assert ask()["verdict"] == "unknown"
    assert ask({**POLICY, "text": "No server that failed was replaced."})["verdict"] == "no"
    assert "policy.txt" not in sources(server)


def test_a_query_reasons_over_served_and_brought_triples(server):
    text = "@prefix ex: <http://example.org/assets/> . ex:england ex:locatedIn ex:europe ."
    query = "ASK { ex:atlas ex:locatedIn ex:europe }"
    brought = {"query": query, "documents": [{"name": "more.ttl", "text": text}]}
    assert server.post("/api/query", brought).json["boolean"]
    assert not server.query(query).json["boolean"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_bytes_are_decoded_as_a_file_would_be(server, encoding):
    coded = base64.b64encode("Zoë left.\r\nBo came.".encode(encoding)).decode()
    listed = sources(server, {"name": "a.txt", "base64": coded})
    assert listed["a.txt"]["text"] == "Zoë left.\nBo came."


def test_text_outranks_the_encoding_that_it_declares(server):
    text = '<?xml version="1.0" encoding="ISO-8859-1"?><TimeML><TEXT>Zoë</TEXT></TimeML>'
    listed = sources(server, {"name": "a.xml", "text": text})["a.xml"]
    assert (listed["format"], listed["text"]) == ("TimeML", text)


def test_a_malformed_document_is_listed_with_its_fault_and_fails_other_requests(server):
    bad = {"name": "bad.ttl", "text": "<urn:a> <urn:b> <urn:c> .\n<urn:a> oops"}
    listed = sources(server, bad, POLICY, {"name": "scan.pdf", "base64": "AAAA"})
    assert listed["scan.pdf"]["fault"]["code"] == "file/unsupported"
    assert (listed["bad.ttl"]["fault"]["line"], listed["policy.txt"]["fault"]) == (2, None)
    assert listed["notes.txt"]["text"] == "Ann met Sue. She smiled."
    reply = server.post("/api/validate", {"documents": [bad]})
    assert (reply.status, reply.json["line"]) == (400, 2)


@pytest.mark.parametrize(
    ("documents", "status", "message"),
    [
        (["text"], 400, "a document is an object"),
        ([{"name": "a.txt"}], 400, "a document is an object"),
        ([{**POLICY, "base64": ""}], 400, "a document is an object"),
        ([{"name": "a.txt", "base64": "é!"}], 400, "not base64"),
        ([{**POLICY, "name": "../a.txt"}], 400, "names no folder"),
        ([{**POLICY, "name": "report.txt"}], 400, "a served source has this name"),
        ([POLICY, POLICY], 400, "two documents"),
        ([POLICY] * 201, 422, "200 documents"),
    ],
)
def test_bad_documents_are_refused(server, documents, status, message):
    reply = server.post("/api/validate", {"documents": documents})
    assert reply.status == status
    assert message in reply.json["error"]


def test_a_document_reaches_no_file_of_the_server(server):
    (server.folder / "private.json").write_text('{"@context": {"p": "urn:private:p"}}')
    (server.folder / "private.ttl").write_text(f"{OWL} <urn:private> a owl:Ontology .")
    linked = json.dumps({"@context": "private.json", "@id": "urn:a", "p": "x"})
    fault = sources(server, {"name": "a.jsonld", "text": linked})["a.jsonld"]["fault"]
    assert "never fetched" in fault["message"]

    # It has the name of a file that is there, beside the one that it imports.
    importer = {"name": "private.ttl", "text": f"{OWL} <urn:a> owl:imports <urn:private> ."}
    imported = {"name": "b.ttl", "text": f"{OWL} <urn:private> a owl:Ontology ."}
    for documents, is_missing in ([importer], True), ([importer, imported], False):
        found = server.post("/api/validate", {"documents": documents}).json
        assert any(each["code"] == "owl/import-missing" for each in found) == is_missing


def test_a_passage_is_drawn_by_its_id(server):
    document = {"name": "a.ucca", "text": "== one\n[H [A Omar] [P left]]"}
    assert sources(server, document)["a.ucca"]["passages"] == ["one"]
    asked = {"file": "a.ucca", "passage": "one", "documents": [document]}
    assert ">Omar</text>" in server.post("/api/ucca", asked).json["svg"]
    assert server.post("/api/ucca", {**asked, "passage": "two"}).status == 400


def test_a_store_is_shown_and_never_written(start, tmp_path):
    (tmp_path / "gone.txt").write_text("Atlas is a server.")
    with KnowledgeBase(tmp_path / "case.db") as kb:
        kb.load(tmp_path / "gone.txt")
        kb.tell("Atlas failed.")
    (tmp_path / "gone.txt").unlink()
    before = (tmp_path / "case.db").read_bytes()
    server = start("--store", "case.db")
    texts = [each["text"] for each in sources(server).values()]
    assert texts == ["Atlas is a server.", "Atlas failed."]
    asked = {"question": "Was Atlas replaced?", "documents": [POLICY]}
    assert server.post("/api/ask", asked).json["verdict"] == "yes"
    assert (tmp_path / "case.db").read_bytes() == before
