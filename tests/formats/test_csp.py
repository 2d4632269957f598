import csv
import random

import pytest

from reasoner import knowledge
from reasoner.errors import InputError
from reasoner.formats import csp
from reasoner.temporal import Constraint, Gap, Instant, Network, Relation, snapshot
from reasoner.temporal import network as networks
from reasoner.temporal.reasons import UnshrunkConflictError

TWO = """\
# Two networks, from a café's diary
2 #sound
0 1 ( d )
1 2 ( < m )  # 12 noon
.

13 #ring 2
0 1 ( < )
1 12 ( m )
2 3 (di si)
12 0 ( o s )
.
"""
# Intervals that meet take turns along the line, so three cannot all meet each other.
ALTERNATIVES = "3 #apart\n0 1 ( < > )\n0 2 ( m mi )\n1 2 ( m mi )\n0 3 ( m mi )\n1 3 ( m mi )\n"
ALTERNATIVES += "2 3 ( m mi )\n.\n"


def read(text):
    return csp.loads(text.encode(), "a.csp")


def contents(document):
    return [[each.content for each in block.constraints] for block in document.blocks]


def test_a_file_holds_several_networks():
    document = read(TWO)
    assert [(b.name, b.source.line) for b in document.blocks] == [("sound", 2), ("ring 2", 7)]
    assert contents(document)[0] == [(0, Relation.DURING, 1), (1, Relation.PRECEDES, 2)]
    assert contents(document)[1][3] == (12, Relation.OVERLAPS | Relation.STARTS, 0)
    assert not document.findings


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_how_it_was_saved_changes_nothing(encoding, newline):
    saved = csp.loads(TWO.rstrip().replace("\n", newline).encode(encoding), "a.csp")
    assert contents(saved) == contents(read(TWO))
    assert csp.validate(saved) == csp.validate(read(TWO))


@pytest.mark.parametrize("large", [1, networks.LARGE])
def test_a_conflict_is_at_its_header_and_cites_its_lines(monkeypatch, large):
    monkeypatch.setattr(networks, "LARGE", large)
    [finding] = csp.validate(read(TWO))
    assert (finding.code, finding.severity, finding.line) == ("time/inconsistent", "error", 7)
    cited = [(each.line, each.text) for each in finding.related]
    assert cited == [(8, "0 1 ( < )"), (9, "1 12 ( m )"), (11, "12 0 ( o s )")]


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("0 1 ( < x9 )", 9, '"x9" is not one of the relations'),
        ("0 3 ( < )", 3, "above the network's highest, 2"),
        (f"{'9' * 5000} 1 ( < )", 1, "above the network's highest, 2"),
        ("-1 1 ( < )", None, "expected a link"),
        ("0 1 ( <", None, "expected a link"),
        ("0 ١ ( < )", None, "expected a link"),
    ],
    ids=range(6),
)
def test_a_bad_line_is_a_finding_and_the_rest_is_checked(line, column, words):
    conflict, fault = csp.validate(read(f"2\n0 1 ( < )\n{line}\n1 0 ( < )\n.\n"))
    assert (fault.code, fault.line, fault.column) == ("file/malformed", 3, column)
    assert words in fault.message
    assert [each.line for each in conflict.related] == [2, 4]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0 1 ( < )\n.\n", "begins with its highest node"),
        ("1 #a\n0 1 ( < )\n", 'no closing "."'),
        ("1 #a\n0 1 ( < )\n0 #b\n.\n", 'no closing "."'),
        ("one #a\n0 1 ( < )\n.\n", "expected a link"),
        (f"{10**30} #a\n0 1 ( < )\n.\n", "at most 20,000,000"),
    ],
)
def test_a_network_that_is_badly_framed_is_still_read(text, words):
    document = read(text)
    [fault] = document.findings
    assert fault.line == 1
    assert words in fault.message
    assert contents(document)[0] == [(0, Relation.BEFORE, 1)]


@pytest.mark.parametrize("text", ["", " \n", "# nothing\n"])
def test_a_file_with_no_network_is_refused(text):
    with pytest.raises(InputError, match="no network"):
        read(text)


def test_faults_past_the_limit_are_counted():
    findings = csp.validate(read("what\n" * (csp.MAX_FAULTS + 7)))
    assert len(findings) == csp.MAX_FAULTS + 1
    assert findings[-1].message == "7 more faults are not listed"


def test_an_empty_relation_cannot_hold():
    [finding] = csp.validate(read("1\n0 1 ( )\n.\n"))
    assert [each.line for each in finding.related] == [2]


def test_the_budget_reaches_the_network(tmp_path):
    rng, basic = random.Random(0), [*Relation.ANY]
    facts = [
        Constraint(one, Relation.BEFORE | Relation.AFTER | rng.choice(basic), other)
        for one in range(12)
        for other in range(one)
    ]
    (path := tmp_path / "a.CSP").write_text(csp.dumps(Network(facts)))
    [finding] = knowledge.validate([path], budget=1)
    assert (finding.code, finding.severity, finding.line) == ("time/undecided", "warning", 1)
    assert not [*knowledge.validate([tmp_path])]


def test_a_conflict_that_could_not_be_shrunk_is_still_reported(monkeypatch):
    [finding] = csp.validate(read(ALTERNATIVES))
    assert "minimal" not in finding.message

    def give_up(links, search):
        raise UnshrunkConflictError(links)

    monkeypatch.setattr(snapshot, "disjoint_conflicts", give_up)
    [finding] = csp.validate(read(ALTERNATIVES))
    assert (finding.code, len(finding.related)) == ("time/inconsistent", 6)
    assert "may not be minimal" in finding.message


def test_every_relation_is_written_and_read_back():
    facts = [Constraint(value, Relation(value), 10_000) for value in range(0, 8192, 3)]
    document = read(csp.dumps(Network(facts), "all\nof them"))
    assert (document.blocks[0].name, contents(document)) == ("all of them", [facts])


@pytest.mark.parametrize("fact", [Gap.lasting(0, 5), Constraint(Instant(0), Relation.BEFORE, 1)])
def test_what_the_format_cannot_hold_is_refused(fact):
    with pytest.raises(InputError, match="cannot hold"):
        csp.dumps(Network([fact]))


def test_small_networks_get_the_verdicts_of_gqr(corpora):
    with (corpora / "time" / "expected" / "networks.tsv").open() as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if "-20-" in row["network"]]
    for row in rows:
        path = corpora / "time" / "networks" / f"{row['network']}.csp"
        [block] = csp.loads(path.read_bytes(), path.name).blocks
        assert block.network().is_consistent() == (row["satisfiable"] == "1")
