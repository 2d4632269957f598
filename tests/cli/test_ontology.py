import json

import pytest

from reasoner.cli.process import run


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")  # HermiT has its own tests
    monkeypatch.delenv("JAVA_HOME", raising=False)
    (tmp_path / "terms.csv").write_text("term,definition\nkill,cause to die\nbarge,a boat\ntug,\n")
    return tmp_path


def learn(*arguments):
    return run(["learn", "ontology", "--rounds", "0", *arguments])


def test_it_writes_the_ontology_and_its_rules_and_reports_faults(capsys, folder):
    assert learn("terms.csv", "-o", "out.ttl", "--json", "--namespace", "http://x.org/t#") == 0
    out, err = capsys.readouterr()
    findings = [(each["code"], each["line"]) for each in map(json.loads, out.splitlines())]
    assert findings == [("glossary/empty", 4), ("ontology/unclassified", None)]
    assert "2 of 2 definitions read" in err and "not classified" in err
    assert "@prefix : <http://x.org/t#> ." in (folder / "out.ttl").read_text()
    assert "# terms.csv:2 kill: cause to die\n:kill-v(?x)" in (folder / "out.rules").read_text()


def test_a_folder_can_be_learnt_again_with_its_own_output_in_it(folder):
    (folder / "notes.txt").write_text("The barge sank.")
    assert learn(".", "-o", "out.ttl") == 0
    first = (folder / "out.ttl").read_text()
    assert learn(".", "-o", "out.ttl") == 0
    assert (folder / "out.ttl").read_text() == first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["terms.csv", "-o", "out.owl"], "name a .ttl file"),
        (["terms.csv", "-o", "mine.ttl"], "would be overwritten"),
        (["skos.ttl", "-o", "skos.ttl"], "would overwrite this source"),
        (["terms.csv", "-o", "out.ttl", "--namespace", "no iri"], "is not an IRI"),
        (["empty.csv", "-o", "out.ttl"], "no definition to learn from"),
    ],
)
def test_bad_usage_writes_nothing(capsys, folder, arguments, message):
    (folder / "mine.rules").write_text("A(?x) -> B(?x)")
    (folder / "skos.ttl").write_text("<urn:a> <urn:b> <urn:c> .")
    (folder / "empty.csv").write_text("term,definition\n")
    before = {each: each.read_bytes() for each in folder.iterdir()}
    assert learn(*arguments) == 2
    assert message in capsys.readouterr().err
    assert {each: each.read_bytes() for each in folder.iterdir()} == before
