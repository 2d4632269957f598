import pytest


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        ("Bo moved to Leeds in 1990. He met Ann there.", "Did Bo meet Ann in Leeds?", "yes"),
        ("Bo moved to Leeds. He opened a shop there.", "Did Bo open a shop in Leeds?", "yes"),
        ("Bo joined Acme Ltd and worked there for years.", "Did Bo work at Acme Ltd?", "yes"),
        ("Bo spoke at a rally. Ann did not speak there.", "Did Ann speak at the rally?", "no"),
        ("Bo was born in Leeds. He never returned there.", "Did Bo return to Leeds?", "no"),
        ("Bo moved from Hull to Leeds and died there.", "Did Bo die in Leeds?", "yes"),
        ("Bo moved from Hull to Leeds and died there.", "Did Bo die in Hull?", "unknown"),
    ],
)
def test_there_is_the_latest_setting(ask, text, question, verdict):
    assert ask(text, question).verdict == verdict


@pytest.mark.parametrize("later", ["but preferred Hull", "and later bought a farm"])
def test_a_later_place_leaves_it_open(ask, later):
    text = f"Bo was born in Leeds {later}. He died there."
    assert ask(text, "Did Bo die in Leeds?").verdict == "unknown"


def test_it_is_an_assumption(ask):
    text, question = "Bo moved to Leeds. Ann died there.", "Where did Ann die?"
    answer = ask(text, question)
    assert [*answer.values] == ["Leeds"]
    assert '"there" is "Leeds"' in [each.claim for each in answer.assumptions]
    assert ask(text, question, strict=True).verdict == "unknown"
