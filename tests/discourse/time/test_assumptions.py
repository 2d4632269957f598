from pathlib import Path

import pytest

from reasoner import KnowledgeBase
from reasoner.knowledge import entail

HARBOUR = Path(__file__).parents[3] / "examples/timeml/harbour.tml"


def test_a_claims_day_holds_all_of_an_annotated_day():
    with KnowledgeBase() as kb:
        kb.load(HARBOUR)
        assert kb.ask("Was the gale on 4 March 2024?").verdict == "yes"
        assert kb.ask("Was the gale on 5 March 2024?").verdict != "yes"


ONE_SCENE = """
no | At 09:00, Ann began to sing. | Before 07:00, Ann began to sing.
unknown | At 09:00, Ann began to sing. | Before 07:00, Ann began to dance.
no | In March, Ann will sail to Oslo. | After Oct, Ann will sail to Oslo.
no | The ship is set to sail in May 2031. | The ship is set to sail before 2030.
unknown | The ship is set to sail in May 2031. | The ship is set to dock before 2030.
unknown | The ship is set to sail after 2020. | The ship is set to sail before 2030.
yes | The pool opens at 07:00 and closes at 10:00. | The pool is open for three hours.
yes | Ann reached Oslo on Tuesday and left on Friday. | Ann visited Oslo for three days.
unknown | Ann left on Tuesday and reached Oslo on Friday. | Ann visited Oslo for three days.
unknown | Ann reached Oslo on Tuesday and left Bergen on Friday. | Ann visited Oslo for three days.
"""


@pytest.mark.parametrize("row", ONE_SCENE.strip().splitlines())
def test_times_in_one_scene(row):
    verdict, text, claim = row.split(" | ")
    assert entail(text, claim, same_scene=True).verdict == verdict
