import gzip
from pathlib import Path

import pytest
import rdflib
from rdflib.compare import isomorphic

from reasoner.formats import rdf
from reasoner.formats.syntaxes import Syntax
from reasoner.knowledge import convert

HARBOUR = Path(__file__).parents[3] / "examples" / "timeml" / "harbour.tml"
TURTLE = r"""@prefix ex: <http://example.org/> . @prefix urn: <http://example.org/u/> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
ex:a a ex:1, ex:T ; ex:größe "01"^^xsd:int, 1.50, "many"^^xsd:byte, " <&>\r\n\"é"@en-gb, "", " " ;
  ex:caf%C3%A9s 1 ; urn:p <urn:x>, <ex:z>, <http://example.org/?a&b> .
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(file):
    return rdf.load_quads(Path(file).read_bytes(), file)


@pytest.mark.parametrize("syntax", Syntax)
def test_a_round_trip_keeps_every_spelling(syntax):
    Path("a.ttl").write_text(TURTLE, "utf-8")
    assert convert("a.ttl", target := f"b{syntax.extension}.gz") == []
    assert read(target).syntax is syntax
    assert set(read(target).statements) == set(read("a.ttl").statements)
    assert len(rdf.loads(gzip.decompress(Path(target).read_bytes()), "download")) == 12


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("syntax", Syntax)
def test_rdflib_reads_what_is_written_in_any_order(syntax):
    text = '@prefix ex: <http://example.org/> . ex:a a ex:T ; ex:p (1 "x"@en [ ex:q ex:b ]) .'
    document = rdf.loads(text.encode(), "a.ttl")
    data = rdf.dumps(document, syntax, document.prefixes)
    assert data == rdf.dumps(reversed([*document]), syntax, document.prefixes)
    assert (b"ex:p" in data) == (syntax not in ("ntriples", "nquads"))
    name = {"rdfxml": "xml", "jsonld": "json-ld", "nquads": "nt"}.get(syntax, str(syntax))
    graph = rdflib.Graph().parse(data=data, format=name)
    assert isomorphic(graph, rdflib.Graph().parse(data=text))


@pytest.mark.parametrize("syntax", Syntax)
def test_named_graphs_are_kept_or_missed(syntax):
    Path("a.trig").write_text("<urn:a> <urn:b> 1 . <urn:g> { <urn:a> <urn:b> 1, 2 }")
    findings = convert("a.trig", "b", to=syntax)
    if syntax.has_graphs:
        assert not findings and set(read("b").statements) == set(read("a.trig").statements)
    else:
        assert "named graph is merged" in findings[0].message and len(read("b").statements) == 2


def test_losses_are_warned_of():
    Path("a.ttl").write_text('<a> <urn:b> 1 ;\n <urn:1> 2 ;\n <urn:b> "\\u0001" .')
    relative, name, control = convert("a.ttl", "b.rdf")
    assert "relative" in relative.message and "<urn:1>" in name.message
    assert "control character" in control.message and len(read("b.rdf").statements) == 1


def test_timeml_becomes_any_syntax():
    convert(HARBOUR, "a.ttl"), convert(HARBOUR, "a.jsonld")
    assert len(read("a.jsonld").statements) == len(read("a.ttl").statements) > 0
