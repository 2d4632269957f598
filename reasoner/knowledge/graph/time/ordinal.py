"""Dates as mere order, since a network with no amounts in it can be kept in arrays.

If all that facts measure is the time from one origin, each time that they name can become an
instant, before the next. Time is dense, so just the same relations follow.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import count, pairwise

from reasoner.temporal import Constraint, Gap, Relation
from reasoner.temporal.constraints import Amount
from reasoner.temporal.links import ends_of
from reasoner.temporal.relations import Bound, satisfying


def ordinal(facts: Sequence[Constraint | Gap], size: int) -> dict[Constraint, int | None] | None:
    """Restate facts about the intervals below `size`, or give None if more than order matters.

    Each constraint comes with the place of its fact. Dates are numbered from `size`.
    """
    gaps = [fact for fact in facts if type(fact) is Gap]
    origins = {gap.first for gap in gaps}
    idle = _idle(facts, gaps) if len(origins) == 2 else None
    gaps = [gap for gap in gaps if gap is not idle]
    origin = gaps[0].first if gaps else None
    if origin and any(gap.first != origin or gap.second[0] == origin[0] for gap in gaps):
        return None
    if origin and origin.is_end:
        return None
    times = sorted({time for gap in gaps for time in gap[2:] if math.isfinite(time)} | {0})
    dates: dict[Amount, Hashable] = dict(zip(times, count(size)))
    dates[0] = origin and origin.interval
    found: dict[Constraint, int | None] = {
        Constraint(earlier, Relation.OLDER, later): None
        for earlier, later in pairwise(dates.values())
    }
    for place, fact in enumerate(facts):
        if isinstance(fact, Constraint):
            found.setdefault(fact, place)
        elif fact is not idle:
            interval, is_end = fact.second
            for time, relation in _limits(fact.least, fact.most, is_end):
                found.setdefault(Constraint(dates[time], relation, interval), place)
    return found


def _idle(facts: Sequence[Constraint | Gap], gaps: Sequence[Gap]) -> Gap | None:
    """A gap from what nothing else mentions, as where local time is tied to UTC."""
    mentions = Counter(end for fact in facts for end in ends_of(fact))
    return next((g for g in gaps if mentions[g.first.interval] == 1 and g.least <= g.most), None)


def _limits(least: Amount, most: Amount, is_end: bool) -> Iterator[tuple[Amount, Relation]]:
    no_later, no_earlier, exactly = _relations(is_end)
    limits = [(least, exactly)] if least == most else [(least, no_later), (most, no_earlier)]
    return (each for each in limits if math.isfinite(each[0]))


@cache
def _relations(is_end: bool) -> tuple[Relation, Relation, Relation]:
    """How a date lies that is no later than an endpoint, no earlier, or both."""
    point = 2 + is_end
    no_later, no_earlier = (satisfying(Bound(*ends, False)) for ends in ((0, point), (point, 0)))
    return no_later, no_earlier, no_later & no_earlier
