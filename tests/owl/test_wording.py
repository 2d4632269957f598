import pytest

from reasoner.owl import Closure


@pytest.mark.parametrize(
    ("turtle", "claim"),
    [
        (":a owl:sameAs :b", "a is the same as b"),
        (":a <http://www.w3.org/2006/time#intervalDuring> :b", "a is during b"),
        (":a <http://www.w3.org/2006/time#intervalMeets> :b", "a meets b"),
        (":a a :Umbrella", "a is an Umbrella"),
        (":a a :University", "a is a University"),
        (":ssn a owl:InverseFunctionalProperty", "no two things share a value for ssn"),
        (":aunt owl:propertyChainAxiom (:parent :sister)", "parent and then sister implies aunt"),
        (":Car owl:hasKey (:state :plate)", "a Car is identified by its state and plate"),
        (":Pet owl:unionOf (:Cat :Dog :Eel)", "a Pet is anything that is a Cat, a Dog or an Eel"),
        (":Digit owl:oneOf (1 2 3 4 5 6 7)", "a Digit is 1, 2, 3, 4, 5, 6 or …"),
        (":Void owl:oneOf ()", "a Void is nothing"),
        (
            ":a a [ owl:onProperty :child ; owl:maxQualifiedCardinality 1 ; owl:onClass :Girl ]",
            "a is a thing with at most 1 child that is a Girl",
        ),
        (
            ":age rdfs:range [owl:onDatatype xsd:int; owl:withRestrictions ([xsd:minInclusive 0])]",
            "the range of age is int that is at least 0",
        ),
        (
            "[] owl:sourceIndividual :a ; owl:assertionProperty :knows ; owl:targetIndividual :b",
            "it is false that a knows b",
        ),
        (":a a [ owl:hasValue :b ]", "a is a thing with … b"),
        (":a a _:c . _:c owl:complementOf _:c", f"a is {'a thing that is not ' * 4}…"),
    ],
)
def test_an_axiom_in_words(parse, turtle, claim):
    document = parse(turtle)
    closure = Closure([document])
    assert claim in [closure.explain(triple).claim for triple in document]
