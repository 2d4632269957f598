"""One verb with two pairs of complements: "gave a desk to Bo and a chair to Al"."""

import pytest

from reasoner import KnowledgeBase


def verdicts(text, *claims):
    with KnowledgeBase() as kb:
        kb.tell(text)
        return [kb.ask(each).verdict for each in claims]


@pytest.mark.parametrize(
    ("verb", "one", "its", "other", "theirs"),
    [
        ("bought", "a desk", "for 300 euros", "a chair", "for 120 euros"),
        ("visited", "Rome", "in May", "Oslo", "in June"),
        ("gave", "a desk", "to Bo", "a chair", "to Al"),
        ("sold", "the car", "to a dealer", "the bike", "to a friend"),
        ("gave", "aspirin", "at 09:00", "morphine", "at 11:00"),
        ("opened", "a shop", "on Monday", "a depot", "on Friday"),
        ("opened", "a shop", "in Leeds", "a depot", "in Bristol"),
        ("flew", "to Rome", "in May", "to Oslo", "in June"),
        ("worked", "in Rome", "in 2019", "in Oslo", "in 2020"),
    ],
)
def test_each_phrase_goes_with_its_own_complement(verb, one, its, other, theirs):
    text = f"Priya {verb} {one} {its} and {other} {theirs}."
    pairs = (one, its), (other, theirs), (one, theirs), (other, its)
    claims = (f"Priya {verb} {thing} {phrase}." for thing, phrase in pairs)
    assert verdicts(text, *claims) == ["yes", "yes", "unknown", "unknown"]


@pytest.mark.parametrize("opening", ["Priya did not", "Priya may", "Priya hopes to"])
def test_the_second_pair_is_no_more_a_fact_than_the_first(opening):
    text = f"{opening} give a desk to Bo and a chair to Al."
    assert verdicts(text, "Priya gave a chair to Al.") == ["unknown"]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Priya sent letters to Bo and Al in June.", "Priya sent letters to Al in June."),
        ("Priya sent letters to Bo and a friend in Leeds.", "Priya sent letters to a friend."),
        ("Priya put boxes in the hall and the attic in June.", "Priya put boxes in the attic."),
    ],
)
def test_a_plain_coordination_stays_whole(text, claim):
    assert verdicts(text, claim) == ["yes"]
