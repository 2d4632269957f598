"""Which facts are of what has not yet happened, given a date of writing."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from reasoner.english import dates
from reasoner.generation.facts import Fact
from reasoner.generation.literals import value_of
from reasoner.generation.messages import kind_of


def as_of(date: str, facts: Iterable[Fact]) -> list[Fact]:
    """Mark the facts whose dates are wholly after an ISO date."""
    now = dates.period(date)

    def is_later(fact: Fact) -> bool:
        if not now or kind_of(fact.object, fact.predicate) not in ("date", "year"):
            return False
        words = value_of(fact.object, fact.predicate.label).words
        period = dates.period(words) or dates.period(fact.object.label.partition("T")[0])
        return period is not None and not period.lacks and period.start >= now.end

    return [replace(fact, is_future=is_later(fact)) for fact in facts]
