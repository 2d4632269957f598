"""Dates of ISO 8601 and XSD, as English writes them."""

import re
from calendar import monthrange

from reasoner.temporal.calendar import MONTHS

_ZONE = r"(?P<zone>Z|[-+]\d\d:\d\d)?"
_CLOCK = r"(?P<clock>\d\d:\d\d(?::\d\d(?:\.\d+)?)?)"
_DATE = re.compile(
    rf"(?P<year>-?\d{{4,9}})(?:-(?P<month>\d\d)(?:-(?P<day>\d\d)(?:[T ]{_CLOCK})?)?)?{_ZONE}"
)
_MONTH_DAY = re.compile(rf"--(?P<month>\d\d)-(?P<day>\d\d){_ZONE}")


def written_date(iso: str) -> str | None:
    """Write a year, a month, a day or a moment. None if the text is no such thing.

    >>> written_date("2024-03"), written_date("-0043-03-15"), written_date("2023-02-29")
    ('March 2024', '15 March 44 BCE', None)
    >>> written_date("2024-03-01T09:30:00Z")
    '1 March 2024 at 09:30 UTC'
    """
    if not (match := _DATE.fullmatch(iso) or _MONTH_DAY.fullmatch(iso)):
        return None
    fields = match.groupdict()
    year, month, day = (
        int(fields[key]) if fields.get(key) else None for key in ("year", "month", "day")
    )
    if month is not None and not 1 <= month <= 12:
        return None
    # The calendar repeats every 400 years.
    if month and day is not None and not 1 <= day <= monthrange(2000 + (year or 0) % 400, month)[1]:
        return None
    parts = [str(day or ""), MONTHS[month - 1] if month else "", _year(year)]
    if clock := fields.get("clock"):
        zone = {"Z": "UTC", None: ""}.get(fields["zone"], f"UTC{fields['zone']}")
        parts += ["at", clock if clock[5:].strip(":0.") else clock[:5], zone]
    return " ".join(filter(None, parts))


def _year(year: int | None) -> str:
    """In XSD 1.1, the year 0000 is 1 BCE."""
    if year is None:
        return ""
    return f"{1 - year} BCE" if year < 1 else f"{year} CE" if year < 1000 else str(year)
