import pytest

from reasoner.owl.profile import unapplied
from reasoner.rdf import RDF, shorten


def omissions(triples):
    def stated(p, o):
        assert p is not None
        assert (p, o) != (RDF.type, None), "the facts about individuals were scanned"
        return [t for t in triples if t[1] == p and o in (None, t[2])]

    return list(unapplied(stated, {p for _, p, _ in triples}))


def on(restriction):
    return f"[ owl:onProperty :p ; owl:{restriction} ]"


@pytest.mark.parametrize(
    ("expression", "as_condition", "as_conclusion"),
    [
        (":B", [], []),
        ("owl:Thing", ["subClassOf"], []),
        (on("hasValue :b"), [], []),
        (on("someValuesFrom owl:Thing"), [], ["someValuesFrom"]),
        (on("someValuesFrom xsd:int"), [], ["someValuesFrom"]),
        (on("allValuesFrom xsd:interger"), ["allValuesFrom"], ["allValuesFrom"]),
        (on("allValuesFrom :B"), ["allValuesFrom"], []),
        (on(f"allValuesFrom {on('someValuesFrom :B')}"), ["allValuesFrom"], ["someValuesFrom"]),
        (on("maxCardinality '01'^^xsd:byte"), ["maxCardinality"], []),
        (on("maxCardinality 2"), ["maxCardinality"], ["maxCardinality"]),
        (on("maxCardinality '1'"), ["maxCardinality"], ["maxCardinality"]),
        (on("cardinality 1"), ["cardinality"], ["cardinality"]),
        (on("minCardinality 1"), ["minCardinality"], ["minCardinality"]),
        (on("hasSelf true"), ["hasSelf"], ["hasSelf"]),
        (on("maxQualifiedCardinality 0 ; owl:onClass owl:Thing"), ["maxQualifiedCardinality"], []),
        ("[ owl:oneOf (:a :b) ]", [], ["oneOf"]),
        ("[ owl:intersectionOf (:B [ owl:unionOf (:C :D) ]) ]", [], ["unionOf"]),
        ("[ owl:intersectionOf (:B owl:Thing) ]", ["intersectionOf"], []),
        ("[ owl:complementOf [ owl:unionOf (:C :D) ] ]", ["complementOf"], []),
        (f"[ owl:complementOf {on('allValuesFrom :B')} ]", ["complementOf"], ["allValuesFrom"]),
    ],
)
def test_a_class_expression_is_judged_by_its_side(parse, expression, as_condition, as_conclusion):
    def reported(axiom):
        return [shorten(p).partition(":")[2] for (_, p, _), _ in omissions(parse(axiom))]

    assert len(reported(f"{expression} owl:disjointWith :A")) == len(as_condition)
    assert reported(f"{expression} rdfs:subClassOf :A") == as_condition
    for axiom in (":A rdfs:subClassOf {}", ":q rdfs:domain {}", ":a a {}"):
        assert reported(axiom.format(expression)) == as_conclusion
    assert bool(reported(f":A owl:equivalentClass {expression}")) == bool(
        as_condition or as_conclusion
    )


@pytest.mark.parametrize(
    "axiom",
    [
        ":p owl:propertyChainAxiom (:p [ owl:inverseOf :q ]) . :A owl:hasKey (:p :q)",
        ":p a owl:FunctionalProperty, owl:AsymmetricProperty ; rdfs:range xsd:date",
        ":a owl:sameAs :b ; owl:differentFrom :c . <> owl:imports :other",
        "[] a owl:AllDifferent ; owl:distinctMembers (:a :b)",
        "[] owl:sourceIndividual :a ; owl:assertionProperty :p ; owl:targetValue 1",
        ":A a owl:Class ; owl:intersectionOf (:B :C) ; owl:deprecated true",
        ":p rdfs:subPropertyOf owl:topObjectProperty",
        ":Age a rdfs:Datatype ; owl:equivalentClass xsd:byte . :p rdfs:range :Age",
    ],
)
def test_axioms_in_the_profile_are_not_reported(parse, axiom):
    assert omissions(parse(axiom)) == []


@pytest.mark.parametrize(
    ("axiom", "message"),
    [
        (":p a owl:ReflexiveProperty", "only to"),
        (":A owl:disjointUnionOf (:B :C)", "one of the parts"),
        (":A owl:unionOf (:B :C)", "one of the parts"),
        (":A rdfs:subclassOf :B", "rdfs:subclassOf is not applied"),
        (":p rdfs:subPropertyOf owl:bottomObjectProperty", "owl:bottomObjectProperty"),
        (":p rdfs:range [ owl:onDatatype xsd:int ; owl:withRestrictions () ]", "owl:onDatatype"),
        (":p rdfs:range :metre . :metre a rdfs:Datatype", "not known"),
        ("owl:Thing owl:hasKey (:p)", "owl:Thing"),
        (f":A owl:hasKey ({' :p' * 33})", "over 32"),
        (":A owl:intersectionOf _:a . _:a rdf:first :B ; rdf:rest _:a", "broken"),
        (":A rdfs:subClassOf [ owl:hasValue :b ]", "without owl:onProperty"),
        (f":a a {on('maxQualifiedCardinality 1')}", "without owl:onClass"),
        (f":a a {on('cardinality 2')}", "or as a maximum above 1"),
        ("[] owl:sourceIndividual :a ; owl:targetValue 1", "without owl:assertionProperty"),
        ("[] owl:members (:A :B)", "without the type"),
        ("[] a <http://www.w3.org/2003/11/swrl#Imp>", "SWRL"),
    ],
)
def test_other_omissions_say_what_is_missed(parse, axiom, message):
    [(_, found)] = omissions(parse(axiom))
    assert message in found
