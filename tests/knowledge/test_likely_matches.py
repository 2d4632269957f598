"""Accounts that conflict only once their differently worded things and events are matched."""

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


@pytest.mark.parametrize(
    ("one", "other", "question"),
    [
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
            f"The sale began at 10:00 {DAY} and lasted three hours.",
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
    ],
)
def test_a_conflict_in_other_words_is_found(accounts, one, other, question):
    assert accounts(one, other).ask(question).verdict == "inconsistent"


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
