import pytest

from reasoner.errors import InputError
from reasoner.formats.detection import Format, UnsupportedFormatError, detect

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
    [("a.pdf", b"", "extension"), ("a.xml", b"<root/>", "UCCA"), ("a.xml", b"<svg/>", "<svg>")],
)
def test_other_formats_are_refused_by_name(file, data, message):
    with pytest.raises(UnsupportedFormatError, match=message):
        detect(data, file)


@pytest.mark.parametrize("data", [b"", b"plain words", b"\x00\x01\x02"])
def test_an_xml_file_must_hold_xml(data):
    with pytest.raises(InputError, match="not XML"):
        detect(data, "a.xml")
