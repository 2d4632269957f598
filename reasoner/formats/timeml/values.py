"""What a document's TIMEX3 values say about their intervals."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import TypeAlias

from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity, Standing, Statement
from reasoner.formats.timeml.annotations import Time
from reasoner.formats.timeml.document import Document
from reasoner.temporal import EPOCH, Constraint, Gap, Instant, Relation, end, start
from reasoner.temporal.calendar import FISCAL_DRIFT, FISCAL_SHIFT, MONTHS
from reasoner.temporal.calendar.dates import MAX_OFFSET, Date, Period, read_date
from reasoner.temporal.calendar.durations import read_duration
from reasoner.temporal.calendar.gregorian import DAY, HOUR, WEEK, Amount, tidy

Fact: TypeAlias = Statement[Gap | Constraint]
_Length: TypeAlias = tuple[Amount, Amount]

_REFERENCES = {
    "PAST_REF": Relation.OLDER,
    "PRESENT_REF": Relation.CONTEMPORARY,
    "FUTURE_REF": Relation.SURVIVES,
}
# The anchor holds the span's start, or its end.
_ANCHORS = {
    "beginPoint": ("begins", ~Relation.OLDER & ~Relation.AFTER),
    "endPoint": ("ends", ~Relation.SURVIVES & ~Relation.BEFORE),
}
# The share of its period that a date keeps to. "More than a year ago" may still be last year.
_DATE_MODIFIERS: dict[str, tuple[Amount, Amount]] = {
    "": (0, 1),
    "START": (0, Fraction(2, 3)),
    "MID": (Fraction(1, 6), Fraction(5, 6)),
    "END": (Fraction(1, 3), 1),
    "APPROX": (-3, 4),
    **dict.fromkeys(("BEFORE", "ON_OR_BEFORE"), (-math.inf, 1)),
    **dict.fromkeys(("AFTER", "ON_OR_AFTER"), (0, math.inf)),
}
_LEAST_APPROXIMATION = 2 * HOUR
_MONTH_NAME = "|".join(f"{name[:3]}[a-z]*" for name in MONTHS)
_PART_OF_A_DATE = re.compile(rf"\d+(?:st|nd|rd|th)?|{_MONTH_NAME}")
# TimeML has no "within", so a month "includes" its first day and 1998 is "before" 1999.
_LEEWAY = 1
# What a duration's least and most are multiplied by.
_LENGTH_MODIFIERS: dict[str, tuple[Amount, Amount]] = {
    "": (1, 1),
    "APPROX": (Fraction(1, 2), 2),
    **dict.fromkeys(("LESS_THAN", "EQUAL_OR_LESS", "START", "MID", "END"), (0, 1)),
    **dict.fromkeys(("MORE_THAN", "EQUAL_OR_MORE"), (1, math.inf)),
}


def facts(document: Document) -> list[Fact]:
    """List all that the TIMEX3 values say about the tids. An invalid value says nothing.

    Besides tids and `EPOCH`, the facts may name two instants of the document's own: the start of
    1970 in its local time, and in its fiscal calendar.
    """
    return [*_Values(document).facts()]


def invalid_values(document: Document) -> Iterator[Finding]:
    """Report each value that is impossible or of no known form."""
    for time in document.times:
        try:
            _read(time)
        except InputError as error:
            message = f'the value "{time.value}" of {time.tid} is invalid: {error.message}'
            yield Finding.at(time.source, "time/invalid-value", Severity.ERROR, message)


class _Values:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._tids = {time.tid for time in document.times}
        self._values = [(time, _meaning(time)) for time in document.times]
        self._dates = [value for _, value in self._values if isinstance(value, Date)]
        # Where no value has a zone, nothing can tell local time from UTC.
        has_zones = any(date.is_zoned for date in self._dates)
        self._local = Instant(f"1970 in the local time of {document.file}") if has_zones else EPOCH
        self._fiscal = Instant(f"1970 in the fiscal calendar of {document.file}")

    def facts(self) -> Iterator[Fact]:
        yield from self._conventions()
        for time, value in self._values:
            if isinstance(value, Date):
                yield from self._dated(time, value)
            elif isinstance(value, Relation):
                yield from self._referring(time, value)
            elif value:
                yield from self._lasting(time, value)
            if _attribute(time, "type") == "DURATION":
                yield from self._anchored(time)

    def _conventions(self) -> Iterator[Fact]:
        origins = {self._origin(date) for date in self._dates if date.period}
        for origin, shift, claim in (
            (self._local, MAX_OFFSET, "local time is within 14 hours of UTC"),
            (self._fiscal, FISCAL_SHIFT, "a fiscal year is within 11 months of the calendar's"),
        ):
            if origin in origins and origin != EPOCH:
                gap = Gap.dated(start(origin), -shift, shift)
                yield Statement(gap, claim, standing=Standing.CONVENTION, rule="the calendar")

    def _origin(self, date: Date) -> Instant:
        return self._fiscal if date.is_fiscal else EPOCH if date.is_zoned else self._local

    def _dated(self, time: Time, date: Date) -> Iterator[Fact]:
        if not date.period or not (limits := _limits(date, date.period, _attribute(time, "mod"))):
            return
        origin, claim = start(self._origin(date)), self._claim(time, "is")
        starts = ends = limits
        if self._fills(time, date, limits):
            starts = Period(limits.start, limits.start + _LEEWAY)
            ends = Period(limits.end - _LEEWAY, limits.end)
        yield Statement(Gap(origin, start(time.tid), *starts), claim, time.source)
        yield Statement(Gap(origin, end(time.tid), *ends), claim, time.source)

    def _fills(self, time: Time, date: Date, limits: Period) -> bool:
        """Whether a date is all of its period, as "May 1998" is and "later that year" is not."""
        return (
            _attribute(time, "type") == "DATE"
            and _attribute(time, "functionInDocument") in ("", "NONE")
            and date.is_exact
            and limits == date.period
            and limits.end - limits.start >= DAY
            and _is_spelt_out(time.words, _attribute(time, "value"))
        )

    def _referring(self, time: Time, relation: Relation) -> Iterator[Fact]:
        creation = self._document.creation_time
        anchor = time.attributes.get("anchorTimeID", "").strip() or (creation and creation.tid)
        if anchor in self._tids and anchor != time.tid:
            constraint = Constraint(time.tid, relation, anchor)
            claim = f"{constraint.describe(self._document.labels.__getitem__)}, as {time.value}"
            yield Statement(constraint, claim, time.source)

    def _lasting(self, time: Time, length: _Length) -> Iterator[Fact]:
        factors = _LENGTH_MODIFIERS.get(_attribute(time, "mod"))
        # As a DATE, P2Y is "two years ago". And no interval has no length.
        if factors and _attribute(time, "type") in ("DURATION", "") and length[1] > 0:
            least, most = length[0] * factors[0], length[1] * factors[1]
            if least or math.isfinite(most):
                gap = Gap.lasting(time.tid, least, most)
                yield Statement(gap, self._claim(time, "lasts"), time.source)

    def _anchored(self, time: Time) -> Iterator[Fact]:
        labels = self._document.labels
        for attribute, (verb, relation) in _ANCHORS.items():
            anchor = time.attributes.get(attribute, "").strip()
            if anchor in self._tids and anchor != time.tid:
                claim = f"{labels[time.tid]} {verb} at {labels[anchor]}"
                yield Statement(Constraint(time.tid, relation, anchor), claim, time.source)

    def _claim(self, time: Time, verb: str) -> str:
        modifier = f" ({modifier})" if (modifier := _attribute(time, "mod")) else ""
        return f"{self._document.labels[time.tid]} {verb} {time.value}{modifier}"


def _limits(date: Date, period: Period, modifier: str) -> Period | None:
    """Find what a modified date lies within. A modifier that is not for dates leaves it open."""
    if modifier not in _DATE_MODIFIERS:
        return None
    # The start of a vague period may be anywhere in it.
    is_part = modifier in ("START", "MID", "END")
    first, last = _DATE_MODIFIERS["" if is_part and not date.is_exact else modifier]
    margin = FISCAL_DRIFT if date.is_fiscal else _LEAST_APPROXIMATION * (modifier == "APPROX")
    length = period.end - period.start
    sunday = DAY * (length == WEEK)  # with which many writers begin their week
    earliest, latest = period.start + first * length - sunday, period.start + last * length
    return Period(tidy(earliest - margin), tidy(latest + margin))


def _is_spelt_out(words: str, value: str) -> bool:
    """Whether the words are just the value's year, or its month and day as well."""
    parts = _PART_OF_A_DATE.findall(words)
    is_bare = not any(map(str.isalnum, _PART_OF_A_DATE.sub("", words)))
    return is_bare and value[:4] in parts and len(parts) == len(value.split("-"))


def _read(time: Time) -> Date | Relation | _Length | None:
    if not (value := _attribute(time, "value")):
        return None
    if value in _REFERENCES:
        return _REFERENCES[value]
    is_duration = value.lstrip("-").startswith("P") and not value.endswith("_REF")
    return read_duration(value) if is_duration else read_date(value)


def _meaning(time: Time) -> Date | Relation | _Length | None:
    """A SET's value describes each of its members, and not the stretch that they cover."""
    try:
        return None if _attribute(time, "type") == "SET" else _read(time)
    except InputError:
        return None


def _attribute(time: Time, name: str) -> str:
    return time.attributes.get(name, "").strip().upper()
