import json
import math
import random
from itertools import combinations, permutations
from xml.etree import ElementTree

import networkx
import pytest

from reasoner import LimitError
from reasoner.cli.process import run
from reasoner.formats import owltime
from reasoner.knowledge.timeline import bounds, building, order, wording
from reasoner.temporal import Constraint, Gap, Network, Relation, end, start

COURSE = """The course began on 1 March 2024.
The course lasted seven days.
The test was three days after the course."""
TENSED = """<TimeML>
<DCT><TIMEX3 tid="t0" type="DATE" value="2024-03-05" functionInDocument="CREATION_TIME"/></DCT>
<TEXT>It <EVENT eid="e1">rained</EVENT>. It will <EVENT eid="e2">snow</EVENT>.
It did not <EVENT eid="e3">hail</EVENT>.</TEXT>
<MAKEINSTANCE eiid="ei1" eventID="e1" pos="VERB" tense="PAST" aspect="NONE"/>
<MAKEINSTANCE eiid="ei2" eventID="e2" pos="VERB" tense="FUTURE" aspect="NONE"/>
<MAKEINSTANCE eiid="ei3" eventID="e3" pos="VERB" polarity="NEG"/>
</TimeML>"""


def follows(timeline):
    names = [each.description for each in timeline]
    return {each.description: {names[index] for index in each.follows} for each in timeline}


def chain(length):
    return "".join(f"ex:e{n} time:intervalBefore ex:e{n + 1} .\n" for n in range(length - 1))


def test_durations_and_offsets_give_bounds_and_their_lines(know):
    timeline = know(COURSE).timeline()
    test = timeline.events[-1]
    assert test.label == "the test"
    assert test.earliest_start == "2024-03-11T00:00:00Z"
    assert test.latest_start.startswith("2024-03-11T23:59:59")
    assert [each.line for each in test.sources] == [1, 2, 3]
    assert timeline.assumptions


def test_no_order_is_given_that_is_not_known(know):
    text = "The storm was before the audit. The flood was before the audit. Bo left."
    timeline = know(text).timeline()
    assert follows(timeline) == {
        "the storm": set(),
        "the flood": set(),
        "the audit": {"the storm", "the flood"},
        "Bo left": set(),
    }
    assert {each.earliest_start for each in timeline} == {None}


def test_what_a_group_did_is_one_event(know):
    timeline = know("Three servers failed before the audit.").timeline()
    assert follows(timeline)["the audit"] == {"three servers each failed"}


def test_what_is_not_actual_or_not_read_is_reported(know):
    timeline = know("Bo said that it rained. The pump did not leak.\nOf the of.").timeline()
    assert [each.label for each in timeline] == ["said"]
    assert [each.label for each in timeline.left_out] == ["rained", "leak"]
    assert [each.source.line for each in timeline.unread] == [2]


def test_tenses_are_assumptions(know):
    kb = know(a_tml=TENSED)
    assert follows(kb.timeline()) == {"rained": set(), "snow": {"rained"}}
    assert {each.kind for each in kb.timeline().assumptions} == {"tense"}
    assert [each.label for each in kb.timeline().left_out] == ["hail"]
    assert follows(kb.timeline(strict=True)) == {"rained": set(), "snow": set()}
    assert not kb.timeline(strict=True).assumptions
    question = 'ASK { [ rdfs:label "rained" ] r:precedes [ rdfs:label "snow" ] }'
    assert [kb.query(question, assume=each).askAnswer for each in (True, False)] == [True, False]


def test_an_assumption_gives_way_to_a_stated_order(know):
    timeline = know("The call was at 11:00. The raid was at 10:00. The call was before the raid.")
    timeline = timeline.timeline()
    assert follows(timeline)["the raid"] == {"the call"}
    assert [each.kind for each in timeline.dropped] == ["date"]
    assert not timeline.findings


def test_a_conflict_is_reported_and_the_rest_is_ordered(know, timeml):
    timeline = know(a_tml=timeml("1 BEFORE 2", "2 BEFORE 1", "3 IBEFORE 2")).timeline()
    assert follows(timeline) == {"storm": set(), "rescue": set(), "flood": {"rescue"}}
    assert [each.code for each in timeline.findings] == ["time/inconsistent"]


def test_all_kinds_of_source_share_one_calendar(know):
    graph = 'ex:fair time:hasTime [ time:inXSDgYear "2023" ] .'
    timeline = know("The audit was in May 2024.", graph, a_tml=TENSED).timeline()
    assert follows(timeline)["the audit"] == {"fair", "rained"}


def test_a_long_chain_cites_only_the_ends_of_its_lines(know):
    graph = 'ex:e0 time:hasBeginning [ time:inXSDDate "2024-03-01" ] .\n' + chain(500)
    timeline = know(turtle=graph).timeline()
    assert [each.follows for each in timeline] == [(), *((n,) for n in range(499))]
    last = timeline.events[-1]
    assert last.earliest_start == "2024-03-01T00:00:00Z"
    assert not last.sources_complete
    assert len(last.sources) <= bounds.MAX_CITED + 1
    assert (last.sources[0].line, last.sources[-1].line) == (2, 501)


def test_limits_are_reported(know, monkeypatch):
    kb = know(turtle=chain(5) + 'ex:e1 time:hasXSDDuration "PT1H" .')
    monkeypatch.setattr(building, "MAX_CLOSED", 3)
    assert [each.code for each in kb.timeline().findings] == ["time/partial"]
    monkeypatch.setattr(order, "MAX_LINKS", 3)
    with pytest.raises(LimitError):
        kb.timeline()


def random_network(rng):
    """Facts that are true of some intervals."""
    spans = {f"e{n}": (at := rng.randrange(12), at + rng.randrange(1, 4)) for n in range(7)}
    for _ in range(9):
        a, b = rng.sample(sorted(spans), 2)
        true, length = Relation.between(spans[a], spans[b]), spans[a][1] - spans[a][0]
        yield rng.choice(
            [
                Constraint(a, true, b),
                Constraint(a, true | rng.choice([*Relation.ANY]), b),
                Gap.lasting(a, length, length + rng.randrange(2)),
                Gap.dated(start(a), spans[a][0] - rng.randrange(3), spans[a][0]),
                Gap.between(start(a), end(b), spans[b][1] - spans[a][0], math.inf),
            ]
        )


@pytest.mark.parametrize("seed", range(20))
def test_a_timeline_agrees_with_the_closure_of_its_network(know, seed):
    network = Network(random_network(random.Random(seed)))
    timeline = know(a_ttl=owltime.dumps(network)).timeline()
    names = [each.label for each in timeline]
    assert sorted(names) == sorted(each for each in network.intervals if isinstance(each, str))
    known = networkx.DiGraph()
    known.add_nodes_from(names)
    known.add_edges_from(
        (b, a) for a, b in permutations(names, 2) if network.relation(a, b) in Relation.PRECEDES
    )
    direct = networkx.transitive_reduction(known)
    assert follows(timeline) == {name: set(direct[name]) for name in names}
    assert all(network.relation(a, b) not in Relation.YOUNGER for a, b in combinations(names, 2))
    for each in timeline:
        assert each.start == network.bounds(start(each.label))
        assert each.end == network.bounds(end(each.label))
        assert bool(each.sources) == each.is_dated


@pytest.mark.parametrize(
    "position", ["2024-03-01T10:00:00Z", "2024-03-01", "2024-03", "0001", "-0500", "-9000000"]
)
def test_a_drawing_keeps_text_as_text(know, position):
    graph = rf"""ex:a rdfs:label "<script>&\u0001" ; time:inXSDDateTime "{position}" .
        ex:b time:intervalBefore ex:c . ex:d a time:Interval ."""
    root = ElementTree.fromstring(know(turtle=graph).timeline().to_svg())
    assert "<script>&\ufffd" in root.itertext()
    assert not root.findall(".//{*}script")


def test_the_command_prints_text_json_and_svg(tmp_path, capsys):
    (file := tmp_path / "a.txt").write_text(COURSE)

    def output(*options):
        assert run(["timeline", str(file), *options]) == 0
        return capsys.readouterr().out

    assert "starts on 11 March 2024; ends between 11 March 2024 at 00:00 and 12 March" in output()
    assert "(from a.txt:1,2,3)" in output()
    printed = json.loads(output("--json", "--strict"))
    assert (printed["schema"], printed["assumptions"]) == (1, [])
    assert printed["events"][-1]["follows"] == [0, 1]
    assert output("--format", "svg").startswith("<svg")
    file.write_text("Bo is tall.")
    assert output() == "no events\n"
    assert ElementTree.fromstring(output("--format", "svg")) is not None


def test_what_changes_by_itself_is_worded_as_the_subject(know):
    kb = know("The crane collapsed before the audit. No pump exploded. Atlas is a pump.")
    assert follows(kb.timeline())["the audit"] == {"the crane collapsed"}
    assert kb.ask("Did Atlas explode?").proof[-1].claim == "Atlas did not explode"


@pytest.mark.parametrize(
    ("clock", "words"), [("23:59:59.999", "24:00"), ("23:59:59.999999", "23:59:59.999999")]
)
def test_the_last_moment_of_a_day_is_worded_as_a_time(know, clock, words):
    stamp = f'"2024-03-01T{clock}Z"^^<http://www.w3.org/2001/XMLSchema#dateTimeStamp>'
    [event] = know(turtle=f"ex:close time:inXSDDateTimeStamp {stamp} .").timeline()
    assert wording.dates(event) == f"on 1 March 2024 at {words}"
