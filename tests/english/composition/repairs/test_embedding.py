import pytest


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("The print is so small.", "small advmod so", "small mark so"),
        ("The plan is to leave.", "is xcomp leave", "leave nsubj plan"),
        ("The court barred Bo from driving.", "barred xcomp driving", "barred advcl driving"),
        ("Ann decided to leave, although Bo stayed.", "decided advcl stayed", "leave advcl stayed"),
    ],
)
def test_a_clause_is_under_what_governs_it(links, sentence, right, wrong):
    assert links(sentence) & {right, wrong} == {right}
