import pytest

from reasoner.knowledge import entail


@pytest.mark.parametrize(
    ("premise", "hypothesis", "link"),
    [
        ("The rain rusted the gate.", "The gate deteriorated.", 'make it "deteriorate"'),
        ("Ann thickened the sauce.", "The sauce thickened.", 'make it "thicken"'),
        ("Ann lacquered the box.", "Ann coated the box.", '"lacquer" implies "coat"'),
    ],
)
def test_a_link_is_an_assumption(premise, hypothesis, link):
    answer = entail(premise, hypothesis)
    assert answer.verdict == "yes"
    assert any(link in each.claim for each in answer.assumptions)


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("Ann came. The sauce thickened.", "Ann thickened the sauce."),
        ("Ann did not thicken the sauce.", "The sauce did not thicken."),
        ("Ann tried to thicken the sauce.", "The sauce thickened."),
        ("Ann will thicken the sauce.", "The sauce thickened."),
        ("Ann coated the box.", "Ann lacquered the box."),
    ],
)
def test_a_link_goes_one_way(premise, hypothesis):
    assert entail(premise, hypothesis).verdict == "unknown"
