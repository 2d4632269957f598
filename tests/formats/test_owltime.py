import math
import random
from fractions import Fraction
from itertools import product

import pytest

from reasoner.formats import owltime
from reasoner.owl import Closure
from reasoner.rdf import PREFIXES, Document
from reasoner.temporal import EPOCH, Constraint, Gap, Instant, Network, Relation, end, start

HEADING = "".join(f"@prefix {k}: <{v}> . " for k, v in {**PREFIXES, "": "u:"}.items()) + "\n"
DAY, MS = 86_400, Fraction(1, 1000)


def read(turtle):
    return owltime.Times(Closure([Document(HEADING + turtle, "a.ttl")]))


def network_of(times):
    return Network(each.fact for each in times.readings)


@pytest.mark.parametrize(
    ("position", "bounds"),
    [
        ('inXSDDateTimeStamp "1970-01-02T01:00:00.5+01:00"', (DAY + 0.5, DAY + 0.5)),
        ('inXSDDateTime "1970-01-01T00:01:00"', (60, 60)),
        ('inXSDDate "1970-01-02"', (DAY, 2 * DAY - MS)),
        ('inXSDDate "1970-01-02-01:00"', (DAY + 3600, 2 * DAY + 3600 - MS)),
        ('inXSDgYearMonth "1970-02"', (31 * DAY, 59 * DAY - MS)),
        ('inXSDgYear "1969"', (-365 * DAY, -MS)),
        ('inXSDDate "1970-01-02" ; time:inXSDDateTime "1970-01-02T00:00:00+01:00"', (82800, 82800)),
        (
            'inDateTime [ time:year "1970" ; time:month "--01" ; time:day "---03" ; time:hour 5 ;'
            " time:unitType time:unitDay ]",
            (2 * DAY, 3 * DAY - MS),
        ),
        (
            "inDateTime [ time:year 1970 ; time:timeZone :somewhere ]",
            (-14 * 3600, 365 * DAY + 14 * 3600 - MS),
        ),
        (
            "inTimePosition [ time:numericPosition 12.5 ;"
            " time:hasTRS <http://dbpedia.org/resource/Unix_time> ]",
            (12.5, 12.5),
        ),
    ],
)
def test_a_position_bounds_its_instant(position, bounds):
    assert network_of(read(f":t time:{position} .")).bounds(start(Instant("<u:t>"))) == bounds


@pytest.mark.parametrize(
    ("duration", "limits"),
    [
        ('hasXSDDuration "P1DT1S"', (DAY + 1, DAY + 1)),
        ('hasXSDDuration "P1M"', (28 * DAY, 31 * DAY)),
        ("hasDuration [ time:numericDuration 1.5 ; time:unitType time:unitHour ]", (5400, 5400)),
        ("hasDurationDescription [ time:weeks 1 ; time:seconds 2 ]", (7 * DAY + 2, 7 * DAY + 2)),
    ],
)
def test_a_duration_bounds_its_interval(duration, limits):
    gap = network_of(read(f":a time:{duration} .")).gap(start("<u:a>"), end("<u:a>"))
    assert (gap.least, gap.most) == limits


def test_a_described_interval_is_its_whole_period():
    month = "time:hasDateTimeDescription [ time:year 2024 ; time:unitType time:unitMonth ;"
    times = read(f':a {month} time:month "--02" ] . :b {month} time:month "--03" ] .')
    assert network_of(times).relation("<u:a>", "<u:b>") is Relation.MEETS


@pytest.mark.parametrize(
    "turtle",
    [
        ":a time:hasBeginning :t ; time:hasEnd :t .",
        ':a time:hasXSDDuration "PT0S" .',
        ':a time:hasBeginning [ time:inXSDDateTimeStamp "2020-01-01T01:00:00+01:00" ] ;'
        ' time:hasEnd [ time:inXSDDateTimeStamp "2020-01-01T00:00:00Z" ] .',
    ],
)
def test_an_interval_of_no_length_is_an_instant_unless_it_is_proper(turtle):
    assert read(turtle).node("<u:a>") == Instant("<u:a>")
    assert network_of(read(turtle)).is_consistent()
    assert not network_of(read(f"{turtle} :a a time:ProperInterval .")).is_consistent()


def test_what_precedes_an_instant_may_end_at_it():
    assert network_of(read(":a r:precedes :t ; time:hasEnd :t .")).is_consistent()


@pytest.mark.parametrize(
    ("turtle", "code"),
    [
        (':t time:inXSDDate "2023-02-29" .', "time/invalid-value"),
        (':a time:hasXSDDuration "soon" .', "time/invalid-value"),
        (':a time:before "2020" .', "time/invalid-value"),
        (":a time:hasDurationDescription [ time:days 1e999999999 ] .", "time/invalid-value"),
        (":a time:hasDurationDescription [ time:days -1 ] .", "time/invalid-value"),
        ("[] a r:Gap ; r:from :a .", "time/invalid-value"),
        ("[] a r:Alternatives ; r:from :a ; r:to :b ; r:oneOf :c .", "time/invalid-value"),
        (":t time:inDateTime [ time:year 5761 ; time:hasTRS :Hebrew ] .", "time/not-applied"),
        (":t time:inDateTime [ time:year 2020, 2021 ] .", "time/not-applied"),
        (":a time:hasDuration [ time:numericDuration 1 ; time:unitType :u ] .", "time/not-applied"),
        (":a time:hasTime :b, :c .", "time/not-applied"),
    ],
)
def test_a_value_that_cannot_be_used_is_a_located_finding(turtle, code):
    times = read(turtle)
    assert [(each.code, each.line) for each in times.findings()] == [(code, 2)]
    assert not times.readings


def random_fact(rng, nodes):
    one, other = rng.choice(nodes), rng.choice(nodes)
    if rng.random() < 0.5:
        bits = rng.choice([1 << rng.randrange(13), rng.randrange(8192), Relation.PRECEDES.value])
        return Constraint(one, Relation(bits), other)
    least = Fraction(rng.randrange(-40, 40), 4)
    limits = rng.choice([(least, least), (least, least + 9), (least, math.inf), (-math.inf, least)])
    first = start(EPOCH) if rng.random() < 0.4 else rng.choice([start, end])(one)
    return Gap(first, rng.choice([start, end])(other), *limits)


@pytest.mark.parametrize("seed", range(40))
def test_a_network_reads_back_as_an_equivalent_one(seed):
    rng = random.Random(seed)
    nodes = [1, "1", 'a "b" <c>/start', Instant("t"), Instant("1")]
    written = Network(random_fact(rng, nodes) for _ in range(rng.randrange(1, 5)))
    closure = Closure([Document(owltime.dumps(written, {n: repr(n) for n in nodes}), "a.ttl")])
    times = owltime.Times(closure)
    back = {node: times.node(closure.find(repr(node))[0].term) for node in nodes}
    network = network_of(times)
    assert not [*times.findings()]
    assert network.is_consistent() == written.is_consistent()
    for a, b in product(nodes, repeat=2) if written.is_consistent() else ():
        assert network.relation(back[a], back[b]) is written.relation(a, b)
        if a in written.intervals and b in written.intervals:
            assert (
                network.gap(start(back[a]), end(back[b]))[2:] == written.gap(start(a), end(b))[2:]
            )
            assert network.bounds(end(back[a])) == written.bounds(end(a))
