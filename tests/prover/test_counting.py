import pytest

from reasoner.prover import judge


def group(size, name, *properties):
    members = [f"∀x. member(x, {name}) → {each}(x)" for each in properties]
    return [f"#(x. member(x, {name})) {size}", *members]


def some_group(size, *properties):
    return "∃h. " + " ∧ ".join(f"({part})" for part in group(size, "h", *properties))


def most(kind, quality):
    return f"#(x. {kind}(x) ∧ ¬{quality}(x)) < #(x. {kind}(x) ∧ {quality}(x))"


EACH = "∀y. P(y) → #(x. R(x, y) ∧ S(x)) ≥ 3"
PAIR = [*group("= 2", "g"), "member(a, g)", "member(b, g)"]
THREE = ["A(a)", "A(b)", "A(c)", "a ≠ b", "b ≠ c"]
APART = [*group("= 3", "g", "A", "C"), *group("= 2", "k", "B", "C")]
MANY = [line for n in range(2, 10) for line in group(f"= {n}", f"g{n}", "A", f"B{n}")]


@pytest.mark.parametrize(
    ("premises", "claim", "verdict"),
    [
        (["#(x. A(x)) ≥ 40"], "#(y. A(y)) ≥ 30", "yes"),
        (["#(x. A(x)) ≥ 40"], "#(x. A(x)) ≥ 50", "unknown"),
        (["#(x. A(x)) ≥ 40"], "#(x. A(x)) < 40", "no"),
        (["#(x. A(x)) > 1"], "∃x y. A(x) ∧ A(y) ∧ x ≠ y", "yes"),
        (["#(x. A(x)) = 0"], "A(a)", "no"),
        (["#(x. A(x)) = 1", "∃x. A(x) ∧ B(x)"], "∀x. A(x) → B(x)", "yes"),
        (["#(x. A(x) ∧ B(x)) ≤ 10"], "#(x. A(x) ∧ B(x) ∧ C(x)) ≤ 10", "yes"),
        (["#(x. A(x) ∧ B(x) ∧ C(x)) ≤ 10"], "#(x. A(x) ∧ B(x)) ≤ 10", "unknown"),
        ([most("A", "B"), most("A", "C")], "∃x. B(x) ∧ C(x)", "yes"),
        ([most("A", "B"), most("A", "C")], most("B", "C"), "unknown"),
        ([*THREE, "a ≠ c"], "#(x. A(x)) = 2", "no"),
        (THREE, "#(x. A(x)) = 2", "unknown"),
        ([*PAIR, "a ≠ b"], "∀x. member(x, g) → x = a ∨ x = b", "yes"),
        (PAIR, "∀x. member(x, g) → x = a ∨ x = b", "unknown"),
        (["∀x. A(x) → x = a ∨ x = b"], "#(x. A(x)) ≤ 2", "yes"),
        ([EACH], "∀y. P(y) → #(x. R(x, y)) ≥ 2", "yes"),
        ([EACH], "∀y. P(y) → #(x. R(x, y)) ≥ 4", "unknown"),
        ([EACH, "P(a)"], "#(x. R(x, a)) ≥ 3", "yes"),
        ([EACH, "P(a)"], "∃x. S(x)", "yes"),
        (["#(y. #(x. R(x, y)) ≥ 3) ≥ 5"], "#(y. #(x. R(x, y)) ≥ 2) ≥ 4", "yes"),
        (["#(y. #(x. R(x, y)) ≥ 3) ≥ 5"], "#(y. #(x. R(x, y)) ≥ 4) ≥ 4", "unknown"),
        (group("= 1000000", "g", "A", "B"), some_group("= 999999", "A", "B"), "yes"),
        (group("= 3", "g", "A", "B"), some_group("> 3", "A"), "unknown"),
        (group("= 3", "g", "A"), "#(x. A(x)) = 3", "unknown"),
        (
            [*group("= 3", "g", "A"), "member(a, g)"],
            some_group("= 2", "A") + " ∧ member(a, h)",
            "yes",
        ),
        (group("= 3", "g", "A"), some_group("= 2", "A") + " ∧ member(a, h)", "unknown"),
        ([*group("= 3", "g"), "g = k"], "#(x. member(x, k)) = 3", "yes"),
        ([*APART, "∀x. A(x) → ¬B(x)"], some_group("= 5", "C"), "yes"),
        (APART, some_group("= 4", "C"), "unknown"),
        (MANY, some_group("= 9", "A"), "yes"),
        (MANY, some_group("= 10", "A"), "unknown"),
        (["fail.v(e1)", "fail.v(e2)", "before(e1, e2)"], "#(e:v. fail.v(e)) ≥ 2", "yes"),
    ],
)
def test_verdict(premises, claim, verdict, formula, stated):
    assert judge(formula(claim), stated(*premises)).verdict == verdict
