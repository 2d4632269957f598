from reasoner.prover.rewriting.groups import instances


def test_a_claim_about_some_group_is_made_of_each_group_that_is_large_enough(formula):
    claim = "#(x. member(x, {0})) ≥ 3 ∧ (∀x. member(x, {0}) → A(x))"
    facts = ["#(x. member(x, a)) = 2", "#(x. member(x, b)) = 3 ∧ B(b)", "#(x. member(x, c)) ≤ 9"]
    found = instances(formula("∃g. " + claim.format("g")), [*map(formula, facts)])
    assert list(found) == [(formula(claim.format("b")), formula("∀x. member(x, b) → A(x)"), 1)]


def test_a_denial_has_no_instances(formula):
    claim = formula("¬∃g. #(x. member(x, g)) ≥ 3")
    assert not list(instances(claim, [formula("#(x. member(x, b)) = 3")]))
