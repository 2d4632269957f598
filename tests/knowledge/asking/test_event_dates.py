"""Questions of time about the events that a graph dates by a property, such as a birth date."""

import pytest

from reasoner import KnowledgeBase

GRAPH = """@prefix : <http://example.org/> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
:Ann :birthDate "1950-03-04"^^xsd:date ; :birthYear "1950"^^xsd:gYear ; :birthPlace :Leeds .
:Bob :yearOfBirth 1940 ; :dateOfDeath "2001-12-31" .
:Cy :birthDate "1960-01-01"^^xsd:date, "1961-01-01"^^xsd:date .
:Dee :birthDate "not recorded" .
:Hal :birthYear "1930-01-01"^^xsd:gYear .
:Acme :foundingDate "1901-02-03"^^xsd:date .
"""


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    (file := tmp_path_factory.mktemp("dates") / "graph.ttl").write_text(GRAPH)
    kb = KnowledgeBase()
    kb.load(file)
    return kb


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("When was Ann born?", ["1950-03-04"]),
        ("In what year was Ann born?", ["1950"]),
        ("When was Bob born?", ["1940"]),
        ("When did Bob die?", ["2001-12-31"]),
        ("When was Acme founded?", ["1901-02-03"]),
        ("Where was Ann born?", ["Leeds"]),
        ("Who was born in Leeds?", ["Ann"]),
        ("Who was born in 1940?", ["Bob"]),
        ("When was Cy born?", ["1960-01-01", "1961-01-01"]),
        ("When was Dee born?", []),
    ],
)
def test_values(kb, question, expected):
    assert [each.label for each in kb.ask(question).bindings] == expected


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Was Ann born in 1950?", "yes"),
        ("Was Ann born on 4 March 1950?", "yes"),
        ("Did Bob die in 2001?", "yes"),
        ("Did Bob die before 2002?", "yes"),
        ("Was Bob born before Ann was born?", "yes"),
        ("Was Ann born in 1951?", "no"),
        ("Was Bob born on 4 March 1940?", "unknown"),
        ("Was Hal born in 1930?", "yes"),
        ("Was Hal born in March 1930?", "unknown"),
        ("Was Dee born in 1950?", "unknown"),
        ("Did Ann die in 1950?", "unknown"),
    ],
)
def test_verdicts(kb, question, verdict):
    assert kb.ask(question).verdict == verdict


def test_the_reading_of_a_label_is_an_assumption(kb):
    assert kb.ask("Was Ann born in 1950?", strict=True).verdict == "unknown"
