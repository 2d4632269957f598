import json
import subprocess
import sys
from pathlib import Path

import pytest

from reasoner.errors import InputError
from reasoner.evidence import Proof, Source, Standing, Statement
from reasoner.formats import rdf
from reasoner.owl import Closure, Kind, Rule
from reasoner.owl import closure as closure_module
from reasoner.owl.notation import parse_rules
from reasoner.rdf import OWL, PREFIXES, RDF, Document, Index, R
from reasoner.resources import ONTOLOGIES

ASSETS = Path(__file__).parents[2] / "examples" / "outage" / "assets.ttl"
HEADER = "".join(f"@prefix {k}: <{v}> . " for k, v in {**PREFIXES, "": "urn:x:"}.items())


def turtle(*lines):
    return Document(HEADER + "\n".join(lines), "a.ttl")


def close(*lines):
    return Closure([turtle(*lines)])


def triple(text):
    [only] = turtle(f"{text} .")
    return only


def test_the_example_is_explained_with_labels_and_lines():
    closure = Closure([rdf.loads(ASSETS.read_bytes(), "assets.ttl")])
    goal = tuple(closure.find(name)[0].term for name in ("atlas", "Located in", "ENGLAND"))
    steps = Proof([closure.explain(goal)]).steps
    assert [(step.claim, step.rule, step.source and step.source.line) for step in steps] == [
        ("locatedIn is transitive", "stated", 5),
        ("Atlas is located in Leeds", "stated", 9),
        ("Leeds is located in England", "stated", 12),
        ("Atlas is located in England", "locatedIn is transitive", None),
    ]
    assert closure.explain(goal[::-1]) is None
    assert closure.count(goal[0], goal[1]) == 2
    assert closure.findings() == []


def test_reasoning_loads_no_heavy_library():
    script = """
import sys, reasoner.formats.rdf as rdf, reasoner.owl as owl
closure = owl.Closure([rdf.loads(open(sys.argv[1], "rb").read(), "a.ttl")])
[closure.explain(triple) for triple in closure]
assert "rdflib" not in sys.modules"""
    subprocess.run([sys.executable, "-c", script, ASSETS], check=True)


def test_long_lists():
    parts = [f":C{number}" for number in range(12)]
    closure = close(
        f":All owl:intersectionOf ({' '.join(parts)}) . :Any owl:unionOf ({' '.join(parts)}) .",
        f":a a {', '.join(parts)} . :b a {', '.join(parts[1:])} . :c a {parts[-1]} .",
    )
    assert [s for s, _, _ in closure.match(None, RDF.type, "<urn:x:All>")] == ["<urn:x:a>"]
    assert closure.count(None, RDF.type, "<urn:x:Any>") == 3
    steps = Proof([closure.explain(triple(":a a :All"))]).steps
    assert {f"a is a {part[1:]}" for part in parts} <= {step.claim for step in steps}
    assert not any("_:" in step.claim for step in steps)


def test_callers_bring_facts_and_rules_with_their_reasons():
    fact = Statement("fact", "Atlas failed", Source("a.txt", 1))
    guess = Statement("guess", "it is Atlas", standing=Standing.ASSUMED)
    law = Statement("law", "what fails is replaced", Source("a.txt", 2))
    rule = Rule(
        "told",
        "{x} {is} one",
        (("?x", RDF.type, "<urn:x:Failed>"),),
        ("?x", RDF.type, "<urn:x:Replaced>"),
        law,
    )
    failed = triple(":atlas a :Failed")
    closure = Closure(facts=[(failed, guess), (failed, fact)], rules=[rule])
    proof = closure.explain(triple(":atlas a :Replaced"))
    assert (proof.rule, proof.premises) == ("atlas {is} one", (fact, law))


def test_resources_are_found_by_label_or_else_by_iri():
    closure = close(
        ':q1 rdfs:label "Straße"@de, "Street"@en ; skos:altLabel "road" ; a :RoadBridge .',
        ":road a owl:ObjectProperty . :q1 :built_by :Acme .",
    )
    assert [(found.term, found.kind) for found in closure.find("Road")] == [
        ("<urn:x:q1>", Kind.INDIVIDUAL),
        ("<urn:x:road>", Kind.PROPERTY),
    ]
    assert closure.find("STRASSE")[0].label == triple(':q1 rdfs:label "Straße"@de')
    assert closure.find("road bridge", Kind.CLASS)[0].label is None
    assert closure.find("built by")[0].kind is Kind.PROPERTY
    assert closure.find("q1") == closure.find("type") == closure.find("acme", Kind.CLASS) == []
    assert closure.explain(triple(":q1 :built_by :Acme")).claim == "Street was built by Acme"


def cited(closure, code):
    found = [finding for finding in closure.findings() if finding.code == code]
    return [[source.line for source in finding.related] for finding in found]


@pytest.mark.parametrize(
    "axiom",
    [
        ":Fungus owl:disjointWith :Mineral .",
        ":Fungus owl:complementOf :Mineral .",
        "[] a owl:AllDisjointClasses ; owl:members (:Mineral :Plant :Fungus) .",
    ],
)
def test_a_conflict_cites_its_lines(axiom):
    lines = [
        ":Morel rdfs:subClassOf :Fungus .",
        ":a a :Morel .",
        ":b a :Morel .",
        ":a a :Mineral .",
    ]
    assert cited(close(axiom, *lines), "owl/inconsistent") == [[1, 2, 3, 5]]


def test_a_conflict_drops_what_its_shortest_proof_did_not_need():
    closure = close(
        ":A owl:disjointWith :B .",
        ":x a :A .",
        ":x a :C .",
        ":C rdfs:subClassOf :D .",
        ":D rdfs:subClassOf :A .",
        ":A rdfs:subClassOf :B .",
    )
    assert cited(closure, "owl/inconsistent") == [[1, 2, 6]]


def test_conflicts_beyond_the_limit_are_counted(monkeypatch):
    monkeypatch.setattr(closure_module, "MAX_EXPLAINED_CONFLICTS", 1)
    closure = close(":a a owl:Nothing .", ":b a owl:Nothing .", ":c a owl:Nothing .")
    more, first = closure.findings()
    assert (first.line, more.code, more.message[:6]) == (1, "owl/more-conflicts", "2 more")


@pytest.mark.parametrize(
    ("axiom", "applied"),
    [
        (":p owl:propertyChainAxiom (:p :q)", True),
        (":p a owl:FunctionalProperty", True),
        (":a owl:sameAs :b", True),
        (":A rdfs:subClassOf [ owl:onProperty :p ; owl:maxCardinality 1 ]", True),
        (":A rdfs:subClassOf [ owl:onProperty :p ; owl:someValuesFrom :B ]", False),
        (":A rdfs:subClassOf [ owl:intersectionOf (:B [ owl:unionOf (:C :D) ]) ]", False),
        ("[ owl:onProperty :p ; owl:allValuesFrom :B ] rdfs:subClassOf :A", False),
        ("[ owl:onProperty :p ; owl:someValuesFrom xsd:int ] rdfs:subClassOf :A", True),
        ("owl:Thing rdfs:subClassOf :A", False),
        (":A owl:intersectionOf _:a . _:a rdf:first :B ; rdf:rest _:a", False),
        ("[ owl:onProperty :p ; owl:someValuesFrom :B ] rdfs:subClassOf :A", True),
        (":A rdfs:subClassOf owl:Thing, [ owl:onProperty :p ; owl:allValuesFrom :B ]", True),
        (":A a owl:Class ; owl:intersectionOf (:B :C) ; owl:deprecated true", True),
    ],
)
def test_axioms_that_are_not_applied_are_reported(axiom, applied):
    assert cited(close("", f"{axiom} ."), "owl/not-applied") == ([] if applied else [[2]])


def test_a_mistake_in_a_rule_table_is_located():
    with pytest.raises(InputError, match=r"t\.rules:3: .* binds \?z"):
        parse_rules('# note\n\nrule a "b"\n  if ?x a ?y\n  then ?x a ?z\n', "t.rules")


def test_the_vocabulary_defines_the_set_properties():
    closure = Closure([rdf.loads((ONTOLOGIES / "reasoner.ttl").read_bytes(), "reasoner.ttl")])
    assert [closure.name(term) for term in (R.memberOf, R.subsetOf)] == ["member of", "subset of"]


def test_lubm(corpora):
    folder = corpora / "graphs" / "lubm"
    files = ("univ-bench.owl", "lubm1-abox.nt.gz")
    index = Index(Closure(rdf.loads((folder / file).read_bytes(), file) for file in files))
    queries = json.loads((folder / "queries.json").read_text()).values()
    expected = [4, 0, 6, 34, 719, 7790, 67, 7790, 208, 4, 224, 15, 1, 5916]
    assert [len(index.query(query)) for query in queries] == expected


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ('"1"^^xsd:float, 1', ['"1"^^xsd:float', "1 "]),
        ('"x"@en, "x"@de', ['"x"@en', '"x"@de']),
        ('"1"^^:unknown, 3, 4', ["3", "4"]),
    ],
)
def test_a_conflict_of_values_tells_them_apart(values, named):
    header = f"@prefix : <urn:> . @prefix xsd: <{PREFIXES['xsd']}> ."
    text = f"{header} :p a {OWL.FunctionalProperty} . :a :p {values} ."
    [finding] = Closure([Document(text, "values.ttl")]).findings()
    assert all(each in finding.message for each in named)
