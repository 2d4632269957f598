"""The things that a TimeML document marks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from reasoner.evidence import Source


class Instance(NamedTuple):
    """One occurrence of an event (a MAKEINSTANCE), and so one interval."""

    eiid: str
    attributes: Mapping[str, str]
    source: Source


@dataclass(frozen=True, kw_only=True)
class Mention:
    """Some marked words."""

    offset: tuple[int, int] | None = None
    """Their start and end in the document's `text`. None if they lie outside, as a DCT does."""
    sentence_at: Callable[[int], int | None] | None = field(default=None, compare=False, repr=False)

    @property
    def sentence(self) -> int | None:
        """An index into the document's `sentences`, which are found only when asked for."""
        return self.sentence_at(self.offset[0]) if self.offset and self.sentence_at else None


@dataclass(frozen=True)
class Event(Mention):
    """An EVENT. Without a MAKEINSTANCE it is its own instance, named by its eiid or its eid."""

    eid: str
    words: str
    attributes: Mapping[str, str]
    source: Source
    instances: tuple[Instance, ...]

    @property
    def eiids(self) -> tuple[str, ...]:
        return tuple(instance.eiid for instance in self.instances)


@dataclass(frozen=True)
class Time(Mention):
    """A TIMEX3."""

    tid: str
    words: str
    attributes: Mapping[str, str]
    source: Source

    @property
    def value(self) -> str | None:
        return self.attributes.get("value")


class Link(NamedTuple):
    """A TLINK between two intervals. `kind` is its relType in capitals, or None if it is untyped.

    A link with no lid of its own is named by its place among the links: "#1", "#2".
    """

    lid: str
    first: str
    kind: str | None
    second: str
    task: str | None
    source: Source


class Subordination(NamedTuple):
    """An SLINK between two instances. `kind` is its relType, in capitals."""

    governor: str
    kind: str
    subordinate: str
    source: Source
