"""A timeline, as callers see it. The attributes are the keys of its JSON."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from reasoner.evidence import JSON_SCHEMA, Assumption, Finding, Source, Unread
from reasoner.temporal import calendar
from reasoner.temporal.constraints import Amount


class Window(NamedTuple):
    """When something can be, in seconds from 1970 UTC. A limit itself may be out of reach."""

    earliest: Amount = -math.inf
    latest: Amount = math.inf


@dataclass(frozen=True, slots=True)
class Event:
    """One event. `follows` and `within` hold indexes into the timeline's events."""

    label: str
    iri: str
    description: str
    """Its label, with who did it and to what."""
    source: Source | None
    start: Window
    end: Window
    sources: tuple[Source, ...]
    """The lines that its earliest and latest times rest on."""
    sources_complete: bool
    """False if the middle of a long chain of lines was left out."""
    follows: tuple[int, ...]
    """What has ended by its start, less whatever has ended by the start of one of those."""
    within: tuple[int, ...]
    """What it is said to lie within."""

    @property
    def earliest_start(self) -> str | None:
        return _iso(self.start.earliest)

    @property
    def latest_start(self) -> str | None:
        return _iso(self.start.latest)

    @property
    def earliest_end(self) -> str | None:
        return _iso(self.end.earliest)

    @property
    def latest_end(self) -> str | None:
        return _iso(self.end.latest)

    @property
    def is_dated(self) -> bool:
        return any(map(math.isfinite, (*self.start, *self.end)))

    def to_json(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "iri": self.iri,
            "description": self.description,
            "source": self.source and _place(self.source),
            "earliest_start": self.earliest_start,
            "latest_start": self.latest_start,
            "earliest_end": self.earliest_end,
            "latest_end": self.latest_end,
            "sources": [*map(_place, self.sources)],
            "sources_complete": self.sources_complete,
            "follows": [*self.follows],
            "within": [*self.within],
        }


@dataclass(frozen=True, slots=True)
class LeftOut:
    """An event that is mentioned, but is not known to have happened."""

    label: str
    reason: str
    source: Source | None


@dataclass(frozen=True, slots=True)
class Timeline:
    """Events, none of which is listed before one that is known to start earlier.

    Their places in the list say no more than that: what is known is in each event.
    """

    events: tuple[Event, ...]
    left_out: tuple[LeftOut, ...]
    assumptions: tuple[Assumption, ...]
    dropped: tuple[Assumption, ...]
    """The assumptions that were given up, since they conflict with something firmer."""
    findings: tuple[Finding, ...]
    """Conflicts, which were set aside, and values and axioms that were not applied."""
    unread: tuple[Unread, ...]

    @property
    def schema(self) -> int:
        return JSON_SCHEMA

    def __iter__(self) -> Iterator[Event]:
        return iter(self.events)

    def __len__(self) -> int:
        return len(self.events)

    def to_json(self) -> dict[str, Any]:
        return {
            "schema": self.schema,
            "events": [each.to_json() for each in self.events],
            "left_out": [*map(asdict, self.left_out)],
            "assumptions": [*map(asdict, self.assumptions)],
            "dropped": [*map(asdict, self.dropped)],
            "findings": [each.to_json() for each in self.findings],
            "unread": [*map(asdict, self.unread)],
        }

    def to_svg(self) -> str:
        """Draw the events, in a picture that needs no other file and suits light and dark."""
        from reasoner.knowledge.timeline.drawing import draw

        return draw(self)

    def _repr_svg_(self) -> str:
        from reasoner.knowledge.timeline.drawing import MOST_IN_A_NOTEBOOK, draw

        return draw(self, MOST_IN_A_NOTEBOOK)


def _iso(seconds: Amount) -> str | None:
    return f"{calendar.iso(seconds)}Z" if math.isfinite(seconds) else None


def _place(source: Source) -> dict[str, Any]:
    # Twenty times as fast as asdict, and a long timeline cites millions.
    return {"file": source.file, "line": source.line, "column": source.column, "text": source.text}
