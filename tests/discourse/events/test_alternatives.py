import pytest

PLAN = "Cy planned to fly. The weather was mild. Instead he sailed to Oslo."


@pytest.mark.parametrize(
    ("text", "question", "values"),
    [
        (PLAN, "What happened instead?", ["sailed to Oslo"]),
        (PLAN, "What did Cy do instead of flying?", ["sailed to Oslo"]),
        (PLAN, "What did Cy do instead of swimming?", []),
        (
            "Ana did not drive. She cycled instead.",
            "What did Ana do instead of driving?",
            ["cycled"],
        ),
        ("Bo wrote a letter instead of paying.", "What did Bo do instead?", ["wrote a letter"]),
        (
            "Rather than pay, Bo wrote a letter.",
            "What did Bo write instead of paying?",
            ["a letter"],
        ),
        ("Ed did not drive. Ed cycled.", "What did Ed do instead?", []),
    ],
)
def test_what_happened_instead(ask, text, question, values):
    assert ask(text, question).values == values


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        (PLAN, "Did Cy fly?", "no"),
        (PLAN, "Did Cy plan to fly?", "yes"),
        (f"{PLAN} Cy flew in May.", "Did Cy fly?", "yes"),
        ("Di should have phoned. She emailed instead.", "Did Di phone?", "no"),
        ("Di should have phoned. She emailed.", "Did Di phone?", "unknown"),
        ("Ed claimed that Al sang. Instead Ed cycled.", "Did Al sing?", "unknown"),
        ("Rather than repair the pump, the firm sold it.", "Did the firm repair the pump?", "no"),
    ],
)
def test_what_is_ruled_out(ask, text, question, verdict):
    assert ask(text, question).verdict == verdict


def test_a_plan_is_ruled_out_only_by_assumption(ask):
    assert [each.kind for each in ask(PLAN, "Did Cy fly?").assumptions] == ["alternative"]
    assert ask(PLAN, "Did Cy fly?", strict=True).verdict == "unknown"
