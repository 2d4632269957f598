import json
from pathlib import Path

import pytest

from reasoner.cli.process import run
from reasoner.formats.ucca import brackets, xml

LEFT, SLEPT = "[H [A Lea] [P left]]", "[H [A Omar] [P slept]]"


@pytest.fixture
def score(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def score(arguments, files, status=0):
        for name, text in files.items():
            Path(name).parent.mkdir(exist_ok=True)
            is_brackets = name.endswith(".ucca")
            data = text.encode() if is_brackets else xml.dumps(brackets.loads(text.encode(), name))
            Path(name).write_bytes(data)
        assert run(["score", *arguments.split()]) == status
        return capsys.readouterr()

    return score


def test_folders_are_paired_by_name_across_notations(score):
    out, err = score("g s", {"g/a.xml": LEFT, "g/b.xml": SLEPT, "s/a.ucca": f"== other\n{LEFT}"})
    measures = json.loads(out)
    assert measures["primary"] == {"precision": 1, "recall": 0.5, "f1": pytest.approx(2 / 3)}
    assert {"remote", "implicit", "primary-unlabelled", "primary-A"} < measures.keys()
    assert "g/b.xml: warning: no system file matches it" in err


def test_passages_that_share_a_file_are_paired_by_id(score):
    files = {"g.ucca": f"== a\n{LEFT}\n== b\n{SLEPT}", "s.ucca": f"== c\n{LEFT}\n== b\n{SLEPT}"}
    out, err = score("g.ucca s.ucca", files)
    assert json.loads(out)["primary"]["f1"] == 0.5
    assert 'g.ucca:1: warning: no system passage has the id "a"' in err
    assert 's.ucca:1: warning: no gold passage has the id "c"' in err


def test_one_file_can_stand_against_a_folder(score):
    files = {"g/a.xml": LEFT, "g/b.xml": SLEPT, "s.ucca": f"== b\n{SLEPT}\n== a\n{LEFT}"}
    out, err = score("g s.ucca", files)
    assert (json.loads(out)["primary"]["f1"], err) == (1, "")


def test_mismatches_have_their_place_and_words(score):
    files = {"g.ucca": "[H [A Lea]\n[P left] [A]]", "s.ucca": "[H [A Lea]\n\n[S left]]"}
    assert score("g.ucca s.ucca --mismatches", files).out.splitlines() == [
        's.ucca:3:1: info: primary S "left" should be P [score/mislabelled]',
        'g.ucca:2:10: info: implicit A in "Lea left" is missed [score/missed]',
    ]
    first = json.loads(score("g.ucca s.ucca --mismatches --json", {}).out.splitlines()[0])
    assert first["related"] == [{"file": "g.ucca", "line": 2, "column": 1, "text": "left"}]


@pytest.mark.parametrize(
    ("system", "message"),
    [
        (SLEPT, 'token 1 is "Omar" here and "Lea" in g.ucca'),
        (f"== g\n{LEFT}\n" * 2, "s.ucca:1 has"),
    ],
)
def test_what_cannot_be_paired_is_refused(score, system, message):
    assert message in score("g.ucca s.ucca", {"g.ucca": LEFT, "s.ucca": system}, status=2).err
