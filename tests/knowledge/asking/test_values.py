from datetime import date, timedelta
from functools import cache
from random import Random

import pytest

from reasoner import KnowledgeBase

OUTAGE = "The outage began at 02:10 on 14 March 2023 and lasted three hours."
SERVERS = "Four servers, including Juniper and Larch, failed. No router failed."
LIFE = "Tom Ash was born on 4 May 1902. Tom Ash married in 1931. Tom Ash died on 3 May 1987."
FERRY = "The ferry left at 08:00 on 9 October 2022 and docked fifty minutes later."


@cache
def told(text):
    kb = KnowledgeBase()
    kb.tell(text)
    return kb


@pytest.mark.parametrize(
    ("text", "question", "values"),
    [
        ("Dr. Ann Lee, a surgeon, resigned.", "Who resigned?", ["Ann Lee"]),
        ("Dr. Ann Lee, a surgeon, resigned.", "Who is Ann Lee?", ["surgeon"]),
        ("Bo's car was damaged. Ann's boat was damaged.", "Whose car was damaged?", ["Bo"]),
        ("Bo was born in Zwolle. Zwolle is in Holland.", "Where was Bo born?", ["Zwolle"]),
        ("Bo moved to Leeds in 2020.", "Where did Bo move?", ["Leeds"]),
        ("Bo resigned on Monday.", "When did Bo resign?", ["Monday"]),
        ("Bo lived in Delft from 1921 to 1926.", "How long did Bo live in Delft?", ["5 years"]),
        ("Bo left after the storm.", "When did Bo leave?", ["after the storm"]),
        ("Bo left three days after 6 February 2024.", "When did Bo leave?", ["9 February 2024"]),
        (OUTAGE, "When did the outage end?", ["05:10 on 14 March 2023"]),
        (OUTAGE, "In what year did the outage begin?", ["2023"]),
        (OUTAGE, "How long did the outage last?", ["three hours"]),
        (OUTAGE, "How many minutes did the outage last?", ["180"]),
        (FERRY, "At what time did the ferry dock?", ["08:50"]),
        (FERRY, "How long after the ferry left did it dock?", ["fifty minutes"]),
        (LIFE, "How old was Tom Ash when he died?", ["84"]),
        (LIFE, "How old was Tom Ash when he married?", ["28 or 29"]),
        ("Bo is 42 years old. Ann is 30 years old.", "How old is Ann?", ["30"]),
        ("The bridge cost £2.4 million.", "How much did the bridge cost?", ["£2.4 million"]),
        ("The tank holds 40 litres of oil.", "How much oil does the tank hold?", ["40 litres"]),
        ("Ann rang the bell three times.", "How many times did Ann ring the bell?", ["3"]),
        (SERVERS, "How many servers failed?", ["4"]),
        (SERVERS, "How many routers failed?", ["0"]),
    ],
)
def test_each_value_has_a_proof(text, question, values):
    answer = told(text).ask(question)
    assert (answer.verdict, answer.values) == ("yes", values)
    assert all(values[0] in answer.proof[each.step].claim for each in answer.bindings)
    assert any(step.source for step in answer.proof)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Bo resigned.", "When did Bo resign?"),
        ("Bo plans to resign on 3 May 2020.", "When did Bo resign?"),
        ("Bo resigned in 2020.", "On what day did Bo resign?"),
        ("Bo resigned on 3 May 2020.", "How long did Bo resign?"),
        ("Several servers, including Juniper, failed.", "How many servers failed?"),
        ("Ann believes that three servers failed.", "How many servers failed?"),
        ("The tank holds 40 litres of oil.", "How much water does the tank hold?"),
    ],
)
def test_no_value_is_made_up(text, question):
    answer = told(text).ask(question)
    assert (answer.verdict, answer.values) == ("unknown", [])


def test_a_count_is_complete_only_if_the_total_is_fixed():
    open_ended = told("Three pumps failed.").ask("How many pumps failed?")
    fixed = told("Exactly three pumps failed.").ask("How many pumps failed?")
    assert (open_ended.values, open_ended.complete) == (["3"], False)
    assert open_ended.reason.startswith("at least 3")
    assert (fixed.values, fixed.complete, fixed.reason) == (["3"], True, None)


def test_where_gives_only_the_narrowest_place_in_a_graph():
    kb = KnowledgeBase()
    kb.load("examples/outage")
    assert kb.ask("Where is Atlas?").values == ["Leeds"]


@pytest.mark.parametrize(("one", "other"), [("Niger", "Nigeria"), ("New York", "York")])
def test_a_place_is_not_inside_another_for_being_part_of_its_name(one, other):
    kb = told(f"Mira works in {one}. Mira works in {other}.")
    assert kb.ask("Where does Mira work?").values == [one, other]


@pytest.mark.parametrize(("inner", "outer"), [("Mexico City", "Mexico"), ("York", "Yorkshire")])
def test_the_narrowest_place_may_share_its_name_with_a_wider_one(know, inner, outer):
    graph = f"""ex:locatedIn a owl:TransitiveProperty ; rdfs:label "located in" .
    ex:atlas rdfs:label "Atlas" ; ex:locatedIn ex:inner .
    ex:inner rdfs:label "{inner}" ; ex:locatedIn ex:outer . ex:outer rdfs:label "{outer}" ."""
    assert know(turtle=graph).ask("Where is Atlas?").values == [inner]


def test_the_narrowest_place_is_found_along_a_chain_of_things_with_several_iris(know):
    graph = """ex:locatedIn a owl:TransitiveProperty ; rdfs:label "located in" .
    ex:atlas rdfs:label "Atlas" ; ex:locatedIn [ rdfs:label "Hall" ; ex:locatedIn ex:leeds ] .
    ex:leeds rdfs:label "Leeds" ; owl:sameAs ex:a ; ex:locatedIn ex:yorkshire .
    ex:yorkshire rdfs:label "Yorkshire" ; owl:sameAs ex:b ; ex:locatedIn ex:england .
    ex:england rdfs:label "England" ."""
    assert know(turtle=graph).ask("Where is Atlas?").values == ["Hall"]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("Mira works in Paris, Rome and Oslo.", ["Oslo", "Paris", "Rome"]),
        ("Mira works in Leeds, England.", ["Leeds"]),
    ],
)
def test_a_comma_between_places_may_list_them_or_put_one_in_another(text, places):
    assert told(text).ask("Where does Mira work?").values == places


def test_a_missing_date_is_no_near_miss():
    answer = told("Bo resigned. Ann resigned in 2020.").ask("When did Bo resign?")
    assert answer.reason == "what was read does not settle when"


def test_other_questions_with_how_are_not_taken_for_claims():
    assert told("Bo did not leave.").ask("How quickly did Bo leave?").verdict == "unparsed"


@pytest.mark.parametrize("seed", range(3))
def test_days_between_dates_agree_with_the_calendar(seed):
    random = Random(seed)
    first, days = date(2019, 1, 1) + timedelta(random.randrange(2000)), random.randrange(2, 90)
    left, back = (f"{each.day} {each:%B %Y}" for each in (first, first + timedelta(days)))
    kb = told(f"Ann left on {left}. Bo arrived on {back}.")
    assert kb.ask("How many days after Ann left did Bo arrive?").values == [str(days)]


@pytest.mark.parametrize(
    ("text", "question", "reason"),
    [
        ("Ann believes that a seal failed.", "Did a seal fail?", "Ann only believes this"),
        (
            "The police suspect that a faulty charger caused the fire.",
            "Did a faulty charger cause the fire?",
            "the police only suspect this",
        ),
        ("Bo plans to install a pump.", "Did Bo install a pump?", "Bo only plans this"),
        ("Bo plans to install a pump.", "Did Bo install a gate?", None),
        ("Bo spoke in Leeds.", "Did Bo speak in York?", "the source says Leeds"),
        ("Bo spoke in Leeds.", "Did Ann speak in York?", None),
        (
            "Every clerk with at least five years of service is eligible."
            " Bo is a clerk with three years of service. Ann is a cook with two years of service.",
            "Is Bo eligible?",
            "the rule needs at least five years; the source says three years",
        ),
        (
            "Every clerk with at least five years of service is eligible."
            " Bo is a clerk with three years of service. Ann is a cook with two years of service.",
            "Is Ann eligible?",
            None,
        ),
    ],
)
def test_a_near_miss_is_given_only_if_it_is_all_that_is_missing(text, question, reason):
    answer = told(text).ask(question)
    assert answer.verdict == "unknown"
    assert (answer.reason and answer.reason.partition(":")[0]) == reason


def test_a_summary_may_look_back_but_proves_nothing():
    kb = told("Ann Lee resigned. Mary Ross sang. A red pump failed. A blue pump leaked.")
    summary = "Ann Lee danced. She resigned. She danced. A red pump failed. The pump leaked."
    verdicts = [each.verdict for each in kb.check(summary)]
    assert verdicts == ["unknown", "yes", "unknown", "yes", "unknown"]


def test_a_guess_at_a_summarys_pronoun_is_an_assumption():
    kb, summary = told("Ann Lee resigned."), "Ann Lee met Mary Ross. She resigned."
    loose, strict = kb.check(summary)[1], kb.check(summary, strict=True)[1]
    assert (loose.verdict, [each.kind for each in loose.assumptions]) == ("yes", ["pronoun"])
    assert strict.verdict == "unknown"


def test_they_in_a_summary_can_be_two_people():
    answers = told("Ann Lee left. Bo Ash left.").check("Ann Lee and Bo Ash resigned. They left.")
    assert (answers[1].verdict, answers[1].reason) == ("yes", 'read as "Ann Lee and Bo Ash left."')


def test_nothing_is_dated_by_itself(know):
    kb = know(text="Bo spoke at the conference on 28 April 2022.")
    assert not kb.ask("When was the conference?").values
