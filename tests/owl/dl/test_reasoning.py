import pytest

from reasoner.owl import Closure
from reasoner.owl.dl import Reasoning, justifying
from reasoner.rdf import OWL, RDF, RDFS

pytestmark = pytest.mark.usefixtures("java")

HARBOUR = """:Vessel owl:equivalentClass [ owl:unionOf (:Barge :Tug) ] .
:Barge rdfs:subClassOf :Insured, [ owl:onProperty :port ; owl:hasValue :leith ] .
:Tug rdfs:subClassOf :Insured, [ owl:onProperty :port ; owl:hasValue :leith ] .
:dunlin a :Vessel ; :launched "1999-01-02"^^xsd:date ; :name "D\\"ün\\\\lin\\n"@en .
:launched rdfs:range xsd:date . :name a owl:FunctionalProperty .
:Flagship owl:oneOf (:dunlin) . :pride a :Flagship .
:Ghost rdfs:subClassOf [ owl:onProperty :tows ; owl:someValuesFrom :Tug ] .
:tows rdfs:domain :Tug ; a owl:TransitiveProperty, owl:IrreflexiveProperty .
:Ghost owl:disjointWith :Insured .
<urn:x:> a owl:Ontology ; owl:imports <urn:x:absent> .
:Log rdfs:subClassOf [ owl:onProperty :launched ; owl:someValuesFrom xsd:date ]"""


@pytest.fixture
def reason(parse):
    def run(text, reasoner="hermit"):
        document = parse(text)
        closure = Closure([document])
        reasoning = Reasoning([document], closure, reasoner)
        return reasoning, reasoning.revise(closure.findings())

    return run


def x(name):
    return f"<urn:x:{name}>"


def lines(finding):
    return [source.line for source in finding.related]


@pytest.mark.parametrize("reasoner", ["hermit", "pellet"])
def test_classes_types_values_and_equality_are_found_without_proofs(reason, reasoner, monkeypatch):
    monkeypatch.setattr(justifying, "module", None)
    reasoning, findings = reason(HARBOUR, reasoner)
    assert dict(reasoning.facts).keys() >= {
        (x("Vessel"), RDFS.subClassOf, x("Insured")),
        (x("Ghost"), RDFS.subClassOf, OWL.Nothing),
        (x("dunlin"), RDF.type, x("Insured")),
        (x("dunlin"), x("port"), x("leith")),
        (x("dunlin"), OWL.sameAs, x("pride")),
    }
    assert (x("dunlin"), RDF.type, x("Tug")) not in dict(reasoning.facts)
    assert sorted((each.code, lines(each)) for each in findings) == [
        ("owl/not-applied", [11]),
        ("owl/not-dl", [5, 11]),
        ("owl/not-dl", [8]),
    ]


def test_a_justification_cites_just_the_lines_that_it_needs(reason):
    reasoning, _ = reason(HARBOUR)
    proof = dict(reasoning.facts)[x("dunlin"), x("port"), x("leith")]()
    assert (proof.claim, proof.rule) == ("dunlin port leith", "OWL DL, by HermiT")
    assert [(step.source.line, step.claim) for step in proof.premises] == [
        (1, "to be a Vessel is to be a Barge or Tug"),
        (2, "every Barge is a thing with port leith"),
        (3, "every Tug is a thing with port leith"),
        (4, "dunlin is a Vessel"),
    ]
    [empty] = reasoning.unsatisfiable()
    assert (empty.code, empty.line, lines(empty)) == ("owl/unsatisfiable", 7, [3, 7, 8, 9])


def test_conflicts_are_reported_once_and_spoil_nothing_else(reason):
    reasoning, findings = reason(
        """:Vessel rdfs:subClassOf [ owl:unionOf (:Barge :Tug) ] .
        [] a owl:AllDisjointClasses ; owl:members (:Barge :Tug :Shed :Crane) .
        :hut a :Shed .
        :hut a :Vessel .
        :jib a :Crane, :Shed .
        :Barge rdfs:subClassOf :Afloat . :Tug rdfs:subClassOf :Afloat . :dunlin a :Vessel"""
    )
    assert [(each.code, lines(each)) for each in findings] == [
        ("owl/inconsistent", [2, 5]),
        ("owl/inconsistent", [1, 2, 3, 4]),
    ]
    assert "nothing is in two of Barge, Tug and Shed" in findings[1].message
    assert (x("dunlin"), RDF.type, x("Afloat")) in dict(reasoning.facts)


def test_a_property_that_can_have_no_values_is_unsatisfiable(reason):
    reasoning, _ = reason(":size rdfs:range xsd:string .\n:size rdfs:range xsd:integer")
    [empty] = reasoning.unsatisfiable()
    assert empty.message.startswith("nothing can have a value of size, because the range")
    assert lines(empty) == [1, 2]
