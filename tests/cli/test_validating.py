import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from reasoner.cli.process import run

BAKERY = Path(__file__).parents[2] / "examples" / "timeml" / "bakery.tml"


@pytest.fixture
def validate(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()
    for name in "ab":
        shutil.copy(BAKERY, f"data/{name}.tml")
    Path("data/notes.pdf").touch()

    def validate(*arguments, status):
        assert run(["validate", "data", *arguments]) == status
        return capsys.readouterr()

    return validate


def test_only_what_is_shown_can_fail(validate):
    out, err = validate("--ignore", "owl,time/", status=0)
    assert (out.count("\n"), err) == (1, "1 warning\n")


def test_a_selection_does_not_hide_an_unreadable_file_in_silence(validate):
    Path("data/cut.tml").write_text("<TimeML>")
    assert "1 file could not be read" in validate("--select", "owl", status=0).err
    assert validate("--select", "owl", "--ignore", "file", status=0).err == "nothing found\n"


def test_a_hint_is_given_once(validate):
    out = validate(status=1).out
    assert (out.count("[time/inconsistent]"), out.count("\n  hint: ")) == (2, 1)


def test_only_new_findings_fail_against_a_baseline(validate):
    Path("base.jsonl").write_text(validate("--json", status=1).out, encoding="utf-8")
    assert validate("--baseline", "base.jsonl", status=0).out == ""
    Path("data/b.tml").rename("data/c.tml")
    out, err = validate("--baseline", "base.jsonl", "--json", status=1)
    assert (json.loads(out)["file"], err) == ("data/c.tml", "baseline: 2 hidden, 1 gone\n")


def test_summary(validate):
    rows = [line.split()[:4] for line in validate("--summary", status=1).out.splitlines()[2:]]
    assert rows == [["time/inconsistent", "error", "2", "2"], ["file/skipped", "warning", "1", "1"]]
    out = validate("--summary", "--json", "--select", "file", status=0).out
    assert json.loads(out) == {
        "code": "file/skipped",
        "severity": "warning",
        "findings": 1,
        "files": 1,
    }


def test_sarif_is_one_document_even_with_no_findings(validate):
    assert len(json.loads(validate("--sarif", status=1).out)["runs"][0]["results"]) == 3
    (clean,) = json.loads(validate("--sarif", "--select", "owl", status=0).out)["runs"]
    assert clean["results"] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--select", "time/inconsistant"], "did you mean time/inconsistent?"),
        (["--baseline", "none.jsonl"], "none.jsonl: there is no such baseline"),
        (["--baseline", "data"], "data: it cannot be read"),
        (["--sarif", "--json"], "not both"),
        (["--sarif", "nowhere"], "nowhere: there is no such file"),
    ],
)
def test_bad_usage_prints_no_results(validate, arguments, message):
    out, err = validate(*arguments, status=2)
    assert not out
    assert message in err


def test_several_processes_print_what_one_does(validate):
    owl = "@prefix : <http://www.w3.org/2002/07/owl#> .\n"
    Path("data/shared.ttl").write_text(f"{owl}<urn:x> a :Nothing .")
    Path("broken.ttl").write_text("<")
    for name in "cd":
        imports = "<shared.ttl>, <../broken.ttl>"
        Path(f"data/{name}.ttl").write_text(f"{owl}<urn:{name}> :imports {imports} .")
    alone = validate("--jobs", "1", status=1).out
    command = [sys.executable, "-m", "reasoner", "validate", "data", "--jobs", "3"]
    shared = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (shared.returncode, shared.stdout) == (1, alone)
    assert alone.count("[owl/inconsistent]") == 1
