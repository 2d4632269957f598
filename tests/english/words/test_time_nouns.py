import pytest

from reasoner.english.words.time_nouns import can_be_time_or_quantity, is_time_noun


@pytest.mark.parametrize(
    ("noun", "is_usually", "can_be"),
    [
        ("week", True, True),
        ("Monday", True, True),
        ("term", False, True),
        ("litre", False, True),
        ("pump", False, False),
        ("blorpus", False, False),
    ],
)
def test_only_the_usual_sense_makes_a_time_noun(noun, is_usually, can_be):
    assert (is_time_noun(noun), can_be_time_or_quantity(noun)) == (is_usually, can_be)
