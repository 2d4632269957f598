import random
from datetime import date, timedelta

import pytest

from reasoner import KnowledgeBase
from reasoner.discourse import read
from reasoner.discourse.time.calendar import Calendar, expressions
from reasoner.english import dates
from reasoner.evidence import Source
from reasoner.knowledge import entail
from reasoner.knowledge.loading.sources import TextSource
from reasoner.knowledge.store import readings

WRITTEN = "2024-03-13"  # a Wednesday


def load(tmp_path, text, written=WRITTEN):
    (tmp_path / "story.txt").write_text(text, encoding="utf-8")
    knowledge = KnowledgeBase()
    knowledge.load(tmp_path, date=written)
    return knowledge


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        ("The depot closed last year.", "Did the depot close in 2023?", "yes"),
        ("The depot closed last year.", "Did the depot close in 2022?", "no"),
        ("Ann sold it to Acme this January.", "Did Ann sell it to Acme in January 2024?", "yes"),
        ("Ann resigned on Monday.", "Did Ann resign on 11 March?", "yes"),
        ("Ann will resign on Monday.", "Will Ann resign on 18 March 2024?", "yes"),
        ("Ann resigned in November.", "Did Ann resign last year?", "yes"),
        ("Ann resigned on 12 March 2024.", "Did Ann resign yesterday?", "yes"),
        ("The alarm rang at 09:15 this morning.", "Did the alarm ring before noon today?", "yes"),
        ("Ann resigned last month.", "Did Ann resign early last month?", "unknown"),
        ("The shop opens on Monday.", "Does the shop open on 18 March 2024?", "unknown"),
        ("Bo left on 5 May 1990. Ann left in June.", "Did Ann leave in June 1990?", "yes"),
        ("Acme opened in 1990. Ann left in February.", "Did Ann leave in 2024?", "yes"),
    ],
)
def test_times_are_counted_from_the_date_of_writing(tmp_path, text, question, verdict):
    assert load(tmp_path, text).ask(question).verdict == verdict


def test_a_choice_by_tense_is_an_assumption_but_yesterday_is_not(tmp_path):
    knowledge = load(tmp_path, "Ann resigned on Monday. Bo resigned yesterday.")
    guessed = knowledge.ask("Did Ann resign on 11 March 2024?")
    assert [each.claim for each in guessed.assumptions] == ['"Monday" is 11 March 2024']
    assert knowledge.ask("Did Ann resign on 11 March 2024?", strict=True).verdict == "unknown"
    assert knowledge.ask("Did Ann resign on Monday?", strict=True).verdict == "yes"
    assert [*knowledge.ask("When did Bo resign?", strict=True).values] == ["12 March 2024"]


def test_without_a_date_of_writing_yesterday_has_no_date():
    assert entail("Bo resigned yesterday.", "Bo resigned after 1990.").verdict == "unknown"
    assert entail("Bo resigned yesterday.", "Bo resigned yesterday.").verdict == "yes"


def test_days_ago_agree_with_the_standard_library():
    chance = random.Random(7)
    for _ in range(10):
        today = date(1990, 1, 1) + timedelta(chance.randrange(15_000))
        count = chance.randrange(2, 90)
        document = read([Source("", text=f"Bo left {count} days ago.")], "", today.isoformat())
        periods = filter(None, (dates.period(each.label) for each in document.individuals))
        midnight = (today - timedelta(count) - date(1970, 1, 1)).days * 86_400
        assert [(each.start, each.end) for each in periods] == [(midnight, midnight + 86_400)]


def test_a_stored_reading_keeps_its_calendar():
    text = TextSource("a.txt", (Source("a.txt", text="Bo left on Monday."),), (), WRITTEN)
    calendar = readings.loads(readings.dumps(text)).document.calendar
    assert calendar == text.document.calendar
    assert calendar.anchor == "2024-03-11"


def test_an_interval_of_the_graph_begins_and_ends(tmp_path):
    (tmp_path / "plan.ttl").write_text("""
        @prefix : <http://example.org/> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        @prefix time: <http://www.w3.org/2006/time#> .
        :Project rdfs:label "project" .
        :p1 a :Project ; rdfs:label "Apollo" ; time:intervalBefore :p2 .
        :p2 a :Project ; rdfs:label "Borealis" .
    """)
    knowledge = load(tmp_path, "Ann resigned during the Apollo project.", None)
    assert knowledge.ask("Did Ann resign before Borealis began?").verdict == "yes"
    assert knowledge.ask("Did Borealis begin before Apollo ended?").verdict == "no"


def test_one_scene_runs_from_its_first_time_to_its_second():
    text = "The strike began on Tuesday and ended on Monday."
    assert entail(text, "The strike lasted six days.", same_scene=True).verdict == "yes"
    assert entail(text, "The strike lasted nine days.", same_scene=True).verdict == "no"


def test_a_limit_is_no_date_to_count_from():
    calendar = Calendar("2019-10-16")
    for sentence in "Bo left on 3 May 2019.", "Less than a month later Ann left.":
        calendar.tell(expressions(sentence))
    [(_, label)] = calendar.tell(expressions("That month Cy left."))
    assert label is None


def test_a_length_of_time_after_for_is_not_a_thing_sought():
    text = "Ann worked on the plan from April to July."
    claim = "Ann worked on the plan for {} months."
    assert entail(text, claim.format("three"), same_scene=True).verdict == "yes"
    assert entail(text, claim.format("ten"), same_scene=True).verdict == "no"
