import pytest

from reasoner.errors import InputError
from reasoner.formats import xml


def test_elements_are_located_past_other_markup():
    text = (
        '<?xml version="1.0"?><!DOCTYPE a SYSTEM "<absent>.dtd" [<!-- <c> --><!ELEMENT a ANY>]>\n'
        "<a>é<!-- <c> --><![CDATA[<c>]]><?pi <c>?><b x='>'\n/>!</a>"
    )
    tags = xml.parse(text.encode(), "a.xml")
    places = [(tag.line, tag.column, tag.markup) for tag in tags]
    assert places == [(2, 1, "<a>"), (2, 42, "<b x='>'\n/>")]
    assert tags[0].text == "é<c>!"


@pytest.mark.parametrize(
    ("declared", "saved"),
    [
        ("UTF-8", "utf-8-sig"),
        ("UTF-8", "utf-16"),
        ("UTF-8", "cp1252"),
        ("UTF-16", "utf-8"),
        ("ISO-8859-2", "iso-8859-2"),
    ],
)
def test_encodings(declared, saved):
    data = f'<?xml version="1.0" encoding="{declared}"?>\r\n<a>Škoda</a>'.encode(saved)
    (root,) = xml.parse(data, "a.xml")
    assert (root.text, root.line) == ("Škoda", 2)


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        (b"", 1, "empty"),
        (b"<a>\n<b x=", 2, "not well-formed"),
        (b"<a>\n\n</b>", 3, "mismatch"),
        (b"<a>" * 5000, 1, "depth"),
        (b'<!DOCTYPE a [\n<!ENTITY e "text">]><a>&e;</a>', 2, "entities"),
        (b"\x89PNG\0\0", None, "binary"),
    ],
    ids=["empty", "truncated", "mismatched", "deep", "entity", "binary"],
)
def test_bad_input_is_located(data, line, words):
    with pytest.raises(InputError, match=words) as raised:
        xml.parse(data, "a.xml")
    assert (raised.value.file, raised.value.line) == ("a.xml", line)
