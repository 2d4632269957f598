"""The time that a text has reached, and so the date that each time expression means."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from reasoner.english import dates
from reasoner.english.segmentation.tokens import Token, tokenize
from reasoner.english.timex import Timex, find
from reasoner.english.timex.expressions import Tense
from reasoner.english.timex.patterns import Match
from reasoner.english.timex.tenses import tense_at

_SENTENCES_IN_REACH = 4
"""How far back "that day" can look."""
_MOST_ANCHORS = 40
_COUNTED_FROM_AN_EVENT = ("later", "earlier", "after", "before", "afterwards", "previously")
_DAY, _CLOCK = re.compile(r"\d{4}-\d\d-\d\d"), re.compile(r".*T(\d\d:\d\d)")
_MONTH_OR_DAY = re.compile(r"\d{4}(-\d\d){1,2}")
_UNITS = {"year": 4, "month": 7, "day": 10}


class Expression(NamedTuple):
    timex: Timex
    """As it is read with no context."""
    tokens: Sequence[Token]
    words: str

    @property
    def is_sharp(self) -> bool:
        """Whether it has clear edges, as "late on Monday" and "that evening" do not."""
        return not self.timex.mod and not re.search("[A-Z]{2}$", self.timex.value.replace("X", "0"))

    @property
    def is_clock(self) -> bool:
        return self.timex.value.startswith("XXXX-XX-XXT") and self.timex.basis == "absolute"

    @property
    def is_complete(self) -> bool:
        return self.timex.basis == "absolute" and "X" not in self.timex.value

    @property
    def tense(self) -> Tense | None:
        return tense_at(self.tokens, Match(self.timex.first, self.timex.last, "", ()))

    def value(self, written: str | None, anchor: str | None, tense: Tense | None) -> str | None:
        found = find(self.tokens, written, tense, anchor)
        timex = next((each for each in found if each.first == self.timex.first), None)
        is_known = timex and timex.value[:3].isdigit() and "X" not in timex.value
        if self.timex.mod in ("BEFORE", "AFTER"):  # "less than a month later" is only a limit
            return None
        return timex.value if timex and is_known and not timex.readings else None

    def neighbour(self, step: int) -> str:
        index = self.timex.first + step if step < 0 else self.timex.last + step
        return self.tokens[index].text.lower() if 0 <= index < len(self.tokens) else ""


def expressions(text: str) -> list[Expression]:
    tokens = tokenize(text)
    found = [each for each in find(tokens, None) if each.type != "SET"]
    return [Expression(t, tokens, text[tokens[t.first].start : tokens[t.last].end]) for t in found]


@dataclass
class Calendar:
    written: str | None = None
    anchor: str | None = None
    """The time last spoken of."""
    is_narrative: bool = False
    """Whether that was given in full, and not by way of the date of writing."""
    age: int = 0
    """How many sentences ago that was."""
    values: dict[str, None] = field(default_factory=dict)
    labels: dict[str, str | None] = field(default_factory=dict)
    """What each wording has meant. None if it was left open, or has meant several times."""

    @classmethod
    def of_all(cls, calendars: Sequence[Calendar]) -> Calendar:
        """What a question about several texts is read against."""
        written = {each.written for each in calendars} - {None}
        joint = cls(written.pop() if len(written) == 1 else None)
        for calendar in calendars:
            joint.values |= calendar.values
            for words, label in calendar.labels.items():
                joint._note(words, label)
        return joint

    def tell(self, found: Sequence[Expression]) -> list[tuple[Expression, str | None]]:
        """Name the date of each expression in a text's next sentence, where that adds anything."""
        self.age += 1
        days = [e.timex.value for e in found if e.is_complete and _DAY.match(e.timex.value)]
        if len(days) == 1 and found[0].is_clock:  # "It left at 08:00 from Hull on 9 May 2022"
            self.anchor, self.age = days[0][:10], 0
        return [*self._told(found)]

    def _told(self, found: Sequence[Expression]) -> Iterator[tuple[Expression, str | None]]:
        for each in found:
            if each.timex.type == "DURATION" and not _is_the_unit(each):
                is_offset = each.neighbour(1) in _COUNTED_FROM_AN_EVENT
                if is_offset and not each.timex.value.startswith("PT"):
                    self.anchor = None
            elif not each.timex.value.endswith("_REF") or each.timex.basis != "writing":
                value, label = self._meant(each)
                if each.words.split()[-1].lower() in _COUNTED_FROM_AN_EVENT:
                    label = None
                if each.is_complete or each.timex.basis == "writing":
                    self.is_narrative = each.is_complete
                if value or not each.is_clock:
                    self.anchor, self.age = value, 0
                if value:
                    self.values[value] = None
                if not each.is_complete:
                    self._note(each.words.lower(), label)
                yield each, label or _unanchored(each)

    def _meant(self, each: Expression) -> tuple[str | None, str | None]:
        if each.is_complete:
            return each.timex.value, _in_full(each)
        tense, anchor = each.tense, self.anchor
        is_recent = self.age <= _SENTENCES_IN_REACH
        if _is_the_unit(each):
            size = _UNITS[each.words.split()[-1].lower()]
            is_known = anchor and is_recent and re.fullmatch(r"[\d-]+", anchor[:size].ljust(size))
            value = anchor[:size] if anchor and is_known else None
        elif each.timex.basis == "writing":
            value = each.value(self.written, None, tense)
        elif each.timex.basis == "anaphoric":
            value = each.value(None, anchor, tense) if is_recent else None
        elif tense not in ("past", "future"):  # "It opens on Monday" may be said of every week
            value = None
        elif each.is_clock:
            value = _rolled_over(each.value(None, anchor, tense), anchor, each)
        elif self._is_telling_of_another_time(each):
            value = _across_new_year(each.value(None, anchor, tense), anchor)
        else:
            value = each.value(self.written, None, tense) if self.written else None
        return value, value and _label(each, value)

    def _is_telling_of_another_time(self, each: Expression) -> bool:
        """Whether "in May" is counted from the last date, rather than from the writing."""
        if not self.anchor or not self.written:
            return bool(self.anchor) and (
                self.age <= _SENTENCES_IN_REACH or len(self.anchor or "") > 4
            )
        is_precise = len(self.anchor) >= (10 if "W" in each.timex.value else 7)
        is_other_year = self.anchor[:4] != self.written[:4]
        is_near = self.age == 0 or (
            is_precise and is_other_year and self.age <= _SENTENCES_IN_REACH
        )
        return self.is_narrative and is_near

    def ask(self, each: Expression) -> str | None:
        """Name the date of an expression in a question, which can look anywhere in the texts."""
        if each.is_complete:
            return _in_full(each)
        if each.timex.type == "DURATION" or each.timex.basis == "anaphoric":
            return self.labels.get(each.words.lower())
        if each.words.lower() in self.labels or not each.is_sharp:
            return self.labels.get(each.words.lower()) or _unanchored(each)
        if (tense := each.tense) not in ("past", "future") and each.timex.basis != "writing":
            return _unanchored(each)
        value = None if each.timex.basis == "writing" else self._among_the_texts(each)
        if self.written and not each.is_clock and not (value and self._mentions(value)):
            is_open = each.timex.basis == "writing" or self._mentions(self.written[:4]) or not value
            value = each.value(self.written, None, tense) if is_open else value
        return _label(each, value) if value else _unanchored(each)

    def _among_the_texts(self, each: Expression) -> str | None:
        """The one time that it can be: one that a text names, or else one near all that they do."""
        anchors = [v for v in self.values if not each.is_clock or "T" in v] or [*self.values]
        if len(anchors) > _MOST_ANCHORS:
            return None
        found = {value for anchor in anchors if (value := each.value(None, anchor, None))}
        found = {*filter(self._mentions, found)} or (set() if "W" in each.timex.value else found)
        return found.pop() if len(found) == 1 else None

    def _mentions(self, value: str) -> bool:
        return any(each.startswith(value) for each in self.values)

    def _note(self, words: str, label: str | None) -> None:
        self.labels[words] = label if self.labels.get(words, label) == label else None


def _is_the_unit(each: Expression) -> bool:
    """In "throughout the year", it is the year last spoken of."""
    article, _, unit = each.words.lower().partition(" ")
    is_placed = each.neighbour(-1) == "throughout" and each.neighbour(1) != "of"
    return article == "the" and unit in _UNITS and is_placed


def _label(each: Expression, value: str) -> str | None:
    if each.timex.mod not in (None, "START", "MID", "END"):
        return None
    # Which day "last Monday" is, and which week is "last week", is a matter of usage.
    is_plain = not re.search(r"(mon|tues|wednes|thurs|fri|satur|sun)day|ago", each.words.lower())
    is_certain = each.is_complete or (
        each.timex.basis == "writing" and is_plain and "W" not in value
    )
    is_named = any(dates.recurring(word) for word in each.words.split()) and not each.is_complete
    return dates.labelled(value, each.words, is_guess=is_named or not is_certain)


def _in_full(each: Expression) -> str | None:
    """Name a complete time that the parser would not know for one: "noon on 5 May 2020"."""
    value, tokens = each.timex.value, each.tokens[each.timex.first : each.timex.last + 1]
    known = dates.period(" ".join(token.text for token in tokens))
    is_new = not known or known.lacks  # as is the first in "from 1 March to 30 June 2019"
    is_decade = len(value) == 3 and each.words.endswith("s")
    is_wanted = is_decade or _CLOCK.fullmatch(value) or _MONTH_OR_DAY.fullmatch(value)
    return _label(each, value) if is_new and is_wanted and not each.timex.mod else None


def _unanchored(each: Expression) -> str | None:
    return "12:00" if each.words.lower() in ("noon", "midday") else None


def _rolled_over(value: str | None, anchor: str | None, each: Expression) -> str | None:
    """After 23:00, or in "from 14:00 until 02:00", the small hours are those of the next day."""
    now, then = _CLOCK.fullmatch(value or ""), _CLOCK.fullmatch(anchor or "")
    if not (value and now and then and now[1] < then[1]):
        return value
    is_end = each.neighbour(-1) in ("to", "until", "till")
    if is_end or (then[1] >= "18:00" and now[1] < "07:00"):
        return f"{date.fromisoformat(value[:10]) + timedelta(days=value < '9999')}{value[10:]}"
    return value


def _across_new_year(value: str | None, anchor: str | None) -> str | None:
    """After a day in December, January is the next one."""
    is_turn = value and anchor and anchor[5:7] in ("10", "11", "12") and "01" <= value[5:7] <= "03"
    if value and anchor and is_turn and value[:4] == anchor[:4]:
        return f"{int(value[:4]) + 1:04}{value[4:]}"
    return value
