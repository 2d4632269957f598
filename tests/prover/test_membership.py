import pytest

from reasoner.prover import judge
from reasoner.prover.counting.membership import possible_members


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("member(a, g) ∧ A(b)", "a"),
        ("A(a) ∧ ∀x. member(x, g) → A(x)", ""),
        ("A(a) ∧ B(b) ∧ C(c) ∧ (∀x. A(x) → B(x)) ∧ ∀x. B(x) → member(x, g)", "ab"),
        ("A(c) ∧ ∀x. member(x, g) → x = a ∨ b = x", "ab"),
    ],
)
def test_who_could_be_a_member(text, names, formula):
    assert sorted(each.name for each in possible_members(formula(text))) == list(names)


def test_a_group_counts_its_members_in_a_crowd(formula, stated):
    crowd = " ∧ ".join(f"C(n{n})" for n in range(30))
    statements = stated(
        f"#(x. member(x, g)) = 2 ∧ (∀x. B(x) → member(x, g)) ∧ {crowd}",
        "∀x. A(x) → B(x)",
        "A(a) ∧ A(b) ∧ a ≠ b ∧ D(a) ∧ D(b) ∧ A(c)",
    )
    assert judge(formula("D(c)"), statements).verdict == "yes"
    assert judge(formula("D(n0)"), statements).verdict == "unknown"
