"""`validate` over files of passages."""

import json
import subprocess
import sys

import pytest

from reasoner import KnowledgeBase
from reasoner.knowledge import validate

PASSAGE = """\
<root passageID="1"><layer layerID="0">
<node ID="0.1" type="Word"><attributes text="Sadly"/></node>
<node ID="0.2" type="Word"><attributes text="gone"/></node>
</layer><layer layerID="1">
<node ID="1.1" type="FN">
<edge toID="1.2" type="G"/>
<edge toID="1.3" type="H"/></node>
<node ID="1.2" type="FN"><edge toID="0.1" type="Terminal"/></node>
<node ID="1.3" type="FN"><edge toID="1.4" type="S"/></node>
<node ID="1.4" type="FN"><edge toID="0.2" type="Terminal"/></node>
</layer></root>
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "passage.xml").write_text(PASSAGE)
    return path


def places(findings):
    return [(finding.code, finding.line) for finding in findings]


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ('toID="1.4"', 'toID="1.88"', "ucca/dangling-id", 9),
        ('node ID="1.4"', 'node ID="1.4" type="FN"/><node ID="1.4"', "ucca/duplicate-id", 10),
        ('type="S"/>', 'type="S"/><edge toID="1.3" type="A"/>', "ucca/cycle", 9),
        ("</layer></root>\n", "", "file/malformed", 11),
    ],
)
def test_bad_input_is_one_located_finding(file, old, new, code, line):
    file.write_text(PASSAGE.replace(old, new))
    assert places(validate([file])) == [(code, line)]


def test_a_profile_can_be_named(file):
    (kb := KnowledgeBase()).load(file)
    assert places(validate([file])) == places(kb.validate()) == []
    expected = [("ucca/ground-at-root", 6)]
    assert places(validate([file], profile="v2")) == places(kb.validate(profile="v2")) == expected


def test_the_command_loads_no_reasoner_and_no_parser(file):
    command = ["-X", "importtime", "-m", "reasoner", "validate", "--json", "--profile", "v2", file]
    run = subprocess.run([sys.executable, *command], capture_output=True, text=True)
    assert (run.returncode, json.loads(run.stdout)["code"]) == (1, "ucca/ground-at-root")
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "reasoner.ucca.validation" in imported
    assert not imported & {"z3", "duckdb", "networkx", "numpy", "reasoner.english"}
