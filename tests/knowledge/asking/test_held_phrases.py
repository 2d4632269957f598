import pytest

REPORTS = "Ann said on Friday that the pump failed on Monday. Bo said that the valve leaked."


@pytest.mark.parametrize(
    ("text", "question", "value"),
    [
        ("Bo was accused of fraud. Al was accused of arson.", "What was Bo accused of?", "fraud"),
        ("Police accused the clerk of fraud.", "Of what was the clerk accused?", "fraud"),
        ("Ann asked for a refund.", "What did Ann ask for?", "a refund"),
        ("Ann plans to buy a pump.", "What does Ann plan to buy?", "a pump"),
        ("Ann plans to buy a pump.", "What does Ann plan to do?", "to buy a pump"),
        ("Ann plans to retire in 2027.", "When does Ann plan to retire?", "2027"),
        ("Acme plans to hire a lawyer.", "Who does Acme plan to hire?", "a lawyer"),
        ("Acme plans to hire 200 cooks.", "How many cooks does Acme plan to hire?", "200"),
        ("Bo was ordered to pay $900.", "How much was Bo ordered to pay?", "$900"),
        ("Members must pay $20.", "How much must members pay?", "$20"),
        ("Members can park in the yard.", "Where can members park?", "the yard"),
        ("Ann was appointed treasurer in 2018.", "What was Ann appointed?", "treasurer"),
        ("Ann thinks that Bo stole the car.", "Who does Ann think stole the car?", "Bo"),
        ("Bo was ill for three days.", "How long was Bo ill?", "three days"),
        ("Al was the cook from 1990 to 2000.", "When was Al the cook?", "from 1990 to 2000"),
        ("Police arrested two men on Friday.", "When were the men arrested?", "Friday"),
        ("The plants hired 140 drivers.", "How many drivers did the plants hire?", "140"),
        (REPORTS, "What did Bo say?", "that the valve leaked"),
    ],
)
def test_a_phrase_in_a_context_is_an_answer(ask, text, question, value):
    answer = ask(text, question)
    assert (answer.verdict, answer.values, answer.complete) == ("yes", [value], False)
    assert any(step.source for step in answer.proof)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Bo was accused of fraud.", "What was Ann accused of?"),
        ("Bo was not accused of fraud.", "What was Bo accused of?"),
        ("Bo may be accused of fraud.", "What was Bo accused of?"),
        ("Ann plans to buy a pump.", "What did Ann buy?"),
        ("Ann plans to buy a pump.", "Which valve does Ann plan to buy?"),
        ("Ann decided to retire in 2027.", "When did Ann retire?"),
        ("Acme plans to hire 200 cooks.", "How many nurses does Acme plan to hire?"),
        ("Bo was not ill on Monday.", "When was Bo ill?"),
        ("Ann thinks that Bo stole the car.", "Who stole the car?"),
        (REPORTS, "What did Ann say on Monday?"),
    ],
)
def test_a_phrase_that_is_not_proved_is_none(ask, text, question):
    answer = ask(text, question)
    assert (answer.verdict, answer.values) == ("unknown", [])


def test_each_answer_points_to_its_own_proof(ask):
    answer = ask("Bo was accused of fraud. Bo was accused of arson.", "What was Bo accused of?")
    assert sorted(answer.values) == ["arson", "fraud"]
    assert all(each.label in answer.proof[each.step].claim for each in answer.bindings)
