"""Dates and durations, from text to seconds and back.

Times are seconds from 1970 UTC in the proleptic Gregorian calendar, without leap seconds.
"""

import math
from fractions import Fraction

from reasoner.errors import InputError
from reasoner.temporal.calendar.dates import Period, read_date
from reasoner.temporal.calendar.durations import read_duration
from reasoner.temporal.calendar.gregorian import DAY, HOUR, MEAN_YEAR, MINUTE, WEEK, Amount, day_at

__all__ = ["Period", "describe_date", "describe_duration", "duration", "iso", "period"]

FISCAL_SHIFT = 48 * WEEK
"""How far a fiscal year can lie from the calendar's year of the same number: eleven months."""

FISCAL_DRIFT = 2 * WEEK
"""How far the ends of fiscal quarters stray from a steady shift, as they are often whole weeks."""

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_UNITS = ("day", DAY), ("hour", HOUR), ("minute", MINUTE)
_AGES = ("billion", 10**9), ("million", 10**6), ("thousand", 10**3)
_PREHISTORY = -10_000


def period(text: str) -> Period | None:
    """Find what an ISO 8601, XML Schema or TIMEX3 date surely lies within.

    Vague values get generous limits, and one with no zone is taken to be in UTC. The result is
    None if the text has no year, is impossible or is no date.

    >>> [iso(each) for each in period("2024-W09-5")]
    ['2024-03-01T00:00:00', '2024-03-02T00:00:00']
    """
    try:
        date = read_date(text)
    except InputError:
        return None
    if date.period and date.is_fiscal:
        margin = FISCAL_SHIFT + FISCAL_DRIFT
        return Period(date.period.start - margin, date.period.end + margin)
    return date.period


def duration(text: str) -> tuple[Amount, Amount] | None:
    """Find the least and the most seconds that a duration can be, or None if the text is not one.

    >>> [describe_duration(each) for each in duration("P1M")]
    ['28 days', '31 days']
    """
    try:
        return read_duration(text)
    except InputError:
        return None


def iso(seconds: Amount) -> str:
    """Write a finite time as an `xsd:dateTime` with no zone. There, the year 0000 is 1 BCE.

    >>> iso(period("BC0044-03-15").start)
    '-0043-03-15T00:00:00'
    """
    (year, month, day), clock = _day_and_clock(seconds)
    return f"{'-' * (year < 0)}{abs(year):04}-{month:02}-{day:02}T{clock}"


def describe_date(seconds: Amount) -> str:
    """Put a finite time in words.

    >>> describe_date(period("BC0044-03-15").start), describe_date(34_200)
    ('the start of 15 March 44 BCE', '09:30 on 1 January 1970')
    """
    (year, month, day), clock = _day_and_clock(seconds)
    if year < _PREHISTORY:
        name, size = next(age for age in _AGES if -year >= age[1])
        return f"about {(2000 - year) / size:.4g} {name} years ago"
    era = f"{1 - year} BCE" if year < 1 else f"{year} CE" if year < 1000 else str(year)
    words = [str(day), MONTHS[month - 1], era]
    if clock != "00:00:00":
        return f"{clock.removesuffix(':00')} on {' '.join(words)}"
    return f"the start of {' '.join(words[0 if day > 1 else 1 if month > 1 else 2 :])}"


def describe_duration(seconds: Amount) -> str:
    """Put a finite length of time in words.

    >>> describe_duration(5_400), describe_duration(3_652 * 86_400)
    ('1 hour 30 minutes', '3,652 days (about 10 years)')
    """
    if seconds < 0:
        return f"minus {describe_duration(-seconds)}"
    rest, words = seconds, []
    for unit, size in _UNITS:
        count, rest = divmod(rest, size)
        words += [f"{int(count):,} {unit}{'s' * (count != 1)}"] * bool(count)
    if rest or not words:
        words.append(f"{float(rest):.9g} second{'s' * (rest != 1)}")
    if seconds >= 2 * MEAN_YEAR:
        words.append(f"(about {round(seconds / MEAN_YEAR):,} years)")
    return " ".join(words)


def _day_and_clock(seconds: Amount) -> tuple[tuple[int, int, int], str]:
    if not math.isfinite(seconds):
        raise ValueError("only a finite time has a date")
    # A float of today's size is good to a microsecond.
    exact = round(Fraction(seconds), 6 if isinstance(seconds, float) else 9)
    whole, nanoseconds = divmod(int(exact * 10**9), 10**9)
    clock = f"{whole % DAY // HOUR:02}:{whole % HOUR // MINUTE:02}:{whole % MINUTE:02}"
    return day_at(whole), clock + f".{nanoseconds:09}".rstrip("0").rstrip(".")
