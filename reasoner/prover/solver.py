"""One Z3 solver that tests many subsets of the same formulas."""

from __future__ import annotations

from collections.abc import Sequence

from reasoner.logic.terms import Term
from reasoner.prover.smtlib import script

DEFAULT_BUDGET = 1_000_000
"""The work allowed for one test, in Z3's resource units. Unlike time, load does not change it."""

Subset = frozenset[int]


class Solver:
    """Formulas are known by their indexes. The same calls always give the same results."""

    def __init__(self, formulas: Sequence[Term], budget: int) -> None:
        import z3

        self.gave_up = False
        """Whether some test ended with neither a model nor a refutation."""
        self._satisfiable: list[Subset] = []
        self._abandoned: set[Subset] = set()
        self._cores: list[Subset] = []

        names = [f"s{index}" for index in range(len(formulas))]
        # A context that has been used before changes what Z3 finds within a budget.
        context = z3.Context()
        self._solver = z3.SimpleSolver(ctx=context)
        # Z3 takes 0 for no limit, and wraps at 32 bits.
        self._solver.set(rlimit=min(max(budget, 1), 2**32 - 1))
        self._solver.from_string(script(formulas, names))
        self._switches = [z3.Bool(name, context) for name in names]
        self._indexes = {switch.get_id(): index for index, switch in enumerate(self._switches)}

    def core(self, subset: Subset) -> Subset | None:
        """Find a part of the subset that cannot hold. None if there is none or Z3 gave up."""
        if subset in self._abandoned or any(subset <= known for known in self._satisfiable):
            return None
        if core := next((known for known in self._cores if known <= subset), None):
            return core
        satisfiable = self._check(subset)
        if satisfiable is None:
            # Long proofs need E-matching, but it can run on for ever where there is a model.
            self._solver.set(ematching=False)
            satisfiable = self._check(subset)
            self._solver.set(ematching=True)
        if satisfiable is None:
            self.gave_up = True
            self._abandoned.add(subset)
        elif satisfiable:
            self._satisfiable.append(subset)
        else:
            core = frozenset(self._indexes[each.get_id()] for each in self._solver.unsat_core())
            self._cores.append(core)
        return core

    def _check(self, subset: Subset) -> bool | None:
        import z3

        # Solver.check would spend longer on casting its arguments than Z3 does on most problems.
        switches = (z3.Ast * len(subset))(*(self._switches[i].ast for i in sorted(subset)))
        result = z3.Z3_solver_check_assumptions(
            self._solver.ctx.ref(), self._solver.solver, len(subset), switches
        )
        return None if result == z3.Z3_L_UNDEF else bool(result == z3.Z3_L_TRUE)
