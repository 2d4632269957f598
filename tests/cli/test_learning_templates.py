import json

import pytest

from reasoner.cli.process import run

PREFIX = "@prefix : <http://example.org/> ."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [
        {"text": f"{firm} trades out of {town}.", "turtle": f"{PREFIX} :{firm} :seat :{town} ."}
        for firm, town in [("Norda", "Graz"), ("Harrow", "Leeds"), ("Tarn", "Bergen")]
    ]
    (tmp_path / "firms.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "new.ttl").write_text(f"{PREFIX} :Voss :seat :Turku .")
    return tmp_path


def test_a_learnt_model_words_a_new_entity(capsys):
    assert run(["learn", "templates", "firms.jsonl", "-o", "style.json"]) == 0
    assert run(["describe", "Voss", "new.ttl", "--model", "style.json"]) == 0
    out, err = capsys.readouterr()
    assert out == "Voss trades out of Turku.\n" and "from 3 texts" in err


def test_nothing_to_learn_from_writes_no_model(capsys, folder):
    (folder / "empty.jsonl").write_text("\n")
    assert run(["learn", "templates", "empty.jsonl", "-o", "style.json"]) == 2
    assert "no texts" in capsys.readouterr().err and not (folder / "style.json").exists()


def test_training_data_is_not_overwritten(capsys, folder):
    assert run(["learn", "templates", "firms.jsonl", "-o", "firms.jsonl"]) == 2
    assert "overwrite" in capsys.readouterr().err
    assert "Norda" in (folder / "firms.jsonl").read_text()
