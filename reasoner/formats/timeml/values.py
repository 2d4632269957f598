"""The stretch of the calendar that a plain TIMEX3 value names."""

import calendar
import re
from datetime import datetime, timedelta
from typing import NamedTuple

from reasoner.formats.timeml.annotations import Time

_PLAIN = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T(\d\d)(?::(\d\d)(?::(\d\d))?)?)?)?)?")
# Other modifiers, such as APPROX and BEFORE, can place a time outside its value.
_MODIFIERS_WITHIN = ("", "START", "MID", "END")


class Span(NamedTuple):
    start: datetime
    end: datetime


def calendar_span(time: Time) -> Span | None:
    """Find the year, month, day, hour, minute or second that a time surely lies within."""
    match = _PLAIN.fullmatch(time.value or "")
    if not match or time.attributes.get("mod", "").upper() not in _MODIFIERS_WITHIN:
        return None
    if time.attributes.get("type", "").upper() not in ("DATE", "TIME"):
        return None
    given = [int(part) for part in match.groups() if part]
    year, month, day, hour, minute, second = given + [1, 1, 1, 0, 0, 0][len(given) :]
    try:
        start = datetime(year, month, day, hour, minute, second)
        days = [365 + calendar.isleap(year), calendar.monthrange(year, month)[1], 1]
        seconds = [*(count * 86_400 for count in days), 3_600, 60, 1]
        return Span(start, start + timedelta(seconds=seconds[len(given) - 1]))
    except (ValueError, OverflowError):
        return None
