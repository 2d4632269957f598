"""Learning from an endpoint's abstracts, and describing its resources."""

import json
from pathlib import Path

import pytest

from reasoner import KnowledgeBase
from reasoner.cli.process import run
from reasoner.learning.templates.abstracts import fetch_examples
from reasoner.linking.endpoint import articles


def test_an_abstract_is_paired_with_its_resources_facts(encyclopedia):
    [example] = fetch_examples(encyclopedia, ["dbo:Engineer", "dbr:Ada_Marsh"], 10)
    assert example.texts == ("Ada Marsh is an engineer. She was born in Leeds.",)
    said = {(fact.predicate.label, fact.object.label) for fact in example.facts}
    assert said >= {("birth place", "Leeds"), ("birth date", "1961-04-02")}


def test_templates_are_learnt_from_abstracts(encyclopedia, tmp_path):
    model = tmp_path / "model.json"
    command = ["learn", "templates", "dbo:Painter", "--endpoint", encyclopedia, "-o", str(model)]
    assert run(command) == 0
    assert "was born in" in model.read_text()


@pytest.mark.parametrize(
    ("kind", "data", "message"),
    [
        ("templates", "dbo:City", "no English dbo:abstract for dbo:City"),
        ("templates", "train.xml", "expected a class or resource"),
        ("templates", "dbo:a> }", "is not an IRI"),
        ("sets", "dbo:Person", "only templates"),
    ],
)
def test_nothing_to_learn_from(encyclopedia, tmp_path, capsys, kind, data, message):
    assert run(["learn", kind, data, "--endpoint", encyclopedia, "-o", f"{tmp_path}/m.json"]) == 2
    assert message in capsys.readouterr().err
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize(
    "entity",
    ["Ada Marsh", "dbr:Tom_Okafor", "Nia O'Dea", "dbr:Lodz", "dbr:%C5%81%C3%B3d%C5%BA", "England"],
)
def test_a_description_is_the_same_as_from_a_file(encyclopedia, entity):
    local = KnowledgeBase()
    local.load(Path(__file__).with_name("encyclopedia.ttl"))
    expected = local.describe(entity).sentences
    assert expected
    assert KnowledgeBase(endpoint=encyclopedia).describe(entity).sentences == expected


@pytest.mark.parametrize(
    ("entity", "message"),
    [
        ("dbr:Yorkshrie", '{url} has nothing called "dbr:Yorkshrie"; did you mean dbr:Yorkshire?'),
        ("<urn:a> }>", "has nothing called"),
        ("Mercury", "several resources are called"),
    ],
)
def test_an_entity_that_is_not_found(encyclopedia, capsys, entity, message):
    assert run(["describe", entity, "--endpoint", encyclopedia]) == 2
    assert message.format(url=encyclopedia) in capsys.readouterr().err


def test_too_many_triples_to_an_entity_are_warned_of(encyclopedia, capsys, monkeypatch):
    assert KnowledgeBase(endpoint=encyclopedia).describe("Leeds").complete
    monkeypatch.setattr(articles, "MAX_MENTIONS", 0)
    assert run(["describe", "Leeds", "--endpoint", encyclopedia, "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["complete"] is False
    assert "Ada" not in printed.out
    assert "only its own were fetched" in printed.err
