"""Reading a date or a time: ISO 8601, XML Schema, and what TIMEX3 adds to them."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from reasoner.errors import InputError
from reasoner.temporal.calendar.gregorian import (
    DAY,
    HOUR,
    MEAN_YEAR,
    MINUTE,
    WEEK,
    Amount,
    month_start,
    tidy,
    week_start,
)

MAX_OFFSET = 14 * HOUR
"""How far a local time can be from UTC."""

# From the start of one month to the start of another, where 1 is the year's January.
# Seasons are northern, and a year's winter may be the one that opens it or that closes it.
_SEASONS = {"SP": (2, 7), "SU": (5, 11), "FA": (8, 13), "WI": (-1, 17)}
_MONTHS_IN = {"Q": 3, "H": 6}
# In hours from the start of the day. Its night, too, may open it or close it.
_PARTS_OF_DAY = {
    "MO": (0, 13),
    "MI": (10, 15),
    "AF": (12, 20),
    "EV": (16, 25),
    "NI": (0, 32),
    "DT": (4, 22),
}
_WEEKEND = 4 * DAY + 16 * HOUR, 7 * DAY + 6 * HOUR  # Friday afternoon to Monday's dawn
_YEARS_AGO = {"KA": 10**3, "MA": 10**6, "GA": 10**9}
_LEAP_YEAR_OF_53_WEEKS = 2020  # has every day that any year has

_GEOLOGICAL = re.compile(r"(KA|MA|GA)([0-9]{1,9}(?:\.[0-9]{1,9})?)")
_COMPACT = re.compile(r"^([0-9X]{4})(?:([0-9X]{2})([0-9X]{2})|(W[0-9X]{2})([0-9X])?)(?=T|Z|$)")
_ZONE = re.compile(r"(?:Z|(?P<sign>[+-])(?P<hours>[0-9]{1,2})(?::?(?P<minutes>[0-9]{2}))?)$")
_DATE = re.compile(
    r"""(?P<era>BC|FY|[+-])? (?P<year>[0-9X]{1,12})
    (?: -(?P<season>SP|SU|FA|WI)
      | -(?P<division>[QH]) (?P<number>[0-9X])
      | -W(?P<week>[0-9X]{1,2}) (?:-(?P<weekday>[0-9X]|WE))?
      | -(?P<ordinal>[0-9]{3})
      | -(?P<month>[0-9X]{2}) (?:-(?P<day>[0-9X]{2}))?
    )?""",
    re.VERBOSE,
)
_CLOCK = re.compile(
    r"""(?P<hour>[0-9X]{2}|[0-9](?=:|$))
    (?: :?(?P<minute>[0-9X]{2}) (?: :?(?P<second>[0-9X]{2}) (?:[.,](?P<decimals>[0-9]+))? )? )?""",
    re.VERBOSE,
)

_Fields: TypeAlias = Mapping[str, str]


class Period(NamedTuple):
    """A stretch of time, in seconds from 1970 UTC. `end` is the first moment after it."""

    start: Amount
    end: Amount


class Date(NamedTuple):
    """What a value says of when something is."""

    period: Period | None
    """What it lies within. None if the year is not given."""
    is_exact: bool = False
    """Whether the value names just that period. "A day in May" and "summer" do not."""
    is_fiscal: bool = False
    """Whether it may be counted in a fiscal year, which shifts the period."""
    is_zoned: bool = False


def read_date(text: str) -> Date:
    """Read a value. One that is impossible or of no known form is an `InputError`."""
    text = text.strip().upper()
    if match := _GEOLOGICAL.fullmatch(text):
        return Date(_years_ago(Decimal(match[2]), _YEARS_AGO[match[1]]))
    text = text.replace(" ", "T", 1)
    text = _COMPACT.sub(lambda match: "-".join(filter(None, match.groups())), text)
    text, offset = _without_zone(text)
    day, has_clock, clock = (text if "T" in text or ":" not in text else f"T{text}").partition("T")
    if has_clock:
        date = _at_time(day.removesuffix("-") or "XXXX-XX-XX", clock)
    else:
        date = _on_calendar(_fields(_DATE, day))
    if offset is None or date.period is None:
        return date
    return date._replace(period=Period(*(each - offset for each in date.period)), is_zoned=True)


def _without_zone(text: str) -> tuple[str, int | None]:
    zone = _ZONE.search(text)
    # After a date, "-05" is a month or a day, and only "-05:00" is a zone.
    if not zone or not (zone[0] == "Z" or ":" in zone[0] or "T" in text[: zone.start()]):
        return text, None
    minutes = _number(zone["minutes"] or "0", 0, 59, "minute") or 0
    if (offset := int(zone["hours"] or 0) * HOUR + minutes * MINUTE) > MAX_OFFSET:
        raise InputError(f"there is no time zone {zone[0]}")
    return text[: zone.start()], -offset if zone["sign"] == "-" else offset


def _on_calendar(fields: _Fields) -> Date:
    first, last = _years(fields)
    is_fiscal = fields["era"] == "FY" or bool(fields["division"])
    if first is not None and first == last:
        return Date(*_within_year(first, fields), is_fiscal)
    _within_year(_LEAP_YEAR_OF_53_WEEKS, fields)  # only to refuse what no year has
    if first is None or last is None:
        return Date(None)
    # A week or a winter can spill out of its year.
    spill = {"month": "", "ordinal": "", "week": fields["week"] and "XX"}
    early, late = (_within_year(year, {**fields, **spill})[0] for year in (first, last))
    is_exact = not any(value for name, value in fields.items() if name not in ("era", "year"))
    return Date(Period(early.start, late.end), is_exact, is_fiscal)


def _years(fields: _Fields) -> tuple[int, int] | tuple[None, None]:
    """Find the first and the last year that is meant: "199" and "199X" are a decade."""
    era, digits = fields["era"], fields["year"]
    is_alone = not any(value for name, value in fields.items() if name != "year")
    has_parts = any(value for name, value in fields.items() if name not in ("era", "year"))
    # 98-02-13 is no day of the 99th century, and 199802 is no year.
    if (len(digits) < 4 and has_parts) or (len(digits) > 5 and is_alone):
        raise InputError("its year should have four digits")
    if not digits.strip("X"):
        return None, None
    first, last = (int(digits.ljust(4, "X").replace("X", digit)) for digit in "09")
    if era == "BC":
        if not last:
            raise InputError("there is no year 0 BCE")
        return 1 - last, 1 - max(first, 1)
    return (-last, -first) if era == "-" else (first, last)


def _within_year(year: int, fields: _Fields) -> tuple[Period, bool]:
    """Find a part of a year, and say whether it is exact."""
    whole = _months(year, 1, 13)
    if season := fields["season"]:
        return _months(year, *_SEASONS[season]), False
    if division := fields["division"]:
        size = _MONTHS_IN[division]
        number = _number(fields["number"], 1, 12 // size, "quarter" if division == "Q" else "half")
        if number is None:
            return whole, False
        return _months(year, (number - 1) * size + 1, number * size + 1), True
    if fields["week"]:
        return _within_week(year, fields["week"], fields["weekday"])
    if fields["ordinal"]:
        return _nth(whole, DAY, fields["ordinal"], "day", " in that year")
    if not fields["month"]:
        return whole, True
    if (month := _number(fields["month"], 1, 12, "month")) is None:
        _number(fields["day"] or "X", 1, 31, "day")
        return whole, False
    days = _months(year, month, month + 1)
    return _nth(days, DAY, fields["day"], "day", " in that month")


def _within_week(year: int, number: str, weekday: str) -> tuple[Period, bool]:
    weeks = Period(week_start(year), week_start(year + 1))
    week, is_known = _nth(weeks, WEEK, number, "week", " in that year")
    if weekday == "WE":
        return Period(week.start + _WEEKEND[0], week.end - WEEK + _WEEKEND[1]), False
    day = _nth(Period(week.start, week.start + WEEK), DAY, weekday, "weekday")
    if is_known:
        return day
    # "A week in 1999" may be meant of the calendar's year, as well as of ISO's.
    whole = _months(year, 1, 13)
    return Period(min(weeks.start, whole.start), max(weeks.end, whole.end)), False


def _at_time(day: str, clock: str) -> Date:
    fields = _fields(_DATE, day)
    if not (fields["day"] or fields["weekday"] or fields["ordinal"]):
        raise InputError("a time of day needs a day")
    date = _on_calendar(fields)
    (first, last), is_exact = _within_day(clock)
    if date.period is None:
        return date
    if not date.is_exact:
        return date._replace(period=Period(date.period.start, date.period.end + max(last - DAY, 0)))
    midnight = date.period.start
    return date._replace(period=Period(midnight + first, midnight + last), is_exact=is_exact)


def _within_day(clock: str) -> tuple[Period, bool]:
    if hours := _PARTS_OF_DAY.get(clock):
        return Period(hours[0] * HOUR, hours[1] * HOUR), False
    fields = _fields(_CLOCK, clock)
    if fields["hour"] == "24" and clock[2:].strip(":.,0X"):
        raise InputError("a day ends at 24:00")
    units = ("hour", HOUR, 24), ("minute", MINUTE, 59), ("second", 1, 60)  # 60 is a leap second
    given = [(_number(fields[name], 0, most, name), n) for name, n, most in units if fields[name]]
    start, length = 0, DAY
    for count, size in given:
        if count is None:
            return Period(start, start + length), False
        start, length = start + count * size, size
    decimals = fields["decimals"][:9]  # networks count in nanoseconds
    step = Fraction(length, 10 ** len(decimals))
    moment = start + int(decimals or 0) * step
    return Period(tidy(moment), tidy(moment + step)), True


def _years_ago(count: Decimal, unit: int) -> Period:
    """Allow a tenth either way, or one in the last digit if that is more."""
    last_digit = Decimal(1).scaleb(min(int(count.as_tuple().exponent), 0))
    margin = max(count / 10, last_digit)
    present = month_start(2000)
    early, late = (int((count + sign * margin) * unit * MEAN_YEAR) for sign in (1, -1))
    return Period(present - early, present - late)


def _months(year: int, first: int, after: int) -> Period:
    return Period(month_start(year, first), month_start(year, after))


def _nth(whole: Period, size: int, digits: str, name: str, where: str = "") -> tuple[Period, bool]:
    """Narrow a period to one of its equal parts, if the digits say which."""
    if not digits:
        return whole, True
    number = _number(digits, 1, int(whole.end - whole.start) // size, name, where)
    if number is None:
        return whole, False
    return Period(whole.start + (number - 1) * size, whole.start + number * size), True


def _number(digits: str, least: int, most: int, name: str, where: str = "") -> int | None:
    if "X" in digits:
        return None
    if not least <= int(digits) <= most:
        raise InputError(f"there is no {name} {int(digits)}{where}")
    return int(digits)


def _fields(pattern: re.Pattern[str], text: str) -> _Fields:
    if not (match := pattern.fullmatch(text)):
        raise InputError("it has no known form, such as 2024-03-01T09:30, 2024-W09 or P3D")
    return match.groupdict("")
