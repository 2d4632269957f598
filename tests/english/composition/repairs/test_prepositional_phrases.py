import pytest


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("Bo slept before and after the storm.", "storm case after", "before sharing after"),
        ("The cat sat on top of the box.", "sat obl box", "sat obl top"),
        ("Al is a taller man than Bo.", "taller obl bo", "man nmod bo"),
        ("For all her fame, Ann never won a prize.", "fame case despite", "fame case for"),
        (
            "The plants run by Acme, including Dunmore, closed.",
            "plants nmod dunmore",
            "acme nmod dunmore",
        ),
    ],
)
def test_a_phrase_has_the_right_preposition_and_head(links, sentence, right, wrong):
    assert links(sentence) & {right, wrong} == {right}
