from dataclasses import replace
from pathlib import Path

from reasoner.evidence import Finding, Severity, Source
from reasoner.knowledge.reporting import catalogue, to_sarif

CITED = Source("b.tml", 2, 1, "<TLINK/>")
CONFLICT = Finding("time/inconsistent", Severity.ERROR, "no {0}", "a é#.tml", 7, 3, (CITED,))
NOTE = Finding("time/id-form", Severity.INFO, "odd", "b.tml")


def run_of(*findings, root="."):
    (run,) = to_sarif(findings, root)["runs"]
    return run


def place(location):
    physical = location["physicalLocation"]
    return physical["artifactLocation"]["uri"], physical["region"]


def test_a_result_has_its_rule_level_and_places():
    run = run_of(NOTE, CONFLICT)
    note, conflict = run["results"]
    rule = run["tool"]["driver"]["rules"][conflict["ruleIndex"]]
    assert (rule["id"], rule["help"]["text"]) == (CONFLICT.code, catalogue()[CONFLICT.code].hint)
    assert (note["level"], conflict["level"]) == ("note", "error")
    assert place(note["locations"][0]) == ("b.tml", {"startLine": 1})
    assert place(conflict["locations"][0]) == (
        "a%20%C3%A9%23.tml",
        {"startLine": 7, "startColumn": 3},
    )
    (related,) = conflict["relatedLocations"]
    assert (related["id"], related["message"], place(related)[0]) == (
        1,
        {"text": "<TLINK/>"},
        "b.tml",
    )
    assert conflict["message"]["text"] == "no {{0}}\nSee [b.tml:2](1)."


def test_fingerprints_survive_moves_and_tell_repeats_apart():
    def prints(*findings):
        return [each["partialFingerprints"] for each in run_of(*findings)["results"]]

    moved = replace(CONFLICT, line=70, file=str(Path(CONFLICT.file).absolute()))
    first, second, other = prints(CONFLICT, moved, replace(CONFLICT, file="c.tml"))
    assert prints(moved) == [first]
    assert second != first != other


def test_paths_are_from_the_top_of_the_repository(tmp_path, monkeypatch):
    for folder in ("repo/.git", "repo/data"):
        (tmp_path / folder).mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "repo" / "data")
    results = run_of(NOTE, replace(NOTE, file="../../c.tml"), root=None)["results"]
    uris = [place(each["locations"][0])[0] for each in results]
    assert uris == ["data/b.tml", (tmp_path.resolve() / "c.tml").as_uri()]
