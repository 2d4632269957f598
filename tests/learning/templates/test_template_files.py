import gzip
import json

import pytest

from reasoner.errors import InputError
from reasoner.generation.templates import Edge, Model, Name, Succession, Template, parts_of
from reasoner.learning.templates import dumps, read_examples
from reasoner.learning.templates.file import loads

GOOD = {"text": "{0} is in {1}", "facts": ["{0} urn:in {1}"]}
ROW = {
    "entity": "Mira_Holt",
    "text": "Mira Holt was born in Graz.",
    "turtle": "@prefix : <urn:x/> . :Graz :in :Styria . :Mira_Holt :birthPlace :Graz .",
}


def test_a_model_is_read_as_it_was_written():
    template = Template(
        parts_of('{0}, whose café (née "Bo") opened on {1:date}'),
        (Edge(0, "urn:opened", 1),),
        1.5,
        is_attached=True,
        only_for="town",
    )
    model = Model(
        (template,),
        {"urn:a": "urn:b"},
        {"urn:a": {"urn:b": Succession(3, 2, 1)}},
        {"urn:x": Name("the X"), "urn:y": Name("Y", "she")},
    )
    assert loads(dumps(model), "model.json") == model
    assert loads(dumps(Model()), "model.json") == Model()


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"format": 2}, "upgrade reasoner"),
        ({"model": "sets"}, "reasoner learn templates"),
        ({"templates": {}}, '"templates" must be a list'),
        ({"name": {}}, '"name" is not one of'),
        ({"templates": [GOOD, 3]}, "template 2: expected an object"),
        ({"templates": [GOOD | {"text": "{0} is here"}]}, "{1} is not in the text"),
        ({"templates": [GOOD | {"text": "{0} {1} {2}"}]}, "{2} is not in any of the facts"),
        ({"templates": [GOOD | {"text": "{0} in {1:day}"}]}, '"day" is not one of'),
        ({"templates": [GOOD | {"text": "{0} in {town}"}]}, "a slot is written"),
        ({"templates": [GOOD | {"facts": ["urn:in"]}]}, "a fact is written"),
        ({"templates": [GOOD | {"facts": []}]}, '"facts" must be a list'),
        ({"templates": [GOOD | {"score": float("nan")}]}, '"score" must be a number'),
        ({"templates": [GOOD | {"scroe": 1}]}, '"scroe" is not one of'),
        ({"templates": [GOOD | {"text": "in {0} {1}", "attached": True}]}, "start with a slot"),
        ({"names": {"urn:x": ["X", "xe"]}}, 'the name of "urn:x"'),
        ({"order": {"a": {"b": [1, 2, 3]}}}, 'the order of "a" and "b"'),
        ({"pools": {"a": 1}}, 'the pool of "a"'),
    ],
)
def test_a_broken_model_names_its_fault(change, fault):
    content = {"model": "templates", "format": 1, "templates": [GOOD]} | change
    with pytest.raises(InputError) as raised:
        loads(json.dumps(content).encode(), "model.json")
    assert fault in raised.value.message and raised.value.file == "model.json"


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda it: f"\r\n{it}\r\n".encode("utf-16"),
        lambda it: gzip.compress(it.encode()),
    ],
)
def test_an_abstract_is_paired_with_its_topics_facts(saved):
    (example,) = read_examples(saved(json.dumps(ROW)), "abstracts.jsonl")
    assert [(each.subject.label, each.object.label) for each in example.facts] == [
        ("Mira Holt", "Graz")
    ]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("{", "expected a JSON object"),
        (json.dumps({"text": "Hello."}), '"text" and "turtle"'),
        (json.dumps(ROW | {"turtle": "<a> <b"}), '"turtle" has a fault'),
        (json.dumps(ROW | {"entity": "Bo"}), 'nothing of the entity "Bo"'),
    ],
)
def test_a_bad_abstract_is_located(line, fault):
    with pytest.raises(InputError) as raised:
        read_examples(f"{json.dumps(ROW)}\n{line}".encode(), "abstracts.jsonl")
    assert fault in raised.value.message and raised.value.line == 2
