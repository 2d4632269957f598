import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner.errors import InputError, LimitError
from reasoner.formats.text.reader import MAX_BYTES, loads

LONG_LINE = "The faulty pump in the basement of the plant was replaced by Oswin"
NOTES = """\
---
title: Notes
date: "2024-03-14"
---
# Case *summary*

Mr. Oréane was **admitted** to [Fenwick](https://a.example/He) Vale
Hospital. He met Dr.
Nwosu &amp; `Bo`.

- A rash appeared
- It faded after
  two days. Bo left.

```
print(1)
```

| a | b |
|---|---|
| 1 | 2 |

![A chart](chart.png)
"""


def places(sources):
    return [(source.line, source.column, source.text) for source in sources]


def test_markdown():
    text = loads(NOTES, "notes.md")
    assert text.date == "2024-03-14"
    assert places(text.headings) == [(5, 3, "Case summary")]
    assert places(text.sentences) == [
        (7, 1, "Mr. Oréane was admitted to Fenwick Vale Hospital."),
        (8, 11, "He met Dr. Nwosu & Bo."),
        (11, 3, "A rash appeared"),
        (12, 3, "It faded after two days."),
        (13, 13, "Bo left."),
    ]
    assert [unread.source.line for unread in text.skipped] == [15, 19, 23]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_reads_alike(encoding, newline):
    assert loads(NOTES.replace("\n", newline).encode(encoding), "a.md") == loads(NOTES, "a.md")


@pytest.mark.parametrize(
    ("content", "headings", "sentences"),
    [
        ("", [], []),
        ("Orchard Notes\n\nBo sang.", ["Orchard Notes"], ["Bo sang."]),
        ("Orchard Notes\nBo sang.", ["Orchard Notes"], ["Bo sang."]),
        ("Notes on the outage\nAtlas failed.", ["Notes on the outage"], ["Atlas failed."]),
        ("Atlas failed\nBo is a cook\nAnn sang", [], ["Atlas failed", "Bo is a cook", "Ann sang"]),
        ("bo is a cook\nevery cook is tall", [], ["bo is a cook", "every cook is tall"]),
        ("Bo is a cook\nEvery cook sings.", [], ["Bo is a cook", "Every cook sings."]),
        ("Bo sang.\nAnn is a cook\nCy is tall", [], ["Bo sang.", "Ann is a cook", "Cy is tall"]),
        ("Bo met\nAnn in Leeds.", [], ["Bo met Ann in Leeds."]),
        ("Dogs bark\n\nPumps leak", [], ["Dogs bark", "Pumps leak"]),
        (f"- {LONG_LINE}\n  Tarrant", [], [f"{LONG_LINE} Tarrant"]),
        ("#\xa0Notes\n-\xa0Bo\xa0sang", ["Notes"], ["Bo sang"]),
        ("Bo repaired a\nmast", [], ["Bo repaired a mast"]),
        ("Atlas failed\nif Larch failed.", [], ["Atlas failed if Larch failed."]),
        ("    Bo sang.\n\n\tAnn sang.", [], ["Bo sang.", "Ann sang."]),
        ("• Bo sang\n• Ann sang", [], ["Bo sang", "Ann sang"]),
        ("Bo sang.\n---\n1. Ann sang.", [], ["Bo sang.", "Ann sang."]),
        ("2*3*4 is <big>.", [], ["2*3*4 is <big>."]),
    ],
)
def test_plain_text(content, headings, sentences):
    text = loads(content, "a.txt")
    assert [source.text for source in text.headings] == headings
    assert [source.text for source in text.sentences] == sentences


@given(st.text("aB .\n*_-#>[]()`&;|\\!<1"), st.sampled_from(["a.txt", "a.md"]))
def test_a_sentence_is_placed_at_its_first_letter(content, file):
    lines = content.split("\n")
    for source in loads(content, file).sentences:
        if source.text[0].isalpha():
            assert lines[source.line - 1][source.column - 1] == source.text[0]


def test_a_bad_date_is_located():
    with pytest.raises(InputError, match=r"a\.md:2:7: expected a date"):
        loads("---\ndate: 03/04/2024\n---\nBo sang.", "a.md")


def test_binary_data_is_refused():
    with pytest.raises(InputError, match="binary"):
        loads(b"\x00\x01\x81", "a.txt")


@pytest.mark.parametrize("content", [">" * 200 + " Bo sang.", " " * (MAX_BYTES + 1)], ids=len)
def test_limits(content):
    with pytest.raises(LimitError):
        loads(content, "a.md")


def test_what_is_only_quoted_or_supposed_is_set_aside():
    text = loads("It rings if:\n\n- Atlas fails.\n\nBo wrote.\n\n> Vega failed.\n", "a.md")
    assert [each.source.line for each in text.skipped] == [3, 7]
    assert not any("fail" in each.text for each in text.sentences)


@pytest.mark.parametrize(
    ("content", "kept", "skipped"),
    [
        ("- [ ] Bo sang.\n- [x] Cy sang.\n- [ ]\tDi sang.", ["Cy sang."], 2),
        ("~~Bo sang.~~", [], 1),
        ("Bo ~~sang\nloudly~~ danced.", ["Bo danced."], 1),
        ("Bo did <del>not</del> sing.", ["Bo did sing."], 1),
        ("# Common myths\n\n- Bo sang.\n\n# Findings\n\n- Cy sang.", ["Cy sang."], 1),
        ("# Risk Committee\n\n- Bo sang.", ["Bo sang."], 0),
        ("Untrue: Bo sang. Cy sang.", ["Cy sang."], 1),
        ("**Myth 2:** Bo sang.", [], 1),
        ("Bo sang. That is not true.", ["That is not true."], 1),
        ("Bo sang. Or so Cy thought.", ["Or so Cy thought."], 1),
        ("Bo sang. That is what the police claim.", ["That is what the police claim."], 1),
        ("Bo sang. So did Cy.", ["Bo sang.", "So did Cy."], 0),
        ("Cy said Bo sang. That was a lie.", ["Cy said Bo sang.", "That was a lie."], 0),
    ],
)
def test_what_a_text_disowns_is_set_aside(content, kept, skipped):
    text = loads(content, "a.md")
    assert [each.text for each in text.sentences] == kept
    assert len(text.skipped) == skipped


def test_allegations_are_kept_as_claims():
    text = loads("# Allegations\n\n- Bo sang.", "a.md", are_claims=True)
    assert [each.text for each in text.sentences] == ["Bo sang."]
