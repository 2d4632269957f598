"""Seeking models of ground formulas, which is far quicker than seeking those of the originals."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from reasoner.prover import smtlib

if TYPE_CHECKING:
    import z3

_UNITS_IN_A_STEP = 10
"""How many of Z3's resource units take as long as one step of grounding."""


class PlainModels:
    def __init__(self, script: smtlib.Script, switches: Sequence[str], budget: int) -> None:
        self._script, self._switches, self._budget = script, switches, budget
        self._solver: z3.Solver | None = None

    def obstacle(self, subset: frozenset[int]) -> frozenset[int] | None:
        """Give None if the formulas have a model, or else a part for which none was found."""
        import z3

        if self._text is None:
            return subset
        if self._solver is None:
            self._solver = z3.SimpleSolver(ctx=z3.Context())
            self._solver.set(rlimit=min(max(self._budget, 1), 2**32 - 1), ctrl_c=False)
            self._solver.from_string(self._text)
            self._on = [z3.Bool(name, self._solver.ctx) for name in self._switches]
        array = (z3.Ast * len(subset))(*(self._on[index].ast for index in sorted(subset)))
        context = self._solver.ctx.ref()
        result = z3.Z3_solver_check_assumptions(context, self._solver.solver, len(subset), array)
        if result == z3.Z3_L_TRUE:
            return None
        if result == z3.Z3_L_UNDEF:
            self._text = None  # a solver that was stopped is not safe to use again
            return subset
        cited = {each.get_id() for each in self._solver.unsat_core()}
        return frozenset(index for index in subset if self._on[index].get_id() in cited)

    @cached_property
    def _text(self) -> str | None:
        return smtlib.grounded(self._script, self._switches, self._budget // _UNITS_IN_A_STEP)
