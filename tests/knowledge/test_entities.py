import json
from pathlib import Path

import pytest

from reasoner import InputError, KnowledgeBase
from reasoner.cli.process import run

FERRY = str(Path(__file__).parents[2] / "examples" / "ferry.ttl")
PREFIXES = """@prefix : <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
"""


@pytest.fixture
def described(tmp_path):
    def described(turtle, entity=":x"):
        (file := tmp_path / "graph.ttl").write_text(PREFIXES + turtle, encoding="utf-8")
        kb = KnowledgeBase()
        kb.load(file)
        return kb.describe(entity)

    return described


@pytest.mark.parametrize(
    ("turtle", "expected", "count"),
    [
        (":x a :Ferry, :Ship . :Ferry rdfs:subClassOf :Ship .", "X is a ferry.", 2),
        (":x a :Fish, :Animal .", "X is a fish.", 2),
        (":y :feeds :x .", "X is fed by Y.", 1),
        (":y :capital :x .", "X is the capital of Y.", 1),
        (":y :locatedIn :x .", "Y is located in X.", 1),
        (":x :feeds :y . :y :fedBy :x . :fedBy owl:inverseOf :feeds .", "X feeds Y.", 2),
        (":x :partOf :y . :z :hasPart :x .", "X is part of Y and Z.", 2),
        (":x owl:sameAs :w . :w :feeds :y .", "X feeds Y.", 1),
        (":x :makesOffer [ a :Offer ] .", "X makes an offer.", 1),
        (":x :licence <http://a.org/by/4.0/> .", "The licence of X is http://a.org/by/4.0/.", 1),
        (":x <http://www.w3.org/ns/prov#wasDerivedFrom> :y .", "X was derived from Y.", 1),
        (":x :callsAt ( :b :a ) .", "X calls at B and A.", 5),
        (':x :depth [ rdf:value 2.50 ; :unit "m" ] .', "X has a depth of 2.5 metres.", 3),
        (':x :feeds :y . :y rdfs:label "Zee"@de, "Sea"@en .', "X feeds Sea.", 1),
        (':x :feeds :sea . :sea rdfs:label "Zee"@nl .', "X feeds Sea.", 1),
        (':x :p1 :y . :p1 rdfs:label "Is Fed By" .', "X is fed by Y.", 1),
        (
            ":x :homepage <https://example.com/a> .",
            "The homepage of X is https://example.com/a.",
            1,
        ),
    ],
)
def test_what_is_said(described, turtle, expected, count):
    [sentence] = described(turtle).sentences
    assert (sentence.text, len(sentence.triples)) == (expected, count)


def test_what_is_left_out_is_listed(described):
    description = described(':x :feeds :y ; a owl:Thing, :Q5 ; :note "Notiz"@de .')
    assert description.text == "X feeds Y." and len(description.omitted) == 3


def test_a_long_list_is_counted(described):
    [sentence] = described(f":x :feeds {', '.join(f':n{i}' for i in range(2000))} .").sentences
    assert sentence.text.endswith(" and 1,992 others.") and len(sentence.triples) == 2000


def test_cycles_end(described):
    text = described(""":x :next _:a ; :stops _:l ; a :A . _:a :next _:b . _:b :next _:a .
        _:l rdf:first :y ; rdf:rest _:l . :A rdfs:subClassOf :B . :B rdfs:subClassOf :A .""").text
    assert "Y" in text and len(text) < 400


@pytest.mark.parametrize("entity", [":x", "<http://example.org/x>", "http://example.org/x", "skua"])
def test_an_entity_goes_by_its_iri_or_its_name(described, entity):
    assert described(':x rdfs:label "Skua" ; :feeds :y .', entity).text == "Skua feeds Y."


@pytest.mark.parametrize(
    ("entity", "message"),
    [
        ("Dunlinn", 'nothing called "Dunlinn"; did you mean :dunlin?'),
        (":dunlun", "did you mean :dunlin?"),
        ("Twin", "give one of :a or :b"),
    ],
)
def test_an_unknown_entity_gets_suggestions(described, entity, message):
    with pytest.raises(InputError) as caught:
        described(':dunlin :feeds :a . :a rdfs:label "Twin" . :b rdfs:label "Twin" .', entity)
    assert message in str(caught.value)


def test_the_command_maps_each_sentence_to_its_triples(capsys):
    assert run(["describe", "Dunlin", FERRY, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["text"] == " ".join(each["text"] for each in result["sentences"])
    assert sum(len(each["triples"]) for each in result["sentences"]) == 8
    [built] = (each for each in result["sentences"] if "Kestrel Yards" in each["text"])
    assert "<http://example.org/builder>" in [p for _, p, _ in built["triples"]]


def test_the_command_gives_each_entry_a_line(capsys, tmp_path):
    sets = ("A | birthPlace | Graz", "B | numberOfDecks | 3")
    body = "".join(f"<entry><mtriple>{each}</mtriple></entry>" for each in sets)
    (file := tmp_path / "sets.XML").write_text(f"<benchmark>{body}</benchmark>")
    assert run(["describe", str(file)]) == 0
    assert capsys.readouterr().out == "A was born in Graz.\nB has 3 decks.\n"
    file.write_text("<TimeML/>")
    assert run(["describe", str(file)]) == 2
    assert "this is not WebNLG" in capsys.readouterr().err


def test_every_triple_of_real_entities_is_said_or_listed(corpora):
    kb = KnowledgeBase()
    kb.load(file := corpora / "dbpedia" / "esbm.nt")
    lines = [line.split(" ", 2) for line in file.read_text(encoding="utf-8").splitlines()]
    for entity in sorted({s for s, p, _ in lines if p.endswith("#label>") and "\\" not in s})[::5]:
        description = kb.describe(entity)
        said = [triple for each in description.sentences for triple in each.triples]
        named = {p for s, p, _ in (*said, *description.omitted) if s == entity}
        lost = {p for s, p, _ in lines if s == entity} - named
        assert all(p.lower().endswith(("name>", "label>")) for p in lost), entity


@pytest.mark.parametrize(
    ("turtle", "expected"),
    [
        (':x :launchDate "2040-05-01" .', "X is due to be launched on 1 May 2040."),
        (':x :launchDate "2030-06-01" .', "X was launched on 1 June 2030."),
        (':x :startYear "2031" .', "X is due to start in 2031."),
        (
            ':x :dissolutionDate "2040-05-01" ; :feeds :y .',
            "X is due to be dissolved on 1 May 2040 and feeds Y.",
        ),
        (
            ':x :launchDate "2020-05-01", "2040-05-01" .',
            "X was launched on 1 May 2020 and is due to be launched on 1 May 2040.",
        ),
    ],
)
def test_what_is_dated_after_the_writing_is_only_due(tmp_path, capsys, turtle, expected):
    (file := tmp_path / "graph.ttl").write_text(PREFIXES + turtle, encoding="utf-8")
    assert run(["describe", ":x", str(file), "--date", "2030-06-01"]) == 0
    assert capsys.readouterr().out == f"{expected}\n"


@pytest.mark.parametrize(
    ("turtle", "expected"),
    [
        (":x :selectedByNasa 1963 .", "X was selected by NASA in 1963."),
        (":x :notAffiliatedWith :y .", "X is not affiliated with Y."),
        (":x :notDependsOn :y .", "X does not depend on Y."),
    ],
)
def test_a_label_with_an_acronym_or_a_denial(described, turtle, expected):
    assert described(turtle).text == expected


def test_a_subject_keeps_its_article_after_a_participle(described):
    turtle = ':x rdfs:label "Royal Navy" ; :foundingDate "1546" ; :locatedIn :y ; :owns :z .'
    assert described(turtle).text.startswith("Founded in 1546, the Royal Navy ")
