"""Random ontologies in OWL 2 RL, closed by our rules and by owlrl.

The profile's rules are complete for facts about individuals, so those must agree exactly.
"""

import random

import pytest

from benchmarks.conformance import peer
from reasoner.owl import Closure
from reasoner.rdf import OWL, RDF

# A capital stands for a name (A, P, I), or for a class that is a condition (L) or a conclusion (R).
GRAMMAR = {
    "A": [":c1", ":c2", ":c3", ":c4"],
    "P": [":p1", ":p2", ":p3"],
    "I": [":i1", ":i2", ":i3", ":i4", ":i5"],
    "L": [
        *["A"] * 5,
        "[ owl:intersectionOf ( L L ) ]",
        "[ owl:unionOf ( L L ) ]",
        "[ owl:oneOf ( I I ) ]",
        "[ owl:onProperty P ; owl:someValuesFrom L ]",
        "[ owl:onProperty P ; owl:someValuesFrom owl:Thing ]",
        "[ owl:onProperty P ; owl:hasValue I ]",
    ],
    "R": [
        *["A"] * 5,
        "[ owl:intersectionOf ( R R ) ]",
        "[ owl:onProperty P ; owl:allValuesFrom R ]",
        "[ owl:onProperty P ; owl:hasValue I ]",
        "[ owl:onProperty P ; owl:maxCardinality 1 ]",
        "[ owl:onProperty P ; owl:maxQualifiedCardinality 1 ; owl:onClass A ]",
    ],
    "FACT": ["I P I", "I P I", "I a A", "I a R"],
    "AXIOM": [
        *["L rdfs:subClassOf R"] * 6,
        "A owl:equivalentClass A",
        "P rdfs:domain R",
        "P rdfs:range R",
        "P rdfs:subPropertyOf P",
        "P owl:equivalentProperty P",
        "P owl:inverseOf P",
        "P owl:propertyChainAxiom ( P P )",
        "P owl:propertyChainAxiom ( P P P )",
        "P a owl:TransitiveProperty",
        "P a owl:SymmetricProperty",
        "P a owl:FunctionalProperty",
        "P a owl:InverseFunctionalProperty",
        "I owl:sameAs I",
        # owlrl ignores the last property of a key, so it is one that the key already has.
        "A owl:hasKey ( :p1 :p1 )",
        "A owl:hasKey ( :p2 :p3 :p3 )",
    ],
    "DENIAL": [
        "L owl:disjointWith L",
        "I a [ owl:complementOf L ]",
        "I a [ owl:onProperty P ; owl:maxCardinality 0 ]",
        "I a [ owl:onProperty P ; owl:maxQualifiedCardinality 0 ; owl:onClass A ]",
        "I owl:differentFrom I",
        "[] a owl:AllDisjointClasses ; owl:members ( :c1 :c2 :c3 )",
        "P a owl:IrreflexiveProperty",
        "P a owl:AsymmetricProperty",
        "P owl:propertyDisjointWith P",
        # owlrl ignores the last of these too.
        "[] a owl:AllDifferent ; owl:members ( :i1 :i2 :i3 :unused )",
        "[] a owl:AllDisjointProperties ; owl:members ( :p1 :p2 :p3 :unused )",
        "[] owl:sourceIndividual I ; owl:assertionProperty P ; owl:targetIndividual I",
    ],
}


def generate(chance, text):
    words = (
        generate(chance, chance.choice(GRAMMAR[w])) if w in GRAMMAR else w for w in text.split()
    )
    return " ".join(words)


def facts(triples):
    return {
        (s, p, o)
        for s, p, o in triples
        if s.startswith("<urn:x:i")
        and o.startswith("<urn:x:")
        and (p.startswith("<urn:x:") or p == RDF.type or (p == OWL.sameAs and s != o))
    }


@pytest.mark.parametrize("seed", range(30))
def test_facts_and_consistency_agree(parse, seed):
    document = parse(generate(random.Random(seed), f"{'FACT . ' * 8} {'AXIOM . ' * 6} DENIAL"))
    ours, theirs = Closure([document]), peer.close(document)
    assert ours.is_consistent == (not theirs.errors)
    if ours.is_consistent:
        assert facts(ours) == facts(theirs.triples)
