from pathlib import Path

import pytest
from lxml import etree

from reasoner.formats import timeml
from reasoner.temporal import Relation

HARBOUR = (Path(__file__).parents[3] / "examples/timeml/harbour.tml").read_text()
TEMPEVAL1 = """<!-- first --><TempEval>
Wire <TIMEX3 tid="t0" type="DATE"
  value="2024-03-08" functionInDocument="CREATION_TIME">Friday</TIMEX3>
<s>It <EVENT eid="e1" class="STATE" tense="PAST" mainevent="YES">rained</EVENT><!-- hard -->.</s>
<s>We <EVENT eid="e2" class="OCCURRENCE" tense="PPI">left</EVENT> &amp; so on.</s>
<TLINK lid="l1" relType="BEFORE" eventID="e1" relatedToTime="t0" task="B"/>
<TLINK lid="l2" relType="OVERLAP" eventID="e1" relatedToEvent="e2" task="C"/>
<TLINK eventID="e2" relatedToTime="t0"/>
</TempEval>"""


def read(text):
    return timeml.loads(text if isinstance(text, bytes) else text.encode(), "a.tml")


def convert(text, variant):
    data, losses = timeml.convert(read(text), variant)
    assert read(data).variant == variant
    return read(data), [loss.message for loss in losses]


def canonical(data):
    return etree.tostring(etree.fromstring(data).getroottree(), method="c14n")


def links(document):
    return [(link.first, link.kind, link.second, link.task) for link in document.links]


def test_tempeval1_is_read():
    document = read(TEMPEVAL1)
    assert [link.lid for link in document.links] == ["l1", "l2", "#3"]
    assert links(document)[1:] == [("e1", "OVERLAP", "e2", "C"), ("e2", None, "t0", None)]
    assert document.network().relation("e1", "e2") is Relation.CONTEMPORARY
    mentions = (*document.times, *document.events)
    places = [(document.text[slice(*each.offset)], each.sentence) for each in mentions]
    assert places == [("Friday", None), ("rained", 0), ("left", 1)]


def test_sentences_are_found_where_none_are_marked():
    document = read(HARBOUR)
    assert [event.sentence for event in document.events] == [0, 0, 1, 2, 2]
    assert document.creation_time.offset is document.creation_time.sentence is None
    across = read('<TimeML>Go. <EVENT eid="e1">Stop. Now</EVENT> rest. End.</TimeML>')
    assert [across.text[a:b] for a, b in across.sentences] == ["Go.", "Stop. Now rest.", "End."]


def test_a_copy_with_other_types():
    document = read(TEMPEVAL1)
    typed = document.with_types({"l1": None, "#3": "AFTER"})
    assert [link.kind for link in read(timeml.dumps(typed)).links] == [None, "OVERLAP", "AFTER"]
    assert [link.kind for link in document.links] == ["BEFORE", "OVERLAP", None]
    for kinds in {"l9": "AFTER"}, {"l1": "SOON"}:
        with pytest.raises(ValueError, match=r"no TLINK|no relType"):
            document.with_types(kinds)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_its_own_variant_loses_nothing(encoding):
    odd = '<?pi x?><x:note xmlns:x="u:x" a="&#10;&lt;"><![CDATA[<é>]]><!--c--></x:note></TEXT>'
    text = HARBOUR.replace("</TEXT>", odd) + "<!-- end -->"
    for variant in None, "timeml":
        assert canonical(timeml.dumps(read(text.encode(encoding)), variant)) == canonical(
            text.encode()
        )


def test_to_tempeval1():
    turned = '<TLINK timeID="t1" relType="IBEFORE" relatedToEventInstance="ei4"/>'
    of_times = '<TLINK timeID="t1" relType="BEFORE" relatedToTime="t0"/>'
    again = '<MAKEINSTANCE eiid="ei9" eventID="e1"/>'
    again += '<TLINK eventInstanceID="ei9" relType="BEFORE" relatedToTime="t0"/>'
    text = HARBOUR.replace("</TimeML>", f"{turned}{of_times}{again}</TimeML>")
    document, losses = convert(text, "tempeval1")
    assert links(document) == [
        ("e1", "OVERLAP", "e2", None),
        ("e2", "OVERLAP", "t1", "A"),
        ("e3", "AFTER", "e2", "C"),
        ("e4", "BEFORE", "t0", "B"),
        ("e5", "BEFORE", "e4", None),
        ("e4", "AFTER", "t1", None),
    ]
    assert document.events[4].attributes["aspect"] == "PERFECTIVE"
    assert read(HARBOUR).text in document.text
    assert timeml.validate(document) == []
    assert losses == [
        "the attribute eiid is dropped (5 times)",
        "an event's instances after its first are dropped",
        "IS_INCLUDED becomes OVERLAP (2 times)",
        "IBEFORE, turned round, becomes AFTER",
        "a TLINK between two times is dropped",
        "a TLINK to a missing or dropped instance is dropped",
        *(f"<{tag}> is dropped, but not its text" for tag in ("DOCID", "DCT", "TEXT")),
        "<SLINK> is dropped",
    ]


def test_from_tempeval1():
    document, losses = convert(TEMPEVAL1, "tempeval3")
    assert document.text == "It rained.\nWe left & so on."
    assert document.creation_time.value == "2024-03-08"
    assert links(document)[:2] == [("ei1", "BEFORE", "t0", None), ("ei1", None, "ei2", None)]
    assert [event.instances[0].attributes for event in document.events] == [
        {"eiid": "ei1", "eventID": "e1", "tense": "PAST"},
        {"eiid": "ei2", "eventID": "e2", "comment": "tense=PPI"},
    ]
    assert all(each in timeml.dumps(document) for each in (b"<!-- first -->", b"<!-- hard -->"))
    assert losses == [
        "a tense that TimeML lacks is kept only as a comment",
        "OVERLAP becomes NONE, and is kept only as a comment",
        "the attribute mainevent is dropped",
        "the attribute task is dropped (2 times)",
        "<s> is dropped, but not its text (2 times)",
    ]


def test_dumps_does_not_lose_in_silence():
    with pytest.warns(UserWarning, match="becomes|dropped|comment"):
        timeml.dumps(read(TEMPEVAL1), "timeml")


@pytest.mark.parametrize("variant", ["tempeval1", "tempeval3"])
@pytest.mark.parametrize(
    "text",
    [
        "<TimeML/>",
        '<!DOCTYPE TimeML SYSTEM "a.dtd"><TimeML>a&nbsp;b<?p?><TLINK/></TimeML>',
        '<TimeML xmlns="u:"><TEXT/><TIMEX3 tid="t0" functionInDocument="CREATION_TIME"/></TimeML>',
        '<TimeML><EVENT>a</EVENT><MAKEINSTANCE eiid="i" eventID="x"/><TLINK>b</TLINK></TimeML>',
    ],
)
def test_odd_documents_keep_their_text(text, variant):
    document, _ = convert(text, variant)
    assert read(text).layout.whole in document.layout.whole


def test_every_corpus_is_written_without_loss(corpora):
    paths = sorted((corpora / "time").rglob("*.tml"))
    assert len(paths) > 800
    for path in paths:
        assert canonical(timeml.dumps(read(data := path.read_bytes()))) == canonical(data), path


@pytest.mark.parametrize("variant", timeml.Variant)
def test_conversion_keeps_the_text_and_mentions_of_the_corpora(corpora, variant):
    for path in sorted((corpora / "time").rglob("*.tml"))[::17]:
        before = read(path.read_bytes())
        after = read(timeml.convert(before, variant)[0])
        assert before.layout.whole.strip() in after.layout.whole, path
        assert [(e.eid, e.words) for e in after.events] == [(e.eid, e.words) for e in before.events]
        assert {t.tid: t.attributes for t in after.times} == {
            t.tid: t.attributes for t in before.times
        }
        assert after.network().is_consistent() or not before.network().is_consistent(), path
