"""The things that a TimeML document marks."""

from collections.abc import Mapping
from typing import NamedTuple

from reasoner.evidence import Source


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
