"""Where events go along a drawing: by date, or by how many must come before and after."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from reasoner.knowledge.timeline.results import Event
from reasoner.temporal import calendar
from reasoner.temporal.calendar.gregorian import DAY, HOUR, MEAN_YEAR, MINUTE, day_at
from reasoner.temporal.constraints import Amount

_MOST_TICKS = 6
_PADDING = 0.08
_EVEN_STEPS = (
    *(unit * n for unit in (1, MINUTE) for n in (1, 2, 5, 15, 30)),
    *(HOUR * n for n in (1, 3, 6, 12)),
    *(DAY * n for n in (1, 2, 4, 7, 14)),
)
_LAST_HISTORIC_YEAR = 9_999


class DateAxis:
    """Maps times to places from `left` to `right`, with room for bars that have an open end."""

    def __init__(self, times: Iterable[Amount], left: float, right: float) -> None:
        finite = [each for each in times if math.isfinite(each)]
        first, last = float(min(finite)), float(max(finite))
        padding = max((last - first) * _PADDING, 1) if last > first else max(DAY, abs(last) / 1e9)
        self._first, self._last = first - padding, last + padding
        self._left, self._scale = left, (right - left) / (self._last - self._first)

    def __call__(self, time: Amount) -> float:
        return self._left + (float(time) - self._first) * self._scale

    def ticks(self) -> Iterator[tuple[float, str]]:
        """Yield the place and the name of a few round times."""
        margin = (self._last - self._first) * _PADDING / 3
        for time, words in self._round_times((self._last - self._first) / _MOST_TICKS):
            if time > self._last - margin:
                return
            if time >= self._first + margin:
                yield self(time), words

    def _round_times(self, least: float) -> Iterator[tuple[Amount, str]]:
        if max(-self._first, self._last) > (_LAST_HISTORIC_YEAR - 1970) * MEAN_YEAR:
            return self._ages(_round_up(least / MEAN_YEAR))
        if step := next((each for each in _EVEN_STEPS if each >= least), None):
            times = count(int(self._first // step) * step, step)
            return ((time, _clock(time, step)) for time in times)
        months = least * 12 / MEAN_YEAR
        return self._months(
            next((n for n in (1, 2, 3, 6) if n >= months), 0) or 12 * _round_up(months / 12)
        )

    def _months(self, step: int) -> Iterator[tuple[Amount, str]]:
        year, month, _ = day_at(int(self._first))
        for months in count((12 * year + month - 1) // step * step, step):
            year, month = divmod(months, 12)
            name = f"{'-' * (year < 0)}{abs(year):04}-{month + 1:02}"
            if period := calendar.period(name):
                yield period.start, name if step % 12 else name[:-3]

    def _ages(self, step: int) -> Iterator[tuple[Amount, str]]:
        """Count years from 1950, as geologists do."""
        size, unit = next(each for each in ((10**6, "Myr"), (1, "yr")) if step >= each[0])
        for years in count(int(self._first / MEAN_YEAR) // step * step, step):
            words = f"{abs(years) // size:,} {unit} {'before' if years < 0 else 'after'}"
            yield (years - 20) * MEAN_YEAR, words if years else "1950"


def _round_up(amount: float) -> int:
    round_numbers = (int(n * 10**power) for power in count() for n in (1, 2, 5))
    return next(each for each in round_numbers if each >= amount)


def _clock(time: int, step: Amount) -> str:
    day, clock = calendar.iso(time).split("T")
    if step >= DAY:
        return day
    return clock if step < MINUTE else f"{day[-5:]} {clock[:5]}"


def steps(events: Mapping[int, Event]) -> dict[int, tuple[int, int]]:
    """Find the first and the last step that each event can take, if there are as few as can be."""
    earlier = {i: [j for j in event.follows if j in events] for i, event in events.items()}
    first: dict[int, int] = {}
    for index in events:
        first[index] = max((first[each] + 1 for each in earlier[index]), default=0)
    last = dict.fromkeys(events, max(first.values()))
    for index in reversed([*events]):
        for each in earlier[index]:
            last[each] = min(last[each], last[index] - 1)
    return {index: (first[index], last[index]) for index in events}
