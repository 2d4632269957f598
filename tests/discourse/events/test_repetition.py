import pytest

from reasoner import KnowledgeBase

APPOINTED = "Flo was appointed in 2010."


@pytest.mark.parametrize(
    ("text", "question", "is_refuted"),
    [
        (APPOINTED, "Was Flo appointed in 2014?", True),
        (f"{APPOINTED} Flo was re-appointed in 2014.", "Was Flo appointed in 2014?", False),
        (f"{APPOINTED} Flo was re-appointed in 2014.", "Was Flo appointed after 2012?", False),
        (f"{APPOINTED} Her second appointment was in 2014.", "Was Flo appointed in 2014?", False),
        (f"{APPOINTED} Her second child was born in 2014.", "Was Flo appointed in 2014?", True),
        ("Flo was elected in 2010.", "Was Flo elected in 2014?", False),
        ("Ida left in 2001 for the third time.", "Did Ida leave before 1999?", False),
        ("The ferry arrived on 3 May 2020, as usual.", "Did the ferry arrive in 2019?", False),
        ("Bo signed in 2010. Bo resigned in 2014.", "Did Bo sign in 2014?", True),
    ],
)
def test_one_date_rules_out_another_unless_it_happened_again(text, question, is_refuted):
    with KnowledgeBase() as kb:
        kb.tell(text)
        assert (kb.ask(question).verdict == "no") is is_refuted
