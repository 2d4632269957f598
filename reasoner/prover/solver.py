"""One Z3 solver that tests many subsets of the same formulas."""

from __future__ import annotations

from collections.abc import Sequence

from reasoner.logic.terms import Term
from reasoner.prover import smtlib
from reasoner.prover.checks import can_hold, work_limit
from reasoner.prover.models.plain import PlainModels

DEFAULT_BUDGET = 1_000_000
"""The work allowed for one attempt, in Z3's resource units. Unlike time, load cannot change it."""

Subset = frozenset[int]

_BRIEF = 0.1
_COUNTING = 0.6
_SMALL, _FEW_FORMULAS = 0.3, 8
_COUNTEREXAMPLES = 10
"""How many faults of a candidate model are repaired in one round."""


class Solver:
    """Formulas are known by their indexes. The same calls always give the same results.

    Where a model is hard to find, one is sought that also fits the `likely` formulas, since it
    will serve for later tests.
    """

    def __init__(self, formulas: Sequence[Term], budget: int, likely: Subset = frozenset()) -> None:
        import z3

        self.gave_up = False
        """Whether some test ended with neither a model nor a refutation."""
        self._budget = budget
        self._likely = likely
        self._satisfiable: list[Subset] = []
        self._unrefuted: set[Subset] = set()
        self._too_hard: list[Subset] = []
        self._cores: list[Subset] = []

        self._names = names = [f"s{index}" for index in range(len(formulas))]
        script = smtlib.switched(formulas, names, "costly")
        # A context that has been used before changes what Z3 finds within a budget.
        context = z3.Context()
        self._solver = z3.SimpleSolver(ctx=context)
        self._is_loaded = False
        self._script = script.text
        self._plain = PlainModels(script, names, budget)
        self._is_hard = False
        self._has_costly_axioms = script.has_costly_axioms
        self._distractions = script.distractions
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
        satisfiable = None if self._is_hard else self._check(subset, True, _BRIEF, costly=False)
        if satisfiable is None:
            satisfiable = self._try_plainly(subset)
        # Where no model was found for a part, all that is worth trying is a quick proof.
        perseveres = satisfiable is None and not any(part <= subset for part in self._too_hard)
        if perseveres:
            if self._fits_the_likely(subset):
                return True
            satisfiable = self._persevere(subset)
        if satisfiable is not False and self._has_costly_axioms:
            # Where these axioms give a proof it comes quickly, and a model without them will do.
            if self._counts_rule_out(subset):
                return False
            share = 1.0 if perseveres and satisfiable is None else _BRIEF
            closer_look = self._check(subset, True, share, costly=True)
            if satisfiable or closer_look is not None:
                return closer_look
        if satisfiable is None:
            self.gave_up = True
            self._too_hard.append(subset)
        return satisfiable

    def _counts_rule_out(self, subset: Subset) -> bool:
        """A goal that counts deserves a longer look, among the sets that bear on it."""
        if self._distractions is None or subset.isdisjoint({0, 1}):
            return False
        subset -= self._distractions
        if self._check(subset, True, _COUNTING, costly=True) is False:
            return True
        # Matching misses instances under nested quantifiers, which a few formulas can afford.
        is_small = len(self._names) <= _FEW_FORMULAS
        return is_small and self._check(subset, True, _SMALL, costly=True, mbqi=True) is False

    def _try_plainly(self, subset: Subset) -> bool | None:
        """Seek a plain model. What stands in the way of one is the likeliest core."""
        was_tried, self._is_hard = not self._is_hard, True
        obstacle = self._plain.obstacle(subset)
        if obstacle is None:
            return True
        if obstacle != subset and self._check(obstacle, True, _BRIEF, costly=False) is False:
            return False
        return None if was_tried else self._check(subset, True, _BRIEF, costly=False)

    def _fits_the_likely(self, subset: Subset) -> bool:
        if self._likely <= subset:
            return False
        wider = subset | self._likely
        fits = not any(core <= wider for core in self._cores) and bool(self._search_afresh(wider))
        if fits and self._has_costly_axioms:
            fits = self._check(wider, True, _BRIEF, costly=True) is not False
        if fits:
            self._satisfiable.append(wider)
        else:
            self._likely = frozenset()
        return fits

    def _persevere(self, subset: Subset) -> bool | None:
        """Long proofs need E-matching, but it can run on for ever where there is a model."""
        satisfiable = self._search_afresh(subset)
        if satisfiable is False:
            # Only the solver that has switches can give a core.
            satisfiable = self._check(subset, False, 1.0, costly=False)
        return self._check(subset, True, 1.0, costly=False) if satisfiable is None else satisfiable

    def _search_afresh(self, subset: Subset) -> bool | None:
        """Seek a model without the formulas that are off, or the terms that E-matching has made."""
        import z3

        solver = z3.SimpleSolver(ctx=z3.Context())
        solver.set(rlimit=work_limit(self._budget), ematching=False, ctrl_c=False)
        solver.set("mbqi.max_cexs", _COUNTEREXAMPLES)
        settings = (
            f"(assert {name})" if index in subset else f"(assert (not {name}))"
            for index, name in enumerate(self._names)
        )
        solver.from_string(f"{self._script}(assert (not costly)){''.join(settings)}")
        result = solver.check()
        return None if result == z3.unknown else bool(result == z3.sat)

    def _check(
        self, subset: Subset, ematching: bool, share: float, *, costly: bool, mbqi: bool = False
    ) -> bool | None:
        import z3

        if not self._is_loaded:
            self._solver = z3.SimpleSolver(ctx=self._solver.ctx)
            self._solver.from_string(self._script)
        # Z3 would otherwise swallow Ctrl-C, and give up this one test as if its budget were spent.
        self._solver.set(rlimit=work_limit(self._budget * share), ematching=ematching, ctrl_c=False)
        # With the costly axioms only a proof is sought, and matching alone ends sooner.
        self._solver.set(mbqi=mbqi or not costly or share == 1.0)
        on = [self._switches[index] for index in sorted(subset)]
        on.append(self._costly if costly else self._cheap)
        satisfiable = can_hold(self._solver, on)
        # A solver that was stopped by its limit can crash the process when it is used again.
        self._is_loaded = satisfiable is not None
        return satisfiable
