import pytest

from reasoner.discourse import readings
from reasoner.english import meanings
from reasoner.logic import dumps, loads, type_of

QUANTIFIER = "<<e,t>,<<e,t>,t>>"
TYPES = {
    "determiners": QUANTIFIER,
    "groups": QUANTIFIER,
    "counting": f"<<n,t>,{QUANTIFIER}>",
    "bounds": "<n,<n,t>>",
}


@pytest.mark.parametrize("section", TYPES)
def test_every_entry_has_its_sections_type(section):
    for word in meanings.table(section):
        assert str(type_of(meanings.entry(section, word))) == TYPES[section], word


@pytest.mark.parametrize(
    "sentence",
    [
        "Three servers, including Atlas, failed during the storm.",
        "Every farmer who owns a mule feeds it.",
        "Bo said that most pilots were taller than Ada.",
    ],
)
def test_a_sentence_is_well_typed_and_reads_back(sentence):
    (reading,) = readings(sentence, 1)
    assert str(type_of(reading.term)) == "t"
    assert dumps(loads(dumps(reading.formula, types=True))) == dumps(reading.formula)


def test_both_scopes_are_among_the_readings():
    found = [dumps(each.formula)[0] for each in readings("Every guard watched a gate.", 5)]
    assert found[:2] == ["∀", "∃"]
