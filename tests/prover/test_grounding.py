from random import Random

import pytest
import z3

from reasoner.logic.terms import And
from reasoner.prover import judge, smtlib
from reasoner.prover.models.grounding import ground


def check(formulas):
    solver = z3.SimpleSolver(ctx=z3.Context())
    solver.set(rlimit=100_000)
    solver.from_string(smtlib.dumps(And(tuple(formulas))))
    return str(solver.check())


def sentence(random):
    def literal(*terms):
        one, other = random.choice(terms), random.choice(terms)
        atoms = [
            f"{random.choice('AB')}({one})",
            f"R({one}, {other})",
            f"({one} = {other})",
            f"before({one}, {other})",
            f"(∃z. R({one}, z) ∧ A(z))",
            f"(∃e:v. see.v(e) ∧ subject(e, {one}))",
        ]
        return random.choice(["", "¬"]) + random.choice(atoms)

    sign = random.choice("→→∨↔∧")
    rule = f"∀x. {literal('x', 'a')} {sign} {literal('x', 'b')}"
    return random.choice([literal("a", "b"), literal("a", "b"), rule])


@pytest.mark.parametrize("seed", range(4))
def test_a_ground_model_is_a_model(seed, formula):
    random, found = Random(seed), 0
    for _ in range(20):
        formulas = [formula(sentence(random)) for _ in range(4)]
        if check(ground(formulas, 100_000)) == "sat":
            found += 1
            assert check(formulas) != "unsat", list(map(str, formulas))
    assert found > 2


@pytest.mark.parametrize(
    "texts",
    [
        ["A(a)", "a = b", "∀x. A(x) → B(x)", "¬B(b)"],
        ["∀x. A(x)", "∀x. ¬A(x)"],
        ["∀x y. x = y", "A(a)", "∃x. ¬A(x)"],
        ["∃e:v. member(e, a)", "∀x. ¬member(x, a)"],
    ],
)
def test_what_has_no_model_has_no_ground_model(texts, formula):
    assert check(ground(list(map(formula, texts)), 10_000)) == "unsat"


def test_grounding_stops_at_its_limit(formula):
    formulas = [formula("A(a) ∧ A(b) ∧ A(c)"), formula("∀x y z. A(x) ∧ A(y) ∧ A(z) → R(x, y)")]
    assert ground(formulas, 20) is None


def test_rules_that_breed_witnesses_leave_a_claim_unknown(formula, stated):
    rules = [f"∀x. A{n}(x) → ∃y. A{(n + 1) % 9}(y) ∧ R(x, y)" for n in range(9)]
    statements = stated(*rules, "A0(a)", "∀x y. R(x, y) ∧ B(y) → B(x)", "B(b)", "¬A3(b)")
    assert judge(formula("B(a)"), statements).verdict == "unknown"


def test_a_rule_with_a_choice_of_conditions_is_written_only_where_one_could_hold(formula):
    facts = " ∧ ".join(f"R(c{n}, c{n + 1})" for n in range(40))
    rule = "∀x y z. (A(x) ∨ B(x)) ∧ R(x, y) ∧ R(y, z) → S(x, z)"
    formulas = list(map(formula, [f"{facts} ∧ A(c0) ∧ B(c5)", rule]))
    assert check(ground(formulas, 1_000)) == "sat"
    assert check(ground([*formulas, formula("¬S(c5, c7)")], 1_000)) == "unsat"


def grounded(texts, formula, most_steps):
    switches = [f"s{place}" for place in range(len(texts))]
    script = smtlib.switched(list(map(formula, texts)), switches, "costly")
    return smtlib.grounded(script, switches, most_steps), switches


def test_an_open_count_is_not_grounded_over_every_pair(formula):
    crowd = " ∧ ".join(f"R(a{n}, a{n + 1})" for n in range(60))
    text, _ = grounded([crowd, "∀u w. R(u, w) → #(x. S(u, w, x)) = 2"], formula, 3000)
    assert text is not None


def test_a_ground_count_is_never_negative(formula):
    text, switches = grounded(["R(a, b)", "∀u w. R(u, w) → #(x. S(u, w, x)) < 0"], formula, 3000)
    solver = z3.SimpleSolver(ctx=z3.Context())
    solver.from_string(text + "".join(f"(assert {each})" for each in switches))
    assert solver.check() == z3.unsat
