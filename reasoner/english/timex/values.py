"""The type and value of one expression, in a given context."""

from collections.abc import Sequence

from reasoner.english.timex.amounts import duration
from reasoner.english.timex.clocks import clock_readings
from reasoner.english.timex.days import Dated, dated, recurring
from reasoner.english.timex.expressions import Context, Timex, Type
from reasoner.english.timex.patterns import Match
from reasoner.english.timex.points import read_point
from reasoner.errors import InputError
from reasoner.temporal.calendar.dates import read_date

_DAY_FIELDS = frozenset(["year", "month", "day", "weekday", "holiday", "unit"])


def names_a_day(match: Match) -> bool:
    return not _DAY_FIELDS.isdisjoint(match.fields)


def normalised(match: Match, context: Context) -> Timex | None:
    """None if it names a day that no calendar has."""
    fields = match.fields
    has_clock = "hour" in fields or "part" in fields
    kind: Type
    try:
        if match.kind == "duration":
            kind, meant = "DURATION", Dated(fields.get("value") or duration(match))
        elif match.kind == "set":
            kind, meant = "SET", Dated(duration(match) if "unit" in fields else recurring(fields))
        else:
            is_bare = has_clock and not names_a_day(match)
            meant = _day_in_mind(match, context) if is_bare else dated(match, context)
            kind = "TIME" if has_clock or meant.value[10:11] == "T" else "DATE"
        if has_clock and meant.value.count("-") == 2:
            meant = _at_clock(meant, clock_readings(fields))
        if kind in ("DATE", "TIME") and not meant.value.endswith("_REF"):
            read_date(meant.value)
    except (ValueError, OverflowError, InputError):
        return None
    mod = fields.get("mod")
    return Timex(match.first, match.last, kind, meant.value, mod, meant.basis, meant.readings)


def _day_in_mind(match: Match, context: Context) -> Dated:
    """Find the day of a bare "at noon": the one last spoken of, or else that of writing."""
    then, now = read_point(context.anchor), read_point(context.written)
    if context.tense != "present":  # "the shop opens at noon"
        if then and then.knows("D"):
            return Dated(then.value("D"), "anaphoric")
        if now and now.knows("D") and context.is_about_now:
            is_last_night = "overnight" in match.fields and context.tense == "past"
            return Dated(now.shifted(-is_last_night, "D").value("D"), "tense")
    return Dated("XXXX-XX-XX")


def _at_clock(day: Dated, clocks: Sequence[str]) -> Dated:
    clock = clocks[0] if len(clocks) == 1 else f"XX{clocks[0][2:]}"
    readings = tuple(f"{each}T{time}" for each in day.readings or [day.value] for time in clocks)
    return Dated(f"{day.value}T{clock}", day.basis, readings if len(readings) > 1 else ())
