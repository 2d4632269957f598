import pytest

from reasoner.owl.dl.wording import Wording
from reasoner.rdf import is_literal, value
from reasoner.rdf.terms import local_name

WORDING = Wording(lambda term: value(term) if is_literal(term) else local_name(term))
ADULT = "[ owl:onDatatype xsd:integer ; owl:withRestrictions ( [ xsd:minInclusive 18 ] ) ]"


def on(restriction):
    return f":A rdfs:subClassOf [ owl:onProperty :p ; {restriction} ]"


def worded(found):
    return sorted(WORDING.axiom(axiom.tree) for axiom in found.axioms)


@pytest.mark.parametrize(
    ("turtle", "words"),
    [
        (on("owl:someValuesFrom :B"), "every A is a thing with p some B"),
        (
            on("owl:allValuesFrom [ owl:unionOf (:B :C) ]"),
            "every A is a thing with p only (B or C)",
        ),
        (on("owl:hasValue :b"), "every A is a thing with p b"),
        (on("owl:hasSelf true"), "every A is a thing with p itself"),
        (on('owl:minCardinality "02"'), "every A is a thing with p at least 2"),
        (
            on("owl:qualifiedCardinality 1 ; owl:onDataRange xsd:string"),
            "every A is a thing with p exactly 1 xsd:string",
        ),
        (
            f":Adult owl:equivalentClass {ADULT} . " + on("owl:someValuesFrom :Adult"),
            "every A is a thing with p some (xsd:integer ≥ 18)",
        ),
        (
            ":A owl:intersectionOf ([ owl:onProperty [ owl:inverseOf :p ] ; owl:hasValue :b ] :B)",
            "to be an A is to be a B with (the inverse of p) b",
        ),
        (":A owl:oneOf (:a :b)", "to be an A is to be a or b"),
        (":A owl:unionOf (:B :B)", "to be an A is to be a B"),
        (":a a [ owl:complementOf :B ]", "a is not a B"),
        (":Uncle owl:disjointWith :Uncle", "nothing can be an Uncle"),
        (":A owl:disjointWith :A", "nothing can be an A"),
        (":A owl:disjointUnionOf (:B :C)", "to be an A is to be just one of B and C"),
        ("[] a owl:AllDisjointClasses ; owl:members (:A :B :C)", "nothing is in two of A, B and C"),
        ("[] a owl:AllDifferent ; owl:distinctMembers (:a :b)", "a and b are different"),
        (":a owl:differentFrom :a", "a is a Nothing"),
        (":A owl:hasKey (:p :q)", "an A is identified by p and q"),
        (":p owl:propertyChainAxiom (:p :q)", "p then q implies p"),
        (":p a owl:FunctionalProperty", "nothing has more than one p"),
        (":p rdfs:range rdfs:Resource", "the range of p is thing"),
        (
            "[] owl:sourceIndividual :a ; owl:assertionProperty :p ; owl:targetValue 3",
            "it is false that a p 3",
        ),
    ],
)
def test_an_axiom_is_read_without_declarations(reading, turtle, words):
    found = reading(turtle)
    assert (worded(found), found.omissions) == ([words], [])


@pytest.mark.parametrize(
    ("turtle", "reason"),
    [
        (":p rdfs:range xsd:date", "xsd:date is not a datatype that the DL reasoners support"),
        (on('owl:hasValue "P1D"^^xsd:duration'), "xsd:duration is not a datatype"),
        (on('owl:hasValue "ten"^^xsd:int'), "a literal is ill-typed"),
        (on('owl:hasValue "2020-01-01T00:00:00.123456Z"^^xsd:dateTime'), "form of xsd:dateTime"),
        (on('owl:hasValue "http://a b"^^xsd:anyURI'), "form of xsd:anyURI"),
        (
            ':p rdfs:range [owl:onDatatype xsd:string; owl:withRestrictions ([xsd:pattern ".@."])]',
            "misread",
        ),
        (on("owl:minCardinality -1"), "a cardinality is not a whole number"),
        (on("owl:minCardinality 1 ; owl:onClass :B"), "use a qualified cardinality"),
        (on("a owl:Restriction"), "says nothing about its property"),
        (on("owl:minCardinality 1 ; owl:maxCardinality 2"), "several definitions"),
        (":A rdfs:subClassOf [ owl:someValuesFrom :B ]", "owl:onProperty is missing"),
        (":A rdfs:subClassOf _:x . _:x owl:complementOf _:x", "contains itself"),
        (":A owl:unionOf _:x . _:x rdf:first :B ; rdf:rest _:x", "a list has no end"),
        (":A rdfs:subClassOf " + "[ owl:complementOf " * 101 + ":B" + "]" * 101, "100 deep"),
        (":A rdfs:subClassOf xsd:string", "data is used where a class should be"),
        (":p a owl:DatatypeProperty, owl:SymmetricProperty", "only an object property"),
        (":p owl:propertyChainAxiom (:q :p :q)", "the chain for p depends on itself"),
    ],
)
def test_what_the_reasoners_would_throw_on_is_left_out(reading, turtle, reason):
    found = reading(turtle)
    [omission] = found.omissions
    assert reason in omission.reason
    assert not found.axioms


def test_only_a_simple_property_may_be_irreflexive(reading):
    found = reading(
        ":p a owl:TransitiveProperty ; rdfs:subPropertyOf :q . :r owl:inverseOf :q ;"
        " a owl:IrreflexiveProperty . :s a owl:IrreflexiveProperty ; rdfs:subPropertyOf :p"
    )
    [omission] = found.omissions
    assert omission.reason == "r follows from transitivity or a chain, so it cannot be irreflexive"
    assert "s is irreflexive" in worded(found)


def test_a_property_takes_its_sort_from_its_relatives(reading):
    found = reading(':p rdfs:subPropertyOf :q . :r rdfs:subPropertyOf :q . :a :r "x"')
    names = [axiom.tree[0] for axiom in found.axioms]
    assert names == ["SubDataPropertyOf", "SubDataPropertyOf", "DataPropertyAssertion"]


def test_a_date_still_counts_as_a_value(reading):
    found = reading(':born rdfs:domain :Person . :a :born "2001-02-03"^^xsd:date')
    assert "a is a thing with born some value" in worded(found)
    assert len(found.omissions) == 1


def test_annotations_and_imports_are_not_axioms(reading):
    found = reading(
        ':o a owl:Ontology ; owl:imports :other ; dcterms:creator :me ; rdfs:label "O" .'
        " :note a owl:AnnotationProperty ; rdfs:range xsd:date"
    )
    assert found == ([], [])
