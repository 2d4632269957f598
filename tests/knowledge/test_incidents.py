"""Like incidents that differ in date and in place or people are not accounts of one."""

import pytest

QUIET = "The alarm did not ring. The police arrived at 02:20. Nobody was hurt."
LOUD = "The alarm rang. The police arrived at 04:00. A guard was hurt."
MILL = "The shop in Mill Street was burgled on 3 May 2021."
PARK = "The shop in Park Road was burgled on 9 May 2021."
ANN = "Ann Lee reported a burglary on 3 May 2021."
TOM = "Tom Reed reported a burglary on 9 May 2021."


def has_conflict(kb):
    return any(each.code == "logic/contradiction" for each in kb.validate())


@pytest.mark.parametrize(
    "openings",
    [
        (MILL, PARK),
        (MILL.replace(" 2021", ""), PARK.replace(" 2021", "")),
        (MILL.replace("Mill Street", "Askerby"), PARK.replace("Park Road", "Thornwick")),
        (f"{MILL} Ann Lee works in Leeds.", f"{PARK} Ann Lee works in Leeds."),
        (ANN, TOM),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_date_and_one_more_difference_make_two_incidents(accounts, openings, order):
    kb = accounts(*[f"{openings[0]} {QUIET}", f"{openings[1]} {LOUD}"][::order])
    for question in ("Did the alarm ring?", "Was a guard hurt?", "Did the police arrive at 02:20?"):
        assert kb.ask(question).verdict == "yes"
    assert not has_conflict(kb)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (MILL, MILL.replace("3 May", "9 May")),
        (MILL, PARK.replace("9 May", "3 May")),
        (MILL, PARK.replace("Park Road", "Leeds")),
        (MILL, PARK.replace("9 May 2021", "3 May")),
        (ANN, TOM.replace("Tom Reed", "Mrs Lee")),
        (ANN, TOM.replace("9 May", "3 May")),
    ],
)
def test_one_difference_leaves_two_accounts_of_one_incident(accounts, one, other):
    kb = accounts(f"{one} The alarm rang.", f"{other} The alarm did not ring.")
    assert kb.ask("Did the alarm ring?").verdict == "inconsistent"


def test_accounts_can_disagree_on_the_date_alone(accounts):
    told = "The burglary happened in Mill Street on {} May 2021."
    kb = accounts(told.format(3), told.format(9), PARK.replace("9 May", "20 May"))
    answer = kb.ask("When did the burglary happen?")
    assert (answer.verdict, [*answer.values]) == ("inconsistent", ["3 May 2021", "9 May 2021"])
    assert has_conflict(kb)


def test_an_undated_text_does_not_join_two_incidents(accounts):
    kb = accounts("The alarm was new.", f"{MILL} {QUIET}", f"{PARK} {LOUD}")
    assert not has_conflict(kb)


def test_a_further_account_goes_with_the_incident_that_it_has_most_in_common_with(accounts):
    kb = accounts(f"{MILL} {QUIET}", f"{PARK} {LOUD}", "The alarm rang on 3 May 2021.")
    [conflict] = (each for each in kb.validate() if each.code == "logic/contradiction")
    assert {each.file[-5:] for each in conflict.related} == {"0.txt", "2.txt"}


def test_a_sweeping_denial_still_holds_of_its_own_incident(accounts):
    kb = accounts(f"{ANN} Nobody was hurt.", f"{TOM} Tom Reed was hurt.")
    assert kb.ask("Was Ann Lee hurt?").verdict == "no"
    assert kb.ask("Was anybody hurt on 3 May 2021?").verdict == "no"
    assert kb.ask("Was Tom Reed hurt?").verdict == "yes"


def test_one_person_can_do_the_same_at_two_incidents(accounts):
    kb = accounts(
        f"{MILL} Ann Lee arrived on 3 May 2021.", f"{PARK} Ann Lee arrived on 9 May 2021."
    )
    answer = kb.ask("When did Ann Lee arrive?")
    assert (answer.verdict, [*answer.values]) == ("yes", ["3 May 2021", "9 May 2021"])
