import gzip
import os

import pytest

from reasoner.errors import InputError
from reasoner.formats.detection import Format, UnsupportedFormatError, check_extension, detect

RDF_XML = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/>'


@pytest.mark.parametrize(
    ("file", "data", "expected"),
    [
        ("a.TXT", b"", Format.TEXT),
        ("a.b.Tml", b"", Format.TIMEML),
        ("a.ttl", b"", Format.RDF),
        ("a.xml", b"<!-- <rdf:RDF> --><TimeML><TEXT>cut off", Format.TIMEML),
        ("a.xml", RDF_XML.encode(), Format.RDF),
        ("a.xml", RDF_XML.encode("utf-16"), Format.RDF),
    ],
)
def test_formats(file, data, expected):
    assert detect(data, file) is expected


@pytest.mark.parametrize(
    ("file", "data", "message"),
    [
        ("a.pdf", b"", "extension"),
        ("notes", b"Atlas failed.", "without an extension; save it .* notes.txt"),
        ("notes.txt.gz", b"", "unzip it"),
        ("case.db", b"", "--store"),
        ("a.xml", b"<root/>", "UCCA"),
        ("a.xml", b"<svg/>", "<svg>"),
    ],
)
def test_other_formats_are_refused_by_name(file, data, message):
    with pytest.raises(UnsupportedFormatError, match=message):
        detect(data, file)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize("name", ["63", "terms.csv"])
def test_a_pipe_is_refused_with_a_remedy(name, tmp_path):
    os.mkfifo(tmp_path / name)
    with pytest.raises(UnsupportedFormatError, match="not a pipe or a device; save it"):
        check_extension(str(tmp_path / name))


@pytest.mark.parametrize("data", [b"", b"plain words", b"\x00\x01\x02"])
def test_an_xml_file_must_hold_xml(data):
    with pytest.raises(InputError, match="not XML"):
        detect(data, "a.xml")


@pytest.mark.parametrize(
    ("file", "data"),
    [
        ("a.json", b'{"@context": {}}'),
        ("a.json", '[{"@id": "urn:a"}]'.encode("utf-16")),
        ("a.xml", b"# note\r@prefix : <urn:x:> ."),
        ("a.txt", b"<urn:a> <urn:b> <urn:c> ."),
        ("download", RDF_XML.encode()),
        ("a.xml.gz", gzip.compress(RDF_XML.encode(), mtime=0)),
    ],
)
def test_rdf_is_told_by_content(file, data):
    assert detect(data, file) is Format.RDF


@pytest.mark.parametrize(
    ("file", "data"),
    [("a.json", b'{"name": 1}'), ("LICENSE", b"Base text"), ("a.gz", b"\x1f\x8bx")],
)
def test_other_content_is_passed_over(file, data):
    with pytest.raises(UnsupportedFormatError):
        detect(data, file)
