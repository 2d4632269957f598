import shutil

import pytest

from reasoner import KnowledgeBase
from reasoner.evidence import Source
from reasoner.formats import glossary, rdf
from reasoner.formats.glossary.entries import entry
from reasoner.learning.ontology.building import learn_ontology
from reasoner.owl.dl import java
from reasoner.owl.dl.graph import Graph
from reasoner.owl.dl.reading import read
from reasoner.owl.dl.reasoners import HERMIT
from reasoner.rdf import DCTERMS, OWL, RDFS, value

needs_java = pytest.mark.skipif(not shutil.which("java"), reason="OWL DL needs Java")

TERMS = """term,definition
kill,cause to die
outage,a period during which a service is unavailable
unavailable,not available
barge,a boat
tug,a boat that pulls ships
vessel,a barge or a tug
car,an automobile
automobile,a car
ghost server,an available server that is unavailable
haunting,a period during which a ghost server fails
blorp,of the the by
"C++ <""café""> #1.",a language
"""


@pytest.fixture(scope="module")
def learnt():
    return learn_ontology(glossary.loads(TERMS.encode(), "terms.csv").entries)


@pytest.fixture(scope="module")
def citations(learnt):
    """What each annotated axiom cites."""
    said = {(s, p): o for s, p, o in rdf.loads(learnt.turtle.encode(), "terms.ttl")}
    parts = OWL.annotatedSource, OWL.annotatedProperty, OWL.annotatedTarget
    return {
        tuple(said[s, each] for each in parts): value(said[s, DCTERMS.source])
        for s, p in said
        if p == OWL.annotatedSource
    }


def test_each_axiom_is_owl_dl_and_cites_its_line(learnt, citations):
    reading = read(Graph(rdf.loads(learnt.turtle.encode(), "terms.ttl")))
    own = [a.triples[0] for a in reading.axioms if "glossary:outage" in a.triples[0][0]]
    assert not reading.omissions
    assert [citations[each] for each in own if each[1] == RDFS.subClassOf] == ["terms.csv:3"] * 2


@needs_java
def test_reasoning_by_cases_is_written_down(citations):
    kind = "<urn:reasoner:glossary:vessel-n>", RDFS.subClassOf, "<urn:reasoner:wordnet:boat-n-01>"
    assert citations[kind] == "inferred by HermiT"


@needs_java
def test_faults_have_their_lines(learnt):
    faults = [each for each in learnt.findings if each.severity == "warning"]
    assert [(each.code, sorted(s.line for s in each.related)) for each in faults] == [
        ("ontology/cycle", [8, 9]),
        ("ontology/unsatisfiable", [4, 10]),
        ("ontology/unsatisfiable", [10, 11]),
        ("ontology/unread", [12]),
    ]


@needs_java
def test_outlines_give_what_the_whole_ontology_does(learnt, monkeypatch):
    monkeypatch.setattr("reasoner.learning.ontology.classification.MAX_UNFOLDED_AXIOMS", 0)
    assert learn_ontology(glossary.loads(TERMS.encode(), "terms.csv").entries) == learnt


@needs_java
def test_the_owl_api_loads_the_file_itself(learnt):
    outcome = java.run(HERMIT, ["-c", "terms.ttl"], {"terms.ttl": learnt.turtle}, brief=True)
    assert (outcome.status, outcome.errors) == (0, "")
    assert "<urn:reasoner:glossary:vessel-n> <urn:reasoner:wordnet:boat-n-01>" in outcome.output


def test_the_rules_tell_who_died(learnt, tmp_path):
    (tmp_path / "terms.ttl").write_text(learnt.turtle, encoding="utf-8")
    (tmp_path / "terms.rules").write_text(learnt.rules, encoding="utf-8")
    (tmp_path / "data.ttl").write_text(
        "@prefix : <urn:reasoner:glossary:> . @prefix r: <urn:reasoner:> .\n"
        ":swat a :kill-v ; r:object :wasp ; :kill-v-effect :death ; r:effect :noise ."
    )
    with KnowledgeBase() as kb:
        kb.load(tmp_path)
        rows = kb.query("SELECT ?event ?who { ?event r:subject ?who }")
        assert [[each.rpartition(":")[2] for each in row] for row in rows] == [["death", "wasp"]]


def test_without_java_it_is_written_all_the_same(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("JAVA_HOME", raising=False)
    learnt = learn_ontology([entry("barge", "a boat", Source("terms.md", 1))])
    [finding] = learnt.findings
    assert finding.code == "ontology/unclassified" and "needs Java" in finding.message
    assert ":barge-n rdfs:subClassOf wn:boat-n-01 ." in learnt.turtle


@needs_java
def test_a_conflict_in_the_dictionary_does_not_empty_a_term():
    gloss = "a sick animal that is not sick"
    boat = entry("boat", gloss, Source("data.noun", 7), part="n", sense="boat.n.01")
    learnt = learn_ontology([entry("barge", "a boat", Source("terms.md", 1))], [boat], rounds=1)
    [finding] = learnt.findings
    assert (finding.code, finding.file, finding.line) == ("ontology/unsatisfiable", "data.noun", 7)
    assert "owl:complementOf" not in learnt.turtle


def test_a_circle_through_roles_is_reported_too(monkeypatch):
    monkeypatch.setenv("PATH", "")
    terms = b"term,definition\nhen,a bird that lays eggs\negg,a thing that a hen lays"
    findings = learn_ontology(glossary.loads(terms, "terms.csv").entries).findings
    assert ("glossary/circular", 2) in [(each.code, each.line) for each in findings]


def test_rounds_follow_new_senses_and_the_last_is_closed_off(monkeypatch):
    monkeypatch.setenv("PATH", "")
    glosses = [("boat", "a vessel", "boat.n.01"), ("vessel", "a craft", "vessel.n.02")]
    dictionary = [entry(t, d, Source("data.noun", 1), part="n", sense=s) for t, d, s in glosses]
    learnt = learn_ontology([entry("barge", "a boat", Source("terms.md", 1))], dictionary, rounds=1)
    assert learnt.rounds == ({"n": 1}, {"n": 1})
    assert "a vessel" in learnt.turtle and "a craft" not in learnt.turtle
    assert "wn:vessel-n-02 rdfs:subClassOf wn:craft-n-02 ." in learnt.turtle
