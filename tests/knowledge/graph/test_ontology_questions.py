"""Questions whose answers need OWL's axioms, and not only what the rules derive."""

from functools import cache
from pathlib import Path

import pytest

from reasoner import KnowledgeBase

ONTOLOGIES = Path(__file__).parent / "ontologies"

FAMILY = {
    "yes": [
        "Is Ann a person?",
        "Does Ann have a child?",
        "Does Eve have a child?",
        "Does Eve have two children?",
        "Does Eve have a child who is a doctor?",
        "Is Kim a person?",
        "Is Kim a man or a woman?",
        "Is Lee a woman?",
        "Is Cy the mother of Bo?",
        "Is Hal the uncle of Bo?",
        "Does Bo have an uncle?",
        "Is Robert a doctor?",
        "Is Robert Bo?",
        "Is Robert the same as Bo?",
        "Does Robert like Cy?",
        "Is Dee different from Cynthia?",
        "Is Cynthia the same as Cy?",
        "Is Cynthia a woman?",
        "Is every woman a person?",
        "Does every parent have a child?",
        "Is every person a man or a woman?",
    ],
    "no": [
        "Is Ann a man?",
        "Is Lee a man?",
        "Is any man a woman?",
        "Is Dee the mother of Bo?",
        "Is Hal the mother of Bo?",
        "Is Ann the mother of Bo?",
        "Does Bo like Ann?",
        "Does Robert like Ann?",
        "Does Bo love Ann?",
        "Does Cy envy Cy?",
        "Does Bo teach Cy?",
        "Does Bo hate Cy?",
        "Does Ned have a child?",
        "Is Ned a parent?",
        "Is Dee the same as Cy?",
        "Is Robert different from Bo?",
        "Is Ann the same as Hal?",
        "Is every person a man?",
    ],
    "unknown": [
        "Is Kim a man?",
        "Is Kim different from Bo?",
        "Is Ann a doctor?",
        "Is Kim the mother of Bo?",
        "Is Ann the same as Cy?",
        "Does Ann have two children?",
        "Does Ann have a child who is a doctor?",
        "Does Hal have a child?",
        "Does Ann like Bo?",
        "Does Cy teach Ann?",
        "Is Bo the uncle of Hal?",
        "Is every doctor a man?",
    ],
}
PLANT = {
    "yes": [
        "Is every pump a device?",
        "Are pumps devices?",
        "Does every pump have a motor?",
        "Does Triton have a motor?",
        "Is Nereus a device?",
        "Is Proteus a pump?",
        "Is Triton in Leeds?",
        "Is Triton in England?",
        "Does Oswin maintain Spare?",
        "Is Glow a warning?",
        "Is Vane a valve?",
    ],
    "no": [
        "Is any pump a person?",
        "Is any valve a pump?",
        "Is Triton a valve?",
        "Is Triton a person?",
        "Is Oswin a device?",
        "Does Triton maintain Nereus?",
        "Does Oswin maintain Priya?",
        "Is Triton a spare part?",
        "Is Teal a signal?",
        "Is Triton a retired device?",
        "Does Priya supervise Nereus?",
        "Does Priya operate Triton?",
        "Is England in Leeds?",
    ],
    "unknown": [
        "Is Nereus a pump?",
        "Is every signal a device?",
        "Does Nereus have a motor?",
        "Is Nereus a retired device?",
        "Is Mauve a signal?",
        "Does Oswin supervise Nereus?",
        "Is Nereus in England?",
    ],
}
QUESTIONS = [
    (file, question, verdict)
    for file, verdicts in {"family.ttl": FAMILY, "plant.ttl": PLANT}.items()
    for verdict, questions in verdicts.items()
    for question in questions
]


@cache
def loaded(file):
    kb = KnowledgeBase()
    kb.load(ONTOLOGIES / file)
    return kb


@pytest.mark.parametrize(("file", "question", "verdict"), QUESTIONS)
def test_verdicts_and_their_lines(file, question, verdict):
    answer = loaded(file).ask(question)
    assert answer.verdict == verdict
    leaves = [step for step in answer.proof if not step.premises and step.rule != "their values"]
    assert bool(leaves) == (verdict != "unknown")
    assert all(step.source and step.source.line for step in leaves)
    assert "distinct-names" not in {each.kind for each in answer.assumptions}


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("Who is a doctor?", ["Bo"]),
        ("Who is the mother of Robert?", ["Cy"]),
        ("Who has a child?", ["Ann", "Eve"]),
        ("Who is a person?", ["Ann", "Cy", "Hal", "Kim", "Lee"]),
    ],
)
def test_each_individual_is_one_answer(question, values):
    assert loaded("family.ttl").ask(question).values == values


def test_a_denial_is_cited_in_words():
    steps = {
        step.claim: step.source for step in loaded("family.ttl").ask("Does Bo like Ann?").proof
    }
    assert steps["it is denied that Bo likes Ann"].line == 36


CLASH = """\
ex:Pump rdfs:label "pump" ; owl:disjointWith ex:Valve . ex:Valve rdfs:label "valve" .
ex:feeds a owl:AsymmetricProperty .
ex:a a ex:Pump, ex:Valve ; rdfs:label "Triton" ; ex:feeds ex:b .
ex:b a ex:Pump ; rdfs:label "Nereus" ; ex:feeds ex:a, ex:c . ex:c rdfs:label "Proteus" .
"""


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Is Triton a pump?", "inconsistent"),
        ("Does Triton feed Nereus?", "inconsistent"),
        ("Is Nereus a valve?", "no"),
        ("Does Nereus feed Proteus?", "yes"),
        ("Does Proteus feed Nereus?", "no"),
        ("Is Proteus a pump?", "unknown"),
    ],
)
def test_only_a_relevant_contradiction_spoils_an_answer(know, question, verdict):
    assert know(turtle=CLASH).ask(question).verdict == verdict


def test_names_without_labels_may_be_the_same(know):
    assert know(turtle="ex:Ann owl:sameAs ex:Bo .").ask("Is Ann Bo?").verdict == "yes"


def test_a_large_group_of_equals_may_all_have_labels(know):
    group = (f'ex:p{n} owl:sameAs ex:p0 ; rdfs:label "Unit{n}" .' for n in range(3_000))
    kb = know(turtle=f"ex:p0 a ex:Pump . {' '.join(group)}")
    assert kb.ask("Is Unit7 a pump?").verdict == "yes"


def test_a_key_is_a_name_even_where_other_things_have_labels(know):
    kb = know(turtle=f"{CLASH} ex:unit_7 a ex:Pump .")
    assert kb.ask("Is Unit_7 a valve?").verdict == "no"


@pytest.mark.parametrize(
    "expression",
    [
        "_:loop . _:loop owl:complementOf _:loop",
        "[ owl:unionOf ex:noList ]",
        '[ owl:onProperty ex:feeds ; owl:maxCardinality "many" ]',
        "[ owl:onProperty ex:feeds ; owl:maxQualifiedCardinality 0 ]",
        "[ owl:someValuesFrom ex:Valve ]",
        "[ owl:onProperty ex:feeds ; owl:hasSelf false ]",
        "[ owl:onProperty ex:feeds ; owl:maxCardinality 1000000 ]",
    ],
)
def test_odd_expressions_prove_nothing(know, expression):
    graph = f"ex:Nereus a ex:Pump ; ex:feeds ex:Triton . ex:Pump rdfs:subClassOf {expression} ."
    assert know(turtle=graph).ask("Does Nereus feed Nereus?").verdict == "unknown"


def test_a_label_may_hold_a_participle(know):
    kb = know(
        turtle="""ex:Sealed rdfs:label "sealed crate" . ex:Crate rdfs:label "crate" .
        ex:a a ex:Sealed ; rdfs:label "Alpha" . ex:b a ex:Crate ; rdfs:label "Beta" ."""
    )
    assert kb.ask("Is Alpha a sealed crate?").verdict == "yes"
    assert kb.ask("Is Beta a sealed crate?").verdict == "unknown"


@pytest.mark.parametrize("label", ["work of art", "hand-coloured map"])
def test_a_label_may_be_a_phrase(know, label):
    kb = know(turtle=f'ex:Kind rdfs:label "{label}" . ex:a a ex:Kind ; rdfs:label "Alpha" .')
    assert kb.ask(f"Is Alpha a {label}?").verdict == "yes"


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Is Orvik a person?", "unknown"),
        ("Did someone flood?", "unknown"),
        ("Did someone sing?", "yes"),
    ],
)
def test_a_name_is_not_taken_for_a_persons_against_its_class(tmp_path, question, verdict):
    (tmp_path / "a.ttl").write_text("@prefix : <urn:x:> . :Orvik a :Town . :Quell a :Singer .")
    with KnowledgeBase() as kb:
        kb.load(tmp_path)
        kb.tell("Orvik flooded. Quell sang.")
        assert kb.ask(question).verdict == verdict
