import pytest


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("Bo was issued a pass.", "issued obj pass", "issued xcomp pass"),
        ("She had first noticed mould before that.", "noticed obj mould", "noticed xcomp mould"),
        (
            "Has the office issued a crane permit to Celia Drax?",
            "permit compound crane",
            "issued iobj crane",
        ),
        (
            "He rejected suggestions that Corvane had underpaid its cleaners.",
            "underpaid obj cleaners",
            "rejected obj cleaners",
        ),
        ("Ann bought three books for $50.", "bought obl $", "books nmod $"),
        ("Ann paid $120 for a desk and a chair.", "desk conj chair", "$ conj chair"),
    ],
)
def test_a_verb_has_its_object_price_and_goods(links, sentence, right, wrong):
    assert links(sentence) & {right, wrong} == {right}
