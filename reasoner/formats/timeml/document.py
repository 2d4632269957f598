"""What a TimeML document says."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from reasoner.evidence import Finding, Source, Statement
from reasoner.temporal import Constraint, Network


class Instance(NamedTuple):
    """One occurrence of an event (a MAKEINSTANCE), and so one interval."""

    eiid: str
    attributes: Mapping[str, str]
    source: Source


class Event(NamedTuple):
    """An EVENT. Without a MAKEINSTANCE it is its own instance, named by its eiid or its eid."""

    eid: str
    words: str
    attributes: Mapping[str, str]
    source: Source
    instances: tuple[Instance, ...]

    @property
    def eiids(self) -> tuple[str, ...]:
        return tuple(instance.eiid for instance in self.instances)


class Time(NamedTuple):
    """A TIMEX3."""

    tid: str
    words: str
    attributes: Mapping[str, str]
    source: Source

    @property
    def value(self) -> str | None:
        return self.attributes.get("value")


class Subordination(NamedTuple):
    """An SLINK between two instances. `kind` is its relType, in capitals."""

    governor: str
    kind: str
    subordinate: str
    source: Source


@dataclass(frozen=True, slots=True)
class Document:
    """A document's annotations. Its intervals are named by their eiids and tids."""

    file: str
    text: str
    events: tuple[Event, ...]
    times: tuple[Time, ...]
    creation_time: Time | None
    constraints: tuple[Statement[Constraint], ...]
    """The TLINKs. One has a context if either of its intervals does."""
    subordinations: tuple[Subordination, ...]
    labels: Mapping[Hashable, str]
    """Each interval's name in claims: its words and its id."""
    contexts: Mapping[str, str]
    """Why an instance is not known to have happened, for each one that is not."""
    findings: tuple[Finding, ...]
    """What was wrong with single elements."""

    def network(self) -> Network:
        """Build the network of all the TLINKs, whatever their context."""
        return Network(self.constraints, label=lambda name: self.labels.get(name, str(name)))
