import pytest


@pytest.mark.parametrize(
    ("sentence", "plurals"),
    [
        ("Staff get a pass.", ["staff"]),
        ("Each of the aircraft landed.", ["aircraft"]),
        ("Two of the sheep died.", ["sheep"]),
        ("The aircraft landed.", []),
    ],
)
def test_a_noun_is_plural_where_it_can_only_be(nodes, sentence, plurals):
    assert [each.form for each in nodes(sentence) if each.kind == "NOUNS"] == plurals
