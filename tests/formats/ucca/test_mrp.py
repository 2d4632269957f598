import json
import random
from contextlib import suppress

import pytest

from reasoner.errors import InputError
from reasoner.formats.ucca import brackets, mrp, xml

TEXT = "[H [A|P Even so] [A]] [H [P go] [A* Even so]] [U !]"


def written():
    return json.loads(mrp.dumps([brackets.parse(TEXT)]))


def read(graph):
    return mrp.loads(json.dumps(graph).encode(), "a.mrp")[0]


def test_the_graph_alone_has_the_structure():
    graph = written()
    del graph["ucca"]
    assert graph["nodes"][2]["anchors"] == [{"from": 0, "to": 4}, {"from": 5, "to": 7}]
    assert [edge["label"] for edge in graph["edges"] if edge["target"] == 2] == ["A", "P", "A"]
    assert graph["edges"][-1]["attributes"] == ["remote"]
    assert brackets.show(read(graph)) == brackets.show(brackets.parse(TEXT))


def test_changes_to_the_graph_are_not_undone():
    graph = written()
    graph["edges"][-1] = {"source": 4, "target": 99, "label": "D"}
    graph["nodes"].append({"id": 99})
    assert brackets.show(read(graph)) == "[H [A|P Even so] [A]] [H [P go] [D]] [U !]"


def test_a_foreign_graph_comes_back_from_xml():
    graph = {
        "id": 7,
        "time": "2020-01-01",
        "input": "Go  on!",
        "tops": [5],
        "nodes": [
            {"id": 0, "label": "go", "anchors": [{"from": 0, "to": 6}]},
            {"id": 1, "anchors": [{"from": 6, "to": 7}]},
            {"id": 5},
        ],
        "edges": [
            {"source": 5, "target": 0, "label": "H", "id": 0},
            {"source": 5, "target": 1, "label": "U"},
        ],
    }
    passage = read(graph)
    assert (passage.text, passage.root.id) == ("Go on !", "1.1")
    assert json.loads(mrp.dumps(xml.loads(xml.dumps([passage]), "a.xml"))) == graph


def test_faults_leave_the_rest_to_be_read():
    nodes = [{"id": 0, "anchors": [{"from": 0, "to": 9}]}, {"id": 0}]
    edges = [{"source": 0, "target": 3, "label": "H"}]
    passage = read({"id": "1", "input": "Go", "nodes": nodes, "edges": edges})
    codes = ["ucca/duplicate-id", "ucca/bad-anchor", "ucca/dangling-id"]
    assert [each.code for each in passage.faults] == codes


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": "2", "nodes": [', "ends too soon"),
        ('{"id": "2", "nodes": 3}', '"nodes" must be a list'),
        ('{"id": "2", "framework": "amr"}', "framework"),
        ("[]", "must be an object"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(5),
)
def test_errors_name_their_line(line, message):
    with pytest.raises(InputError, match=message) as caught:
        mrp.loads(f'{{"id": "1"}}\n\n{line}\n{{"id": "3"}}\n'.encode(), "a.mrp")
    assert caught.value.line == 3


def test_a_damaged_graph_is_read_or_refused():
    dice, survivors = random.Random(0), 0
    for _ in range(400):
        graph = holder = written()
        while True:
            key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not isinstance(holder[key], dict | list) or dice.random() < 0.15:
                break
            holder = holder[key]
        holder[key] = dice.choice([None, -1, 2, "", "1.2", [], {}, True, [[]]])
        with suppress(InputError):
            passage = read(graph)
            assert mrp.loads(mrp.dumps([passage]), "b.mrp")[0].text == passage.text
            survivors += 1
    assert 0 < survivors < 400
