"""A document's ids and the links between them. A faulty element becomes a finding."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property

from reasoner.evidence import Finding, Severity, Source
from reasoner.formats.timeml.contexts import SUBORDINATIONS
from reasoner.formats.timeml.variants import UNTYPED
from reasoner.formats.xml import Element, Tree, name_of, text_of
from reasoner.temporal import Constraint, Relation

# The attributes that can name each end of a link.
FROM = ("eventInstanceID", "timeID", "eventID")
TO = ("relatedToEventInstance", "relatedToTime", "relatedToEvent")
SUBORDINATE = ("subordinatedEventInstance",)


class Index:
    """The elements that have an id of their own, and the links whose ends exist."""

    def __init__(self, tree: Tree, relations: Mapping[str, Relation]) -> None:
        self.tree = tree
        self.relations = relations
        self._findings: list[Finding] = []
        self.declared: dict[str, Element] = {}
        self.times = self._declare_all("TIMEX3", "tid")
        self.events = self._declare_all("EVENT", "eid")
        self.instances: dict[str, Element] = {}
        self.event_of: dict[str, str] = {}
        self._read_instances()
        self._add_implied_instances()
        self.intervals = self.times | self.instances
        self.links = list(self._links("TLINK", TO, relations))
        self.tlinks = {
            element: Constraint(first, relations[kind], second)
            for element, first, kind, second in self.links
            if kind in relations
        }

    @cached_property
    def slinks(self) -> list[tuple[Element, str, str, str]]:
        return list(self._links("SLINK", SUBORDINATE, SUBORDINATIONS))

    @property
    def findings(self) -> list[Finding]:
        _ = self.slinks  # reading them reports their faults
        return self._findings

    def label(self, interval: str) -> str:
        if (time := self.times.get(interval)) is not None:
            return f'"{words_of(time) or time.get("value", "")}" ({interval})'
        event = self.events.get(self.event_of[interval])
        return interval if event is None else f'"{words_of(event)}" ({interval})'

    def interval_named(self, name: str) -> str | None:
        return name if name in self.intervals else self._only_instance.get(name)

    def _read_instances(self) -> None:
        for element in self.tree.elements("MAKEINSTANCE"):
            eiid, eid = self._declare(element, "eiid"), element.get("eventID", "")
            if eid not in self.events:
                eid = self._attribute(element, "eventID")
                if eid and eid not in self.events:
                    self._report(element, "dangling-id", f"no EVENT has the id {eid}")
            if eiid:
                # Its links still constrain each other, even if its event is missing.
                self.instances[eiid], self.event_of[eiid] = element, eid

    def _add_implied_instances(self) -> None:
        instantiated = set(self.event_of.values())
        for eid, element in self.events.items():
            if eid not in instantiated:
                is_named = element.get("eiid", eid) != eid
                eiid = (is_named and self._declare(element, "eiid")) or eid
                self.instances[eiid], self.event_of[eiid] = element, eid

    def _links(
        self, name: str, targets: tuple[str, ...], kinds: Mapping[str, object]
    ) -> Iterator[tuple[Element, str, str, str]]:
        for element in self.tree.elements(name):
            first, second = self._interval(element, FROM), self._interval(element, targets)
            if (kind := element.get("relType", "")) not in kinds:
                kind = self._unusual_kind(element, kinds)
            if first and first == second:
                message = f"{self.label(first)} is linked to itself"
                self._report(element, "self-link", message, Severity.WARNING)
            if first and second:
                yield element, first, kind, second

    def _unusual_kind(self, link: Element, kinds: Mapping[str, object]) -> str:
        name, kind = name_of(link), link.get("relType", "").strip().upper()
        if name == "TLINK" and kind in UNTYPED:
            return ""
        if not kind:
            self._report_missing(link, "relType")
        elif kind not in kinds:
            advice = suggestion(kind, kinds) or f"; use one of {', '.join(kinds)}"
            self._report(link, "unknown-relation", f"{kind} is no relType of {name}{advice}")
        return kind

    def _interval(self, element: Element, attributes: tuple[str, ...]) -> str | None:
        for attribute in attributes:
            if name := element.get(attribute):
                if name in self.intervals:
                    return name  # nearly always, and with nothing to tidy or report
                break
        name = self._attribute(element, *attributes)
        if not (interval := self.interval_named(name)) and name:
            self._report(element, "dangling-id", f"no event instance or time has the id {name}")
        return interval

    @cached_property
    def _only_instance(self) -> dict[str, str]:
        """An event's id can stand for its instance, if it has just one."""
        counts = Counter(eid for eid in self.event_of.values() if eid in self.events)
        return {eid: eiid for eiid, eid in self.event_of.items() if counts[eid] == 1}

    def _declare_all(self, name: str, attribute: str) -> dict[str, Element]:
        elements = self.tree.elements(name)
        return {key: element for element in elements if (key := self._declare(element, attribute))}

    def _declare(self, element: Element, attribute: str) -> str:
        """Return an element's id, or "" if it has none of its own."""
        if not (name := element.get(attribute, "").strip()):
            self._report_missing(element, attribute)
        elif (earlier := self.declared.setdefault(name, element)) is not element:
            source = self.tree.source(earlier)
            message = f"the id {name} is also used on line {source.line}"
            self._report(element, "duplicate-id", message, Severity.ERROR, source)
            return ""
        return name

    def _attribute(self, element: Element, *names: str) -> str:
        for name in names:
            if value := element.get(name, "").strip():
                return value
        self._report_missing(element, " or ".join(names))
        return ""

    def _report_missing(self, element: Element, wanted: str) -> None:
        self._report(element, "missing-attribute", f"{name_of(element)} needs {wanted}")

    def _report(
        self,
        element: Element,
        code: str,
        message: str,
        severity: Severity = Severity.ERROR,
        *related: Source,
    ) -> None:
        source = self.tree.source(element)
        self._findings.append(Finding.at(source, f"time/{code}", severity, message, related))


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Words to end a message with, if one of the choices is a near miss."""
    by_capitals = {choice.upper(): choice for choice in choices}
    near = get_close_matches(word[:100].upper(), by_capitals, n=1, cutoff=0.7)
    return f"; did you mean {by_capitals[near[0]]}?" if near else ""


def words_of(element: Element) -> str:
    return " ".join(text_of(element).split())
