import json
import pickle
from dataclasses import replace

import pytest

from reasoner.knowledge.loading.sources import TextSource
from reasoner.knowledge.store import readings

TEXT = """Three servers, including Atlas, failed on 3 March 2024. Bo said that they were old.
He did not repair 2.5 percent of the pumps, but Ann did. Every pilot who owns a plane flies it.
The door was red. If Bo sings or dances, Ann leaves. Of of the the. Bo and Ann met. They left."""


def test_a_reading_comes_back_whole():
    text = TextSource.from_string(TEXT, "a.txt")
    again = readings.loads(readings.dumps(text))
    assert again == text
    assert vars(again.document.history) == vars(text.document.history)
    assert replace(again.document, history=None) == replace(text.document, history=None)
    assert again.document.recent_primes.maxlen == text.document.recent_primes.maxlen


@pytest.mark.parametrize(
    "rows",
    [[], ["text"], ["1 + 1", ["eval", 0]], [["tuple", 0]], [["TextSource"]], [{"a": 1}], 7],
)
def test_anything_else_is_no_reading(rows):
    assert readings.loads(json.dumps(rows).encode()) is None
    assert readings.loads(pickle.dumps(rows)) is None
