import pytest

from reasoner.knowledge import entail


@pytest.mark.parametrize(
    ("text", "question", "denial"),
    [
        ("No pilot sang. Bo is a pilot.", "Did Bo sing?", "Bo did not sing"),
        ("No cook is rich. Bo is a cook.", "Is Bo rich?", "Bo is not rich"),
        ("Al read a plan. Bo read nothing.", "Did Bo read the plan?", "Bo did not read the plan"),
        ("No dog barked.", "Did a red dog bark?", "It is not true that a red dog barked"),
    ],
)
def test_a_no_ends_in_a_denial(text, question, denial):
    answer = entail(text, question)
    assert (answer.verdict, answer.proof[-1].claim) == ("no", denial)


@pytest.mark.parametrize(
    ("text", "question", "situation"),
    [
        ("Every pilot is rich. Bo is rich.", "Is Bo a pilot?", "Bo is rich. Bo is not a pilot."),
        ("Bo is a pilot or a cook.", "Is Bo a cook?", "Bo is a pilot. Bo is not a cook."),
        ("Every pilot sings.", "Is every cook a pilot?", "X is a cook. X is not a pilot."),
        (
            "Three servers, including Atlas, failed.",
            "Did four servers fail?",
            "Atlas is a server. Atlas failed. It is not true that four servers failed.",
        ),
        ("Exactly 500 servers failed.", "Did Atlas fail?", ""),
        ("Bo is rich.", "Is Bo rich?", ""),
    ],
)
def test_countermodels(know, text, question, situation):
    kb = know(text)
    assert " ".join(kb.ask(question, countermodel=True).countermodel) == situation
    assert kb.ask(question).countermodel == ()
