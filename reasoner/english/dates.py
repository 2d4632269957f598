"""Calendar dates and clock times as they are written, and the time that each covers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from reasoner.english.segmentation.tokens import Token
from reasoner.errors import InputError
from reasoner.temporal.calendar import MONTHS
from reasoner.temporal.calendar.dates import read_date
from reasoner.temporal.calendar.gregorian import DAY, HOUR, MEAN_YEAR, MINUTE, day_at

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTH_NUMBERS = {
    spelling.lower(): number
    for number, name in enumerate(MONTHS, 1)
    for spelling in (name, name[:3], f"{name[:3]}.")
} | {"sept": 9, "sept.": 9}

_MONTH = "(?P<month>{})".format("|".join(map(re.escape, _MONTH_NUMBERS)))
_DAY = r"(?P<day>\d\d?) ?(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>[12]\d{3})"
_WEEKDAY = "(?:(?:{}) (?:, )?)?".format("|".join(_WEEKDAYS))
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"{_WEEKDAY}{_DAY} (?:of )?{_MONTH}(?:(?: ,)? {_YEAR})?",
        rf"{_WEEKDAY}{_MONTH} {_DAY}(?:(?: ,)? {_YEAR})?",
        rf"{_MONTH} , {_DAY} {_YEAR}",
        rf"{_MONTH}(?: ,| of)? {_YEAR}",
        rf"{_YEAR}-(?P<month>\d\d)-(?P<day>\d\d)",
        _YEAR,
    )
]
_CLOCK = re.compile(r"(?P<hour>\d\d?)(?::(?P<minute>\d\d))? ?(?P<half>[ap]\.? ?m\.?)?")
_TIME_ON_DAY = re.compile(r"(?P<clock>.+?) on (?P<day>.+)")
_DAY_AT_TIME = re.compile(r"(?P<day>.+?)(?: ,)? at (?P<clock>.+)")
_YEARS = re.compile(rf"{_YEAR} ?[-–] ?(?P<last>[12]\d{{3}}|\d\d)")
_ERA = re.compile(r"(?P<year>\d{1,4}) (?P<era>bce?|b\.c\.|ad|a\.d\.|ce)")
_ORDINAL = re.compile(r"(\d\d?)(?:st|nd|rd|th)")
_LABEL = re.compile(r'(?P<date>[^(]+) \((?P<guess>presumably: )?"(?P<words>.+)"\)')
_EPOCH = 1970
_LONGEST = 9


@dataclass(frozen=True, slots=True)
class Period:
    """A half-open stretch of time, in seconds from the start of 1970."""

    start: int
    end: int
    lacks: str | None = None
    """What the words leave open, such as "year" or "day". The seconds count from its start."""


def find(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Yield the first and last token of each date or time that has several tokens."""
    forms = [token.text for token in tokens]
    first = 0
    while first < len(forms):
        ends = range(min(first + _LONGEST, len(forms)), first + 1, -1)
        if any(char.isdigit() for form in forms[first : first + 4] for char in form) and (
            end := next((end for end in ends if _is_date(forms[first:end])), None)
        ):
            yield first, end - 1
            first = end
        else:
            first += 1


def _is_date(forms: Sequence[str]) -> bool:
    return forms[-1] != "ad" and period(" ".join(forms)) is not None


@lru_cache(maxsize=8192)
def period(words: str) -> Period | None:
    """Read a date or clock time from its tokens, joined by spaces.

    >>> day = period("14 March 2023")
    >>> day == period("March 14th , 2023"), day.end - day.start, period("30 February 2023")
    (True, 86400, None)
    """
    if label := _LABEL.fullmatch(words):
        return period(label["date"]) or _of_value(label["date"])
    words = words.lower()
    try:
        for pattern in _DATES:
            if match := pattern.fullmatch(words):
                return _calendar_period(match.groupdict())
        if match := _TIME_ON_DAY.fullmatch(words) or _DAY_AT_TIME.fullmatch(words):
            return _time_of_day(period(match["clock"]), period(match["day"]))
        if match := _YEARS.fullmatch(words):
            return _years(match["year"], match["last"])
        if match := _ERA.fullmatch(words):
            return _year_of_era(int(match["year"]), match["era"])
        if (match := _CLOCK.fullmatch(words)) and (match["minute"] or match["half"]):
            return _clock_period(int(match["hour"]), int(match["minute"] or 0), match["half"])
    except ValueError:
        pass  # no such day or hour
    return None


def labelled(value: str, words: str, *, is_guess: bool) -> str | None:
    """Name the time that some words mean, given its TIMEX3 value.

    >>> labelled("2024-04-09", "yesterday", is_guess=False)
    '9 April 2024 ("yesterday")'
    """
    if not (whole := _of_value(value)):
        return None
    name = next((each for each in _spellings(whole) if period(each) == whole), value)
    return f'{name} ({"presumably: " * is_guess}"{words}")'


def origin_of(label: str) -> tuple[str, bool] | None:
    """What `labelled` did, as a sentence, and whether it was a guess."""
    match = _LABEL.fullmatch(label)
    return (f'"{match["words"]}" is {match["date"]}', bool(match["guess"])) if match else None


def shown(name: str) -> str:
    """A name as an answer gives it. A date that is only a guess keeps the words that say so."""
    match = _LABEL.fullmatch(name)
    return match["date"] if match and not match["guess"] and period(match["date"]) else name


def stand_in(label: str) -> str | None:
    """A date that the parser knows for one: the time itself, or else its first day."""
    if not (whole := period(label)):
        return None
    name = label.partition(" (")[0]
    return name if period(name) else next(filter(period, _spellings(whole)), None)


def _spellings(whole: Period) -> list[str]:
    year, number, day = day_at(whole.start)
    month = MONTHS[number - 1]
    hour, minute = divmod(whole.start % DAY // MINUTE, 60)
    date = f"{day} {month} {year}"
    return [date, f"{month} {year}", str(year), f"{hour:02}:{minute:02} on {date}"]


def _of_value(value: str) -> Period | None:
    try:
        date = read_date(value)
    except InputError:
        return None
    if date.period is None or date.is_fiscal:
        return None
    return Period(int(date.period.start), int(date.period.end))


def recurring(name: str) -> Period | None:
    """Read the name of a month, a weekday or a day of the month: "May", "Friday", "6th"."""
    form = name.lower().removesuffix(".")
    if form in _WEEKDAYS:
        return _day(_WEEKDAYS.index(form), "week")
    if (match := _ORDINAL.fullmatch(form)) and 1 <= int(match[1]) <= 31:
        return _day(int(match[1]) - 1, "month")
    is_month = form in _MONTH_NUMBERS and name[0].isupper()
    return _calendar_period({"year": None, "month": form}) if is_month else None


def _day(index: int, lacks: str) -> Period:
    return Period(index * DAY, (index + 1) * DAY, lacks)


def _calendar_period(fields: dict[str, str | None]) -> Period:
    leap_year = 4
    year, month, day = int(fields["year"] or leap_year), fields.get("month"), fields.get("day")
    number = (_MONTH_NUMBERS.get(month) or int(month)) if month else 1
    start = datetime(year, number, int(day or 1))
    if day:
        end = start + timedelta(days=1)
    elif month and number < 12:
        end = datetime(year, number + 1, 1)
    else:
        end = datetime(year + 1, 1, 1)
    origin = datetime(_EPOCH if fields["year"] else leap_year, 1, 1)
    first, last = (int((moment - origin).total_seconds()) for moment in (start, end))
    return Period(first, last, None if fields["year"] else "year")


def _time_of_day(clock: Period | None, day: Period | None) -> Period | None:
    if not clock or not day or clock.lacks != "day" or day.end - day.start != DAY:
        return None
    return Period(day.start + clock.start, day.start + clock.end, day.lacks)


def impossible(tokens: Sequence[Token]) -> tuple[int, int] | None:
    """Find the first and last token of a date that no calendar has, such as "30 February 2024"."""
    forms = [token.text.lower() for token in tokens]
    for first in range(len(forms) - 2):
        words = " ".join(forms[first : first + 3])
        match = _DATES[0].fullmatch(words) or _DATES[1].fullmatch(words)
        if match and match["year"] and period(words) is None:
            return first, first + 2
    return None


def _years(first: str, last: str) -> Period | None:
    """Read "1936-1943" or "1936-43". Two round numbers are more likely a range of amounts."""
    start, end = int(first), int(first[: -len(last)] + last)
    if end <= start or start % 100 == end % 100 == 0:
        return None
    return Period(_calendar_period({"year": first}).start, _calendar_period({"year": str(end)}).end)


def _year_of_era(year: int, era: str) -> Period | None:
    if year == 0:
        return None
    if era.startswith("b"):
        start = (1 - year - _EPOCH) * MEAN_YEAR
        return Period(start, start + MEAN_YEAR)
    return _calendar_period({"year": str(year)})


def _clock_period(hour: int, minute: int, half: str | None) -> Period:
    if minute > 59 or hour > (12 if half else 23):
        raise ValueError
    if half:
        hour = hour % 12 + 12 * half.startswith("p")
    start = hour * HOUR + minute * MINUTE
    return Period(start, start + MINUTE, "day")
