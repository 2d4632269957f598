from random import Random

import pytest
import z3

from reasoner.logic.terms import TRUE, And
from reasoner.prover import judge, smtlib
from reasoner.prover.rewriting.pruning import prune


def does(verb, who, more=""):
    return f"(∃e:v. {verb}.v(e) ∧ subject(e, {who}){more})"


@pytest.mark.parametrize(
    ("texts", "kept"),
    [
        (["A(a)", "¬A(b)", "B(a)", "¬C(a)"], [0, 1]),
        (["A(a)", "∀x. A(x) → B(x)", "∀x. B(x) → A(x)"], []),
        (["A(a)", "∀x. A(x) ↔ B(x)"], []),
        (["A(a)", "∀x. A(x) ↔ B(x)", "¬B(b)"], [0, 1, 2]),
        (["A(a)", "#(x. A(x)) = 2"], [0, 1]),
        (["before(a, b)", "before(b, a)"], [0, 1]),
        ([does("see", "a"), does("eat", "a"), "¬" + does("eat", "b")], [1, 2]),
        ([does("see", "a"), "¬∃e:v. subject(e, a)"], [0, 1]),
        ([does("see", "a", " ∧ before(e, b) ∧ after(e, b)")], [0]),
    ],
)
def test_what_is_kept(texts, kept, formula):
    pruned = prune(list(map(formula, texts)))
    assert [place for place, each in enumerate(pruned) if each != TRUE] == kept


def test_a_long_chain_is_kept_in_either_order(formula):
    rules = [f"∀x. A{n}(x) → A{n + 1}(x)" for n in range(30)]
    for chain in rules, rules[::-1]:
        assert TRUE not in prune(list(map(formula, ["A0(a)", *chain, "¬A30(a)"])))


def test_groups_that_a_claim_is_not_about_do_not_hide_its_verdict(formula, stated):
    def inspected(g, k):
        event = does("see", "x", " ∧ object(e, y)")
        return f"#(x. member(x, {g})) = 3 ∧ ∀x. member(x, {g}) → ∃y. member(y, {k}) ∧ {event}"

    statements = stated(*(inspected(f"g{n}", f"g{(n + 1) % 20}") for n in range(20)), "A(g0)")
    assert judge(formula(f"A(g0) ∧ {does('eat', 'g0')}"), statements).verdict == "unknown"


def sentence(random):
    def literal(who):
        tense = random.choice(["", " ∧ past(e)", " ∧ ¬past(e)"])
        atoms = [f"{random.choice('AB')}({who})", does(random.choice(["see", "eat"]), who, tense)]
        return random.choice(["", "", "¬"]) + random.choice(atoms)

    sign = random.choice(["→", "→", "∨", "↔"])
    rule = f"∀x. {literal('x')} {sign} {literal(random.choice('xa'))}"
    return random.choice([literal("a"), literal("a"), rule, rule, "∀e:v. past(e)"])


@pytest.mark.parametrize("seed", range(10))
def test_satisfiability_is_unchanged(seed, formula):
    random, context = Random(seed), z3.Context()

    def check(formulas):
        solver = z3.SimpleSolver(ctx=context)
        solver.set(rlimit=100_000)
        solver.from_string(smtlib.dumps(And(tuple(formulas))))
        return str(solver.check())

    for _ in range(15):
        formulas = [formula(sentence(random)) for _ in range(6)]
        pruned = prune(formulas)
        for size in 4, 6:
            assert {check(formulas[:size]), check(pruned[:size])} != {"sat", "unsat"}
