"""OWL-Time's positions and durations, in seconds."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from reasoner.rdf import TIME, Term, is_literal, value
from reasoner.rdf.terms import local_name
from reasoner.temporal import calendar
from reasoner.temporal.constraints import Amount

_LAST_MOMENT = Fraction(1, 1000)
"""An instant in a day is at least this long before the next, so it is before all of that one."""

_WIDEST_ZONE = 14 * 3_600
_MEAN_YEAR = 31_556_952
_GREGORIAN = "<http://www.opengis.net/def/uom/ISO-8601/0/Gregorian>"

_SCALES = {
    "<http://dbpedia.org/resource/Unix_time>": (0, 1),
    "<http://www.opengis.net/def/crs/OGC/0/ChronometricGeologicTime>": (
        -631_152_000,  # 1950
        -1_000_000 * _MEAN_YEAR,
    ),
}
"""The origin and the unit of each reference system whose numeric positions are read."""

_UNITS = {
    TIME.unitMillenium: (1000, "P{}Y"),  # OWL-Time's own spelling
    TIME.unitCentury: (100, "P{}Y"),
    TIME.unitDecade: (10, "P{}Y"),
    TIME.unitYear: (1, "P{}Y"),
    TIME.unitMonth: (1, "P{}M"),
    TIME.unitWeek: (1, "P{}W"),
    TIME.unitDay: (1, "P{}D"),
    TIME.unitHour: (1, "PT{}H"),
    TIME.unitMinute: (1, "PT{}M"),
    TIME.unitSecond: (1, "PT{}S"),
}
_COUNTS = {
    TIME.years: TIME.unitYear,
    TIME.months: TIME.unitMonth,
    TIME.weeks: TIME.unitWeek,
    TIME.days: TIME.unitDay,
    TIME.hours: TIME.unitHour,
    TIME.minutes: TIME.unitMinute,
    TIME.seconds: TIME.unitSecond,
}
_FIELDS = (
    (TIME.year, TIME.unitYear, "{:04}"),
    (TIME.month, TIME.unitMonth, "-{:02}"),
    (TIME.day, TIME.unitDay, "-{:02}"),
    (TIME.hour, TIME.unitHour, "T{:02}"),
    (TIME.minute, TIME.unitMinute, ":{:02}"),
)

DESCRIBING = (
    *(field for field, _, _ in _FIELDS),
    *_COUNTS,
    *(TIME.second, TIME.timeZone, TIME.unitType, TIME.hasTRS),
    *(TIME.numericPosition, TIME.numericDuration),
)
"""The properties of a position or a duration that are read."""

_ZONE = r"Z|[+-]\d\d:\d\d"
_FIELD = re.compile(rf"(?:---?)?(-?[0-9]{{1,12}})({_ZONE})?")
_NUMBER = re.compile(r"[+-]?([0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})([eE][+-]?[0-9]{1,2})?")


class InvalidValueError(ValueError):
    """A value that is no date, duration or number."""


class UnsupportedValueError(ValueError):
    """A value that may be sound, but has no place on the Gregorian calendar."""


class Position(NamedTuple):
    """A stretch of the calendar or, if it starts as it ends, one instant."""

    start: Amount
    end: Amount
    has_zone: bool = True
    leeway: Amount = 0
    """How far the whole may be shifted, where its zone is not known."""

    def in_any_zone(self) -> Position:
        return self if self.has_zone else self._replace(leeway=_WIDEST_ZONE)

    @property
    def limits(self) -> tuple[Amount, Amount]:
        """The earliest and the latest instant that is in it."""
        return self.start - self.leeway, max(self.start, self.end - _LAST_MOMENT) + self.leeway


def written_position(text: str) -> Position:
    """Read an xsd:dateTime, date, gYearMonth or gYear.

    >>> written_position("1970-01-02T01:00:00+01:00").limits
    (86400, 86400)
    """
    if not (period := calendar.period(text := text.strip())):
        raise InvalidValueError(f'"{text}" is not a date')
    is_instant = re.search(r"T\d\d:\d\d:\d\d", text)
    has_zone = bool(re.search(f"({_ZONE})$", text))
    return Position(period.start, period.start if is_instant else period.end, has_zone)


def described_position(about: Mapping[Term, Term]) -> Position:
    """Read a time:TimePosition or a time:DateTimeDescription from its properties."""
    system = about.get(TIME.hasTRS, _GREGORIAN)
    if system in _SCALES and TIME.numericPosition in about:
        origin, unit = _SCALES[system]
        at = origin + unit * number(about[TIME.numericPosition])
        return Position(at, at)
    if system != _GREGORIAN:
        raise UnsupportedValueError(f"positions in {local_name(system)} are not applied")
    if TIME.year not in about:
        raise UnsupportedValueError("a position with no year or reference system is not applied")
    position = _described_date(about)
    # A time:timeZone is a resource, and OWL-Time does not say how to find its offset.
    return position.in_any_zone() if TIME.timeZone in about else position


def _described_date(about: Mapping[Term, Term]) -> Position:
    """Take the fields from the year down, as far as they and the description's unit go."""
    text, zone, precision = "", "", about.get(TIME.unitType)
    for field, unit, form in _FIELDS:
        if field not in about:
            break
        if not (match := _FIELD.fullmatch(written := value(about[field]).strip())):
            raise InvalidValueError(f'"{written}" is not a {local_name(field)}')
        amount, zone = int(match[1]), match[2] or zone
        text += "-" * (amount < 0) + form.format(abs(amount))
        if unit == precision:
            break
    else:
        if TIME.second in about:
            minute = written_position(text + zone)
            at = minute.start + number(about[TIME.second])
            return minute._replace(start=at, end=math.floor(at) + 1)
    if precision not in (None, *(unit for _, unit, _ in _FIELDS), TIME.unitSecond):
        raise UnsupportedValueError(f"a position in {local_name(precision or '')} is not applied")
    return written_position(text + zone)


def is_whole(about: Mapping[Term, Term]) -> bool:
    """Whether a description gives every field down to its unit, and so names one period."""
    fields = [*((field, unit) for field, unit, _ in _FIELDS), (TIME.second, TIME.unitSecond)]
    for field, unit in fields:
        if field not in about or unit == about.get(TIME.unitType):
            return field in about
    return False


def written_duration(text: str) -> tuple[Amount, Amount]:
    """Find the least and the most that an xsd:duration can be."""
    if not (limits := calendar.duration(text.strip())):
        raise InvalidValueError(f'"{text}" is not a duration')
    return limits


def described_duration(about: Mapping[Term, Term]) -> tuple[Amount, Amount]:
    """Read a time:Duration or a time:DurationDescription from its properties."""
    if TIME.numericDuration in about:
        parts = [(about[TIME.numericDuration], about.get(TIME.unitType, ""))]
    elif about.get(TIME.hasTRS, _GREGORIAN) == _GREGORIAN:
        parts = [(about[count], unit) for count, unit in _COUNTS.items() if count in about]
    else:
        parts = []
    if not parts or any(unit not in _UNITS for _, unit in parts):
        raise UnsupportedValueError("a duration that is not in Gregorian units is not applied")
    lengths = [_length(number(amount), unit) for amount, unit in parts]
    return sum(least for least, _ in lengths), sum(most for _, most in lengths)


def _length(amount: Fraction, unit: Term) -> tuple[Amount, Amount]:
    if amount < 0:
        raise InvalidValueError("a duration cannot be negative")
    multiple, form = _UNITS[unit]
    whole, part = divmod(amount * multiple, 1)
    # Twelve months vary less than twelve times one does.
    (least, most), (shortest, longest) = (written_duration(form.format(n)) for n in (whole, 1))
    return least + part * shortest, most + part * longest


def number(term: Term) -> Fraction:
    if not is_literal(term) or not _NUMBER.fullmatch(text := value(term).strip()):
        raise InvalidValueError(f'"{value(term)}" is not a number of up to 30 digits')
    return Fraction(text)
