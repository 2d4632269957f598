"""The cheapest links to drop so that the rest can hold.

Conflicts are gathered until the cheapest set that meets them all is a repair: Davies and Bacchus,
"Solving MAXSAT by Solving a Sequence of Simpler SAT Instances", 2011.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction

from reasoner.temporal.links import Link
from reasoner.temporal.reasons import disjoint_conflicts
from reasoner.temporal.search import Search, UndecidedError

_EFFORT_PER_UNIT = 20
_MOST_EFFORT = 2**32 - 1  # Z3's limit wraps at 32 bits


def cheapest_repair(
    links: Sequence[Link], cost: Callable[[Link], float], budget: int
) -> dict[Link, list[Link]]:
    """Give the links to drop, each with a minimal conflict that it has with those kept."""
    search, conflicts, dropped = Search(budget), list[list[Link]](), set[Link]()
    while found := [*disjoint_conflicts([each for each in links if each not in dropped], search)]:
        # Setting more aside at once finds many conflicts for each costly call of the optimiser.
        while found:
            conflicts += found
            search.spend(len(links))
            dropped |= {min(conflict, key=cost) for conflict in found}
            found = [*disjoint_conflicts([each for each in links if each not in dropped], search)]
        dropped = _cheapest_hitting_set(conflicts, cost, budget)
    kept = [each for each in links if each not in dropped]
    return {
        link: next(disjoint_conflicts([*kept, link], search)) for link in links if link in dropped
    }


def _cheapest_hitting_set(
    conflicts: Sequence[Sequence[Link]], cost: Callable[[Link], float], budget: int
) -> set[Link]:
    import z3

    context = z3.Context()
    optimiser = z3.Optimize(ctx=context)
    optimiser.set(rlimit=min(budget * _EFFORT_PER_UNIT, _MOST_EFFORT), ctrl_c=False)
    involved = dict.fromkeys(link for conflict in conflicts for link in conflict)
    is_dropped = {link: z3.Bool(f"drop {place}", context) for place, link in enumerate(involved)}
    for conflict in conflicts:
        optimiser.add(z3.Or([is_dropped[link] for link in conflict]))
    for link, variable in is_dropped.items():
        optimiser.add_soft(z3.Not(variable), str(Fraction(cost(link)).limit_denominator(10**9)))
    if optimiser.check() != z3.sat:
        raise UndecidedError(f"too many repairs to compare within a budget of {budget:,}; raise it")
    model = optimiser.model()
    return {link for link, variable in is_dropped.items() if z3.is_true(model.eval(variable))}
