import random
from pathlib import Path

import pytest

from reasoner.errors import InputError
from reasoner.formats import timeml
from reasoner.knowledge import convert

HARBOUR = Path(__file__).parents[3] / "examples/timeml/harbour.tml"


def converted(folder, name, content, **options):
    source, target = folder / name, folder / "out.tml"
    source.write_bytes(content.encode() if isinstance(content, str) else content)
    findings = convert(source, target, **options)
    assert [each for each in findings if each.severity == "error"] == []
    return timeml.loads(target.read_bytes(), str(target))


def test_text_becomes_valid_timeml(tmp_path):
    text = "Smith & Sons left <quickly> after the\x01 explosion yesterday."
    document = converted(tmp_path, "story.txt", text, date="2024-03-15")
    assert timeml.validate(document) == []
    assert document.text.strip() == text.replace("\x01", " ")
    assert [time.value for time in document.times] == ["2024-03-15", "2024-03-14"]
    assert [event.words for event in document.events] == ["left", "explosion"]
    assert [each.text for each in document.index.tree.elements("SIGNAL")] == ["after"]


@pytest.mark.parametrize(
    ("text", "date", "expected"),
    [
        ("---\ndate: 2020-01-02\n---\nIt *rained*.", "2024-03-15", "2020-01-02"),
        ("It rained.", None, "XXXX-XX-XX"),
    ],
)
def test_the_creation_time(tmp_path, text, date, expected):
    document = converted(tmp_path, "story.md", text, date=date)
    assert (document.creation_time.value, document.text.strip()) == (expected, "It rained.")
    assert timeml.validate(document) == []


def test_a_bad_date_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a date"):
        converted(tmp_path, "story.txt", "It rained.", date="Friday")


def test_a_tense_gives_way_to_a_date(tmp_path):
    document = converted(tmp_path, "story.txt", "It sank on 3 May 2030.", date="2024-03-15")
    assert [(link.kind, link.second) for link in document.links] == [("IS_INCLUDED", "t1")]


def test_links_hold_together_whatever_the_text_says(tmp_path):
    choose = random.Random(1).choice
    verbs = ["left", "had left", "will leave", "has been working"]
    times = ["in 1990", "in 2090", "since 2050", "until 1980", "yesterday", "for two days"]
    text = " ".join(
        f"Then she {choose(verbs)} {choose(times)} {choose(['before', 'after', 'during'])} the"
        f" strike {choose(times)}."
        for _ in range(15)
    )
    document = converted(tmp_path, "story.txt", text, date="2024-03-15")
    assert len(document.links) > 30
    assert timeml.validate(document) == []


@pytest.mark.parametrize("variant", list(timeml.Variant))
def test_reparsing_keeps_the_text_the_creation_time_and_the_variant(tmp_path, variant):
    data, _ = timeml.convert(timeml.loads(HARBOUR.read_bytes(), "harbour.tml"), variant)
    gold = timeml.loads(data, "gold.tml")
    system = converted(tmp_path, "gold.tml", data, reparse=True)
    assert system.variant is gold.variant
    assert system.text.rstrip() == gold.text.rstrip()
    assert system.creation_time.attributes == gold.creation_time.attributes
    assert timeml.validate(system) == []
    tallies, notes = timeml.compare(gold, system)
    assert notes == []
    assert tallies["event"].f1 > 0.7


def test_reparsing_replaces_annotations_and_keeps_other_markup(tmp_path):
    source = """<TimeML><TEXT><p>The <!-- draft --><EVENT eid="e9" class="STATE">ship</EVENT>
    sank on <b>3</b> May 2020.</p></TEXT></TimeML>"""
    document = converted(tmp_path, "old.tml", source, reparse=True)
    assert [event.words for event in document.events] == ["sank"]
    assert document.creation_time is None
    assert b"<p>The <!-- draft -->ship" in timeml.dumps(document)
    assert b"<b>3</b>" in timeml.dumps(document)
    assert timeml.validate(document) == []


def test_reparsing_our_own_output_changes_nothing(tmp_path):
    first = converted(tmp_path, "story.txt", "The gale began on Monday.", date="2024-03-15")
    second = converted(tmp_path, "first.tml", timeml.dumps(first), reparse=True)
    assert timeml.dumps(second) == timeml.dumps(first)


def test_another_language_is_kept_and_reported_but_not_annotated(tmp_path):
    source, target = tmp_path / "story.txt", tmp_path / "story.tml"
    source.write_text("It rained.\n\nDer Hafen wurde gestern wegen eines Sturms geschlossen.")
    [finding] = convert(source, target)
    document = timeml.loads(target.read_bytes(), "story.tml")
    assert (finding.code, finding.line) == ("convert/lost", 3)
    assert [event.words for event in document.events] == ["rained"]
    assert "Hafen" in document.text
