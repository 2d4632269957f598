import pytest

from reasoner.knowledge import validate

LOG = "The train left Leeds at 09:00 on 3 May 2021. Ann was the driver."
WITNESS = "The train left Leeds at 09:40 on 3 May 2021."
SIREN = "The siren sounded at 09:00 on 3 May 2021."
PUMPS = (
    "The pumps failed at 10:00 on 3 May 2021. "
    "The siren sounded only once, after the pumps had failed."
)
BARGE = "The barge docked at the quay at 09:00 on 3 May 2021. It docked there {}."
TIDE = "The tide turned at 10:00 on 3 May 2021. The barge docked at the quay after the tide turned."
DOCKED = "Did the barge dock at the quay before the tide turned?"
EARLY = "Did the train leave Leeds before 09:30 on 3 May 2021?"


@pytest.mark.parametrize(
    ("texts", "question", "verdict"),
    [
        (["The ferry Morwenna sailed.", "The ferry was late."], "Was the Morwenna late?", "yes"),
        (["Bo works for Acme Ltd.", "The firm grew."], "Did Acme Ltd. grow?", "yes"),
        (["Ann Lee founded Voltix. The firm grew."], "Did Voltix grow?", "yes"),
        (["Ann Lee met Okoro. The firm grew."], "Did Okoro grow?", "unknown"),
        (["Acme Ltd. sued Bolt Ltd.", "The firm grew."], "Did Acme Ltd. grow?", "unknown"),
        (
            ["Acme Ltd. hired Bo. The firm grew.", "Bolt Ltd. hired Cy. The firm failed."],
            "Did Acme Ltd. fail?",
            "unknown",
        ),
        (
            ["The board met in 2020.", "Bo left after the meeting."],
            "Did Bo leave after 2019?",
            "yes",
        ),
        (["The radar failed.", "The radar did not fail."], "Did the radar fail?", "inconsistent"),
        (
            ["Exactly two people were injured.", "Five people were injured."],
            "Were five people injured?",
            "inconsistent",
        ),
        (
            ["The patient was admitted in May 2020.", "The patient was admitted in June 2021."],
            "Was the patient admitted in 2020?",
            "yes",
        ),
        ([LOG, WITNESS], "Did the train leave Leeds before 11:00 on 3 May 2021?", "yes"),
        ([LOG, WITNESS.replace("left", "departed from")], EARLY, "inconsistent"),
        ([LOG, WITNESS.replace("Leeds", "York")], EARLY, "yes"),
        ([LOG, WITNESS], "Was Ann the driver?", "yes"),
        ([BARGE.format("only once"), TIDE], DOCKED, "inconsistent"),
        ([BARGE.format("twice"), TIDE], DOCKED, "yes"),
        ([SIREN, PUMPS], "Did the pumps fail before the siren sounded?", "inconsistent"),
        (
            [SIREN, PUMPS.replace(" only once,", " again")],
            "Did the siren sound before 09:30 on 3 May 2021?",
            "yes",
        ),
        (
            ["Bo visited Paris in 2018.", "Bo visited Paris in 2020."],
            "Did Bo visit Paris before 2019?",
            "yes",
        ),
    ],
)
def test_sources_are_matched_only_where_one_thing_fits(accounts, texts, question, verdict):
    assert accounts(*texts).ask(question).verdict == verdict


def test_accounts_that_conflict_once_matched_give_both_proofs(accounts):
    kb = accounts(LOG, WITNESS)
    answer = kb.ask(EARLY)
    assert answer.verdict == "inconsistent"
    assert {step.source.file[-5:] for step in answer.proof if step.source} == {"0.txt", "1.txt"}
    assert "match" in {each.kind for each in answer.assumptions}


def test_validating_together_reports_the_conflict_and_what_was_matched(accounts, tmp_path):
    accounts(LOG, WITNESS)
    assert list(validate([tmp_path])) == []
    matched, conflict = validate([tmp_path], together=True)
    assert matched.message == "matched 2 things and 1 event across 2 texts"
    assert conflict.code == "logic/contradiction"
    assert 'speak of one event of "leave"' in conflict.message
    assert len({each.file for each in conflict.related}) == 2


def test_a_source_that_tells_of_two_such_events_is_not_matched(accounts):
    kb = accounts(f"{LOG} The train left Leeds at 15:00 on 3 May 2021.", WITNESS)
    assert [each.code for each in kb.validate()] == ["text/matched"]


TUG = "The tug Tern left the quay at 08:00 on 2 May 2011. It hit a buoy exactly half an hour later."
HORN = "The horn sounded once on 2 May 2011, at {}. "


@pytest.mark.parametrize(
    "witness",
    [
        HORN + "It was only after the horn had sounded that the tug collided with the buoy.",
        HORN + "The horn had already gone off when the tug struck the buoy.",
        "The lamps went out at {} on 2 May 2011. The tug hit the buoy after the lamps went out.",
        "The radio went dead at {} on 2 May 2011. The tug hit the buoy after the radio went dead.",
    ],
)
@pytest.mark.parametrize(("hour", "verdict"), [("08:50", "inconsistent"), ("08:10", "yes")])
def test_an_order_in_one_account_is_held_against_the_clock_in_another(
    accounts, witness, hour, verdict
):
    kb = accounts(TUG, witness.format(hour))
    assert kb.ask("Did the tug hit the buoy before 08:40 on 2 May 2011?").verdict == verdict


RECITAL = "The trio gave just one recital on 2 May 2011. It began at 19:30 and ended {} later."
ALARM = "The alarm rang at 21:15 on 2 May 2011"


@pytest.mark.parametrize(
    "witness",
    [
        f"{ALARM}. The recital did not end until the alarm went off.",
        f"{ALARM}. The recital was still in progress when the alarm sounded.",
        f"{ALARM}. The recital came to an end a few minutes after the alarm.",
        f"{ALARM}. The alarm had rung by the end of the recital.",
        f"{ALARM}. Only then did the recital finish.",
        f"{ALARM}, well before the recital ended.",
        "It was 21:15 when the alarm rang. The recital ended after the alarm had rung.",
    ],
)
@pytest.mark.parametrize(
    ("length", "verdict"), [("ninety minutes", "inconsistent"), ("110 minutes", "no")]
)
def test_the_link_between_accounts_can_be_worded_in_many_ways(accounts, witness, length, verdict):
    kb = accounts(RECITAL.format(length), witness)
    assert kb.ask("Did the recital end before 21:10 on 2 May 2011?").verdict == verdict


@pytest.mark.parametrize("some", ["A few guests", "Three guests", "Guests"])
def test_some_guests_are_not_all_the_guests_of_another_source(accounts, some):
    kb = accounts(f"{some} complained.", "Tom was a guest. None of the guests was refunded.")
    assert kb.ask("Did Tom complain?").verdict == "unknown"


def test_a_question_of_time_or_place_hears_both_accounts(accounts):
    kb = accounts(
        "The fire started in the kitchen at 21:40 on 2 March 2021.",
        "The fire started in the laundry at 21:15 on 2 March 2021.",
    )
    when = kb.ask("When did the fire start?")
    assert when.verdict == "inconsistent"
    assert [*when.values] == ["21:15 on 2 March 2021", "21:40 on 2 March 2021"]
    assert [*kb.ask("Where did the fire start?").values] == ["the kitchen", "the laundry"]


def test_nobody_in_one_account_conflicts_with_somebody_in_another(accounts):
    kb = accounts("The hotel burned. Nobody was injured.", "The hotel burned. A guest was injured.")
    assert kb.ask("Was a guest injured?").verdict == "inconsistent"


def test_what_a_group_did_is_ordered_against_one_event(accounts):
    kb = accounts(
        "The lights went out at 22:45 on 3 May 2023. The lights went out before the van left.",
        "The van left at 22:30 on 3 May 2023.",
    )
    assert kb.ask("Did the van leave after 22:40 on 3 May 2023?").verdict == "inconsistent"
