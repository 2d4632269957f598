"""What is known of an event's time, in a few words."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from reasoner.english.realisation import listed
from reasoner.english.written_dates import written_date
from reasoner.knowledge.timeline.results import Event, Window
from reasoner.temporal import calendar
from reasoner.temporal.constraints import Amount

_MOST_NAMED = 6
_LAST_MOMENT = re.compile(r"T23:59:59\.999$")
_PREHISTORY = -400_000_000_000  # about 10,700 BCE


def dates(event: Event) -> str:
    """Give its bounds, with one pair for both ends if they are the same."""
    if not event.is_dated:
        return ""
    if event.start == event.end:
        return _window(event.start)
    ends = ("starts", event.start), ("ends", event.end)
    return "; ".join(f"{verb} {_window(window)}" for verb, window in ends if window != Window())


def order(event: Event) -> str:
    """Name, by their numbers from 1, the events that it follows and that it is within."""
    related = ("after", event.follows), ("within", event.within)
    return "; ".join(f"{word} {_numbers(others)}" for word, others in related if others)


def _numbers(indexes: Sequence[int]) -> str:
    return listed([str(index + 1) for index in indexes], most=_MOST_NAMED)


def _window(window: Window) -> str:
    earliest, latest = window
    if earliest == latest:
        return _moment(earliest, "on ")
    if math.isfinite(earliest) and math.isfinite(latest):
        return _period(window) or f"between {_moment(earliest)} and {_moment(latest)}"
    if math.isfinite(earliest):
        return f"no earlier than {_moment(earliest)}"
    return f"no later than {_moment(latest)}"


def _period(window: Window) -> str | None:
    """Name the minute, day, month or year that a window is, give or take its last moment."""
    day, _, time = calendar.iso(window.earliest).partition("T")
    minute = f"{day}T{time[:5] or '00:00'}"
    for preposition, name in (("on", minute), ("on", day), ("in", day[:-3]), ("in", day[:-6])):
        period = calendar.period(name)
        if period and period.start == window.earliest and 0 <= period.end - window.latest < 1:
            return f"{preposition} {written_date(name)}"
    return None


def _moment(seconds: Amount, preposition: str = "") -> str:
    if seconds < _PREHISTORY:
        return calendar.describe_date(seconds)
    moment = _LAST_MOMENT.sub("T24:00:00", calendar.iso(seconds))
    return f"{preposition}{written_date(moment) or moment}"
