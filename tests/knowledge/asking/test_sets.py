"""Members, subsets, complements and counts, from English to verdicts, findings and triples."""

import pytest

WARDS = (
    "Four of the six wards, including Ash and Birch, were closed in 2022. "
    "The other two, Cedar and Damson, stayed open throughout 2022. "
    "All of the closed wards were cleaned."
)
TRUSTEES = (
    "Eleven of the fifteen trustees voted for the merger, and the rest voted against it. "
    "Ann Lee, one of the trustees, signed the letter. "
    "Nobody who voted against the merger signed the letter."
)
LIFTS = "Bo tested twelve lifts. Nine passed the inspection, and the rest failed."
FIRMS = "Five firms applied for the contract, among them Acme and Borg. Cato was among the five."
SHIPS = "Six ships sailed on Monday, two of which sank."
PUMPS = "All but two of the eight pumps passed the test."
MEMBERS = "Two thirds of the 90 members voted."


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        (WARDS, "Was Birch cleaned?", "yes"),
        (WARDS, "Was Cedar cleaned?", "unknown"),
        (WARDS, "Was Cedar closed in 2022?", "no"),
        (WARDS, "Was Cedar closed in 2023?", "unknown"),
        (WARDS, "Were five of the six wards closed in 2022?", "no"),
        (TRUSTEES, "Did Ann Lee vote for the merger?", "yes"),
        (TRUSTEES, "Did four trustees vote against the merger?", "yes"),
        (TRUSTEES, "Did all the trustees vote for the merger?", "no"),
        (LIFTS, "Did most of the lifts pass the inspection?", "yes"),
        (LIFTS, "Did ten of the twelve lifts pass the inspection?", "no"),
        (FIRMS, "Did Borg apply for the contract?", "yes"),
        (FIRMS, "Did Cato apply for the contract?", "yes"),
        (SHIPS, "Did two of the six ships sink?", "yes"),
        (SHIPS, "Did three ships sink?", "unknown"),
        (PUMPS, "Did six pumps pass the test?", "yes"),
        (PUMPS, "Did seven of the eight pumps pass the test?", "no"),
        (MEMBERS, "Did more than 50 members vote?", "yes"),
        (MEMBERS, "Did 70 members vote?", "unknown"),
        ("The hospital hired 200 nurses, most of whom resigned.", "Did 100 nurses resign?", "yes"),
        ("Three students won prizes: Ann, Bo and Cy.", "Did Bo win a prize?", "yes"),
        ("Vega is the oldest of the three ships. All three sank.", "Did Vega sink?", "yes"),
        ("Norvik and three other yards closed.", "Did four yards close?", "yes"),
        ("Of the twelve patients, eight recovered.", "Did most of the patients recover?", "yes"),
        ("The hut is among the trees.", "Is the hut a tree?", "unknown"),
        ("Ann failed the exam in May 2020.", "Did Ann pass the exam in June 2020?", "unknown"),
        ("Bo tested five pumps. Two pumps failed.", "Did most of the pumps fail?", "unknown"),
    ],
)
def test_verdict(told, text, question, verdict):
    assert told(text).ask(question).verdict == verdict


def test_an_opposite_outcome_is_an_assumption(told):
    answer = told("Ann voted against the merger.").ask("Did Ann vote for the merger?")
    assert answer.verdict == "no"
    assert [each.claim for each in answer.assumptions] == ['"vote against" rules out "vote for"']


@pytest.mark.parametrize(
    ("text", "clashes"),
    [
        ("Seven of the nine judges agreed. The other two left.", False),
        ("Seven of the nine judges agreed. The other three left.", True),
        ("Seven of the ten judges agreed. The other two left.", True),
        ("Five of the ten judges agreed, and three of them left. The other two slept.", False),
        ("Six of the five plants closed.", True),
        ("Two servers, including Atlas, Borg and Cato, failed.", True),
        ("Four servers, including Atlas, Borg and Cato, failed.", False),
    ],
)
def test_validate_finds_counts_that_cannot_add_up(told, text, clashes):
    assert bool(told(text).validate()) == clashes


def test_sets_are_in_the_graph(told):
    rows = told(WARDS).query(
        """SELECT ?name { ?x rdfs:label ?name ; r:memberOf ?part .
        ?part r:subsetOf [ rdfs:label ?whole ] FILTER CONTAINS(?whole, "the six wards") }"""
    )
    assert {str(row[0]) for row in rows} == {"Ash", "Birch", "Cedar", "Damson"}


def test_says_when_more_fit_than_are_named(told):
    answer = told("Three servers failed, including Atlas.").ask("Which servers failed?")
    assert [*answer.values] == ["Atlas"]
    assert answer.reason == "there are more answers, but the sources do not say which"
    assert told("Two servers failed: Atlas and Titan.").ask("Which servers failed?").reason is None
