from pathlib import Path

from reasoner import KnowledgeBase

HARBOUR = Path(__file__).parents[2] / "examples/timeml/harbour.tml"


def test_a_claims_day_holds_all_of_an_annotated_day():
    with KnowledgeBase() as kb:
        kb.load(HARBOUR)
        assert kb.ask("Was the gale on 4 March 2024?").verdict == "yes"
        assert kb.ask("Was the gale on 5 March 2024?").verdict != "yes"
