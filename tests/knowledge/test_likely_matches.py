"""Accounts that conflict only once their differently worded things and events are matched."""

import re

import pytest

DAY = "on 2 May 2011"
FERRY = f"The ferry docked at Oban at 08:50 {DAY}."
EARLY = f"Did the ferry dock at Oban before 09:00 {DAY}?"
FOG = f"The fog lifted at {{}} {DAY}. The boat moored at Oban after the fog had cleared."
CRASH = f"The bus crashed {DAY}. "
UNHURT = CRASH + "No passenger was hurt in the crash."
THREE, FIVE = CRASH + "Three passengers were injured.", CRASH + "Five passengers were hurt."
KITCHEN = f"The fire started in the kitchen {DAY}."
LIGHTS = f"The lights failed at 10:00 {DAY}."
MATCH = f"The cup final was played {DAY}. The match began at 15:00 and ended at 17:00."
GAME = f"Bo attended the cup final {DAY}. Bo fainted at {{}} that day. Bo fainted during the game."


SALE = f"The sale began at 10:00 {DAY} and lasted three hours."
LORRY = f"The lorry overturned in Askerby {DAY}."
OVERTURNED = "Did the lorry overturn in Askerby?"
BLAZE = f"The fire broke out {DAY}. "
FOUND, FINDER = BLAZE + "Ann Lee discovered the fire.", "Did Ann Lee discover the fire?"
GATE = f"Ann Lee locked the gate at 18:00 {DAY}."

CONFLICTS = [
    (FERRY, FOG.format("09:05"), EARLY),
    (FERRY, f"The Halcyon docked at Oban at 09:20 {DAY}.", EARLY),
    (
        f"The patrol car got to the shop at 02:25 {DAY}.",
        f"The police car pulled up at the shop at 02:45 {DAY}.",
        f"Did the patrol car get to the shop before 02:30 {DAY}?",
    ),
    (MATCH, GAME.format("17:20"), "Did Bo faint before the match ended?"),
    (
        LIGHTS,
        f"The lights went out at 10:30 {DAY}.",
        f"Did the lights fail before 10:15 {DAY}?",
    ),
    (
        f"{LIGHTS} The train stopped at 09:30 that day.",
        "The train stopped after the lights had failed.",
        "Did the train stop before the lights failed?",
    ),
    (
        f"A fire broke out at the mill at 21:00 {DAY}.",
        f"A fire started at the mill at 22:00 {DAY}.",
        f"Did the fire break out before 21:30 {DAY}?",
    ),
    (
        "The rain stopped before the barge docked.",
        f"The barge docked at 09:00 {DAY}. The rain stopped at 10:00 that day.",
        f"Did the barge dock before 09:30 {DAY}?",
    ),
    (
        "Ann Lee arrived before Bo Chan.",
        "Bo Chan arrived before Ann Lee.",
        "Did Ann Lee arrive before Bo Chan?",
    ),
    (
        SALE,
        f"Bo left at 13:20 {DAY}. Bo left during the sale.",
        f"Did the sale end before 13:10 {DAY}?",
    ),
    (UNHURT, CRASH + "Tom, a passenger, was injured in the crash.", "Was Tom injured?"),
    (UNHURT, CRASH + "Tom, a passenger, was injured in the crash.", "Who was injured?"),
    ("The radio did not fail.", "The radio broke down.", "Did the radio fail?"),
    (THREE, FIVE, "Were three passengers injured?"),
    (THREE, FIVE, "Were more than four passengers injured?"),
    (KITCHEN, f"The fire broke out in the laundry {DAY}.", "Where did the fire start?"),
    (
        "Ann Lee was born in Leeds.",
        "Ann Lee was born in Bristol.",
        "Was Ann Lee born in Leeds?",
    ),
    (LORRY, LORRY.replace("Askerby", "Thornwick"), OVERTURNED),
    (LORRY, f"The truck overturned in Thornwick {DAY}.", OVERTURNED),
    (FOUND, BLAZE + "The fire was discovered by Tom Reed.", FINDER),
    (GATE, f"Tom Reed locked the gate {DAY}.", "Who locked the gate?"),
    (
        BLAZE + "Firefighters rescued four people.",
        BLAZE + "Firefighters saved six people.",
        "How many people did the firefighters rescue?",
    ),
    (CRASH + "Nobody was injured.", CRASH + "A guest was injured.", "Was a guest injured?"),
]


def conflicts(kb):
    return [each for each in kb.validate() if each.code == "logic/contradiction"]


@pytest.mark.parametrize(("one", "other", "question"), CONFLICTS)
def test_a_conflict_in_other_words_is_found_by_asking_and_by_validating(
    accounts, one, other, question
):
    kb = accounts(one, other)
    assert kb.ask(question).verdict == "inconsistent"
    cited = [len({source.file for source in each.related}) for each in conflicts(kb)]
    assert cited == ([] if one == SALE else [2])  # a rounded length is no conflict by itself


@pytest.mark.parametrize(
    ("one", "other", "question"),
    [
        (LORRY, LORRY.replace("Askerby", "Upper Askerby"), OVERTURNED),
        (LORRY, LORRY.replace("Askerby", "Leeds"), OVERTURNED),
        (LORRY, LORRY.replace("Askerby", "Mill Street"), OVERTURNED),
        (LORRY, LORRY.replace("Askerby", "Thornwick") + " Askerby is in Thornwick.", OVERTURNED),
        (LORRY, f"A truck overturned in Thornwick {DAY}.", OVERTURNED),
        (LORRY, f"The tractor overturned in Thornwick {DAY}.", OVERTURNED),
        (
            KITCHEN,
            f"The fire started at Lindley Bakery {DAY}.",
            "Did the fire start in the kitchen?",
        ),
        (FOUND, BLAZE + "Dr Lee discovered the fire.", FINDER),
        (FOUND, BLAZE + "A neighbour discovered the fire.", FINDER),
        (FOUND, BLAZE + "Tom Reed and Ann Lee discovered the fire.", FINDER),
        (BLAZE + "Ann Lee saw the fire.", BLAZE + "Tom Reed saw the fire.", "Who saw the fire?"),
        (GATE, f"Tom Reed locked the gate at 22:00 {DAY}.", "Who locked the gate?"),
        ("Ann Lee locked the gate.", "Tom Reed locked the gate.", "Who locked the gate?"),
    ],
)
def test_places_and_doers_that_can_both_be_right_are_no_conflict(accounts, one, other, question):
    kb = accounts(one, other)
    assert (kb.ask(question).verdict, conflicts(kb)) == ("yes", [])


def test_validating_lists_the_likely_matches_and_counts_them_apart(accounts):
    matched, conflict = accounts(FERRY, f"The boat moored at Oban at 09:20 {DAY}.").validate()
    assert matched.message == (
        "matched 1 thing and 0 events across 2 texts, "
        "and tried likely matches for 1 thing and 1 event besides"
    )
    assert '"the ferry" may be "the boat"' in conflict.message.partition("Assuming: ")[2]


def test_a_rejected_likely_match_is_not_validated(accounts, tmp_path):
    [conflict] = conflicts(accounts(THREE, FIVE))
    ids = re.findall(r"\[(match-\w+)\]", conflict.message)
    (tmp_path / "my.corrections").write_text("".join(f"reject {each}\n" for each in ids))
    assert conflicts(accounts(THREE, FIVE)) == []


def test_among_many_texts_those_that_share_most_are_compared(accounts, monkeypatch):
    monkeypatch.setattr("reasoner.knowledge.validation.accounts._MOST_TOGETHER", 5)
    [conflict] = conflicts(accounts(THREE, "Ann sang. Bo danced. Cy slept.", FIVE))
    assert [each.file[-5:] for each in conflict.related] == ["0.txt", "2.txt"]


@pytest.mark.parametrize(
    ("one", "other", "question"),
    [
        (FERRY, FOG.format("08:20"), EARLY),
        (FERRY, FOG.format("09:05"), "Did the ferry dock at Oban?"),
        (FERRY, "The boat moored at Oban at 09:20 on 9 June 2012.", EARLY),
        (FERRY, f"The boat moored at Mallaig at 09:20 {DAY}.", EARLY),
        (FERRY, f"The bus reached Oban at 09:20 {DAY}.", EARLY),
        (FERRY, f"Another boat moored at Oban at 09:20 {DAY}.", EARLY),
        (FERRY, f"The boat moored at Oban at 09:20 {DAY}. The ferry passed the boat.", EARLY),
        (MATCH, GAME.format("16:20"), "Did Bo faint after the match began?"),
        (UNHURT, CRASH + "Tom, the driver, was injured in the crash.", "Was Tom injured?"),
        (THREE, FIVE, "Were at least two passengers injured?"),
        (THREE.replace("were", "were seriously"), FIVE, "Were five passengers hurt?"),
        (THREE.replace("2011", "2015"), FIVE, "Were five passengers hurt?"),
        ("Three guests complained.", "Five guests complained.", "Did five guests complain?"),
        (KITCHEN, KITCHEN.replace("kitchen", "hotel"), "Did the fire start in the kitchen?"),
        ("Bo sang in the kitchen.", "Bo sang in the cellar.", "Did Bo sing in the kitchen?"),
        (
            "Ann Lee was born in Leeds.",
            "Ann Lee was born in England.",
            "Was Ann Lee born in Leeds?",
        ),
    ],
)
def test_accounts_that_agree_or_tell_of_other_things_leave_a_yes(accounts, one, other, question):
    assert accounts(one, other).ask(question).verdict == "yes"


@pytest.mark.parametrize(("day", "verdict"), [("Monday", "inconsistent"), ("Thursday", "yes")])
def test_accounts_of_different_weekdays_are_of_different_incidents(accounts, day, verdict):
    one = "On Monday a forklift overturned at Norvale Foods. No worker was hurt."
    other = f"On {day} there was an accident at Norvale Foods. Tom Reed, a worker, was injured."
    assert accounts(one, other).ask("Was Tom Reed injured?").verdict == verdict


def test_each_account_gives_its_own_count(accounts):
    answer = accounts(THREE, FIVE).ask("How many passengers were hurt?")
    assert (answer.verdict, [*answer.values]) == ("inconsistent", ["3", "5"])


def test_a_likely_match_is_listed_and_strictness_does_without_it(accounts):
    kb = accounts(FERRY, FOG.format("09:05"))
    assert any(" may be " in each.claim for each in kb.ask(EARLY).assumptions)
    assert kb.ask(EARLY, strict=True).verdict == "yes"


def test_a_likely_match_proves_nothing(accounts):
    kb = accounts(FERRY, FOG.format("08:20") + " The boat was red.")
    assert kb.ask("Was the ferry red?").verdict == "unknown"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (f"The barge docked at 09:00 {DAY}. The rain stopped at 10:00 that day.", "no"),
        (f"The rain stopped at 10:00 {DAY}. The barge was late.", "unknown"),
    ],
)
def test_what_might_have_been_forestalled_is_the_event_that_is_told(accounts, text, verdict):
    assert accounts(text).ask("Did the rain stop before the barge docked?").verdict == verdict
