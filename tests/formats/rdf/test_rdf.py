import gzip
from pathlib import Path

import pytest

from reasoner.errors import InputError, LimitError
from reasoner.formats import rdf
from reasoner.rdf import RDF, RDFS

ASSETS = Path(__file__).parents[3] / "examples" / "outage" / "assets.ttl"
TURTLE = '@prefix : <urn:x:> .\n:a :b "café" ;\n  :c [ :d <here> ] .\n'
XML = """<?xml version="1.0" encoding="{encoding}"?>{doctype}
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="urn:x:">
  <Town rdf:about="urn:x:a">
    <name>{name}</name>
  </Town>
</rdf:RDF>
"""


def xml(name="Łódź", encoding="UTF-8", doctype=""):
    return XML.format(name=name, encoding=encoding, doctype=doctype).encode(encoding)


def located(data, file):
    document = rdf.loads(data, file)
    return {triple: document.source(triple).line for triple in document}


def test_the_example_has_its_lines():
    lines = located(ASSETS.read_bytes(), "assets.ttl")
    atlas, inside, leeds = (
        f"<http://example.org/assets/{name}>" for name in ("atlas", "locatedIn", "leeds")
    )
    assert lines[atlas, RDFS.label, '"Atlas"'] == 8
    assert lines[atlas, inside, leeds] == 9


def test_leading_punctuation_does_not_move_a_triple_down():
    text = b'<urn:a> <urn:b> "x"\n\n# note\n  ; <urn:c> 1\n  , "y"\n  .'
    assert list(located(text, "a.ttl").values()) == [1, 4, 5]


def test_a_line_longer_than_the_parser_reads_at_once():
    text = f'<urn:a> <urn:b> "{"é" * 50_000}" .\n<urn:a> <urn:b> 2 .'
    assert list(located(text.encode(), "a.ttl").values()) == [1, 2]


@pytest.mark.parametrize(
    "data",
    [
        TURTLE.encode("utf-8-sig"),
        TURTLE.encode("utf-16"),
        TURTLE.encode("cp1252"),
        TURTLE.replace("\n", "\r\n").encode(),
        gzip.compress(TURTLE.encode(), mtime=0),
    ],
)
def test_neither_saving_nor_path_changes_triples_ids_or_lines(data):
    assert located(data, "elsewhere/B.TTL.gz") == located(TURTLE.encode(), "a.ttl")


def test_blank_nodes_and_relative_iris_belong_to_their_document():
    [(s, _, o)], [(t, _, u)] = (rdf.loads(b"_:a <urn:%d> <x> ." % n, "a.ttl") for n in (1, 2))
    assert s != t and o != u


@pytest.mark.parametrize(
    ("file", "data"),
    [
        ("a.nt", b"<urn:a> <urn:b> <urn:c> ."),
        ("a.nq", b"<urn:a> <urn:b> <urn:c> <urn:g> .\n<urn:a> <urn:b> <urn:c> <urn:h> ."),
        ("a.trig", b"<urn:g> { <urn:a> <urn:b> <urn:c> }"),
        ("a.owl", b"<urn:a> <urn:b> <urn:c> ."),
    ],
)
def test_syntaxes(file, data):
    assert located(data, file) == {("<urn:a>", "<urn:b>", "<urn:c>"): 1}


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "ISO-8859-2"])
def test_rdf_xml(encoding):
    lines = located(xml(encoding=encoding), "a.xml")
    assert lines["<urn:x:a>", "<urn:x:name>", '"Łódź"'] == 4
    assert ("<urn:x:a>", RDF.type, "<urn:x:Town>") in lines


def test_entities_may_stand_for_namespaces():
    data = xml("&b;", doctype='<!DOCTYPE rdf:RDF [<!ENTITY a "x"><!ENTITY b "&a;y">]>')
    assert ("<urn:x:a>", "<urn:x:name>", '"xy"') in rdf.loads(data, "a.rdf")


@pytest.mark.parametrize(
    ("data", "line", "column", "words"),
    [
        ("<urn:a> <urn:b> 1 .\n<urn:é> no:b 1 .".encode(), 2, 9, "prefix no:"),
        (b"<urn:a> <urn:b> ", 1, 17, "Turtle"),
        (b"\n<urn:a> <urn:b> <<( <urn:a> <urn:b> 1 )>> .", 2, None, "RDF 1.2"),
        (xml()[:-11], 6, 1, "XML"),
        (xml().replace(b"<name>", b'<name rdf:resource="a b">'), 4, None, "RDF/XML"),
        (b'<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>', 1, None, "OWL/XML"),
        (xml(doctype='<!DOCTYPE r [<!ENTITY a "&b;"><!ENTITY b "&a;">]>'), 1, None, "circular"),
        (xml(doctype='<!DOCTYPE r [<!ENTITY a SYSTEM "other.txt">]>'), 1, None, "external"),
        (b"\0\x81\0", None, None, "binary"),
        (gzip.compress(TURTLE.encode(), mtime=0)[:-9], None, None, "gzip"),
    ],
)
def test_bad_input_is_located(data, line, column, words):
    with pytest.raises(InputError, match=words) as caught:
        rdf.loads(data, "bad.ttl")
    assert (caught.value.file, caught.value.line, caught.value.column) == ("bad.ttl", line, column)


def test_unzipping_has_a_limit(monkeypatch):
    monkeypatch.setattr("reasoner.formats.unzipping.MAX_UNZIPPED_BYTES", 100)
    assert len(rdf.loads(gzip.compress(b" " * 100, mtime=0), "a.ttl.gz")) == 0
    with pytest.raises(LimitError):
        rdf.loads(gzip.compress(b" " * 101, mtime=0), "a.ttl.gz")


@pytest.mark.parametrize("file", ["a.nt", "a.ttl", "a.n3", "a.rdf", "a.jsonld", "a"])
@pytest.mark.parametrize(
    "data",
    [
        b"@prefix : <urn:> . :a :b :c .",
        b"<urn:a> <urn:b> <urn:c> <urn:g> .",
        b"GRAPH <urn:g> { <urn:a> <urn:b> <urn:c> }",
        b'{"@id": "urn:a", "urn:b": {"@id": "urn:c"}}',
    ],
)
def test_content_outranks_the_extension(data, file):
    assert located(data, file) == {("<urn:a>", "<urn:b>", "<urn:c>"): 1}


def test_the_syntax_that_reads_furthest_is_blamed():
    with pytest.raises(InputError, match=r"a\.ttl:2:.*N-Quads"):
        rdf.loads(b"<urn:a> <urn:b> <urn:c> <urn:g> .\n<urn:a> .", "a.ttl")


def entities(count, uses, first="x"):
    chain = (f'<!ENTITY e{n + 1} "{f"&e{n};" * uses}">' for n in range(count))
    return f'<!ENTITY e0 "{first}">{"".join(chain)}'


def test_entities_are_read_as_xml_defines_them():
    doctype = f"""<!DOCTYPE rdf:RDF [ <!-- {entities(30, 10)} -->
        <!ENTITY b '&a;"&a;>&amp;'> <!ENTITY a "é"> <!ENTITY a "late"> ]>"""
    assert (
        located(xml("&b;", doctype=doctype), "a.owl")["<urn:x:a>", "<urn:x:name>", r'"é\"é>&"'] == 5
    )


@pytest.mark.parametrize(
    ("declarations", "name"),
    [
        (entities(9, 10), "&e9;"),
        (entities(9, 10), "unused"),
        (entities(0, 0, "x" * 60_000), "&e0;" * 200),
        (entities(50, 1), "&e50;"),
        ("", "<a><b>" * 500 + "</b></a>" * 500),
    ],
    ids=["exponential", "unused", "quadratic", "chain", "elements"],
)
def test_xml_has_limits(declarations, name):
    with pytest.raises(LimitError):
        rdf.loads(xml(name, doctype=f"<!DOCTYPE r [{declarations}]>"), "a.rdf")


def test_deep_brackets_are_read_or_refused():
    depth = 50_000
    assert len(rdf.loads(b"[<urn:p> " * depth + b"1" + b"]" * depth + b".", "a.ttl")) == depth
    with pytest.raises(InputError, match=r"RDF 1\.2"):
        rdf.loads(b"<urn:a> <urn:p> <<( " * depth + b"1 1 1" + b")>>" * depth, "a.ttl")
    assert len(rdf.loads(b"<urn:a> <urn:p> '<<(', '''it's\n<<(''' . # <<(", "a.ttl")) == 2
