import pytest


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        ("The pump failed?", "Did the pump fail?", "unknown"),
        ("The mayor resigned (unconfirmed).", "Did the mayor resign?", "unknown"),
        ("The gate closed, in theory.", "Did the gate close?", "unknown"),
        ("Note: The gate closed.", "Did the gate close?", "yes"),
        ("The union threatened a strike.", "Was there a strike?", "unknown"),
        ("The union threatened a strike.", "Did the union threaten a strike?", "yes"),
        ("The union threatened a clerk.", "Was there a clerk?", "yes"),
        ("The judge ordered a retrial.", "Was there a retrial?", "unknown"),
        ("The bank ruled out a sale.", "Was there a sale?", "unknown"),
    ],
)
def test_only_what_is_asserted_is_a_fact(know, text, question, verdict):
    assert know(text).ask(question).verdict == verdict


@pytest.mark.parametrize(
    ("text", "question", "values"),
    [
        ("The vote was moved from 3 May 2021 to 10 May 2021.", "When was the vote moved?", []),
        ("The vote was postponed until June 2022.", "When was the vote postponed?", []),
        ("In 2020, Bo postponed the vote until 2022.", "When did Bo postpone the vote?", ["2020"]),
    ],
)
def test_the_dates_of_what_is_rescheduled_are_its_own(know, text, question, values):
    assert know(text).ask(question).values == values
