import pytest

from reasoner.errors import InputError
from reasoner.formats import glossary
from reasoner.formats.detection import Format, UnsupportedFormatError, detect

SKOS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:a> skos:prefLabel "Café"@de, "café"@en ; skos:definition "a shop"@en, "ein Laden"@de .
<urn:b> skos:prefLabel "kill" ; skos:definition "cause to die" ."""


@pytest.mark.parametrize(
    ("file", "text", "encoding"),
    [
        ("a.csv", "term,definition\ncafé,a shop\nkill,cause to die", "utf-8"),
        (
            "a.csv",
            "Ours;;\r\n;;\r\nId;Term;Meaning\r\n1;café;a shop.\r\n\r\n2;kill;cause to die",
            "cp1252",
        ),
        ("a.txt", "Definition\tTerm\na shop\tcafé\ncause to die\tkill", "utf-16"),
        ("a.md", "- café: a shop\n- kill: cause\n  to die", "utf-8-sig"),
        ("a.md", "# Terms\n\n1. **café** – a *shop*\n2. **to kill:** cause to die", "utf-8"),
        ("glossary.md", "café\n: a shop\n\nkill (v.) - cause to die", "utf-8"),
        (
            "a.md",
            "| Term | Definition |\n|-|-|\n| café | a shop |\n| kill | cause to die |",
            "utf-8",
        ),
        ("a.ttl", SKOS, "utf-8"),
    ],
)
def test_every_layout_gives_the_same_entries(file, text, encoding):
    read = glossary.loads(data := text.encode(encoding), file)
    assert [(e.term, e.definition) for e in read.entries] == [
        ("café", "a shop"),
        ("kill", "cause to die"),
    ]
    assert not read.findings
    assert detect(data, file) is (Format.RDF if file == "a.ttl" else Format.GLOSSARY)


@pytest.mark.parametrize(
    "text", ["- Status: open\n- Owner: the team", "Ann: I left.\nBo: So did I."]
)
def test_fields_and_dialogue_are_text(text):
    assert detect(text.encode(), "notes.md") is Format.TEXT


def test_another_table_is_no_glossary():
    with pytest.raises(UnsupportedFormatError, match="only as a glossary"):
        detect(b"host,rack\natlas,4", "hosts.csv")
    with pytest.raises(InputError, match='"term" and "definition"'):
        glossary.loads(b"host,rack", "hosts.csv")


def test_faulty_entries_are_located_and_cost_only_themselves():
    rows = "term,definition\nbank,a firm\nBank,a slope\nrack,\n,a box\nhost,big, old\nfix,a patch"
    read = glossary.loads(rows.encode(), "a.csv")
    assert [(each.code, each.line) for each in read.findings] == [
        ("glossary/duplicate", 3),
        ("glossary/empty", 4),
        ("glossary/empty", 5),
        ("file/malformed", 6),
    ]
    assert [each.source.line for each in read.entries] == [2, 3, 7]


def test_circles():
    rows = "term,definition\nfault,a defect\ndefect,faults\nrisk,a risk\nto bin,put in a bin"
    found = glossary.circles(glossary.loads(rows.encode(), "a.csv").entries)
    assert sorted((each.line, each.message) for each in found) == [
        (2, '"fault" is defined by "defect", which is defined by "fault"'),
        (4, '"risk" is defined by itself'),
    ]
