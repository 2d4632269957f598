import pytest


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("Nor did she leave.", "leave advmod not", "leave cc nor"),
        ("Only residents vote.", "residents advmod only", "residents amod only"),
        ("Bo is ineligible for the grant.", "eligible advmod not", "ineligible nsubj bo"),
    ],
)
def test_a_denial_or_focus_is_an_adverb(links, sentence, right, wrong):
    assert links(sentence) & {right, wrong} == {right}


def test_anywhere_adds_nothing_to_a_denial_without_a_modal(links):
    assert "sent advmod anywhere" not in links("The parcel was not sent anywhere.")
    assert "sent advmod anywhere" in links("The parcel cannot be sent anywhere.")
