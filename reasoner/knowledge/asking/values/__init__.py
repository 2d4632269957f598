"""The values of questions that ask for a place, a time, a length of time or an amount.

Each kind proposes a few values cheaply, and gives only those that the prover then proves.
"""

from __future__ import annotations

from reasoner.discourse.sought import Aim
from reasoner.evidence import Answer
from reasoner.knowledge.asking.values import amounts, counts, descriptions, lengths, places, times
from reasoner.knowledge.asking.values.search import Search

__all__ = ["Search", "values_for"]


def values_for(search: Search) -> Answer | None:
    """Give None where the answers are simply the individuals of which the question holds."""
    finders = {
        Aim.THING: descriptions.what_it_is,
        Aim.NAME: descriptions.what_it_is_called,
        Aim.PLACE: places.where,
        Aim.TIME: times.when,
        Aim.START: times.when,
        Aim.SINCE: times.since_when,
        Aim.END: times.when,
        Aim.OCCASIONS: counts.how_often,
        Aim.LENGTH: lengths.how_long,
        Aim.GAP: lengths.how_far_apart,
        Aim.AGE: lengths.how_old_then,
        Aim.DEGREE: amounts.to_what_degree,
        Aim.AMOUNT: amounts.how_much,
        Aim.CHANGE: amounts.by_how_much,
        Aim.DISTANCE: amounts.how_far,
        Aim.TIME_TAKEN: amounts.how_much_time,
        Aim.SHARE: amounts.what_share,
        Aim.NUMBER: counts.how_many,
    }
    finder = finders.get(search.question.sought.aim)
    return finder(search) if finder else None
