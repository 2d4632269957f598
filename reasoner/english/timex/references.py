"""The times that a text has spoken of, and which of them its next expression is counted from.

News counts from the writing, and a story from where it has got to. Most texts are some of each.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from reasoner.english.segmentation.tokens import Token
from reasoner.english.timex.amounts import amounts
from reasoner.english.timex.days import SOON
from reasoner.english.timex.expressions import Context, Tense, Timex
from reasoner.english.timex.patterns import Match, has_cue
from reasoner.english.timex.points import Point, read_point

_REMEMBERED = 12
_WORDS_IN_REACH = 15
_SENTENCES_IN_REACH = 2
_MONTHS_IN_REACH = range(-1, 6)
"""How far a story is likely to move from one date to the next."""


class Place(NamedTuple):
    """An expression, and the words around it."""

    match: Match
    tokens: Sequence[Token]
    sentence: int

    @property
    def before(self) -> list[str]:
        first = self.match.first
        return [
            token.text.lower() for token in self.tokens[max(first - _WORDS_IN_REACH, 0) : first]
        ]

    def follows(self, name: str) -> bool:
        return has_cue(name, *self.before[-1:])

    def narrows(self, other: Place) -> bool:
        """Whether it goes on from the other, as in "in 1997, on May 5"."""
        is_next = self.sentence == other.sentence and self.match.first == other.match.last + 3
        return is_next and self.before[-2:] == [",", "on"] and not other.is_aside

    @property
    def is_aside(self) -> bool:
        """The likes of "the 1996 law" and "who fled in 1996" do not take the story there."""
        in_relative_clause = has_cue("relatives", *self.before[-8:])
        is_inserted = self.before[-3:-2] == [","] and self._after == ","  # "Bo, born in 1931,"
        is_named = self.follows("determiners") or self.before[-1:] == ["since"]
        return is_named or in_relative_clause or is_inserted

    @property
    def is_entry(self) -> bool:
        """Whether it heads an item of a chronology, as in "May 5: The trial opens"."""
        is_first = not any(map(str.isalnum, self.before))
        return is_first and has_cue("entry_marks", self._after)

    @property
    def is_alone(self) -> bool:
        rest = [*self.tokens[: self.match.first], *self.tokens[self.match.last + 1 :]]
        return not any(token.text.isalnum() for token in rest)

    @property
    def is_comparison(self) -> bool:
        """In "up from a year ago", it is only the yardstick."""
        is_counted = self.tokens[self.match.last].text.lower() in ("ago", "earlier")
        is_year_back = is_counted and amounts(self.match) == [(Fraction(1), "Y")]
        return is_year_back and has_cue("comparing", *self.before)

    @property
    def is_modifier(self) -> bool:
        """In "Monday's vote" and "the May 5 vote", the clause's tense is not that of the vote."""
        return self.follows("determiners") or self._after == "'s"

    @property
    def _after(self) -> str:
        return "".join(
            token.text for token in self.tokens[self.match.last + 1 : self.match.last + 2]
        )


class _Mention(NamedTuple):
    value: str
    point: Point | None
    place: Place

    def knows(self, unit: str) -> bool:
        return self.point is not None and self.point.knows(unit)


class References:
    def __init__(self, written: str | None) -> None:
        self._written, self._now = written, read_point(written)
        self._mentions: deque[_Mention] = deque(maxlen=_REMEMBERED)
        """The latest comes first."""
        self._entry: str | None = None
        self._quarter: str | None = None
        self._days: dict[str, Timex] = {}
        """What each day's name has meant."""
        self._is_topical = False
        """Whether the text has spoken of its own time, as a biography does not."""

    def note(self, timex: Timex, place: Place) -> None:
        """A time of unknown date is noted too: what is counted from it must stay unknown."""
        if not can_anchor(timex):
            return
        value, point = timex.value, read_point(timex.value)
        is_dateline = point and point.unit == "D" and not self._mentions and place.is_alone
        if is_dateline and not self._written:
            self._written, self._now = value, point
        self._is_topical |= Context(self._written, None, value).is_about_now
        if place.is_comparison or (point and point.unit == "Q" and "like" in place.match.fields):
            return
        last = self._mentions[0].place if self._mentions else None
        follows_news = last and last.sentence == place.sentence and not last.is_aside
        if not (follows_news and place.follows("reporting")):  # "..., police said on Monday"
            self._mentions.appendleft(_Mention(value, point, place))
        if point and place.is_entry:
            self._entry = value
        if point and point.unit == "Q":
            self._quarter = value
        if point and point.knows("D") and (name := _name_of_day(place)):
            self._days[name] = timex

    def context(self, place: Place) -> Context:
        """Give the writing, and the time last spoken of."""
        fields = place.match.fields
        is_of_quarter = place.is_comparison or (fields.get("unit") == "Q" and "from" in fields)
        if self._quarter and (is_of_quarter or fields.get("as") == "Q"):
            return Context(self._written, None, self._quarter)
        return Context(self._written, None, self._mentions[0].value if self._mentions else None)

    def earlier_anchors(self, place: Place) -> Iterator[str]:
        """List what "the next day" may follow, if the time last spoken of was only in passing."""
        for passed, mention in zip(self._mentions, [*self._mentions][1:], strict=False):
            is_passing = passed.place.is_aside or passed.place.follows("reporting")
            if not is_passing or place.sentence - mention.place.sentence > _SENTENCES_IN_REACH:
                return
            yield mention.value

    def story(self, timex: Timex, place: Place, tense: Tense | None) -> Context | None:
        """Find what "May 5" is counted from, if not from the writing, as it was for `timex`."""
        point = read_point(timex.value)
        if not (point and self._now):
            return None
        if place.is_entry and self._entry:
            return Context(self._written, "future", self._entry, is_narrative=True)
        anchor = self._same_day(point, place, tense)
        if not anchor and (tense in ("past", None) or place.is_entry):
            anchor = self._nearby(point, place, self._now) or self._bygone(point, place)
        return Context(self._written, tense, anchor, is_narrative=True) if anchor else None

    def _same_day(self, point: Point, place: Place, tense: Tense | None) -> str | None:
        """After "May 5, 1996", "the May 5 raid" is that day again."""
        known = self._days.get(_name_of_day(place) or "")
        if not known or ("month" in place.match.fields and self._is_these_days(point)):
            return None
        is_same = place.is_modifier or not tense or (tense == "past" and known.basis != "tense")
        is_recent = "month" in place.match.fields or known.basis == "tense"
        return known.value if is_same and is_recent else None

    def _nearby(self, point: Point, place: Place, now: Point) -> str | None:
        """A month is placed by the one just spoken of, if it is nearer to that than to now."""
        last = next((each for each in self._mentions if not each.place.follows("reporting")), None)
        if not (last and last.point and _is_in_year(place)):
            return None
        age, ago = place.sentence - last.place.sentence, _months(point, now)
        if age > _SENTENCES_IN_REACH or last.point.moment.year >= now.moment.year:
            return None
        if place.narrows(last.place):
            return last.value
        if not _is_in_year(last.place):
            return None
        is_paired = not age and last.place.follows("dating") and place.follows("dating")
        if is_paired and not last.place.is_aside and not self._is_these_days(point):
            return last.value  # "joined in May 1990 and left in December"
        if not (last.knows("M") and point.knows("M")) or _months(last.point, now) < 12:
            return None
        gap = (_months(last.point, point) - _MONTHS_IN_REACH[0]) % 12 + _MONTHS_IN_REACH[0]
        is_near = gap == 0 and point.knows("D") if last.place.is_aside else gap in _MONTHS_IN_REACH
        return last.value if is_near and abs(gap) < abs(ago) else None

    def _bygone(self, point: Point, place: Place) -> str | None:
        """A text tells of the past until it first speaks of its own time."""
        last = next((each for each in self._mentions if not each.place.is_aside), None)
        if self._is_topical or not last or place.follows("reporting"):
            return None
        if "weekday" in place.match.fields and "month" not in place.match.fields:
            is_next = place.sentence - last.place.sentence <= 1 and place.before[-1:] == ["on"]
            is_news = has_cue("reporting", *(token.text for token in place.tokens))
            return last.value if is_next and not is_news else None
        return None if self._is_these_days(point) and not last.knows("M") else last.value

    def _is_these_days(self, point: Point) -> bool:
        now = self._now
        return now is not None and point.knows("D") and abs(point.moment - now.moment) < SOON


def can_anchor(timex: Timex) -> bool:
    return timex.type in ("DATE", "TIME") and not timex.value.endswith("_REF")


def _name_of_day(place: Place) -> str | None:
    fields = place.match.fields
    if "month" in fields and "day" in fields:
        return f"{int(fields['month'])}-{int(fields['day'])}"
    return None if "month" in fields else fields.get("weekday")


def _is_in_year(place: Place) -> bool:
    return not {"month", "season", "holiday"}.isdisjoint(place.match.fields)


def _months(first: Point, second: Point) -> int:
    return (second.moment.year - first.moment.year) * 12 + second.moment.month - first.moment.month
