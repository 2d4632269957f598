from itertools import combinations

import pytest

from reasoner.formats import timeml
from reasoner.formats.timeml import values
from reasoner.temporal import Network, calendar, start


def document(*lines):
    """Four events a to d on line 1, then the given lines."""
    events = "".join(f'<EVENT eid="{name}">{name}</EVENT>' for name in "abcd")
    return timeml.loads("\n".join([f"<TimeML>{events}", *lines, "</TimeML>"]).encode(), "a.tml")


def timex(tid, value, words="", **attributes):
    is_duration = value.startswith("P") and "_" not in value
    attributes = {"type": "DURATION" if is_duration else "DATE", "value": value, **attributes}
    written = " ".join(f'{name}="{each}"' for name, each in attributes.items())
    return f'<TIMEX3 tid="{tid}" {written}>{words}</TIMEX3>'


def tlink(first, kind, second):
    one = "timeID" if first[0] == "t" else "eventInstanceID"
    other = "relatedToTime" if second[0] == "t" else "relatedToEventInstance"
    return f'<TLINK {one}="{first}" relType="{kind}" {other}="{second}"/>'


def errors(read):
    return [each for each in timeml.validate(read) if each.severity == "error"]


def findings(*lines):
    found = errors(document(*lines))
    return [(each.code, [source.line for source in each.related] or each.line) for each in found]


def parsed(tid, text):
    """Read "VALUE", "VALUE MOD" or "VALUE=its words"."""
    text, _, words = text.partition("=")
    value, *modifier = text.split()
    return timex(tid, value, words, **({"mod": modifier[0]} if modifier else {}))


@pytest.mark.parametrize(
    ("first", "kind", "second", "conflicts"),
    [
        ("2012-W10", "BEFORE", "2012-03-01", True),
        ("2012-W10", "INCLUDES", "2012-03-04", False),  # its writer's week may start on Sunday
        ("2012-03-01TEV", "BEFORE", "2012-03-01TMO", True),
        ("2012-FA", "BEFORE", "2012-SP", True),
        ("2012-Q3", "BEFORE", "2012-Q1", True),
        ("2012-Q1", "INCLUDES", "2012-09", False),  # a fiscal quarter
        ("2012-Q1", "INCLUDES", "2013-09", True),
        ("199", "INCLUDES", "2000-06", True),
        ("BC0044", "BEFORE", "BC0100", True),
        ("KA12", "BEFORE", "MA65", True),
        ("2012 START", "INCLUDES", "2012-12", True),
        ("2012 END", "INCLUDES", "2012-12", False),
        ("2012 APPROX", "INCLUDES", "2013-06", False),
        ("2012 BEFORE", "INCLUDES", "1990", False),
        ("2012 ON_OR_BEFORE", "AFTER", "2013", True),
        ("2012 AFTER", "BEFORE", "2011", True),
        ("2012-03-01T10:00Z", "BEFORE", "2012-03-01T10:30+01:00", True),
        ("2012-03-01T23:00Z", "BEFORE", "2012-03-01T10:00", False),
        ("2012-03-02T01:00Z", "BEFORE", "2012-03-01T10:00", True),
        ("2012-03", "IS_INCLUDED", "2012-03", False),
        ("2012-03=March 2012", "IS_INCLUDED", "2012-03=Mar. 2012", False),
        ("2012-03-01=1 March 2012", "IS_INCLUDED", "2012-03=March 2012", False),
        ("2011=2011", "BEFORE", "2012=2012", False),
        ("2012=2012", "IS_INCLUDED", "2012-03", True),
        ("2012=2012", "AFTER", "2012-03", True),
        ("2012=later in 2012", "AFTER", "2012-03", False),
        ("P2D", "IS_INCLUDED", "2012-03-01", True),
        ("P1M", "SIMULTANEOUS", "P4W", False),
        ("P1M", "SIMULTANEOUS", "P5W", True),
        ("P1M APPROX", "SIMULTANEOUS", "P5W", False),
        ("PT1H LESS_THAN", "INCLUDES", "PT2H", True),
        ("PT1H MORE_THAN", "INCLUDES", "PT2H", False),
        ("PXD", "INCLUDES", "P1Y", False),
        ("P0D", "INCLUDES", "PT1S", False),
    ],
)
def test_two_values_and_a_link(first, kind, second, conflicts):
    found = findings(parsed("t1", first), parsed("t2", second), tlink("t1", kind, "t2"))
    assert found == [("time/value-conflict", [2, 3, 4])] * conflicts


@pytest.mark.parametrize(
    ("value", "kind", "conflicts"),
    [
        ("PAST_REF", "AFTER", True),
        ("PAST_REF", "INCLUDES", False),
        ("PRESENT_REF", "BEFORE", True),
        ("PRESENT_REF", "IS_INCLUDED", False),
        ("FUTURE_REF", "BEFORE", True),
        ("2012-03-01", "BEFORE", False),
    ],
)
def test_against_the_creation_time(value, kind, conflicts):
    creation = timex("t0", "2012-03-01", "2012-03-01", functionInDocument="CREATION_TIME")
    found = findings(creation, timex("t1", value), tlink("t1", kind, "t0"))
    assert found == [("time/value-conflict", [3, 4])] * conflicts


def test_a_document_has_one_local_time():
    local = timex("t1", "2012-03-01T10:00"), timex("t2", "2012-03-01T11:00")
    found = findings(*local, timex("t3", "2012-03-01T10:00Z"), tlink("t2", "BEFORE", "t1"))
    assert found == [("time/value-conflict", [2, 3, 5])]


def test_a_set_has_no_length():
    daily = timex("t1", "P1D", type="SET")
    assert not findings(daily, timex("t2", "P1Y"), tlink("t1", "INCLUDES", "t2"))


def test_a_duration_from_its_anchor_gives_bounds():
    read = document(
        timex("t1", "2012-03-01"), timex("t2", "P7D", beginPoint="t1"), tlink("a", "IAFTER", "t2")
    )
    network = Network([*read.constraints, *values.facts(read)])
    assert network.bounds(start("a")) == calendar.period("2012-03-08")


def test_an_invalid_value_is_located_and_the_rest_is_checked():
    assert findings(
        timex("t1", "2023-02-30"),
        timex("t2", "soon"),
        timex("t3", "2023"),
        timex("t4", "2022"),
        tlink("t1", "BEFORE", "t3"),
        tlink("t3", "BEFORE", "t4"),
    ) == [("time/invalid-value", 2), ("time/invalid-value", 3), ("time/value-conflict", [4, 5, 7])]


def test_the_link_to_drop_is_named_only_if_there_is_no_choice():
    ring = [tlink("a", "BEFORE", "b"), tlink("b", "BEFORE", "c"), tlink("c", "BEFORE", "a")]
    [finding] = errors(document(*ring))
    assert "repair" not in finding.message
    [finding] = errors(document(*ring, tlink("a", "BEFORE", "d"), tlink("d", "BEFORE", "c")))
    assert finding.message.endswith('drops the link on line 4, that "c" (c) is before "a" (a)')


@pytest.mark.parametrize(
    ("corpus", "invalid"), [("timebank", 0), ("aquaint", 0), ("aquaint-1.0", 2)]
)
def test_the_corpora(corpora, corpus, invalid):
    for path in sorted((corpora / "time" / corpus).rglob("*.tml")):
        read = timeml.loads(path.read_bytes(), path.name)
        invalid -= len([*values.invalid_values(read)])
        statements = [*read.constraints, *values.facts(read)]
        for finding in timeml.validate(read):
            if finding.code == "time/value-conflict":
                cited = finding.related
                for some in (cited, *combinations(cited, len(cited) - 1)):
                    part = Network(each for each in statements if each.source in (None, *some))
                    assert part.is_consistent() == (some != cited)
            if "cheapest repair" in finding.message and finding.code == "time/inconsistent":
                dropped = (each.statement.claim for each in read.network().repair())
                assert finding.message.endswith(tuple(dropped))
    assert invalid == 0
