import csv
from itertools import combinations
from pathlib import Path

import pytest

from reasoner.errors import InputError
from reasoner.formats import timeml
from reasoner.temporal import Network, Relation

EXAMPLES = Path(__file__).parents[3] / "examples" / "timeml"


def load(path, **options):
    return timeml.loads(path.read_bytes(), path.name, **options)


def document(*lines, **options):
    """Three events a, b and c on line 1, then the given lines."""
    events = "".join(f'<EVENT eid="{name}">{name}</EVENT>' for name in "abc")
    text = "\n".join([f"<TimeML>{events}", *lines, "</TimeML>"])
    return timeml.loads(text.encode(), "a.tml", **options)


def errors(document):
    """These documents are too terse to be free of warnings, but for that of a self-link."""
    found = timeml.validate(document)
    return [each for each in found if each.severity == "error" or each.code == "time/self-link"]


def tlink(first, kind, second):
    return f'<TLINK eventInstanceID="{first}" relType="{kind}" relatedToEventInstance="{second}"/>'


def slink(first, kind, second):
    ends = f'eventInstanceID="{first}" subordinatedEventInstance="{second}"'
    return f'<SLINK relType="{kind}" {ends}/>'


def test_a_clean_document():
    harbour = load(EXAMPLES / "harbour.tml")
    toppled = harbour.events[0]
    assert harbour.text.startswith("\nA crane toppled during the gale on Monday.\n")
    assert (toppled.words, toppled.eid, toppled.eiids) == ("toppled", "e1", ("ei1",))
    assert (toppled.source.line, toppled.source.column) == (6, 9)
    assert harbour.creation_time.value == "2024-03-08"
    assert [link.context for link in harbour.constraints[3:]] == [None, 'reported by "said" (ei4)']
    assert timeml.validate(harbour) == []
    why = harbour.network().explain("ei1", "ei3")
    assert why.claim == '"toppled" (ei1) is before "searched" (ei3)'
    assert [premise.source.line for premise in why.premises] == [15, 17]


def test_a_conflict_cites_only_the_links_that_it_needs():
    (finding,) = timeml.validate(load(EXAMPLES / "bakery.tml"))
    assert (finding.code, finding.line) == ("time/inconsistent", 15)
    assert [source.line for source in finding.related] == [11, 12, 15]


@pytest.mark.parametrize(
    ("during", "expected"),
    [("equals", "="), ("during", "di"), ("during, starts, finishes or equals", "di si fi =")],
)
def test_readings_of_during(during, expected):
    (link,) = document(tlink("a", "during_inv", "b"), during=during).constraints
    assert link.content.relation is Relation.parse(expected)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (tlink("a", "BEFORE", "z"), "dangling-id"),
        ('<MAKEINSTANCE eiid="z1" eventID="z"/>', "dangling-id"),
        ('<TIMEX3 tid="t"/><TIMEX3 tid="t"/>', "duplicate-id"),
        (tlink("a", "SOON", "c"), "unknown-relation"),
        (slink("a", "SOON", "c"), "unknown-relation"),
        (tlink("c", "IDENTITY", "c"), "self-link"),
        ('<TLINK relType="BEFORE" timeID="a"/>', "missing-attribute"),
    ],
)
def test_a_faulty_element_is_reported_and_the_rest_checked(line, code):
    findings = errors(document(line, tlink("a", "BEFORE", "b"), tlink("a", "AFTER", "b")))
    assert [(f.code, f.line) for f in findings] == [(f"time/{code}", 2), ("time/inconsistent", 4)]


def test_instances_of_one_event_are_separate_intervals():
    instances = [f'<MAKEINSTANCE eiid="a{n}" eventID="a"/>' for n in (1, 2)]
    twice = document(*instances, tlink("a1", "BEFORE", "a2"))
    assert twice.events[0].eiids == ("a1", "a2")
    assert errors(twice) == []


@pytest.mark.parametrize(
    ("lines", "not_actual"),
    [
        ([slink("a", "FACTIVE", "b")], set()),
        ([slink("b", "FACTIVE", "c"), slink("a", "modal", "b")], {"b", "c"}),
        ([slink("a", "CONDITIONAL", "b")], {"a", "b"}),
        ([slink("a", "COUNTER_FACTIVE", "b")], {"b"}),
        (['<MAKEINSTANCE eiid="a1" eventID="a" polarity="NEG"/>'], {"a1"}),
        (['<MAKEINSTANCE eiid="a1" eventID="a" modality="might"/>'], {"a1"}),
    ],
)
def test_contexts(lines, not_actual):
    assert set(document(*lines).contexts) == not_actual


@pytest.mark.parametrize(
    ("first", "second", "modifier", "conflicts"),
    [
        ("2012-09", "2012-03", "", True),
        ("2013", "2012-12-31T23:59", "", True),
        ("2012-03-01T10", "2012-03-01T09:59:59", "END", True),
        ("2012-03", "2012-09", "", False),
        ("2012-03-31", "2012-03", "", False),
        ("2012-12-31", "2012", "", False),
        ("2012-05", "2012-03", "APPROX", False),
        ("2012-09", "PAST_REF", "", False),
    ],
)
def test_links_against_dates(first, second, modifier, conflicts):
    dated = document(
        f'<TIMEX3 tid="t1" type="DATE" value="{first}"/>',
        f'<TIMEX3 tid="t2" type="DATE" value="{second}" mod="{modifier}"/>',
        tlink("a", "IS_INCLUDED", "t1"),
        tlink("c", "BEFORE", "a"),
        tlink("b", "IS_INCLUDED", "t2"),
        tlink("a", "BEFORE", "b"),
    )
    found = [(f.code, [source.line for source in f.related]) for f in errors(dated)]
    assert found == [("time/value-conflict", [2, 3, 4, 6, 7])] * conflicts


def test_other_xml_is_refused():
    with pytest.raises(InputError, match=r"a\.xml:1:1: expected <TimeML>"):
        timeml.loads(b"<html/>", "a.xml")


@pytest.mark.parametrize(
    ("column", "during"), [*zip(["eq", "d", "dsfe"], timeml.During, strict=True)]
)
def test_the_corpora(corpora, column, during):
    with (corpora / "time/expected/consistency.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    paths = {
        (name, path.stem): path
        for name in {row["set"] for row in rows}
        for path in (corpora / "time" / name).rglob("*.tml")
    }
    for row in rows:
        read = load(paths[row["set"], row["doc"]], during=during)
        conflicts = [f for f in timeml.validate(read) if f.code == "time/inconsistent"]
        assert bool(conflicts) == (row[f"during_{column}"] != "ok"), row
        for conflict in conflicts:
            links = [link for link in read.constraints if link.source in conflict.related]
            assert not Network(links).is_consistent()
            assert all(Network(s).is_consistent() for s in combinations(links, len(links) - 1))
        if column == "eq" and not conflicts:
            fixed = sum(len(known.relation) == 1 for known in read.network().closure())
            assert fixed == 2 * int(row["determined_pairs_during_eq"]), row


def test_a_time_in_dct_is_the_creation_time_though_it_names_no_function():
    time = '<TIMEX3 tid="t0" type="DATE" value="2024-03-15">15 March</TIMEX3>'
    text = f"<TimeML><DCT>{time}</DCT><TEXT>It rained.</TEXT></TimeML>"
    document = timeml.loads(text.encode(), "a.tml")
    assert document.creation_time.value == "2024-03-15"
