import pytest

from reasoner.errors import InputError, LimitError
from reasoner.formats import xml


def test_elements_are_located_past_other_markup():
    text = (
        '<?xml version="1.0"?><!DOCTYPE a SYSTEM "<absent>.dtd" [<!-- <c> --><!ELEMENT a ANY>]>\n'
        "<a>é<!-- <c> --><![CDATA[<c>]]><?pi <c>?><b x='>'\n/>!</a>"
    )
    tree = xml.Tree(text.encode(), "a.xml")
    places = [(at.line, at.column, at.text) for at in map(tree.source, tree.elements("*"))]
    assert places == [(2, 1, "<a>"), (2, 42, "<b x='>'\n/>")]
    assert xml.text_of(tree.root) == "é<c>!"


def test_names_ignore_namespaces_and_columns_count_the_declaration():
    data = b'<?xml version="1.0" encoding="latin1"?><a xmlns:n="urn:n"><n:b/><!--<!ENTITY--></a>'
    tree = xml.Tree(data, "a.xml")
    (element,) = tree.elements("b")
    assert (xml.name_of(element), tree.source(element).column) == ("b", data.index(b"<n:b") + 1)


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
    tree = xml.Tree(data, "a.xml")
    assert (tree.root.text, tree.source(tree.root).line) == ("Škoda", 2)


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        (b"", 1, "empty"),
        (b"<a>\n<b x=", 2, "not well-formed"),
        (b"<a>\n\n</b>", 3, "mismatch"),
        (b"<a>" * 5000, 1, "256 deep"),
        (b'<!DOCTYPE a [\n<!ENTITY e "text">]><a>&e;</a>', 2, "entities"),
        (b"\x89PNG\0\0", None, "binary"),
    ],
    ids=["empty", "truncated", "mismatched", "deep", "entity", "binary"],
)
def test_bad_input_is_located(data, line, words):
    with pytest.raises(InputError, match=words) as raised:
        xml.Tree(data, "a.xml")
    assert (raised.value.file, raised.value.line) == ("a.xml", line)


@pytest.mark.parametrize(
    ("content", "message"),
    [("<s>" * 257 + "</s>" * 257, "more than 256 deep"), ("x" * 10_000_001, "more than 10 MB")],
    ids=["depth", "text"],
)
def test_a_file_past_a_limit_is_not_called_malformed(content, message):
    with pytest.raises(LimitError, match=message) as raised:
        xml.Tree(f"<a>\n{content}</a>".encode(), "a.xml")
    assert raised.value.line == 2
