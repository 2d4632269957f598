"""Counts of units, and the durations that they make."""

from fractions import Fraction

from reasoner.english.timex.patterns import Match
from reasoner.english.timex.points import CLOCK_UNITS

_SMALLER = {"Y": (12, "M"), "D": (24, "H"), "H": (60, "MIN"), "MIN": (60, "S")}
_IN_YEARS = {"DE": 10, "CE": 100, "ML": 1000}


def amounts(match: Match) -> list[tuple[Fraction | None, str]]:
    """List the count of each unit. It is None for "a few", and 1 where none is given."""
    found: list[tuple[Fraction | None, str]] = []
    count: Fraction | None = Fraction(1)
    for name, text in match.notes:
        if name == "count":
            count = None if text == "X" else Fraction(text.replace(",", ""))
        elif name == "plus" and count is not None:
            count += Fraction(text)
        elif name == "times" and count is not None:
            count *= Fraction(text)
        elif name == "unit":
            found.append((count, text))
            count = Fraction(1)
        elif name == "more" and (last := found[-1][0]) is not None:
            found[-1] = last + Fraction(text), found[-1][1]
    return found


def duration(match: Match) -> str:
    """Write an ISO 8601 duration. Decades become years, and half an hour becomes minutes."""
    counts: dict[str, Fraction | None] = {}
    for count, unit in amounts(match):
        if count is not None and unit in _IN_YEARS:
            count, unit = count * _IN_YEARS[unit], "Y"
        if count is not None and count.denominator > 1 and unit in _SMALLER:
            size, smaller = _SMALLER[unit]
            if (rest := count % 1 * size).denominator == 1:
                counts |= {unit: count - count % 1} if count > 1 else {}
                count, unit = rest, smaller
        counts[unit] = None if count is None else count + (counts.get(unit) or 0)
    days, clock = (
        "".join(
            _digits(count) + ("M" if unit == "MIN" else unit)
            for unit, count in counts.items()
            if (unit in CLOCK_UNITS) == is_clock
        )
        for is_clock in (False, True)
    )
    return f"P{days}T{clock}" if clock else f"P{days}"


def _digits(count: Fraction | None) -> str:
    return "X" if count is None else f"{float(count):f}".rstrip("0").rstrip(".")
