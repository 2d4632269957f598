import pytest

from reasoner.errors import InputError
from reasoner.formats.ucca import brackets, mrp, xml

TEXT = xml.dumps([brackets.parse("[H [A Zoë] [P left]]")]).decode()


def read(text):
    return xml.loads(text.encode(), "a.xml")[0]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("\n".join(TEXT.split("\n")[:5]), 5, "ends inside <node>"),
        ('<!DOCTYPE root [<!ENTITY a "b">]>' + TEXT, 1, "entities are not expanded"),
        ('<!DOCTYPE root SYSTEM "a.dtd">' + TEXT.replace("left", "&x;"), 1, "DTD"),
        (TEXT.replace('ID="0.1" ', "", 1), 5, "needs the attribute ID"),
        (TEXT.replace(' layerID="0"', ""), 3, "needs the attribute layerID"),
        ("<root/>", 1, "holds the tokens"),
        ("<html/>", 1, "begins with <root>"),
    ],
)
def test_refusals_are_located(text, line, message):
    with pytest.raises(InputError, match=message) as caught:
        read(text)
    assert caught.value.line == line


def test_unknown_markup_is_reported_and_passed_over():
    odd = '<note><node ID="9" type="FN"><node/></node></note><node by="me" ID="0.2"'
    passage = read(TEXT.replace('<node ID="0.2"', odd))
    assert [(each.code, each.line) for each in passage.faults] == [("ucca/ignored-markup", 8)] * 2
    assert xml.dumps([passage]).decode() == TEXT


def test_notes_after_an_edge_belong_to_its_unit():
    passage = read(TEXT.replace("</edge>", '</edge><extra remarks="hm"/>', 1))
    assert (passage.root.extra, passage.root.outgoing[0].extra) == ({"remarks": "hm"}, {})


def test_tokens_follow_their_ids():
    assert read(TEXT.replace('"0.1"', '"0.10"')).text == "left Zoë"


def test_a_further_layer_survives_mrp():
    layer = (
        '<layer layerID="2"><attributes name="coreference"/><node ID="2.1" type="Referent">'
        '<edge toID="1.3" type="mention"/><edge toID="0.2" type="cue"/></node></layer></root>'
    )
    passage = read(TEXT.replace("</root>", layer))
    written = xml.dumps(mrp.loads(mrp.dumps([passage]), "a.mrp"))
    assert written == xml.dumps([passage])
    assert [edge.child.id for edge in read(written.decode()).layer("2")[0].outgoing] == [
        "1.3",
        "0.2",
    ]


def test_a_character_that_xml_cannot_hold():
    with pytest.raises(InputError, match="XML cannot hold"):
        xml.dumps([brackets.parse("[H a\x07]")])
