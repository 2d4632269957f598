"""What can be said of intervals: how two lie, and how far apart their endpoints are."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from reasoner.temporal.calendar import describe_date, describe_duration
from reasoner.temporal.calendar.gregorian import Amount as Amount
from reasoner.temporal.calendar.gregorian import tidy
from reasoner.temporal.relations import Relation, verb_for

Label: TypeAlias = Callable[[Hashable], str]


@dataclass(frozen=True, slots=True)
class Instant:
    """A time with no length. It is before, starts, is during, finishes or is after an interval."""

    name: Hashable

    def __str__(self) -> str:
        return str(self.name)


EPOCH = Instant("1970-01-01T00:00:00Z")
"""The instant from which dates are counted."""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Constraint(NamedTuple):
    """That one interval has a relation to another. Any hashable value can name an interval."""

    first: Hashable
    relation: Relation
    second: Hashable

    @property
    def converse(self) -> Constraint:
        """The same fact, from the second interval's side."""
        return Constraint(self.second, self.relation.converse, self.first)

    def describe(self, label: Label = str) -> str:
        """Put this in words.

        >>> Constraint("the storm", Relation.PRECEDES, "the audit").describe()
        'the storm is before or meets the audit'
        """
        return f"{label(self.first)} {verb_for(self.relation)} {label(self.second)}"


class Endpoint(NamedTuple):
    interval: Hashable
    is_end: bool

    def describe(self, label: Label = str) -> str:
        if isinstance(self.interval, Instant):
            return label(self.interval)
        return f"the {'end' if self.is_end else 'start'} of {label(self.interval)}"


def start(interval: Hashable) -> Endpoint:
    return Endpoint(interval, is_end=False)


def end(interval: Hashable) -> Endpoint:
    return Endpoint(interval, is_end=not isinstance(interval, Instant))


class Gap(NamedTuple):
    """That `second` comes from `least` to `most` after `first`. Either may be infinite.

    >>> Gap.between(end("the course"), start("the test"), timedelta(days=3)).describe()
    'the start of the test is 3 days after the end of the course'
    """

    first: Endpoint
    second: Endpoint
    least: Amount = -math.inf
    most: Amount = math.inf

    @classmethod
    def between(
        cls,
        first: Endpoint,
        second: Endpoint,
        least: Amount | timedelta,
        most: Amount | timedelta | None = None,
    ) -> Gap:
        """Without `most`, the gap is exactly `least`."""
        return cls(first, second, _seconds(least), _seconds(least if most is None else most))

    @classmethod
    def lasting(
        cls, interval: Hashable, least: Amount | timedelta, most: Amount | timedelta | None = None
    ) -> Gap:
        """Say how long an interval is."""
        return cls.between(start(interval), end(interval), least, most)

    @classmethod
    def dated(
        cls, point: Endpoint, earliest: Amount | date, latest: Amount | date | None = None
    ) -> Gap:
        """Say when an endpoint is. A date is its midnight, and with no zone is in UTC."""
        latest = earliest if latest is None else latest
        return cls(start(EPOCH), point, _since_epoch(earliest), _since_epoch(latest))

    def describe(self, label: Label = str) -> str:
        second = self.second.describe(label)
        if self.first.interval == EPOCH:
            when = self._range(describe_date, "at ", "no earlier than", "no later than")
            return f"{second} is {when}"
        if self.least < 0 and self.most <= 0:
            return Gap(self.second, self.first, -self.most, -self.least).describe(label)
        amount = self._range(describe_duration, "", "at least", "at most")
        if self.first == start(self.second.interval) and self.second.is_end:
            return f"{label(self.first.interval)} lasts {amount}"
        return f"{second} is {amount} after {self.first.describe(label)}"

    def _range(self, words: Callable[[Amount], str], exactly: str, lower: str, upper: str) -> str:
        if self.least == self.most:
            return exactly + words(self.least)
        limits = zip((lower, upper), (self.least, self.most), strict=True)
        said = [f"{word} {words(limit)}" for word, limit in limits if math.isfinite(limit)]
        return " and ".join(said) or f"{exactly}any time"


def _since_epoch(time: Amount | date) -> Amount:
    if isinstance(time, date):
        moment = time if isinstance(time, datetime) else datetime(time.year, time.month, time.day)
        return _seconds(moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH)
    return time


def _seconds(amount: Amount | timedelta) -> Amount:
    if isinstance(amount, date):
        raise TypeError("expected a length of time; a date goes in Gap.dated")
    if isinstance(amount, timedelta):
        return tidy(Fraction(amount // timedelta(microseconds=1), 1_000_000))
    return amount
