"""Holds the results of benchmarks.conformance, whose shortfalls docs/owl.md explains."""

from collections import Counter

import pytest

from benchmarks.conformance import closures, owl_tests, sparql_tests
from reasoner.owl import Closure
from reasoner.rdf import OWL

COUNTED = "[ owl:onProperty :p ; owl:maxQualifiedCardinality 1 ; owl:onDataRange xsd:int ]"


@pytest.mark.parametrize(
    ("premises", "conclusion"),
    [
        (":a owl:differentFrom :b", ":b owl:differentFrom :a"),
        (":p rdfs:subPropertyOf :q", ":q rdfs:subPropertyOf :q"),
        (":p owl:propertyChainAxiom (:p :p)", ":p a owl:TransitiveProperty"),
        (":p a owl:ReflexiveProperty . :a a owl:NamedIndividual", ":a :p :a"),
        (":p a owl:ReflexiveProperty . :A a owl:Class . :a a :A", ":a :p :a"),
        (":A owl:disjointUnionOf (:B :C) . :b a :B", ":b a :A . :B owl:disjointWith :C"),
    ],
)
def test_rules_beyond_the_profile(parse, premises, conclusion):
    closure = Closure([parse(premises)])
    assert all(closure.explain(triple) for triple in parse(conclusion))


@pytest.mark.parametrize(("values", "fit"), [("1, 1.0, 2.5, 'two'", True), ("1, 2", False)])
def test_a_maximum_counts_the_values_of_its_datatype(parse, values, fit):
    assert Closure([parse(f":a a {COUNTED} ; :p {values}")]).is_consistent == fit


def test_the_owl_2_rl_tests(corpora):
    cases = list(owl_tests.Suite(corpora).cases())
    assert Counter(case.kind.name for case in cases) == {
        "POSITIVE": 30,
        "NEGATIVE": 7,
        "CONSISTENT": 77,
        "INCONSISTENT": 14,
    }
    assert [case.name for case in cases if not case.is_passed_by(owl_tests.with_entails)] == []


def test_the_sparql_entailment_tests(corpora):
    errors = {c.name: c.compare(sparql_tests.with_query) for c in sparql_tests.cases(corpora)}
    assert len(errors) == 62
    assert {name for name, (missed, _) in errors.items() if missed} == {
        *("paper-sparqldl-Q2", "paper-sparqldl-Q3", "sparqldl-10", "sparqldl-11"),
        *(f"parent{number}" for number in range(4, 9)),
        *(f"simple{number}" for number in range(1, 9)),
    }
    unnamed = {frozenset({("C", "[]")})}
    assert {name: set(added) for name, (_, added) in errors.items() if added} == {
        "paper-sparqldl-Q1-rdfs": {frozenset({("c", OWL.Nothing)})},
        **dict.fromkeys(("parent9", "parent10", "sparqldl-12"), unnamed),
    }


@pytest.mark.parametrize(
    ("read", "size", "is_consistent"),
    [(closures.brick_without_copies, 85_148, True), (closures.dbpedia, 98_630, False)],
)
def test_closures_are_those_that_were_compared_with_owlrl(corpora, read, size, is_consistent):
    closure = Closure(read(corpora))
    assert (closure.count(), closure.is_consistent) == (size, is_consistent)
