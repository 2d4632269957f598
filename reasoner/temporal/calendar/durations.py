"""Reading a duration: ISO 8601, XML Schema, and the units that TIMEX3 adds to them."""

import math
import re
from fractions import Fraction

from reasoner.errors import InputError
from reasoner.temporal.calendar.gregorian import (
    DAY,
    HOUR,
    MINUTE,
    WEEK,
    Amount,
    length_of_months,
    tidy,
)

_SECONDS = {"W": WEEK, "D": DAY, "H": HOUR, "MIN": MINUTE, "S": 1}
# Decades, centuries and millennia each have two spellings.
_MONTHS = {"M": 1, "Q": 3, "Y": 12, "FY": 12}
_MONTHS |= {"DE": 120, "E": 120, "CE": 1_200, "C": 1_200, "ML": 12_000, "L": 12_000}
# "Three nights" and "two summers" say nothing of the time between them. X is an unknown unit.
_UNMEASURED = "SP|SU|FA|WI|WE|MO|MI|AF|EV|NI|X"

_COUNT = r"[0-9]{1,18}(?:[.,][0-9]{1,18})?|[.,][0-9]{1,18}|X{1,4}"
_PART = re.compile(rf"(T?)({_COUNT})({_UNMEASURED}|FY|DE|CE|ML|[YQMWDHSECL])")
_DURATION = re.compile(rf"-?P(?:{_PART.pattern}){{1,8}}")


def read_duration(text: str) -> tuple[Amount, Amount]:
    """Find the least and the most seconds of a value. One of no known form is an `InputError`."""
    text = text.strip().upper()
    if not _DURATION.fullmatch(text):
        raise InputError("it has no known form, such as P3D, PT2H or P1Y6M")
    months, seconds, is_open, is_clock = Fraction(0), Fraction(0), False, False
    for marker, digits, unit in _PART.findall(text):
        # The T is often left out, as in P5H30M. Months cannot follow hours, so nothing is in doubt.
        is_clock = is_clock or bool(marker) or unit == "H"
        unit = "MIN" if is_clock and unit == "M" else unit
        if is_clock and (unit in _MONTHS or unit in ("W", "D")):
            raise InputError(f"its {digits}{unit} should come before the time of day")
        if "X" in digits or not (unit in _MONTHS or unit in _SECONDS):
            is_open = True
        else:
            count = Fraction(digits.replace(",", "."))
            months += count * _MONTHS.get(unit, 0)
            seconds += count * _SECONDS.get(unit, 0)
    whole, part = divmod(months, 1)
    least, most = (
        tidy(length + part * days * DAY + seconds)
        for length, days in zip(length_of_months(whole) if whole else (0, 0), (28, 31), strict=True)
    )
    most = math.inf if is_open else most
    return (-most, -least) if text.startswith("-") else (least, most)
