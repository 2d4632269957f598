"""A place on the calendar that is known down to some unit, and counting from it."""

from __future__ import annotations

import re
from calendar import monthrange
from datetime import date, datetime, timedelta
from typing import NamedTuple

from reasoner.errors import InputError
from reasoner.temporal.calendar.dates import read_date
from reasoner.temporal.calendar.gregorian import DAY, HOUR, MINUTE, WEEK

SECONDS = {"S": 1, "MIN": MINUTE, "H": HOUR, "D": DAY, "WE": WEEK, "W": WEEK}
MONTHS = {"M": 1, "Q": 3, "SEASON": 3, "HALF": 6, "Y": 12, "DE": 120, "CE": 1_200, "ML": 12_000}
CLOCK_UNITS = "S", "MIN", "H"
SEASON_STARTS = {"SP": 3, "SU": 6, "FA": 9, "WI": 12}

_FINEST_FIRST = [*SECONDS, *MONTHS]
_EPOCH = datetime(1970, 1, 1)
_UNITS_BY_FORM = {
    r"\d{4}-\d\d-\d\dT\d\d:\d\d.*": "MIN",
    r"\d{4}-\d\d-\d\d(T.*)?": "D",
    r"\d{4}-W\d\d(-WE)?": "W",
    r"\d{4}-\d\d": "M",
    r"\d{4}-Q\d": "Q",
    r"\d{4}(-.*)?": "Y",
}
_COMPACT = re.compile(r"^(\d{4})(\d\d)(\d\d)(?=T|$)")
_ZONE = re.compile(r"(?<=T\d\d:\d\d)(?::[\d.]+)?(Z|[+-][\d:]+)$")


class Point(NamedTuple):
    moment: datetime
    unit: str
    zone: str = ""

    def knows(self, unit: str) -> bool:
        """Whether it says which day, or month, or other such unit it is in."""
        finest = "MIN" if unit in CLOCK_UNITS else unit
        return _FINEST_FIRST.index(self.unit) <= _FINEST_FIRST.index(finest)

    def shifted(self, count: float, unit: str) -> Point:
        """Move by some units. Leaving the years 1 to 9999 is a ValueError or an OverflowError."""
        if unit in SECONDS:
            return self._replace(moment=self.moment + timedelta(seconds=count * SECONDS[unit]))
        months = self.moment.year * 12 + self.moment.month - 1 + round(count * MONTHS[unit])
        year, month = months // 12, months % 12 + 1
        day = min(self.moment.day, monthrange(year, month)[1])
        return self._replace(moment=self.moment.replace(year, month, day))

    def value(self, unit: str) -> str:
        """Write the day, or month, or other such unit that it is in."""
        year, month = f"{self.moment.year:04}", self.moment.month
        if unit in CLOCK_UNITS:
            return self.moment.isoformat(timespec="minutes") + self.zone
        if unit in ("W", "WE"):
            week = self.moment.isocalendar()
            return f"{week.year:04}-W{week.week:02}" + "-WE" * (unit == "WE")
        return {
            "D": self.moment.date().isoformat(),
            "M": f"{year}-{month:02}",
            "Q": f"{year}-Q{(month + 2) // 3}",
            "SEASON": f"{year}-{list(SEASON_STARTS)[month // 3 - 1]}",
            "HALF": f"{year}-H{(month + 5) // 6}",
            "Y": year,
            "DE": year[:3],
            "CE": year[:2],
            "ML": year[:1],
        }[unit]


def unknown(unit: str) -> str:
    """Write some day, or month, or other such unit."""
    if unit in CLOCK_UNITS:
        return "XXXX-XX-XXTXX:XX"
    parts = {"D": "-XX-XX", "W": "-WXX", "WE": "-WXX-WE", "M": "-XX", "Q": "-QX", "HALF": "-HX"}
    return {"DE": "XXX", "CE": "XX"}.get(unit) or f"XXXX{parts.get(unit, '')}"


def read_point(value: str | None) -> Point | None:
    """Read a TIMEX3 value, if it is a time on the calendar whose year is known."""
    value = (value or "").strip().replace(" ", "T", 1)
    value = _COMPACT.sub(r"\1-\2-\3", value)
    unit = next((unit for form, unit in _UNITS_BY_FORM.items() if re.fullmatch(form, value)), None)
    if unit is None:
        return None
    zone = _ZONE.search(value)
    local = value[: {"MIN": 16, "D": 10, "W": 8, "Y": 4}.get(unit)]
    try:
        period = read_date(local).period
        moment = _EPOCH + timedelta(seconds=int(period.start)) if period else None
    except (InputError, OverflowError):
        return None
    return Point(moment, unit, zone[1] if zone else "") if moment else None


def holiday(rule: str, year: int) -> date:
    """Find the day of "12-25", of "easter-2", or of "11/4/4": November's fourth Thursday."""
    if rule.startswith("easter"):
        return _easter(year) + timedelta(int(rule.removeprefix("easter") or 0))
    if "/" not in rule:
        return date.fromisoformat(f"{year:04}-{rule}")
    month, nth, weekday = map(int, rule.split("/"))
    days = [date(year, month, day + 1) for day in range(monthrange(year, month)[1])]
    fitting = [day for day in days if day.isoweekday() == weekday]
    if nth > len(fitting):
        raise ValueError("the month has too few such days")
    return fitting[nth - 1 if nth > 0 else nth]


def _easter(year: int) -> date:
    """Western Easter, by Gauss's rule as Lichtenberg (1997) put it."""
    century, cycle = year // 100, year % 19
    solar = (3 * century + 3) // 4
    seed = (19 * cycle + 15 + solar - (8 * century + 13) // 25) % 30
    full_moon = 21 + seed - (seed + cycle // 11) // 29
    first_sunday = 7 - (year + year // 4 + 2 - solar) % 7
    return date(year, 3, 1) + timedelta(full_moon + 6 - (full_moon - first_sunday) % 7)
