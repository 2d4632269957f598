import gzip
import json
import shutil
from pathlib import Path

import pytest

from reasoner import KnowledgeBase
from reasoner.cli.process import run

STORE = ("--store", "case.db")
READING = [
    ("ask", "--json", "Did a server in England fail before the audit?"),
    ("check", "outage/report.txt"),
    ("query", "SELECT * { ?x ex:locatedIn ?y } ORDER BY ?x ?y"),
    ("explain", "ex:atlas", "ex:locatedIn", "England"),
    ("timeline",),
    ("validate", "--together"),
    ("export",),
]


@pytest.fixture
def reasoner(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(Path(__file__).parents[2] / "examples" / "outage", "outage")

    def reasoner(*arguments, status=0):
        assert run(arguments) == status
        out, err = capsys.readouterr()
        return err if status == 2 else out

    return reasoner


def test_adding_listing_and_removing(reasoner):
    added = reasoner("add", "outage", "--date", "2024-03-01", *STORE)
    assert added == "added outage/assets.ttl\nadded outage/report.txt\n"
    listed = map(json.loads, reasoner("sources", "--json", *STORE).splitlines())
    assert [(each["file"], each["bytes"], each["date"]) for each in listed] == [
        ("outage/assets.ttl", Path("outage/assets.ttl").stat().st_size, None),
        ("outage/report.txt", Path("outage/report.txt").stat().st_size, "2024-03-01"),
    ]
    Path("outage/report.txt").write_text("Bo sang.")
    assert reasoner("add", "outage", *STORE) == "replaced outage/report.txt\n"
    assert reasoner("add", "outage", *STORE) == ""
    assert reasoner("remove", "outage/report.txt", *STORE) == "removed outage/report.txt\n"
    assert "report" not in reasoner("sources", *STORE)


@pytest.mark.parametrize("command", READING)
def test_a_store_reads_as_its_sources_do_and_is_never_written(reasoner, command):
    assert "no such store" in reasoner(*command, *STORE, status=2)
    assert "at least one" in reasoner(*command, status=2)
    assert not Path("case.db").exists()
    reasoner("add", "outage/report.txt", *STORE)
    before = Path("case.db").read_bytes()
    assert reasoner(*command, *STORE, "outage/assets.ttl") == reasoner(*command, "outage")
    assert Path("case.db").read_bytes() == before


def test_removing_from_a_missing_store_is_an_error(reasoner):
    assert "no such store" in reasoner("remove", "outage", *STORE, status=2)


def test_files_are_validated_against_a_store(reasoner):
    reasoner("add", "outage", *STORE)
    Path("new").mkdir()
    Path("new/denial.txt").write_text("Atlas did not fail.")
    Path("new/bad.ttl").write_text("oops")
    findings = map(json.loads, reasoner("validate", "--json", "new", *STORE, status=1).splitlines())
    assert [each["code"] for each in findings] == [
        "file/malformed",
        "text/matched",
        "logic/contradiction",
    ]


@pytest.mark.parametrize(
    "name", ["g.ttl", "g.nt", "g.nq", "g.trig", "g.rdf", "g.jsonld", "g.nt.gz"]
)
def test_an_export_reads_back_as_the_same_graph(reasoner, name):
    reasoner("export", "outage", "-o", name)
    again = KnowledgeBase()
    again.load(name)
    expected = reasoner("export", "outage", "--format", "ntriples")
    assert again.export("ntriples", stated=True).decode() == expected
    if name.endswith(".gz"):
        assert gzip.decompress(Path(name).read_bytes()).decode() == expected


def test_what_is_derived_or_assumed_is_exported_on_request(reasoner):
    derived = "atlas> <http://example.org/assets/locatedIn> <http://example.org/assets/england>"
    assert derived in reasoner("export", "outage", "--format", "nt")
    stated = reasoner("export", "outage", "--format", "nquads", "--stated")
    assert derived not in stated
    assert '"the storm" <urn:reasoner:source:outage/report.txt> .' in stated
    Path("story.txt").write_text("Bo met Cy. He left.")
    assert reasoner("export", "story.txt") != reasoner("export", "story.txt", "--assume")


def test_an_export_overwrites_no_input(reasoner):
    reasoner("add", "outage", *STORE)
    for output in ("case.db", "outage/assets.ttl", "new/../case.db"):
        error = reasoner("export", *STORE, "-o", output, "--format", "turtle", status=2)
        assert "would overwrite" in error
    assert "--format" in reasoner("export", *STORE, "-o", "graph.png", status=2)


def test_the_originals_can_be_had_back(reasoner):
    reasoner("add", "outage", *STORE)
    reasoner("export", "--originals", "out", *STORE)
    assert Path("out/outage/report.txt").read_bytes() == Path("outage/report.txt").read_bytes()
