"""English text, or a document's own, annotated afresh."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import count

from reasoner.english import events
from reasoner.formats.timeml import values
from reasoner.formats.timeml.conversion import convert
from reasoner.formats.timeml.document import Document
from reasoner.formats.timeml.marks import COMMENT, Mark, render
from reasoner.formats.timeml.reader import loads
from reasoner.formats.timeml.variants import During, Variant, fine
from reasoner.formats.xml import ASIDES, attributes_of, name_of, serialise
from reasoner.temporal import Constraint, Network

_ANNOTATIONS = (
    "EVENT",
    "TIMEX3",
    "SIGNAL",
    "MAKEINSTANCE",
    "TLINK",
    "SLINK",
    "ALINK",
    "CONFIDENCE",
)
_REFERENCES = ("anchorTimeID", "beginPoint", "endPoint", "valueFromFunction")
_TO_INSTANCE = {"SLINK": "subordinatedEventInstance"}
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_UNKNOWN_DAY = "XXXX-XX-XX"


def from_text(sentences: Iterable[str], name: str, written: str | None, file: str) -> Document:
    """Annotate sentences, each as a paragraph, in TempEval-3's layout. `written` is an ISO date."""
    creation = {"tid": "t0", "type": "DATE", "value": written or _UNKNOWN_DAY}
    creation |= {"temporalFunction": "false", "functionInDocument": "CREATION_TIME"}
    body = "\n\n".join(sentences)
    text, marks = "\n", list[Mark]()
    for tag, content in ("DOCID", name), ("DCT", creation["value"]), ("TEXT", f"\n{body}\n"):
        marks.append(Mark(tag, len(text), len(text) + len(content)))
        if tag == "DCT":
            marks.append(Mark("TIMEX3", marks[-1].start, marks[-1].end, creation))
        text += _NOT_IN_XML.sub(" ", content) + "\n"
    return _Draft(Mark("TimeML", 0, 0), text, marks, file).annotated()


def reparse(document: Document) -> Document:
    """Replace all of a document's annotations but its creation time. Its text and layout stay."""
    if document.variant is Variant.TEMPEVAL1:
        document = loads(convert(document, Variant.TIMEML)[0], document.file)
    root, layout, creation = document.index.tree.root, document.layout, document.creation_time
    kept = document.index.times[creation.tid] if creation else None
    marks = []
    for node in root.iterdescendants():
        if isinstance(node, ASIDES):
            marks.append(Mark(COMMENT, *layout.spans[node], origin=node))
        elif kept is not None and node is kept:
            own = {k: v for k, v in attributes_of(node).items() if k not in _REFERENCES}
            marks.append(Mark("TIMEX3", *layout.spans[node], own))
        elif name_of(node) not in _ANNOTATIONS:
            marks.append(Mark(name_of(node), *layout.spans[node], attributes_of(node)))
    end = max([len(layout.whole.rstrip()), *(mark.end for mark in marks)])
    top = Mark(name_of(root), 0, 0, attributes_of(root))
    return _Draft(top, layout.whole[:end] + "\n", marks, document.file).annotated()


class _Draft:
    """A document that has no annotation yet but its creation time."""

    def __init__(self, root: Mark, text: str, marks: list[Mark], file: str) -> None:
        self._root, self._text, self._marks, self._file = root, text, marks, file
        self._standoff: list[tuple[str, dict[str, str]]] = []
        self._bare = self._document()
        self._edges = sorted({edge for mark in marks for edge in (mark.start, mark.end)})
        self._creation = creation = self._bare.creation_time
        self._ids: dict[object, str] = {None: creation.tid} if creation else {}

    def annotated(self) -> Document:
        found = events.annotate(self._bare.text, self._bare.sentences, self._written())
        self._add_times(found.times)
        self._add_events(found.events)
        links = [each for each in found.links if {each.first, each.second} <= self._ids.keys()]
        self._add_links([*self._consistent(links)])
        return self._document()

    def _written(self) -> str | None:
        value = self._creation.value if self._creation else None
        with suppress(ValueError):
            return date.fromisoformat((value or "").strip().partition("T")[0][:10]).isoformat()
        return None

    def _add_times(self, times: Iterable[events.Time]) -> None:
        tids = (tid for number in count(1) if (tid := f"t{number}") != self._ids.get(None))
        for time, tid in zip(times, tids, strict=False):
            attributes = {"tid": tid, "type": time.type, "value": time.value}
            attributes |= {"mod": time.mod} if time.mod else {}
            if self._mark("TIMEX3", time.start, time.end, attributes):
                self._ids[time] = tid

    def _add_events(self, found: Iterable[events.Event]) -> None:
        for number, event in enumerate(found, 1):
            eid, eiid = f"e{number}", f"ei{number}"
            attributes = {"eid": eid, "class": event.kind}
            if self._mark("EVENT", event.word.start, event.word.end, attributes):
                self._ids[event] = eiid
                group = {name: value for name, value in event.group._asdict().items() if value}
                instance = {"eiid": eiid, "eventID": eid, "pos": event.pos}
                self._standoff.append(("MAKEINSTANCE", instance | group))

    def _consistent(self, links: Sequence[events.Link]) -> Iterator[events.Link]:
        """Keep a pair's first TLINK, if it can hold with the values and the links before it."""
        network = Network(fact.content for fact in values.facts(self._document()))
        if not network.is_consistent():
            network = Network()
        pairs = set()
        for link in links:
            first, second = self._ids[link.first], self._ids[link.second]
            if (pair := (link.tag, frozenset((first, second)))) in pairs:
                continue
            if link.tag == "TLINK":
                constraint = Constraint(first, fine(During.EQUALS)[link.kind], second)
                network.add(constraint)
                if not network.is_consistent():
                    network.retract(constraint)
                    continue
            pairs.add(pair)
            yield link

    def _add_links(self, links: Sequence[events.Link]) -> None:
        sids = {}
        signals = {link.signal for link in links if link.signal}
        for number, word in enumerate(sorted(signals, key=lambda word: word.start), 1):
            if self._mark("SIGNAL", word.start, word.end, {"sid": f"s{number}"}):
                sids[word] = f"s{number}"
        for number, link in enumerate(links, 1):
            to_instance = _TO_INSTANCE.get(link.tag, "relatedToEventInstance")
            to = to_instance if isinstance(link.second, events.Event) else "relatedToTime"
            attributes = {"lid": f"l{number}", "relType": link.kind}
            attributes |= {"eventInstanceID": self._ids[link.first], to: self._ids[link.second]}
            if link.signal in sids:
                attributes["signalID"] = sids[link.signal]
            self._standoff.append((link.tag, attributes))

    def _mark(self, tag: str, start: int, end: int, attributes: dict[str, str]) -> bool:
        """Mark a span of the text, unless another element starts or ends in it."""
        if self._creation and (own := self._creation.offset) and own[0] < end and start < own[1]:
            return False
        start, end = (each + self._bare.layout.body[0] for each in (start, end))
        is_free = bisect_right(self._edges, start) == bisect_left(self._edges, end)
        if is_free:
            self._marks.append(Mark(tag, start, end, attributes))
        return is_free

    def _document(self) -> Document:
        lines = enumerate(self._standoff, len(self._text))
        standoff = [Mark(tag, at, at, attributes) for at, (tag, attributes) in lines]
        text = self._text + "\n" * len(standoff)
        root = Mark(self._root.tag, 0, len(text), self._root.attributes)
        return loads(serialise(render(root, text, self._marks + standoff)), self._file)
