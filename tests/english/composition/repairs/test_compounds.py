import pytest


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("The driver of the lorry, Ken Shaw, left.", "driver appos ken", "lorry appos ken"),
        ("Ann is a poet and lens maker.", "poet conj maker", "maker compound poet"),
        ("Ann is a child and family therapist.", "therapist nsubj ann", "child nsubj ann"),
    ],
)
def test_a_name_or_modifier_goes_with_its_own_noun(links, sentence, right, wrong):
    assert links(sentence) & {right, wrong} == {right}
