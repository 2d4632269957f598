"""Every triple that a query can give has a proof that ends in lines of the sources."""

import random
from itertools import pairwise

import pytest

from reasoner.knowledge.graph.time import feedback, network

AXIOMS = [
    "time:intervalBefore rdfs:subPropertyOf ex:earlier .",
    "ex:later owl:inverseOf time:before .",
    "ex:p a owl:TransitiveProperty ; rdfs:domain ex:C . ex:C rdfs:subClassOf ex:D .",
    "ex:q owl:propertyChainAxiom (ex:p r:older) .",
    "ex:e1 owl:sameAs ex:twin .",
    "ex:e2 a time:ProperInterval ; ex:size '01'^^xsd:int, 2.50 .",
    "ex:e0 r:memberOf ex:s . ex:s r:subsetOf ex:t . ex:t r:subsetOf [ r:subsetOf ex:u ] .",
    "ex:e0 time:hasEnd [ time:inXSDgYear '2001' ] . ex:far time:inXSDDate '2020-01-01' .",
    "ex:e3 time:hasXSDDuration 'PT1H' .",
]
LINKS = ["time:intervalBefore", "time:intervalMeets", "time:intervalDuring", "r:precedes"]
XSD = "@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix r: <urn:reasoner:> .\n"


def chain(size, link="time:intervalBefore"):
    return "".join(f"ex:e{a} {link} ex:e{b} .\n" for a, b in pairwise(range(size)))


def lines(answer):
    return sorted({step.source.line for step in answer.proof if step.source})


def count(kb, where):
    return len(kb.query(f"SELECT * {{ {where} }}"))


@pytest.mark.parametrize("seed", range(4))
def test_every_triple_is_explained_down_to_its_lines(know, seed, monkeypatch):
    monkeypatch.setattr(network, "_FEW_FACTS", [300, 0, 3, 3][seed])
    rng = random.Random(seed)
    links = [f"ex:e{n} {rng.choice(LINKS)} ex:e{n + 1} ; ex:p ex:e{n + 1} ." for n in range(3)]
    kb = know(turtle=XSD + "\n".join([*links, *rng.sample(AXIOMS, 7)]))
    triples = sorted(kb.query("SELECT ?s ?p ?o { ?s ?p ?o }"))
    one_of_each = {triple[1]: triple for triple in rng.sample(triples, len(triples))}
    for triple in [*one_of_each.values(), *rng.sample(triples, 15)]:
        answer = kb.explain(*triple)
        assert answer.verdict == "yes", triple
        leaves = [step for step in answer.proof if not step.premises]
        assert all(step.source and step.source.line for step in leaves), triple


def test_a_literal_is_explained_in_the_spelling_of_the_results(know):
    kb = know(turtle=XSD + "ex:a ex:size '01'^^xsd:int .")
    [triple] = kb.query("SELECT ?s ?p ?o { ?s ?p ?o FILTER(?p = ex:size) }")
    assert kb.explain(*triple).verdict == "yes"


def test_axioms_apply_to_what_only_the_network_derives(know):
    axioms = "ex:later owl:inverseOf time:intervalBefore .\n"
    kb = know(turtle=axioms + chain(5, "time:intervalMeets"))
    assert count(kb, "?a ex:later ?b") == 6
    first = lines(kb.explain("ex:later", "owl:inverseOf", "time:intervalBefore"))[0]
    assert lines(kb.explain("ex:e3", "ex:later", "ex:e0")) == [*range(first, first + 4)]


def test_rules_and_the_network_take_turns(know):
    axioms = """ex:follows owl:propertyChainAxiom (ex:echoes time:intervalAfter) ;
        rdfs:subPropertyOf r:younger .
        ex:x ex:echoes ex:e2 . ex:y time:intervalStarts ex:x . r:younger rdfs:subPropertyOf ex:new .
    """
    kb = know(turtle=XSD + axioms + chain(3))
    assert count(kb, "ex:y ex:new ?b") == 2
    assert kb.explain("ex:y", "ex:new", "ex:e0").verdict == "yes"


def test_a_users_rule_applies_to_what_only_the_network_derives(know):
    rule = "forall x y. time:intervalBefore(x, y) -> ex:earlier(x, y)"
    kb = know(turtle=chain(4), mine_rules=rule)
    assert count(kb, "?a ex:earlier ?b") == 6


def test_a_conflict_through_the_network_cites_its_lines(know):
    axioms = "ex:rival owl:propertyDisjointWith time:intervalAfter .\nex:e2 ex:rival ex:e0 .\n"
    [finding] = know(turtle=axioms + chain(3)).omissions()
    assert (finding.code, len(finding.related)) == ("owl/inconsistent", 4)


def test_an_axiom_that_would_need_too_many_pairs_is_reported(know, monkeypatch):
    monkeypatch.setattr(feedback, "MAX_FED", 10)
    kb = know(turtle=chain(9) + "time:intervalBefore rdfs:subPropertyOf ex:earlier .")
    [finding] = kb.omissions()
    assert finding.code == "owl/not-applied"
    assert "subPropertyOf" in finding.related[0].text
    assert count(kb, "?a ex:earlier ?b") == 8


@pytest.mark.parametrize(("gap", "cells"), [(" ", 0), ("\n", 1)])
def test_a_list_is_cited_only_for_lines_that_its_axiom_lacks(know, gap, cells):
    chained = f"ex:r owl:propertyChainAxiom (ex:p{gap}ex:q) ."
    answer = know(turtle=f"{chained}\nex:a ex:p ex:b . ex:b ex:q ex:c .").explain(
        "ex:a", "ex:r", "ex:c"
    )
    assert len(answer.proof) == 4 + cells
    assert len(lines(answer)) == 2 + cells


@pytest.mark.parametrize(
    ("age", "verdict"), [("30.0", "yes"), ("3e1", "unknown"), ("31", "unknown")]
)
def test_a_literal_is_found_by_its_value(know, age, verdict):
    assert (
        know(turtle="ex:bo ex:age 30, ex:old .").explain("ex:bo", "ex:age", age).verdict == verdict
    )
