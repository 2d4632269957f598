import z3

from reasoner.logic import loads
from reasoner.prover.solver import Solver


def test_a_solver_that_ran_out_of_budget_is_never_used_again(monkeypatch):
    checks, check = [], z3.Z3_solver_check_assumptions

    def recorded(context, solver, *assumptions):
        z3.Z3_solver_inc_ref(context, solver)  # so that no later solver gets its address
        checks.append((solver.value, check(context, solver, *assumptions)))
        return checks[-1][1]

    monkeypatch.setattr(z3, "Z3_solver_check_assumptions", recorded)
    endless = loads("(∀x. p(x) → ∃y. p(y) ∧ f(x) < f(y)) ∧ p(a)")
    assert Solver([endless], 2000).core(frozenset({0})) is None
    stopped = [solver for solver, result in checks if result == z3.Z3_L_UNDEF]
    assert len(stopped) == len(set(stopped)) > 1
