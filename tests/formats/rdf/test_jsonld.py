import json
from pathlib import Path

import pytest
import rdflib
from rdflib.compare import isomorphic

from reasoner.errors import InputError, LimitError
from reasoner.formats import rdf
from reasoner.rdf import value
from reasoner.rdf.terms import local_name

TOWN = """{
  "name": "Leeds",
  "@context": {"ex": "http://example.org/", "name": "ex:name", "type": "@type", "id": "@id"},
  "id": "ex:leeds",
  "ex:near": [
    {"ex:size": 3,
     "name": "Otley",
     "ex:motto": {"@value": "Ahoy",
                  "@language": "en"}},
    {"name": "York",
     "id": "ex:york"}
  ],
  "type": "ex:Town"
}"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(content):
    text = content if isinstance(content, str) else json.dumps(content, indent=1)
    return rdf.loads(text.encode(), "a.jsonld")


def test_a_triple_is_at_the_line_of_its_value():
    document = load(TOWN)
    lines = {
        "blank" if term.startswith("_") else local_name(term): document.source((s, p, term)).line
        for s, p, term in document
    }
    assert lines == {
        "Leeds": 2,
        "blank": 6,
        "Otley": 7,
        "Ahoy": 8,
        "York": 10,
        "york": 11,
        "Town": 13,
    } | {"3": 6}
    assert document.source(next(iter(document))).text == '"type": "ex:Town"'
    assert document.prefixes == {"ex": "http://example.org/"}
    assert rdf.findings(document) == []


def test_lines_hold_inside_a_long_node_with_no_id():
    document = load({"urn:x:p": [f"v{n}" for n in range(500)]})
    assert all(document.source(each).line == int(value(each[2])[1:]) + 3 for each in document)


@pytest.mark.parametrize(
    "text",
    [
        TOWN,
        """{"@graph": [{"l": [1, 2], "t": {"en": "x", "fr": "y"}, "r": {"@id": "urn:x:b"}}],
            "@context": {"@vocab": "urn:x:", "l": {"@container": "@list"},
                         "t": {"@container": "@language"}, "r": {"@reverse": "urn:x:q"}}}""",
        """[{"@context": {"type": "@type"}, "type": "urn:x:T", "@id": "urn:x:a"},
            {"@context": {"type": "urn:x:p"}, "type": "plain", "@id": "urn:x:b"}]""",
    ],
)
def test_triples_are_those_that_rdflib_reads(text):
    ours = rdflib.Graph().parse(data=rdf.dumps(document := load(text), "nt"), format="nt")
    assert isomorphic(ours, rdflib.Graph().parse(data=text, format="json-ld"))
    assert rdf.findings(document) == []


def test_what_is_dropped_is_reported():
    document = load(
        {"@id": "urn:x:a", "urn:x:p": [1, {"@id": "urn:x:b c"}], "zip": 2}
        | {"urn:x:q": {"@value": "x", "@language": "en_GB"}}
    )
    found = [(each.line, each.message.split('"')[1]) for each in rdf.findings(document)]
    assert found == [(6, "urn:x:b c"), (9, "zip"), (12, "en_GB")]


def test_contexts_come_from_files_and_the_catalog():
    Path("terms").mkdir()
    Path("terms/a.json").write_text('{"@context": {"@import": "b.json", "a": "urn:x:a"}}')
    Path("terms/b.json").write_text('{"@context": {"a": "urn:x:old", "b": "urn:x:b"}}')
    Path("c.json").write_text('{"@context": [{"c": "urn:x:c"}]}')
    Path("catalog-v001.xml").write_text('<catalog><uri name="urn:x:c" uri="c.json"/></catalog>')
    document = load({"@context": ["terms/a.json", "urn:x:c"], "a": 1, "b": 2, "c": 3})
    lines = {each[1]: document.source(each).line for each in document}
    assert lines == {"<urn:x:a>": 6, "<urn:x:b>": 7, "<urn:x:c>": 8}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('{"urn:x:p": 1,\n}', 2, "not valid JSON"),
        ('{"urn:x:p": 1,\n "@context": "urn:x:context"}', 2, "paste it in"),
        ('{"urn:x:p": 1,\n "urn:x:q": {"@id": 5},\n "urn:x:r": 1\n}', 2, "JSON-LD"),
        ('{"@id": "urn:x:a",\n "name": "A"}', 2, 'no triples: the key "name"'),
        ('{"@context": "a\\u0000"}', 1, "no local file"),
        ('{"@id": "urn:x:a",\n "urn:x:p": NaN}', 2, "JSON-LD"),
        ('{"@id": "urn:x:a",\n "urn:x:p": "\\ud800"}', 2, "JSON-LD"),
    ],
)
def test_bad_input_is_located(text, line, words):
    with pytest.raises(InputError, match=words) as caught:
        load(text)
    assert (caught.value.file, caught.value.line) == ("a.jsonld", line)


def test_limits():
    assert len(load('{"urn:x:p":' * 200 + "1" + "}" * 200)) == 200
    Path("loop.json").write_text('{"@context": "loop.json"}')
    for content in (
        '{"urn:x:p":' * 201 + "1" + "}" * 201,
        "[" * 100_000,
        {"@context": {f"t{n}": f"t{n + 1}:x" for n in range(1000)}},
        {"@context": "loop.json"},
    ):
        with pytest.raises(LimitError):
            load(content)
