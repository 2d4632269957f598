"""The values of dates: which day, month or year the words mean in their context."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from reasoner.english.timex.amounts import amounts
from reasoner.english.timex.expressions import Basis, Context, Tense
from reasoner.english.timex.patterns import Match
from reasoner.english.timex.points import (
    CLOCK_UNITS,
    SEASON_STARTS,
    Point,
    holiday,
    read_point,
    unknown,
)

_NAMES = {"month", "day", "season", "quarter", "half", "holiday", "weekday", "week"}
SOON = timedelta(days=21)
"""A day so near to the writing is taken to be that one, whatever else suggests another year."""


class Dated(NamedTuple):
    value: str
    basis: Basis = "absolute"
    readings: tuple[str, ...] = ()


class _Occurrence(NamedTuple):
    start: date
    end: date
    value: str


def dated(match: Match, context: Context) -> Dated:
    """Work out a date. One that no calendar has is a ValueError or an OverflowError."""
    fields = match.fields
    if "value" in fields:
        return Dated(fields["value"], "writing" if "_REF" in fields["value"] else "absolute")
    if "one" in fields:
        return _in_figures(fields, context)
    if "decade" in fields or "century" in fields:
        return Dated(_long_period(fields, context))
    if "ending" in fields:
        return _quarter_ending(match, context)
    if "year" in fields:
        return Dated(_in_year(_year(match, context), fields))
    if "unit" in fields:
        return _counted(match, context)
    return _chosen(fields, context)


def _quarter_ending(match: Match, context: Context) -> Dated:
    """In "the quarter ended June 30", it is the calendar's quarter that it lies most in."""
    notes = tuple(note for note in match.notes if note[0] != "ending")
    day = dated(match._replace(notes=notes), context)
    end = read_point(day.value)
    return day._replace(value=end.shifted(-1, "M").value("Q") if end else unknown("Q"))


def _year(match: Match, context: Context) -> str:
    fields = match.fields
    year = fields["year"]
    if "era" in fields:
        return fields["era"].removeprefix("AD") + year.zfill(4)
    if since := fields.get("since"):  # the end of "1936-43"
        end = int(year) if len(year) > 2 else int(since[:2] + year)
        if end <= int(since):
            raise ValueError("a range of years runs forwards")
        return str(end)
    months = [int(month) for month in match.all("month")]
    starts_year_before = len(months) == 2 and months[0] > months[1]  # "November to March 2020"
    return str(int(year) - 1) if starts_year_before else _in_full(year, context)


def _in_full(year: str, context: Context) -> str:
    """Give "98" the century that puts it at most ten years after the writing."""
    if len(year) > 2:
        return year.zfill(4)
    if not (now := read_point(context.written) or read_point(context.anchor)):
        return f"XX{year}"
    latest = now.moment.year + 10
    return f"{latest - (latest - int(year)) % 100:04}"


def _long_period(fields: Mapping[str, str], context: Context) -> str:
    if "century" in fields:
        return f"{fields.get('era', '').removeprefix('AD')}{int(fields['century']) - 1:02}"
    decade = _in_full(f"{fields['decade']}0", context)
    return decade[:2] if decade.endswith("00") and decade < "2000" else decade[:3]


def _in_figures(fields: Mapping[str, str], context: Context) -> Dated:
    """Read 03/04/2024 both ways round. If both are dates, only the year is known."""
    year, readings = _in_full(fields["year"], context), set()
    for day, month in (fields["one"], fields["other"]), (fields["other"], fields["one"]):
        with suppress(ValueError):
            readings.add(_in_year(year, {"day": day, "month": month}))
    if len(readings) == 2:
        return Dated(f"{year}-XX-XX", readings=tuple(sorted(readings)))
    return Dated(min(readings))


def _in_year(year: str, fields: Mapping[str, str]) -> str:
    if rule := _holiday_rule(fields):
        if year.isdigit():
            return holiday(rule, int(year)).isoformat()
        is_fixed = rule[0].isdigit() and "/" not in rule
        return f"{year}-{rule if is_fixed else 'XX-XX'}"
    if "day" in fields:
        month, day = int(fields.get("month", 0)), int(fields["day"])
        date(int(year) if year.isdigit() else 2000, month if "month" in fields else 1, day)
        return f"{year}-{month or 'XX':0>2}-{day:02}"
    if "month" in fields:
        return f"{year}-{int(fields['month']):02}"
    for name, prefix in ("season", ""), ("quarter", "Q"), ("half", "H"):
        if name in fields:
            return f"{year}-{prefix}{fields[name]}"
    if "week" in fields:
        return f"{year}-W{int(fields['week']):02}"
    return f"{year}-WXX-{fields['weekday']}" if "weekday" in fields else year


def _holiday_rule(fields: Mapping[str, str]) -> str | None:
    if "nth" in fields:
        return f"{fields['month']}/{fields['nth']}/{fields['weekday']}"
    return fields.get("holiday")


def _counted(match: Match, context: Context) -> Dated:
    """Count from the writing ("two days ago", "in May last year") or the anchor ("that day")."""
    fields, counts = match.fields, amounts(match)
    step, unit = int(fields.get("step", 0)), counts[-1][1]
    anchor, is_anaphoric = read_point(context.anchor), fields.get("from") == "anchor"
    basis: Basis = "anaphoric" if is_anaphoric else "writing"
    origin = anchor if is_anaphoric else read_point(context.written)
    if any(count is None for count, _ in counts):
        vague = "PAST_REF" if step < 0 else "FUTURE_REF"
        return Dated(unknown(unit) if is_anaphoric else vague, basis)
    if "or" in fields and not (origin and origin.knows(unit)) and context.is_about_now:
        origin = read_point(context.written)
    is_in_mind = anchor is not None and anchor.unit == "Q"
    if "just_ended" in fields and context.tense == "past" and not is_in_mind:
        origin, step = read_point(context.written), -1  # "sales rose in the quarter"
    if "like" in fields and unit == "Y" and is_in_mind:
        origin, unit, basis = anchor, "Q", "anaphoric"  # "against a year earlier"
    unit = fields.get("as", unit)
    is_named = not _NAMES.isdisjoint(fields)
    if origin is None or not origin.knows(unit):
        if origin and origin.knows("D") and unit in CLOCK_UNITS and not is_anaphoric:
            return Dated("PAST_REF" if step < 0 else "FUTURE_REF", basis)
        return Dated(_in_year("XXXX", fields) if is_named else unknown(unit), basis)
    try:
        for count, each in counts:
            origin = origin.shifted(step * float(count or 0), each)
    except (ValueError, OverflowError):
        return Dated("PAST_REF" if step < 0 else "FUTURE_REF", basis)
    if not is_named:
        return Dated(origin.value(unit), basis)
    if unit == "W" and "weekday" in fields:
        days = int(fields["weekday"]) - origin.moment.isoweekday()
        return Dated(origin.shifted(days, "D").value("D"), basis)
    month = {"month": str(origin.moment.month)} if unit == "M" else {}
    return Dated(_in_year(origin.value("Y"), month | fields), basis)


def _chosen(fields: Mapping[str, str], context: Context) -> Dated:
    """Choose among the Mondays, or the Junes, around the writing or the anchor."""
    which = fields.get("which")
    is_yearly = not _NAMES.difference(["day", "weekday"]).isdisjoint(fields)
    needed = "Y" if is_yearly else "M" if "day" in fields else "D"
    is_anaphoric = "from" in fields or (not which and _follows_anchor(context, needed))
    origin = read_point(context.anchor if is_anaphoric else context.written)
    basis: Basis = "anaphoric" if is_anaphoric else "writing" if which else "tense"
    if origin is None or not origin.knows(needed):
        value = unknown("WE") if "weekend" in fields else _in_year("XXXX", fields)
        return Dated(value, basis if which else "absolute")
    if is_anaphoric and is_yearly and not (which and origin.knows("Q")):
        year = origin.moment.year + {"last": -1, "next": 1}.get(which or "", 0)
        if context.is_narrative and origin.knows("M") and "month" in fields:
            # After December, January is the next one.
            months_back = origin.moment.month - int(fields["month"])
            year += months_back > (0 if context.tense == "future" else 6)
        return Dated(_in_year(f"{year:04}", fields), basis)
    # A story moves forwards, so its "on Monday" is the Monday after the anchor.
    side = which or ("future" if is_anaphoric else context.tense)
    return Dated(_nearest(fields, origin, is_yearly, side, context.tense), basis)


def _follows_anchor(context: Context, unit: str) -> bool:
    if not context.written:
        return bool(context.anchor)
    anchor = read_point(context.anchor)
    return context.is_narrative and anchor is not None and anchor.knows(unit)


def _nearest(
    fields: Mapping[str, str], origin: Point, is_yearly: bool, side: str | None, tense: Tense | None
) -> str:
    """Find the nearest occurrence on one side: "last", "past", "this", "future" or "next"."""
    today = origin.moment.date()
    around = list(_occurrences(fields, origin, is_yearly))
    if "day" in fields and "weekday" in fields:
        weekday = int(fields["weekday"])
        around = [each for each in around if each.start.isoweekday() == weekday] or around

    def distance(each: _Occurrence) -> timedelta:
        return max(each.start - today, today - each.end, timedelta())

    nearest = min(around, key=distance)
    if side == "this":
        if is_yearly and distance(nearest):
            around = [each for each in around if each.start.year == today.year]
        side = None if is_yearly else "future" if tense == "present" else tense
    elif side == "past" and is_yearly and "day" in fields and distance(nearest) < SOON:
        side = None  # "announced a meeting on 5 May"
    elif side in ("present", None) and "weekday" in fields and not is_yearly:
        side = "future" if side else "past"  # "the trial begins on Monday"
    elif side == "last" and "month" in fields and "day" not in fields:
        # The month just gone is "last month", and is not called by its name.
        today = today if "from" in fields else origin.shifted(-1, "M").moment.date()
    fitting = {
        "last": [each for each in around if each.end < today],
        "next": [each for each in around if each.start > today],
        "past": [each for each in around if each.start <= today],
        "future": [each for each in around if each.end >= today],
    }.get(side or "")
    return min(fitting or around, key=distance).value


def _occurrences(fields: Mapping[str, str], now: Point, is_yearly: bool) -> Iterator[_Occurrence]:
    if is_yearly:
        for year in range(now.moment.year - 4, now.moment.year + 5):
            with suppress(ValueError):
                yield _yearly(year, fields)
    elif "day" in fields:
        for months in range(-2, 3):
            with suppress(ValueError):
                day = now.shifted(months, "M").moment.date().replace(day=int(fields["day"]))
                yield _Occurrence(day, day, day.isoformat())
    else:
        unit, weekday = ("WE", 6) if "weekend" in fields else ("D", int(fields["weekday"]))
        for weeks in -1, 0, 1:
            point = now.shifted(7 * weeks + weekday - now.moment.isoweekday(), "D")
            day = point.moment.date()
            yield _Occurrence(day, day + timedelta(unit == "WE"), point.value(unit))


def _yearly(year: int, fields: Mapping[str, str]) -> _Occurrence:
    value = _in_year(f"{year:04}", fields)
    if "season" in fields:
        start = Point(datetime(year, SEASON_STARTS[fields["season"]], 1), "SEASON")
    elif "half" in fields:
        start = Point(datetime(year, 6 * int(fields["half"]) - 5, 1), "HALF")
    elif point := read_point(value):
        start = point
    else:
        raise ValueError(f"there is no {value}")
    end = start.shifted(1, start.unit).shifted(-1, "D")
    return _Occurrence(start.moment.date(), end.moment.date(), value)


def recurring(fields: Mapping[str, str]) -> str:
    """Write the date that is the same each time, as in "every Monday"."""
    if "weekend" in fields:
        return unknown("WE")
    return "XXXX-XX-XX" if _NAMES.isdisjoint(fields) else _in_year("XXXX", fields)
