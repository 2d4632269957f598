from itertools import permutations
from random import Random

import pytest
from rdflib import RDF, URIRef

from reasoner import InputError, LimitError
from reasoner.knowledge.base import dataset_of
from reasoner.knowledge.graph.sparql import supply
from reasoner.rdf import TIME

REPORT = "Three servers, including Atlas, failed during the storm.\n"
REPORT += "The storm ended before the audit began.\n"
GRAPH = """ex:s1 rdfs:label "Atlas" . ex:in a owl:ObjectProperty ; rdfs:label "located in" .
ex:Server rdfs:label "server" ; rdfs:subClassOf ex:Device ."""


def rows(kb, pattern, **options):
    result = kb.query(f"SELECT DISTINCT ?x ?y {{ {pattern} }}", **options)
    return sorted(" ".join(str(term) for term in row if term) for row in result)


def labelled(predicate):
    return f"?a {predicate} ?b . ?a rdfs:label ?x . ?b rdfs:label ?y"


def test_text_becomes_triples_with_a_linked_name_under_its_iri(know):
    kb = know(REPORT, GRAPH)
    assert rows(kb, labelled("r:memberOf")) == ["Atlas three servers"]
    assert rows(kb, "?x a ex:Device, r:noun:server") == ["http://example.org/s1"]
    failure = "?e a r:verb:fail ; r:subject ex:s1 ; rdfs:label ?x ; time:intervalBefore ?t ."
    assert "failed the audit" in rows(kb, f"{failure} ?t rdfs:label ?y")


def test_what_is_only_said_is_no_triple(know):
    kb = know("Bo said that Atlas failed.")
    assert rows(kb, "?x a r:verb:fail") == []
    assert len(rows(kb, "?x a r:verb:say")) == 1


def test_assumptions_are_left_out_unless_asked_for(know):
    kb = know("Atlas is in Leeds.", GRAPH)
    assert rows(kb, labelled("ex:in")) == []
    assert rows(kb, labelled("ex:in"), assume=True) == ["Atlas Leeds"]
    [guess] = kb.explain("ex:s1", "ex:in", "Leeds", assume=True).assumptions
    assert guess.kind == "property"


def test_a_triple_is_explained_down_to_lines_of_text_and_graph(know):
    kb = know(REPORT, GRAPH)
    answer = kb.explain("ex:s1", "a", "ex:Device")
    assert {s.source.line for s in answer.proof if s.source} == {1, 2, 3}
    terms = URIRef("http://example.org/s1"), RDF.type, URIRef("http://example.org/Device")
    assert kb.explain(*terms) == answer
    assert kb.explain("ex:Device", "a", "ex:s1").verdict == "unknown"
    with pytest.raises(InputError, match="nope:x"):
        kb.explain("nope:x", "a", "ex:s1")


def test_each_source_is_a_named_graph(know):
    [graph] = rows(know(REPORT, GRAPH), "GRAPH ?x { ex:s1 r:memberOf ?set }")
    assert graph.endswith("text.txt")


def test_timeml_is_closed_under_allen_and_freksa(know, timeml):
    kb = know(story_tml=timeml("1 BEFORE 2", "2 INCLUDES 3"))
    assert rows(kb, labelled("time:intervalAfter")) == ["flood storm", "rescue storm"]
    assert rows(kb, labelled("r:older")) == ["flood rescue", "storm flood", "storm rescue"]
    assert rows(kb, '?a rdfs:label "storm" ; dcterms:identifier ?x') == ["e1", "ei1"]
    proof = kb.explain("storm", "time:intervalBefore", "rescue").proof
    assert [step.source and step.source.line for step in proof] == [5, 6, None]


def test_conflicting_times_are_set_aside_and_reported(know, timeml):
    kb = know(story_tml=timeml("1 BEFORE 2", "2 BEFORE 1", "2 IBEFORE 3"))
    assert rows(kb, labelled("r:older")) == ["flood rescue"]
    assert [each.code for each in kb.omissions()] == ["time/inconsistent"]


def test_instants_order_intervals_without_becoming_intervals(know):
    kb = know(
        turtle="ex:a time:hasEnd ex:t . ex:t time:before ex:u . ex:b time:hasBeginning ex:u ."
    )
    assert rows(kb, "?x time:intervalBefore ?y") == ["http://example.org/a http://example.org/b"]
    assert rows(kb, "?x time:intervalMeets ?y") == []


def test_too_many_temporal_triples_fail_only_the_queries_that_need_them(know, monkeypatch):
    monkeypatch.setattr(supply, "MAX_TRIPLES", 2000)
    kb = know(turtle="".join(f"ex:e{n} time:intervalBefore ex:e{n + 1} .\n" for n in range(59)))
    assert len(rows(kb, "?x time:intervalAfter ?y")) == 60 * 59 // 2
    with pytest.raises(LimitError, match="2,000"):
        rows(kb, "?x ?p ?y")


@pytest.mark.parametrize(("denial", "is_kept"), [("", True), ("Coombe is not a pilot.", False)])
def test_an_assumption_gives_way_to_what_is_stated(know, denial, is_kept):
    kb = know(f"Nessa Coombe is a pilot. Coombe is a cook. {denial}")
    both = "ASK { ?x a r:noun:pilot, r:noun:cook }"
    assert kb.query(both, assume=True).askAnswer is is_kept


@pytest.mark.parametrize("seed", range(8))
def test_the_quick_count_of_temporal_triples_is_never_too_high(know, seed):
    random = Random(seed)
    spans = [sorted(random.sample(range(20), 2)) for _ in range(12)]
    kinds = {
        "intervalBefore": lambda a, b: a[1] < b[0],
        "intervalMeets": lambda a, b: a[1] == b[0],
        "intervalDuring": lambda a, b: b[0] < a[0] and a[1] < b[1],
        "intervalEquals": lambda a, b: a == b,
    }
    stated = (
        f"ex:e{i} time:{kind} ex:e{j} .\n"
        for (i, a), (j, b) in permutations(enumerate(spans), 2)
        for kind, holds in kinds.items()
        if holds(a, b) and random.random() < 0.6
    )
    time = dataset_of(know(turtle="".join(stated)), False).time
    before = frozenset([TIME.intervalBefore])
    assert 0 < time.fewest(before) == len({*time.match(None, before, None)})
    assert time.fewest(None) <= len({*time.match(None, None, None)})
