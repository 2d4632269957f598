"""Asking Z3 whether some switches can all be on, within a limit on its work."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import z3


def work_limit(units: float) -> int:
    """A value for `rlimit`. Z3 takes 0 for no limit, and wraps at 32 bits."""
    return min(max(int(units), 1), 2**32 - 1)


def can_hold(solver: z3.Solver, switches: Sequence[z3.BoolRef]) -> bool | None:
    """None if Z3 gave up. The solver must then be dropped: using it again can crash the process."""
    import z3

    # Solver.check would spend longer on casting its arguments than Z3 does on most problems.
    array = (z3.Ast * len(switches))(*(switch.ast for switch in switches))
    result = z3.Z3_solver_check_assumptions(solver.ctx.ref(), solver.solver, len(switches), array)
    return None if result == z3.Z3_L_UNDEF else bool(result == z3.Z3_L_TRUE)
