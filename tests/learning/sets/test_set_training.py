import gzip
import json

import pytest

from reasoner import InputError
from reasoner.learning import SetModel, find_set_links
from reasoner.learning.sets import annotations
from reasoner.learning.sets.training import learn_sets


def pair(text, whole, item, relation):
    return json.dumps({"text": text, "set": whole, "item": item, "relation": relation})


ROWS = [
    pair(f"The {things} {verb}. A {thing} arrived.", f"The {things}", f"A {thing}", relation)
    for things, thing in (("crates", "drum"), ("tools", "map"), ("boats", "lamp"), ("cups", "rug"))
    for verb, relation in (("came", "member"), ("vanished", "none"))
] * 3
DATA = "\n".join(ROWS).encode()


def test_a_saved_model_has_learnt_what_no_rule_knows(tmp_path):
    (path := tmp_path / "sets.json").write_bytes(learn_sets(annotations.loads(DATA, "")).dumps())

    def found(verb):
        text = f"The parcels {verb}. A kettle arrived."
        return find_set_links(text, model=SetModel.load(path), threshold=0.5)

    assert [(link.item.text, link.rule) for link in found("came")] == [("A kettle", "classifier")]
    assert found("vanished") == []


def test_a_file_reads_the_same_however_it_is_saved():
    clean = [*annotations.loads(DATA, "")]
    for data in (gzip.compress(DATA), "\r\n".join(ROWS).encode("utf-16")):
        assert [*annotations.loads(data, "")] == clean


def test_tne_links_hold_between_clusters():
    spans = {"a": (0, 3), "b": (5, 7), "c": (9, 11)}
    row = {
        "text": "Men, Bo, he",
        "nps": [{"id": k, "first_char": a, "last_char": b} for k, (a, b) in spans.items()],
        "np_relations": [
            {"anchor": "b", "complement": "a", "preposition": "member(s) of"},
            {"anchor": "a", "complement": "c", "preposition": "with"},
        ],
        "coref": [{"id": "bo", "members": ["b", "c"]}],
    }
    [found] = annotations.loads(json.dumps(row).encode(), "")
    assert found.links == {("a", "bo")}
    assert found.entities[9, 11] == "bo"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "expected a JSON object"),
        ("[]", 'expected "text"'),
        (pair("Dogs ran.", "Cats", "Dogs", "none"), '"Cats" is not in the text'),
        (pair("Dogs bit Bo.", "Dogs", "Bo", "part"), '"relation" must be'),
        ('{"text": "", "nps": [1], "np_relations": []}', "not as in TNE"),
    ],
)
def test_a_bad_row_is_refused_at_its_line(line, message):
    with pytest.raises(InputError, match=f"^d.jsonl:2.*{message}"):
        [*annotations.loads(f"{ROWS[0]}\n{line}".encode(), "d.jsonl")]


def test_both_labels_are_needed():
    with pytest.raises(InputError, match="some that are not"):
        learn_sets(annotations.loads(ROWS[0].encode(), ""))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"model": "time-links", "format": 1}, "reasoner learn sets"),
        ({"model": "sets", "format": 2}, "upgrade reasoner"),
        ({"model": "sets", "format": 1, "classifiers": {"within": 3}}, "damaged"),
    ],
)
def test_a_wrong_model_is_refused(tmp_path, content, message):
    (path := tmp_path / "m.json").write_text(json.dumps(content))
    with pytest.raises(InputError, match=message):
        SetModel.load(path)
