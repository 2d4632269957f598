import shutil

import pytest

from benchmarks.dl import hierarchy, published_hierarchy
from reasoner import KnowledgeBase
from reasoner.knowledge import validate
from reasoner.knowledge.contents import Contents
from reasoner.knowledge.loading.sources import load_source
from reasoner.rdf import PREFIXES

needs_java = pytest.mark.skipif(not shutil.which("java"), reason="OWL DL needs Java")

HEADER = "".join(f"@prefix {k}: <{v}> . " for k, v in {**PREFIXES, "": "urn:x:"}.items())
FLEET = """:Vessel rdfs:subClassOf [ owl:unionOf (:Barge :Tug) ] .
:Barge rdfs:subClassOf :Boat .
:Tug rdfs:subClassOf :Boat .
:dunlin a :Vessel ; rdfs:label "Dunlin" ."""


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(HEADER + text if name.endswith(".ttl") else text)
        return tmp_path / name

    return write


@needs_java
def test_every_way_of_asking_sees_what_dl_derives(write):
    with KnowledgeBase(dl=True) as kb:
        kb.load(write("fleet.ttl", FLEET))
        assert [str(row[0]) for row in kb.query("SELECT ?x { ?x a :Boat }")] == ["urn:x:dunlin"]
        for answer in (kb.explain(":dunlin", "a", ":Boat"), kb.ask("Is Dunlin a boat?")):
            assert answer.verdict == "yes"
            assert {step.source.line for step in answer.proof if step.source} == {1, 2, 3, 4}
        assert kb.validate() == kb.omissions() == []


@needs_java
def test_pizza_has_the_hierarchy_that_hermit_printed(corpora):
    classes, expected = published_hierarchy(corpora / "graphs/pizza/pizza.xml.txt")
    contents = Contents([load_source(str(corpora / "graphs/pizza/pizza.xml"))], dl="hermit")
    assert hierarchy(contents.ontology.closure, classes) == expected


def test_an_ontology_is_validated_with_its_imports_and_each_finding_is_given_once(write, tmp_path):
    write("core.ttl", ':core a owl:Ontology .\n:A owl:disjointWith :B .\n:a :n "x"^^xsd:int .')
    data = write("data.ttl", ":data owl:imports :core,\n:lost .\n:a a :A, :B .")
    for path in (data, tmp_path):
        assert sorted((each.code, each.line) for each in validate([path])) == [
            ("owl/ill-typed", 3),
            ("owl/import-missing", 2),
            ("owl/inconsistent", 3),
        ]


def test_a_rule_file_is_applied_by_validate(write, tmp_path):
    write("fleet.ttl", ":dunlin a :Barge, :Tug .")
    write("fleet.rules", "∀x. (Barge(x) ∧ Tug(x) → ⊥)\n")
    [finding] = validate([tmp_path], together=True)
    assert finding.code == "owl/inconsistent"
    assert [each.file[-4:] for each in finding.related] == ["ules", ".ttl"]
