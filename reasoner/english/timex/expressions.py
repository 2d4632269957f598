"""A time expression, and what it is read against."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from reasoner.english.timex.points import read_point

Tense: TypeAlias = Literal["past", "present", "future"]
Type: TypeAlias = Literal["DATE", "TIME", "DURATION", "SET"]
Basis: TypeAlias = Literal["absolute", "writing", "anaphoric", "tense"]


@dataclass(frozen=True, slots=True)
class Timex:
    """A TIMEX3 over the tokens of a sentence from `first` to `last`, both included."""

    first: int
    last: int
    type: Type
    value: str
    """It has an X wherever the words and their context leave something open."""
    mod: str | None = None
    basis: Basis = "absolute"
    """What the value rests on: the words alone, the date of writing ("yesterday"), the time last
    spoken of ("that day"), or a choice by tense ("on Monday"). The last two are guesses."""
    readings: tuple[str, ...] = ()
    """The values between which the words do not choose, as for 03/04/2024 or "five o'clock"."""


class Context(NamedTuple):
    written: str | None = None
    tense: Tense | None = None
    anchor: str | None = None
    is_narrative: bool = False
    """Whether the text is telling of another time, so that "in May" is counted from the anchor."""

    @property
    def is_anchor_bygone(self) -> bool:
        """Whether the anchor is from before the year that preceded the writing."""
        then, now = read_point(self.anchor), read_point(self.written)
        return then is not None and now is not None and then.moment.year < now.moment.year - 1

    @property
    def is_about_now(self) -> bool:
        """Whether the writing can stand in for an anchor that is missing or too coarse."""
        return not self.anchor or bool(read_point(self.anchor) and not self.is_anchor_bygone)
