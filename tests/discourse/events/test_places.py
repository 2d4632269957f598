import pytest

from reasoner import KnowledgeBase

FAIR = """The fair was held in Ghent. The concert was part of the fair.
The solo happened at the concert. Ann sang at the concert."""
PARADE = """The crash occurred near the parade. The parade took place near the castle.
The parade was in York. The toast took place at the parade."""


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        (FAIR, "Did the solo take place in Ghent?", "yes"),
        (FAIR, "Did the concert take place in Ghent?", "yes"),
        (FAIR, "Did Ann sing in Ghent?", "yes"),
        (FAIR, "Did the fair take place at the concert?", "unknown"),
        (PARADE, "Did the toast happen in York?", "yes"),
        (PARADE, "Did the crash occur near the castle?", "unknown"),
        (PARADE, "Did the crash occur in York?", "unknown"),
        ("Bo sang at the fair. Bo sang in Ghent.", "Was the fair in Ghent?", "unknown"),
    ],
)
def test_places_pass_down_and_never_up(text, question, verdict):
    with KnowledgeBase() as kb:
        kb.tell(text)
        assert kb.ask(question).verdict == verdict
