"""From XML to a document. A faulty element becomes a finding, and the rest is still read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from enum import StrEnum
from functools import cache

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
    tags = xml.parse(data, file)
    if (root := tags[0]).name != "TimeML":
        message = f"expected <TimeML>, not <{root.name}>"
        raise InputError(message, file=file, line=root.line, column=root.column)
    return _Reader(tags).read(_relations(During(during)))


@cache
def _relations(during: During) -> Mapping[str, Relation]:
    reading = Relation.parse(during)
    return _RELATIONS | {"DURING": reading, "DURING_INV": reading.converse}


class _Reader:
    def __init__(self, tags: list[xml.Tag]) -> None:
        self._root = tags[0]
        self._tags: dict[str, list[xml.Tag]] = defaultdict(list)
        for tag in tags:
            self._tags[tag.name].append(tag)
        self._declared: dict[str, xml.Tag] = {}
        self._labels: dict[Hashable, str] = {}
        self._only_instance: dict[str, str] = {}
        self._findings: list[Finding] = []

    def read(self, relations: Mapping[str, Relation]) -> Document:
        times = tuple(self._times())
        events = tuple(self._events())
        subordinations = tuple(self._subordinations())
        instances = (instance for event in events for instance in event.instances)
        contexts = find_contexts(instances, subordinations, self._labels)
        constraints = tuple(self._constraints(relations, contexts))
        return Document(
            file=self._root.file,
            text="".join(tag.text for tag in self._tags["TEXT"] or [self._root]),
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
                words = _words(tag)
                self._labels[tid] = f'"{words or tag.element.get("value", "")}" ({tid})'
                yield Time(tid, words, tag.attributes, tag.source(words))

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
                made[eid].append(Instance(eiid, tag.attributes, tag.source()))
        for eid, tag in events.items():
            words = _words(tag)
            source = tag.source(words)
            if not (instances := made[eid]):
                is_named = tag.element.get("eiid", eid) != eid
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
                yield Subordination(governor, kind, subordinate, tag.source())

    def _constraints(
        self, relations: Mapping[str, Relation], contexts: Mapping[str, str]
    ) -> Iterator[Statement[Constraint]]:
        for tag in self._tags["TLINK"]:
            first, kind, second = self._link(tag, _TO, relations)
            if first and second and kind in relations:
                constraint = Constraint(first, relations[kind], second)
                claim = constraint.describe(self._labels.__getitem__)
                context = contexts.get(first) or contexts.get(second)
                yield Statement(constraint, claim, tag.source(), context=context)

    def _link(
        self, tag: xml.Tag, targets: tuple[str, ...], kinds: Mapping[str, object]
    ) -> tuple[str | None, str, str | None]:
        if tag.element.get("lid"):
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

    def _interval(self, tag: xml.Tag, attributes: tuple[str, ...]) -> str | None:
        name = self._attribute(tag, *attributes)
        if name in self._labels:
            return name
        if name and name not in self._only_instance:
            self._report(tag, "dangling-id", f"no event instance or time has the id {name}")
        return self._only_instance.get(name)

    def _declare(self, tag: xml.Tag, attribute: str, severity: Severity = Severity.ERROR) -> str:
        """Return an element's id, or "" if it has none of its own."""
        name = self._attribute(tag, attribute)
        if name and (earlier := self._declared.setdefault(name, tag)) is not tag:
            message = f"the id {name} is also used on line {earlier.line}"
            self._report(tag, "duplicate-id", message, severity, earlier.source())
            return ""
        return name

    def _attribute(self, tag: xml.Tag, name: str, alternative: str | None = None) -> str:
        value = tag.element.get(name) or (alternative and tag.element.get(alternative))
        if value and (value := value.strip()):
            return value
        wanted = f"{name} or {alternative}" if alternative else name
        self._report(tag, "missing-attribute", f"{tag.name} needs {wanted}")
        return ""

    def _report(
        self,
        tag: xml.Tag,
        code: str,
        message: str,
        severity: Severity = Severity.ERROR,
        *related: Source,
    ) -> None:
        self._findings.append(Finding.at(tag.source(), f"time/{code}", severity, message, related))


def _words(tag: xml.Tag) -> str:
    return " ".join(tag.text.split())


def _creation_time(times: tuple[Time, ...]) -> Time | None:
    functions = {
        time.attributes.get("functionInDocument", "").upper(): time for time in times[::-1]
    }
    return functions.get("CREATION_TIME") or functions.get("PUBLICATION_TIME")
