import pytest

from reasoner import KnowledgeBase


@pytest.mark.parametrize("fragment", [".", "And .", "But .", "Also ."])
def test_a_fragment_with_no_words_costs_only_itself(fragment):
    with KnowledgeBase() as kb:
        kb.tell(f"Interns get a bonus.\n\n{fragment} Ann is an intern.")
        assert kb.ask("Is Ann an intern?").verdict == "yes"
