"""Seeking models of ground formulas, which is far quicker than seeking those of the originals."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from reasoner.prover import smtlib
from reasoner.prover.checks import can_hold, work_limit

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
            self._solver.set(rlimit=work_limit(self._budget), ctrl_c=False)
            self._solver.from_string(self._text)
            self._on = [z3.Bool(name, self._solver.ctx) for name in self._switches]
        satisfiable = can_hold(self._solver, [self._on[index] for index in sorted(subset)])
        if satisfiable:
            return None
        if satisfiable is None:
            self._text = None  # a solver that was stopped is not safe to use again
            return subset
        cited = {each.get_id() for each in self._solver.unsat_core()}
        return frozenset(index for index in subset if self._on[index].get_id() in cited)

    @cached_property
    def _text(self) -> str | None:
        return smtlib.grounded(self._script, self._switches, self._budget // _UNITS_IN_A_STEP)
