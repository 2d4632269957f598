"""One Z3 solver that tests many subsets of the same formulas."""

from __future__ import annotations

from collections.abc import Sequence

from reasoner.logic.terms import Term
from reasoner.prover import smtlib

DEFAULT_BUDGET = 1_000_000
"""The work allowed for one attempt, in Z3's resource units. Unlike time, load cannot change it."""

Subset = frozenset[int]

_BRIEF = 0.1
# Long proofs need E-matching, but it can run on for ever where there is a model.
_ATTEMPTS = (True, _BRIEF), (False, 1.0), (True, 1.0)


class Solver:
    """Formulas are known by their indexes. The same calls always give the same results."""

    def __init__(self, formulas: Sequence[Term], budget: int) -> None:
        import z3

        self.gave_up = False
        """Whether some test ended with neither a model nor a refutation."""
        self._budget = budget
        self._satisfiable: list[Subset] = []
        self._unrefuted: set[Subset] = set()
        self._too_hard: list[Subset] = []
        self._cores: list[Subset] = []

        names = [f"s{index}" for index in range(len(formulas))]
        script = smtlib.switched(formulas, names, "costly")
        # A context that has been used before changes what Z3 finds within a budget.
        context = z3.Context()
        self._solver = z3.SimpleSolver(ctx=context)
        self._script = script.text
        self._is_loaded = False
        self._has_costly_axioms = script.has_costly_axioms
        self._costly = z3.Bool("costly", context)
        self._cheap = z3.Not(self._costly)
        self._switches = [z3.Bool(name, context) for name in names]
        self._indexes = {switch.get_id(): index for index, switch in enumerate(self._switches)}

    def core(self, subset: Subset) -> Subset | None:
        """Find a part of the subset that cannot hold. None if there is none or Z3 gave up."""
        if subset in self._unrefuted or any(subset <= known for known in self._satisfiable):
            return None
        if core := next((known for known in self._cores if known <= subset), None):
            return core
        satisfiable = self._decide(subset)
        if satisfiable is None:
            self._unrefuted.add(subset)
        elif satisfiable:
            self._satisfiable.append(subset)
        else:
            cited = (each.get_id() for each in self._solver.unsat_core())
            core = frozenset(self._indexes[each] for each in cited if each in self._indexes)
            self._cores.append(core)
        return core

    def _decide(self, subset: Subset) -> bool | None:
        # Where no model was found for a part, all that is worth trying is a quick proof.
        attempts = _ATTEMPTS[:1] if any(part <= subset for part in self._too_hard) else _ATTEMPTS
        results = (self._check(subset, *attempt, costly=False) for attempt in attempts)
        satisfiable = next((result for result in results if result is not None), None)
        if satisfiable is not False and self._has_costly_axioms:
            # Where these axioms give a proof it comes quickly, and a model without them will do.
            closer_look = self._check(subset, True, _BRIEF, costly=True)
            if satisfiable or closer_look is not None:
                return closer_look
        if satisfiable is None:
            self.gave_up = True
            self._too_hard.append(subset)
        return satisfiable

    def _check(self, subset: Subset, ematching: bool, share: float, *, costly: bool) -> bool | None:
        import z3

        if not self._is_loaded:
            self._solver = z3.SimpleSolver(ctx=self._solver.ctx)
            self._solver.from_string(self._script)
        # Z3 takes 0 for no limit, and wraps at 32 bits.
        limit = min(max(int(self._budget * share), 1), 2**32 - 1)
        self._solver.set(rlimit=limit, ematching=ematching)
        on = [self._switches[index] for index in sorted(subset)]
        on.append(self._costly if costly else self._cheap)
        # Solver.check would spend longer on casting its arguments than Z3 does on most problems.
        array = (z3.Ast * len(on))(*(switch.ast for switch in on))
        context = self._solver.ctx.ref()
        result = z3.Z3_solver_check_assumptions(context, self._solver.solver, len(on), array)
        # A solver that was stopped by its limit can crash the process when it is used again.
        self._is_loaded = result != z3.Z3_L_UNDEF
        return None if result == z3.Z3_L_UNDEF else bool(result == z3.Z3_L_TRUE)
