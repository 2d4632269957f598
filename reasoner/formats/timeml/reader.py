"""From XML to a document. A faulty element becomes a finding, and the rest is still read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity, Source, Statement
from reasoner.formats import xml
from reasoner.formats.timeml.contexts import SUBORDINATIONS, find_contexts
from reasoner.formats.timeml.document import Document, Event, Instance, Subordination, Time
from reasoner.temporal import Constraint, Relation


class During(StrEnum):
    """The readings of TimeML's DURING, which its guidelines leave open."""

    EQUALS = "equals"
    DURING = "during"
    WITHIN = "during, starts, finishes or equals"


_RELATIONS = {
    "BEFORE": Relation.BEFORE,
    "AFTER": Relation.AFTER,
    "IBEFORE": Relation.MEETS,
    "IAFTER": Relation.MET_BY,
    "INCLUDES": Relation.CONTAINS,
    "IS_INCLUDED": Relation.DURING,
    "BEGINS": Relation.STARTS,
    "BEGUN_BY": Relation.STARTED_BY,
    "ENDS": Relation.FINISHES,
    "ENDED_BY": Relation.FINISHED_BY,
    "SIMULTANEOUS": Relation.EQUALS,
    "IDENTITY": Relation.EQUALS,
}
# The attributes that can name each end of a link.
_FROM = ("eventInstanceID", "timeID")
_TO = ("relatedToEventInstance", "relatedToTime")
_SUBORDINATE = ("subordinatedEventInstance",)


def loads(data: bytes, file: str, *, during: During | str = During.EQUALS) -> Document:
    """Read a document. `file` names it in sources; XML that is not TimeML is an `InputError`."""
    reading = Relation.parse(During(during))
    relations = _RELATIONS | {"DURING": reading, "DURING_INV": reading.converse}
    return _Reader(xml.parse(data, file), file).read(relations)


class _Tag(NamedTuple):
    name: str
    attributes: dict[str, str]
    source: Source
    element: xml.Element


class _Reader:
    def __init__(self, elements: Mapping[xml.Element, Source], file: str) -> None:
        self._file = file
        self._tags: dict[str, list[_Tag]] = defaultdict(list)
        for element, source in elements.items():
            name = element.tag.rpartition("}")[2]
            attributes: dict[str, str] = dict(element.items())  # type: ignore[arg-type]
            self._tags[name].append(_Tag(name, attributes, source, element))
        self._root = next(iter(self._tags.values()))[0]
        self._declared: dict[str, Source] = {}
        self._labels: dict[Hashable, str] = {}
        self._only_instance: dict[str, str] = {}
        self._findings: list[Finding] = []

    def read(self, relations: Mapping[str, Relation]) -> Document:
        if self._root.name != "TimeML":
            place = self._root.source
            message = f"expected <TimeML>, not <{self._root.name}>"
            raise InputError(message, file=self._file, line=place.line, column=place.column)
        times = tuple(self._times())
        events = tuple(self._events())
        subordinations = tuple(self._subordinations())
        instances = (instance for event in events for instance in event.instances)
        contexts = find_contexts(instances, subordinations, self._labels)
        constraints = tuple(self._constraints(relations, contexts))
        return Document(
            file=self._file,
            text="".join(xml.text_of(tag.element) for tag in self._tags["TEXT"] or [self._root]),
            events=events,
            times=times,
            creation_time=_creation_time(times),
            constraints=constraints,
            subordinations=subordinations,
            labels=self._labels,
            contexts=contexts,
            findings=tuple(self._findings),
        )

    def _times(self) -> Iterator[Time]:
        for tag in self._tags["TIMEX3"]:
            if tid := self._declare(tag, "tid"):
                words, source = _mention(tag)
                self._labels[tid] = f'"{words or tag.attributes.get("value", "")}" ({tid})'
                yield Time(tid, words, tag.attributes, source)

    def _events(self) -> Iterator[Event]:
        events = {eid: tag for tag in self._tags["EVENT"] if (eid := self._declare(tag, "eid"))}
        made = defaultdict(list)
        for tag in self._tags["MAKEINSTANCE"]:
            eiid, eid = self._declare(tag, "eiid"), self._attribute(tag, "eventID")
            if eid and eid not in events:
                self._report(tag, "dangling-id", f"no EVENT has the id {eid}")
            if eiid:
                # Its links still constrain each other, even if its event is missing.
                self._labels[eiid] = eiid
                made[eid].append(Instance(eiid, tag.attributes, tag.source))
        for eid, tag in events.items():
            words, source = _mention(tag)
            if not (instances := made[eid]):
                is_named = tag.attributes.get("eiid", eid) != eid
                eiid = (is_named and self._declare(tag, "eiid")) or eid
                instances = [Instance(eiid, tag.attributes, source)]
            for instance in instances:
                self._labels[instance.eiid] = f'"{words}" ({instance.eiid})'
            if len(instances) == 1:
                self._only_instance[eid] = instances[0].eiid
            yield Event(eid, words, tag.attributes, source, tuple(instances))

    def _subordinations(self) -> Iterator[Subordination]:
        for tag in self._tags["SLINK"]:
            governor, kind, subordinate = self._link(tag, _SUBORDINATE, SUBORDINATIONS)
            if governor and subordinate:
                yield Subordination(governor, kind, subordinate, tag.source)

    def _constraints(
        self, relations: Mapping[str, Relation], contexts: Mapping[str, str]
    ) -> Iterator[Statement[Constraint]]:
        for tag in self._tags["TLINK"]:
            first, kind, second = self._link(tag, _TO, relations)
            if first and second and kind in relations:
                constraint = Constraint(first, relations[kind], second)
                claim = constraint.describe(self._labels.__getitem__)
                context = contexts.get(first) or contexts.get(second)
                yield Statement(constraint, claim, tag.source, context=context)

    def _link(
        self, tag: _Tag, targets: tuple[str, ...], kinds: Mapping[str, object]
    ) -> tuple[str | None, str, str | None]:
        if "lid" in tag.attributes:
            # Nothing refers to a link, so a repeated id leaves no doubt about the meaning.
            self._declare(tag, "lid", Severity.WARNING)
        first, second = self._interval(tag, _FROM), self._interval(tag, targets)
        kind = self._attribute(tag, "relType").upper()
        if kind and kind not in kinds:
            message = f"{kind} is no relType of {tag.name}; use one of {', '.join(kinds)}"
            self._report(tag, "unknown-relation", message)
        if first and first == second:
            message = f"{self._labels[first]} is linked to itself"
            self._report(tag, "self-link", message, Severity.WARNING)
        return first, kind, second

    def _interval(self, tag: _Tag, attributes: tuple[str, ...]) -> str | None:
        name = self._attribute(tag, *attributes)
        if name in self._labels:
            return name
        if name and name not in self._only_instance:
            self._report(tag, "dangling-id", f"no event instance or time has the id {name}")
        return self._only_instance.get(name)

    def _declare(self, tag: _Tag, attribute: str, severity: Severity = Severity.ERROR) -> str:
        """Return an element's id, or "" if it has none of its own."""
        name = self._attribute(tag, attribute)
        if earlier := self._declared.get(name):
            message = f"the id {name} is also used on line {earlier.line}"
            self._report(tag, "duplicate-id", message, severity, earlier)
            return ""
        if name:
            self._declared[name] = tag.source
        return name

    def _attribute(self, tag: _Tag, *alternatives: str) -> str:
        for name in alternatives:
            if value := tag.attributes.get(name, "").strip():
                return value
        self._report(tag, "missing-attribute", f"{tag.name} needs {' or '.join(alternatives)}")
        return ""

    def _report(
        self,
        tag: _Tag,
        code: str,
        message: str,
        severity: Severity = Severity.ERROR,
        *related: Source,
    ) -> None:
        self._findings.append(Finding.at(tag.source, f"time/{code}", severity, message, related))


def _mention(tag: _Tag) -> tuple[str, Source]:
    words = " ".join(xml.text_of(tag.element).split())
    return words, Source(tag.source.file, tag.source.line, tag.source.column, words)


def _creation_time(times: tuple[Time, ...]) -> Time | None:
    functions = {
        time.attributes.get("functionInDocument", "").upper(): time for time in times[::-1]
    }
    return functions.get("CREATION_TIME") or functions.get("PUBLICATION_TIME")
