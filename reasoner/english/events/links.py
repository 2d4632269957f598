"""What the three kinds of link have in common."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from reasoner.english.events.dependencies import Word
from reasoner.english.events.recognition import Event

Events: TypeAlias = Mapping[Word, Event]
"""A sentence's events, in order."""


class Time(NamedTuple):
    """A time expression, with its span in the whole text."""

    start: int
    end: int
    type: str
    value: str
    mod: str | None


class Link(NamedTuple):
    tag: str
    """TLINK, SLINK or ALINK."""
    first: Event
    kind: str
    """Its relType."""
    second: Event | Time | None
    """None stands for the time of writing."""
    signal: Word | None = None


def conjoined(word: Word, events: Events) -> list[Event]:
    """The events among a word and its conjuncts."""
    return [events[each] for each in (word, *word.all("conj")) if each in events]
