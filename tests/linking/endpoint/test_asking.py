"""Questions and commands that use an endpoint."""

import json

import pytest

from reasoner import EndpointError, KnowledgeBase
from reasoner.cli.process import run
from reasoner.knowledge.remote import consulting, fetching

PREFIXES = """
@prefix dbo: <http://dbpedia.org/ontology/> .
@prefix dbr: <http://dbpedia.org/resource/> .
@prefix ex: <http://example.org/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""


@pytest.fixture
def kb(encyclopedia):
    with KnowledgeBase(endpoint=encyclopedia) as opened:
        yield opened


def load(kb, file, text):
    file.write_text(text, encoding="utf-8")
    kb.load(file)


@pytest.mark.parametrize(
    ("question", "verdict", "values"),
    [
        ("Is Lodz a place?", "yes", []),
        ("Is Leeds in Europe?", "yes", []),
        ("Is Europe in Leeds?", "unknown", []),
        ("Is Leeds an engineer?", "no", []),
        ("Is Leeds a planet?", "unknown", []),
        ("Is Mercury a planet?", "yes", []),
        ("Is every city a place?", "yes", []),
        ("Was Nia O'Dea born in Paris, Texas?", "yes", []),
        ("Was Nia O'Dea born in Paris, England?", "unknown", []),
        ("Was Ada Marsh born in Texas?", "unknown", []),
        ("Did Ada Marsh die in Leeds?", "unknown", []),
        ("Who was born in Leeds?", "yes", ["Ada Marsh", "Tom Okafor"]),
        ("Which city is in Europe?", "yes", ["Leeds"]),
        ("What is the birth date of Ada Marsh?", "yes", ["1961-04-02"]),
        ("Who is the mayor of the birth place of Ada Marsh?", "yes", ["Tom Okafor"]),
    ],
)
def test_questions(kb, question, verdict, values):
    answer = kb.ask(question)
    assert (answer.verdict, answer.values) == (verdict, values)


def test_a_link_is_an_assumption_and_the_proof_cites_the_endpoint(kb, encyclopedia):
    answer = kb.ask("Is Leeds a city?")
    [link] = answer.assumptions
    assert (link.kind, link.claim) == ("link", '"Leeds" is dbr:Leeds')
    cited = [step.source for step in answer.proof if step.source]
    assert {(each.file, each.line) for each in [link.source, *cited]} == {(encyclopedia, None)}
    assert any(each.text.startswith("<http://dbpedia.org/resource/Leeds> ") for each in cited)

    strict = kb.ask("Is Leeds a city?", strict=True)
    assert strict.verdict == "unknown"
    assert "is an assumption" in strict.reason


@pytest.mark.parametrize(("action", "verdict"), [("accept", "yes"), ("reject", "unknown")])
@pytest.mark.parametrize("strict", [False, True])
def test_a_link_can_be_corrected(kb, tmp_path, action, verdict, strict):
    [link] = kb.ask("Is Leeds a city?").assumptions
    load(kb, tmp_path / "my.corrections", f"{action} {link.id}")
    answer = kb.ask("Is Leeds a city?", strict=strict)
    assert (answer.verdict, answer.assumptions) == (verdict, ())


def test_the_names_of_a_text_are_linked_too(kb):
    kb.tell("Ada Marsh repaired a pump in Leeds. Every engineer signed the report.")
    answers = kb.check("An engineer repaired a pump in a city. Ada Marsh signed the report.")
    assert [each.verdict for each in answers] == ["yes", "yes"]


def test_a_link_gives_way_to_what_a_text_states(kb):
    kb.tell("Leeds is not a city.")
    assert kb.ask("Is Leeds a city?").verdict == "no"


def test_a_name_that_the_sources_have_is_not_linked(kb, tmp_path):
    load(kb, tmp_path / "assets.ttl", PREFIXES + 'ex:s1 a ex:Server ; rdfs:label "Leeds" .')
    assert kb.ask("Is Leeds a city?").verdict == "unknown"
    assert kb.ask("Is Leeds a server?").verdict == "yes"


def test_an_iri_of_the_sources_needs_no_link(kb, tmp_path):
    triples = 'ex:hq rdfs:label "Northgate" ; owl:sameAs dbr:Leeds . ex:s1 rdfs:label "Atlas" ;'
    load(kb, tmp_path / "assets.ttl", PREFIXES + triples + " dbo:locatedIn ex:hq .")
    assert kb.ask("Is Northgate a city?", strict=True).verdict == "yes"
    assert kb.ask("Is Atlas in a country?").verdict == "yes"


def test_a_classified_name_is_not_taken_for_a_persons(dbpedia):
    assert KnowledgeBase(endpoint=dbpedia).ask("Is Aarhus a person?").verdict == "unknown"


@pytest.mark.parametrize(("name", "hint"), [("Leedz", "dbr:Leeds"), ("Mercury", "(element)")])
def test_a_name_that_is_not_linked_is_named(kb, name, hint):
    answer = kb.ask(f"Is {name} in Europe?")
    assert answer.verdict == "unknown"
    assert answer.reason.startswith(f'"{name}" was not linked')
    assert hint in answer.reason


def test_what_was_not_fetched_is_not_taken_for_absent(kb, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_RESOURCES", 1)
    assert kb.ask("Is Leeds in Europe?").verdict == "undecided"
    monkeypatch.undo()
    monkeypatch.setattr(consulting, "MAX_NAMES", 1)
    assert kb.ask("Is Leeds in Europe?").verdict == "undecided"


def test_an_endpoint_that_is_down_is_no_unknown(closed_url, capsys):
    with pytest.raises(EndpointError):
        KnowledgeBase(endpoint=closed_url).ask("Is Leeds a city?")
    assert run(["ask", "Is Leeds a city?", "--endpoint", closed_url]) == 2
    error = f"error: {closed_url}: it cannot be reached: Connection refused\n"
    assert capsys.readouterr() == ("", error)


def test_the_commands(encyclopedia, tmp_path, capsys):
    assert run(["link", "Ada Marsh visited Lodz.", "--endpoint", encyclopedia]) == 0
    found = [json.loads(line)["iri"] for line in capsys.readouterr().out.splitlines()]
    assert [each.rpartition("/")[2] for each in found] == ["Ada_Marsh", "Łódź"]

    assert run(["ask", "Is Leeds a city?", "--endpoint", encyclopedia]) == 0
    assert f"its label, {encyclopedia}\n" in capsys.readouterr().out

    (claims := tmp_path / "claims.txt").write_text(
        "Ada Marsh is an engineer. She was born in Leeds."
    )
    assert run(["check", str(claims), "--endpoint", encyclopedia, "--expect", "yes"]) == 0
    assert run(["link", "Leeds", str(claims), "--endpoint", encyclopedia]) == 2
