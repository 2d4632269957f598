import pytest

from reasoner.errors import LimitError
from reasoner.owl import entails
from reasoner.owl.entailment import matching


def on(restriction, property_=":p"):
    return f"[ a owl:Restriction ; owl:onProperty {property_} ; owl:{restriction} ]"


def listed(kind, members):
    return f"[] a owl:{kind} ; owl:members ({members})"


DENIAL = "[] a owl:NegativePropertyAssertion ; owl:assertionProperty :p ; owl:sourceIndividual"
APART = ":A owl:disjointWith :B"


@pytest.mark.parametrize(
    ("premise", "follows", "does_not"),
    [
        (":a :p :b . :b :p :c", ":a :p [ :p [] ]", "_:x :p _:x"),
        (":a :p :b, :c . :b a :B . :c a :C", ":a :p [ a :B ], [ a :C ]", ":a :p [ a :B, :C ]"),
        (":a a :A", "rdfs:label a owl:AnnotationProperty", "rdfs:range a owl:AnnotationProperty"),
        (
            ":a :p 1, 1.0, 2, 2.5",
            f":a a {on('minQualifiedCardinality 2 ; owl:onDataRange xsd:int')}",
            f":a a {on('minQualifiedCardinality 3 ; owl:onDataRange xsd:int')}",
        ),
        (":one a owl:Ontology", ":two a owl:Ontology", ":two a owl:Ontology ; :p :b"),
        (":a :p 1", ":a :p '01'^^xsd:byte", ":a :p 1e0"),
        (
            ":a :p 1",
            f":a a {on('someValuesFrom xsd:int')}",
            f":a a {on('someValuesFrom xsd:float')}",
        ),
        (":a a :A", ":a a [ owl:unionOf (:A :B) ]", ":a a [ owl:intersectionOf (:A :B) ]"),
        (":a a :A", "[] owl:unionOf (:A :B)", "[] owl:unionOf (:A) ; owl:intersectionOf (:B)"),
        (":a a :A", ":A a owl:Class", "_:c owl:complementOf _:c . :a a _:c"),
        (":a a :A", ":A owl:unionOf (:A :A)", ":B owl:unionOf (:A)"),
        (f"{APART} . :a a :A", ":a a [ owl:complementOf :B ]", ":b a [ owl:complementOf :B ]"),
        (
            f"{APART} . :a a :A . :b a :B",
            ":a owl:differentFrom :b",
            listed("AllDifferent", ":a :b :c"),
        ),
        (f"{APART} . :C rdfs:subClassOf :A", ":B owl:disjointWith :C", ":A owl:disjointWith :C"),
        (
            f"{APART} . :p rdfs:domain :A ; rdfs:range :B",
            ":p a owl:AsymmetricProperty, owl:IrreflexiveProperty . "
            f"{DENIAL} :a ; owl:targetIndividual :a",
            f"{DENIAL} :a ; owl:targetIndividual :b",
        ),
        (
            f"{APART} . :p rdfs:range :A . :q rdfs:range :B",
            listed("AllDisjointProperties", ":p :q"),
            listed("AllDisjointProperties", ":p [ owl:inverseOf :q ]"),
        ),
        (
            ":A rdfs:subClassOf :B",
            f"{on('someValuesFrom :A')} rdfs:subClassOf {on('someValuesFrom :B')}",
            f"{on('allValuesFrom :B')} rdfs:subClassOf {on('allValuesFrom :A')}",
        ),
        (":p rdfs:range :A", f":a a {on('allValuesFrom :A')}", f":a a {on('someValuesFrom :A')}"),
        (":a a :A . :b a :A", "[ owl:oneOf (:a :b) ] rdfs:subClassOf :A", ":A owl:oneOf (:a :b)"),
        (
            ":a :p :b, :c",
            f":b a {on('minCardinality 1', '[ owl:inverseOf :p ]')}",
            f":a a {on('minCardinality 2')}",
        ),
        (
            ":a :p :b, :c . :b owl:differentFrom :c",
            f":a a {on('minCardinality 2')}",
            f":a a {on('cardinality 2')}",
        ),
        (
            ":p a owl:FunctionalProperty",
            f":a a {on('maxCardinality 2')}",
            f":a a {on('maxCardinality 0')}",
        ),
        (
            ":p a owl:FunctionalProperty ; owl:inverseOf :q",
            ":q a owl:InverseFunctionalProperty ; owl:inverseOf :p . :A owl:hasKey (:q)",
            ":q a owl:FunctionalProperty",
        ),
        (
            ":p a owl:TransitiveProperty",
            ":p owl:propertyChainAxiom (:p :p :p)",
            ":p a owl:SymmetricProperty",
        ),
        (
            ":p owl:propertyChainAxiom (:p :q)",
            ":p owl:propertyChainAxiom (:p :q :q)",
            ":p a owl:TransitiveProperty",
        ),
        (
            ":p rdfs:range xsd:int, xsd:unsignedShort",
            ":p rdfs:range xsd:decimal",
            ":p rdfs:range xsd:short",
        ),
        (":p rdfs:range xsd:NCName", ":p rdfs:range xsd:token", ":p rdfs:range xsd:language"),
    ],
)
def test_what_follows_is_proved_and_its_neighbour_is_not(parse, premise, follows, does_not):
    assert entails([parse(premise)], parse(follows))
    assert not entails([parse(premise)], parse(does_not))


def test_anything_follows_from_a_contradiction(parse):
    assert entails([parse(":a a owl:Nothing")], parse(":b :p :c"))


def test_a_match_that_takes_too_long_is_refused(parse, monkeypatch):
    monkeypatch.setattr(matching, "MAX_BACKTRACKS", 2)
    with pytest.raises(LimitError, match="blank nodes"):
        entails([parse(":a :p :a, :b, :c, :d, :e, :f")], parse(":a :p [ :q [] ]"))
