"""Counting days in the proleptic Gregorian calendar, for any year. The year 0 is 1 BCE."""

from datetime import date, timedelta
from fractions import Fraction
from functools import cache, lru_cache
from operator import sub
from typing import TypeAlias

Amount: TypeAlias = int | float | Fraction
"""Seconds, where dates are involved. Otherwise any one unit will do."""

MINUTE, HOUR, DAY, WEEK = 60, 3_600, 86_400, 604_800

# The calendar repeats every 400 years, weekdays too, so `date` serves for years beyond its own.
_CYCLE_YEARS, _CYCLE_MONTHS, _CYCLE = 400, 4_800, 146_097 * DAY
_EPOCH, _BASE = date(1970, 1, 1), date(2000, 1, 1)

MEAN_YEAR = _CYCLE // _CYCLE_YEARS


def month_start(year: int, month: int = 1) -> int:
    """Count the seconds from 1970 to a month. Month 13 is the next January, and so on."""
    years, month = divmod(month - 1, 12)
    cycles, year = divmod(year + years - _BASE.year, _CYCLE_YEARS)
    return (date(_BASE.year + year, month + 1, 1) - _EPOCH).days * DAY + cycles * _CYCLE


def week_start(year: int, week: int = 1) -> int:
    """Count the seconds from 1970 to the Monday of an ISO week. Week 1 holds 4 January."""
    fourth = month_start(year) // DAY + 3
    return (fourth - (fourth + _EPOCH.weekday()) % 7) * DAY + (week - 1) * WEEK


def day_at(seconds: int) -> tuple[int, int, int]:
    """Find the year, the month and the day of a time."""
    cycles, rest = divmod(seconds - month_start(_BASE.year), _CYCLE)
    day = _BASE + timedelta(rest // DAY)
    return day.year + cycles * _CYCLE_YEARS, day.month, day.day


@lru_cache(maxsize=1024)
def length_of_months(count: int) -> tuple[int, int]:
    """Find the shortest and the longest that so many months in a row can be."""
    cycles, count = divmod(count, _CYCLE_MONTHS)
    starts = _month_starts()
    lengths = set(map(sub, starts[count:], starts[:_CYCLE_MONTHS])) if count else {0}
    return min(lengths) + cycles * _CYCLE, max(lengths) + cycles * _CYCLE


def tidy(amount: Amount) -> Amount:
    """Make a whole fraction an integer."""
    return int(amount) if isinstance(amount, Fraction) and amount.denominator == 1 else amount


@cache
def _month_starts() -> list[int]:
    starts = [month_start(_BASE.year, month + 1) for month in range(_CYCLE_MONTHS)]
    return starts + [start + _CYCLE for start in starts]
