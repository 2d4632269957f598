import pytest

from reasoner.formats import rules
from reasoner.knowledge.graph.user_rules import compile_rules
from reasoner.owl import Closure
from reasoner.rdf import RDF, Document

GRAPH = Document(
    """@prefix ex: <urn:ex:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
    ex:atlas a ex:Server ; ex:locatedIn ex:q1 ; ex:cores 8 ; ex:owner ex:bo, <urn:other:bo> .
    ex:q1 rdfs:label "Hall B" . ex:Critical rdfs:subClassOf ex:Watched .""",
    "graph.ttl",
)


def compiled(text):
    return compile_rules([rules.loads(text.encode(), "own.rules")], [GRAPH])


@pytest.mark.parametrize(
    "text",
    [
        "∀x. Server(x) ∧ locatedIn(x, Hall_B) → Critical(x)",
        'server(?x) & "located in"(?x, ex:q1) -> <urn:ex:Critical>(?x)',
        "PREFIX my: <urn:ex:>\nmy:cores(?x, 8) -> my:Big(?x)\nBig(?x) -> my:Critical(?x)",
    ],
)
def test_rules_interleave_with_owl_and_are_cited(text):
    own, findings = compiled(text)
    proof = Closure([GRAPH], rules=own).explain(("<urn:ex:atlas>", RDF.type, "<urn:ex:Watched>"))
    assert not findings
    assert f"own.rules:{len(text.splitlines())}" in {str(each.source) for each in proof.support()}


def test_a_denial_is_a_conflict():
    own, _ = compiled("\nServer(?x) -> not locatedIn(?x, q1)")
    [finding] = Closure([GRAPH], rules=own).findings()
    assert finding.message == "atlas breaks a rule"
    assert [*map(str, finding.related)] == ["graph.ttl:2", "own.rules:2"]


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("Server(x) -> Critical(x)", "rules/bad-name", "nothing in the graph is called x"),
        ("owner(?x, bo) -> Critical(?x)", "rules/bad-name", "any of ex:bo, <urn:other:bo>"),
        ("no:Server(?x) -> Critical(?x)", "rules/bad-name", "known prefix"),
        ('owner("bo", ?x) -> Critical(?x)', "rules/bad-name", "a literal can only"),
        ("ex:Sever(?x) -> Critical(?x)", "rules/never-met", "ex:Sever is in no source"),
        ("locatedIn(?x) -> Critical(?x)", "rules/never-met", "is a property"),
    ],
)
def test_a_doubtful_name_is_a_finding(text, code, message):
    [finding] = compiled(f"# rules\n{text}")[1]
    assert (finding.code, finding.line) == (code, 2)
    assert message in finding.message
