import random
from itertools import permutations

import pytest

from reasoner import KnowledgeBase, LimitError
from reasoner.formats.owltime.vocabulary import PROPERTIES
from reasoner.knowledge.graph.time import bridging
from reasoner.knowledge.graph.time.bridging import Bridges
from reasoner.knowledge.graph.time.parts import MeasuredPart, Part
from reasoner.knowledge.graph.time.settling import nodes_of, parts_of
from reasoner.rdf import TIME, Document
from reasoner.temporal import Constraint, Gap, Network, Relation, end, start

MONTHS = """<TimeML>
The <EVENT eid="e1" pos="NOUN">storm</EVENT> came in
<TIMEX3 tid="t1" type="DATE" value="2024-03">March</TIMEX3>, and
the <EVENT eid="e2" pos="NOUN">audit</EVENT> in
<TIMEX3 tid="t2" type="DATE" value="2024-05">May</TIMEX3>.
<MAKEINSTANCE eiid="ei1" eventID="e1"/><MAKEINSTANCE eiid="ei2" eventID="e2"/>
<TLINK eventInstanceID="ei1" relType="IS_INCLUDED" relatedToTime="t1"/>
<TLINK eventInstanceID="ei2" relType="IS_INCLUDED" relatedToTime="t2"/>
</TimeML>"""
DATED = """ex:s rdfs:label "storm" ; time:hasEnd [ time:inXSDDate "2024-03-05" ] .
ex:a rdfs:label "audit" ; time:inXSDgYearMonth "2024-05" ."""
TEXT = "The storm was in March 2024. The audit was in May 2024."


@pytest.mark.parametrize("sources", [{"a_tml": MONTHS}, {"turtle": DATED}, {"text": TEXT}])
def test_dates_order_events_for_query_explain_and_ask(know, sources):
    kb = know(**sources)
    [(a, b)] = kb.query(
        "SELECT ?a ?b { ?a time:before ?b ; rdfs:label ?x . ?b rdfs:label ?y"
        ' FILTER(STRENDS(?x, "storm") && STRENDS(?y, "audit")) }'
    )
    assert any(step.source for step in kb.explain(a, "time:before", b).proof)
    assert kb.explain(b, "time:before", a).verdict == "unknown"
    answer = kb.ask("Was the storm before the audit?")
    assert answer.verdict == "yes"
    assert len(set(answer.proof)) == len(answer.proof)
    assert kb.ask("Was the storm after the audit?").verdict != "yes"


def test_a_dated_instant_is_within_its_month_for_ask(know):
    assert know(turtle=DATED).ask("Was the audit in 2024?").verdict == "yes"


def test_links_that_disagree_with_dates_are_a_value_conflict(know):
    kb = know(turtle=f"{DATED}\nex:a time:before ex:s .\nex:p time:before ex:q .")
    for findings in (kb.validate(), kb.omissions()):
        [conflict] = findings
        assert conflict.code == "time/value-conflict"
        assert {each.line for each in conflict.related} == {2, 3, 4}
    assert kb.query("ASK { ex:q time:after ex:p }").askAnswer
    assert not kb.query("ASK { ex:a time:after ex:s }").askAnswer


@pytest.mark.parametrize("seed", range(40))
def test_dates_alone_give_the_relations_between_parts(seed):
    rng, facts = random.Random(seed), []
    for part in "abcd":
        x, y = (sorted(rng.sample(range(5), 2)) for _ in "xy")
        facts += [Constraint(f"{part}x", Relation.between(x, y), f"{part}y")]
        facts += [Gap.lasting(f"{part}y", 0, y[1] - y[0])] * rng.randrange(2)
        ends = [(start(f"{part}x"), x[0]), (end(f"{part}x"), x[1])]
        for point, time in rng.sample(ends, rng.choice([1, 2, 2])):
            facts.append(Gap.dated(point, time - rng.randrange(2), time + rng.randrange(2)))
    network = Network(facts)
    parts = parts_of(network.statements)
    bridges, closure = Bridges(network, parts), [*network.closure()]
    apart = {(a, b) for p, q in permutations(map(nodes_of, parts), 2) for a in p for b in q}
    for relation in PROPERTIES.values():
        expected = {(a, b) for a, known, b in closure if known in relation} & apart
        assert set(bridges.pairs(relation)) == expected


def test_the_w3c_suite(corpora):
    folder = corpora / "time/owl-time/test-suite"
    kb = KnowledgeBase()
    kb.load(folder / "time-test-individuals.ttl")
    derived = {tuple(term.n3() for term in row) for row in kb.query("SELECT ?s ?p ?o {?s ?p ?o}")}

    def listed(verdict):
        documents = (Document(f.read_text(), f.name) for f in folder.glob(f"*-{verdict}.ttl"))
        return {triple for each in documents for triple in each if triple[1] in TIME}

    true, false = listed("true"), listed("false")
    assert (len(true), len(false)) == (247, 1861)
    assert true <= derived
    assert not false & derived


def test_too_many_dated_intervals_are_refused_before_any_is_searched(know, monkeypatch):
    monkeypatch.setattr(bridging, "MAX_DATED", 5)
    dated = "ex:e{0} time:hasEnd [ time:inXSDgYear '200{0}' ] ; time:hasXSDDuration 'PT1H' .\n"
    kb = know(turtle="".join(dated.format(at) for at in range(0, 8, 2)))
    monkeypatch.delattr(MeasuredPart, "closure")
    monkeypatch.delattr(Part, "closure")
    with pytest.raises(LimitError, match="more than 5 dated"):
        kb.query("SELECT * { ?a time:intervalBefore ?b }")
