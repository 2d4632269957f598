import pytest
from rdflib import URIRef

from reasoner.formats import rules
from reasoner.knowledge.graph import triples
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


KIN = Document(
    """@prefix : <urn:> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
    :a :of :m ; :age 4 . :b :of :m ; :age 4.0 . :c :of :m ; :age 5 . :d :of :m ; :age "5"^^:odd .
    :alias owl:sameAs :a . :c owl:differentFrom :a . :a :name "A" . :b :name "B" .
    [] a owl:AllDifferent ; owl:members (:a :b) . [] a owl:AllDifferent ; owl:members (:d :m) .""",
    "kin.ttl",
)


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        (":of(?x, ?p) & :of(?y, ?p) & ?x != ?y", "a alias b c"),
        (":of(?x, ?p) & ?x != :alias", "b c"),
        (":age(?x, ?n) & ?n != 4", "c"),
        (":age(?x, ?n) & ?n != 4.00", "c"),
        (":age(?x, ?n) & ?n != 4e0", "a alias b c"),
        (':name(?x, ?n) & ?n != "A"', "b"),
        (":age(?x, ?n) & :age(:b, ?k) & ?n != ?k & ?x != :a", "c"),
        (":age(?x, ?n) & ?n != 1 & ?n != 2 & ?n != 3 & ?n != 4", "c"),
        ("owl:Thing(?x) & :age(?x, 5)", "c"),
    ],
)
def test_conditions_that_no_triple_states(conditions, expected):
    own, findings = compile_rules([rules.loads(f"{conditions} -> :Hit(?x)".encode(), "r")], [KIN])
    closure = Closure([KIN], rules=own)
    hits = closure.match(None, RDF.type, "<urn:Hit>")
    assert not findings
    assert {s for s, _, _ in hits} == {f"<urn:{each}>" for each in expected.split()}
    assert all({each.file for each in closure.sources(hit)} == {"kin.ttl", "r"} for hit in hits)


def test_a_denied_difference_cites_the_list():
    own, _ = compile_rules([rules.loads(b":name(?x, ?n) & ?x != :a -> false", "r")], [KIN])
    [finding] = Closure([KIN], rules=own).findings()
    assert {*map(str, finding.related)} == {"kin.ttl:3", "kin.ttl:4", "r:1"}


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
        ('cores(?x, "x"^^xsd:int) -> Critical(?x)', "rules/bad-name", "not a valid xsd:int"),
        ("ex:Sever(?x) -> Critical(?x)", "rules/never-met", "ex:Sever is in no source"),
        ("locatedIn(?x) -> Critical(?x)", "rules/never-met", "is a property"),
    ],
)
def test_a_doubtful_name_is_a_finding(text, code, message):
    [finding] = compiled(f"# rules\n{text}")[1]
    assert (finding.code, finding.line) == (code, 2)
    assert message in finding.message


ASSETS = """\
ex:Server rdfs:label "server" . ex:Db rdfs:subClassOf ex:Server .
ex:Critical rdfs:label "critical asset" ; rdfs:subClassOf ex:Watched .
ex:Watched rdfs:label "target" . ex:Operator rdfs:label "operator" .
ex:in a owl:TransitiveProperty ; rdfs:label "located in" .
ex:owns rdfs:label "owns" . ex:runs rdfs:label "manages" ; rdfs:domain ex:Operator .
ex:atlas a ex:Db ; rdfs:label "Atlas" ; ex:in ex:leeds . ex:vega a ex:Db ; rdfs:label "Vega" .
ex:leeds rdfs:label "Leeds" ; ex:in ex:england . ex:england rdfs:label "England" .
ex:acme a ex:Firm ; rdfs:label "Acme" ; ex:owns ex:vega . ex:Firm rdfs:label "company" .
"""
CRITICAL = "Every server that is located in England is a critical asset."


def members(kb, class_, **options):
    rows = kb.query(f"SELECT ?x {{ ?x a ex:{class_} }}", **options)
    return sorted(row[0].rsplit("/")[-1].rsplit(":")[-1] for row in rows)


def cited(answer):
    return {str(step.source).rsplit("/")[-1] for step in answer.proof if step.source}


@pytest.mark.parametrize(
    ("files", "line"),
    [
        ({"text": CRITICAL}, "text.txt:1"),
        ({"own_rules": "\nServer(?x) & ex:in(?x, England) -> Critical(?x)"}, "own.rules:2"),
    ],
)
def test_query_explain_and_ask_agree(know, files, line):
    kb = know(turtle=ASSETS, **files)
    assert members(kb, "Watched", assume=True) == ["atlas"]
    assert kb.ask("What is a target?").values == ["Atlas"]
    assert line in cited(kb.explain("ex:atlas", "a", "ex:Watched", assume=True))
    assert line in cited(kb.ask("Is Atlas a target?"))
    assert kb.ask("Is Vega a target?").verdict == "unknown"


def test_a_guessed_link_needs_leave_to_assume(know):
    kb = know(CRITICAL, ASSETS)
    assert members(kb, "Watched") == []
    answer = kb.explain("ex:atlas", "a", "ex:Watched", assume=True)
    assert [each.kind for each in answer.assumptions] == ["property"]
    assert members(know("Every server is a critical asset.", ASSETS), "Watched") == [
        "atlas",
        "vega",
    ]


@pytest.mark.parametrize(
    ("text", "class_", "expected"),
    [
        ("Every company that owns a server manages it.", "Operator", ["acme"]),
        ("Every server that Acme owns is a critical asset.", "Watched", ["vega"]),
        ("Vega failed. Every server that failed is a critical asset.", "Watched", ["vega"]),
        (f"Larch is a server in Leeds. {CRITICAL}", "Watched", ["Larch", "atlas"]),
        (f"{CRITICAL} Every target is an operator.", "Operator", ["atlas"]),
    ],
)
def test_english_rules_read_no_extent_into_python(know, monkeypatch, text, class_, expected):
    monkeypatch.setattr(triples, "MAX_CONSEQUENCES", 100)
    many = "".join(f"ex:n{n} a ex:Db .\n" for n in range(200))
    assert members(know(text, ASSETS + many), class_, assume=True) == expected


def test_a_rule_that_makes_events_follows_one_that_does_not(know):
    kb = know(f"{CRITICAL} Every target failed.", ASSETS)
    rows = kb.query("SELECT ?x { ?e a <urn:reasoner:verb:fail> ; r:subject ?x }", assume=True)
    assert [row[0] for row in rows if "example" in row[0]] == [URIRef("http://example.org/atlas")]


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Is Atlas an operator?", "no"),
        ("Is every critical asset a server?", "yes"),
        ("Is Larch a critical asset?", "yes"),
        ("Is Acme located in England?", "unknown"),
    ],
)
def test_the_prover_has_the_rules_too(know, question, verdict):
    own = "Server(?x) & ex:in(?x, England) -> Critical(?x)\nCritical(?x) -> Db(?x) & ~Operator(?x)"
    assert (
        know("Larch is a server in Leeds.", ASSETS, own_rules=own).ask(question).verdict == verdict
    )
