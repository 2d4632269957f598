"""From one variant to another, with an account of all that is lost."""

import copy
from itertools import count
from pathlib import PurePath

from lxml import etree

from reasoner.evidence import Finding, Source
from reasoner.formats.losses import Losses
from reasoner.formats.timeml.annotations import Event, Time
from reasoner.formats.timeml.document import Document
from reasoner.formats.timeml.index import FROM, TO
from reasoner.formats.timeml.marks import COMMENT, Mark, render
from reasoner.formats.timeml.schema import attributes
from reasoner.formats.timeml.variants import COARSE, During, Variant, coarsen, fine
from reasoner.formats.xml import ASIDES, Element, attributes_of, name_of, serialise

_MENTIONS = ("EVENT", "TIMEX3", "SIGNAL")
_STANDOFF = ("MAKEINSTANCE", "TLINK", "SLINK", "ALINK", "CONFIDENCE")
_OF_AN_INSTANCE = ("tense", "aspect", "polarity", "pos", "modality", "cardinality", "signalID")
_ELEMENTS = {
    Variant.TEMPEVAL1: ("s", "EVENT", "TIMEX3", "TLINK"),
    Variant.TEMPEVAL3: (*_MENTIONS, *_STANDOFF),
}
_NOT_IN_TEMPEVAL1 = ("modality", "cardinality", "signalID", "origin", "syntax")
_ONLY_IN_TEMPEVAL1 = ("mainevent", "task")


def convert(document: Document, variant: Variant | str) -> tuple[bytes, list[Finding]]:
    """Write a document as a variant, and list what that loses. No text is ever lost."""
    variant = Variant(variant)
    # TempEval-3 is a layout of TimeML 1.2.1, and so needs no change to be that.
    if variant is document.variant or (
        variant is Variant.TIMEML and document.variant is Variant.TEMPEVAL3
    ):
        return serialise(document.index.tree.root), []
    conversion = _Conversion(document, variant)
    return serialise(conversion.run()), conversion.losses.findings()


class _Conversion:
    def __init__(self, document: Document, target: Variant) -> None:
        self._document, self._index, self._target = document, document.index, target
        self._root = self._index.tree.root
        self._text = document.layout.whole
        self.losses = Losses()
        marks = [self._mark(node) for node in self._root.iterdescendants()]
        self._inline = [mark for mark in marks if mark.tag not in _STANDOFF]
        self._standoff = [mark for mark in marks if mark.tag in _STANDOFF]
        self._by_origin = {mark.origin: mark for mark in marks}

    def run(self) -> Element:
        root = self._mark(self._root)
        if self._target is Variant.TEMPEVAL1:
            root.tag = "TempEval"
            self._drop_attributes([root], tuple(root.attributes))
            self._fold_instances()
            self._coarsen_links()
            self._mark_sentences()
            self._drop_attributes(self._inline + self._standoff, _NOT_IN_TEMPEVAL1)
        elif self._document.variant is Variant.TEMPEVAL1:
            root.tag = "TimeML"
            self._refine_links(self._make_instances())
            self._drop_attributes(self._inline + self._standoff, _ONLY_IN_TEMPEVAL1)
        if self._target is Variant.TEMPEVAL3:
            self._lay_out()
        else:
            self._drop_elements()
        return self._write(root)

    def _fold_instances(self) -> None:
        """Move each event's first instance onto it."""
        for event in self._document.events:
            mark = self._by_origin[self._index.events[event.eid]]
            first, *others = event.instances
            own = {k: v for k, v in first.attributes.items() if k not in ("eventID", "eid")}
            for name, value in own.items():
                if mark.attributes.get(name, value) != value:
                    self._lose(f"an EVENT's {name} gives way to its instance's", mark)
            mark.attributes |= own
            self._drop_attributes([mark], ("eiid",))
            for other in others:
                self.losses.add("an event's instances after its first are dropped", other.source)
        folded = {
            self._index.instances[eiid] for each in self._document.events for eiid in each.eiids
        }
        self._standoff = [mark for mark in self._standoff if mark.origin not in folded]

    def _coarsen_links(self) -> None:
        events = {event.eiids[0]: event for event in self._document.events}
        times = {time.tid: time for time in self._document.times}
        links: dict[object, list[str]] = {element: rest for element, *rest in self._index.links}
        kept = [mark for mark in self._standoff if mark.tag != "TLINK"]
        for mark in (mark for mark in self._standoff if mark.tag == "TLINK"):
            first, kind, second = links.get(mark.origin, ("", "", ""))
            if is_turned := first in times:
                first, second = second, first
            if first in times:
                self._lose("a TLINK between two times is dropped", mark)
            elif first not in events or not (second in events or second in times):
                self._lose("a TLINK to a missing or dropped instance is dropped", mark)
            elif kind and kind not in self._index.relations:
                self._lose("a TLINK with an unknown relType is dropped", mark)
            else:
                mark.attributes = {k: v for k, v in mark.attributes.items() if k not in FROM + TO}
                mark.attributes["eventID"] = events[first].eid
                if second in events:
                    mark.attributes["relatedToEvent"] = events[second].eid
                else:
                    mark.attributes["relatedToTime"] = second
                if kind:
                    self._coarsen(mark, kind, is_turned)
                if task := self._task(events[first], events.get(second) or times[second]):
                    mark.attributes.setdefault("task", task)
                kept.append(mark)
        self._standoff = kept

    def _coarsen(self, link: Mark, kind: str, is_turned: bool) -> None:
        relation = self._index.relations[kind]
        relation = relation.converse if is_turned else relation
        link.attributes["relType"] = coarse = coarsen(relation)
        if COARSE[coarse] is not relation:
            self._lose(f"{kind}{', turned round,' * is_turned} becomes {coarse}", link)

    def _task(self, event: Event, other: Event | Time) -> str | None:
        """Name the task of TempEval-1 that a pair belongs to, if any."""
        if other is self._document.creation_time:
            return "B"
        if event.sentence is None or other.sentence is None:
            return None
        apart = abs(event.sentence - other.sentence)
        return {(Time, 0): "A", (Event, 1): "C"}.get((type(other), apart))

    def _mark_sentences(self) -> None:
        if all(mark.tag != "s" for mark in self._inline):
            shift = self._document.layout.body[0]
            spans = self._document.sentences
            self._inline[:0] = (Mark("s", start + shift, end + shift) for start, end in spans)

    def _make_instances(self) -> dict[str, str]:
        """Give each event a MAKEINSTANCE if it lacks one, and return the new ids by the old."""
        spare = (name for n in count(1) if (name := f"ei{n}") not in self._index.declared)
        renamed, instances = {}, []
        for old, element in self._index.instances.items():
            if (event := self._by_origin[element]).tag == "EVENT":
                eid = self._index.event_of[old]
                event.attributes.pop("eiid", None)
                renamed[old] = next(spare) if old == eid else old
                moved = {
                    k: event.attributes.pop(k) for k in _OF_AN_INSTANCE if k in event.attributes
                }
                ids = {"eiid": renamed[old], "eventID": eid}
                instances.append(Mark("MAKEINSTANCE", 0, 0, ids | moved, element))
        for instance in instances:
            self._keep_to_the_table(instance)
        self._standoff[:0] = instances
        return renamed

    def _keep_to_the_table(self, instance: Mark) -> None:
        """Set aside a translation's own tenses and parts of speech."""
        known = attributes(Variant.TIMEML)["MAKEINSTANCE"]
        for name in ("tense", "pos"):
            value = instance.attributes.get(name)
            if value and value.upper() not in known[name].values:
                _move_to_comment(instance, name)
                self._lose(f"a {name} that TimeML lacks is kept only as a comment", instance)

    def _refine_links(self, renamed: dict[str, str]) -> None:
        names = {"eventID": "eventInstanceID", "relatedToEvent": "relatedToEventInstance"}
        for link in (mark for mark in self._standoff if mark.tag == "TLINK"):
            for old, new in names.items():
                if (eid := link.attributes.pop(old, None)) is not None:
                    interval = self._index.interval_named(eid.strip()) or eid
                    link.attributes[new] = renamed.get(interval, interval)
            kind = link.attributes.get("relType", "").strip().upper()
            if kind in COARSE and kind not in fine(During.EQUALS):
                _move_to_comment(link, "relType")
                link.attributes["relType"] = "NONE"
                self._lose(f"{kind} becomes NONE, and is kept only as a comment", link)

    def _lay_out(self) -> None:
        """Put DOCID and DCT first, and the rest in TEXT with EXTRAINFO on either side."""
        start, end = self._document.layout.body
        sentences = [mark for mark in self._inline if mark.tag == "s"]
        if sentences and all(mark.tag != "TEXT" for mark in self._inline):
            start, end = sentences[0].start, max(mark.end for mark in sentences)
        self._inline = [mark for mark in self._inline if mark.tag not in ("TEXT", "DCT")]
        self._drop_elements()
        self._text = self._trimmed()
        end = min(end, len(self._text))
        parts = [Mark("TEXT", min(start, end), end)]
        for tag, first, last in ("EXTRAINFO", 0, start), ("LASTEXTRAINFO", end, len(self._text)):
            if self._text[first:last].strip():
                parts.append(Mark(tag, first, last))
        self._inline[:0] = parts
        self._prepend_heading()

    def _prepend_heading(self) -> None:
        name = "".join(filter(str.isprintable, PurePath(self._document.file).stem))
        heading, marks = f"\n{name}\n", [Mark("DOCID", 1, 1 + len(name))]
        if created := self._document.creation_time:
            # Its words stay where they were, and its markup moves.
            time = self._by_origin[self._index.times[created.tid]]
            self._inline = [mark for mark in self._inline if mark is not time]
            words = created.words or " "
            span = len(heading), len(heading) + len(words)
            marks += Mark("DCT", *span), Mark("TIMEX3", *span, time.attributes)
            heading += f"{words}\n"
        else:
            marks.append(Mark("DCT", len(heading), len(heading)))
            heading += "\n"
            self.losses.add(
                "there is no creation time, so DCT is empty", Source(self._document.file)
            )
        for mark in self._inline:
            mark.start, mark.end = mark.start + len(heading), mark.end + len(heading)
        self._text, self._inline = heading + self._text, marks + self._inline

    def _drop_elements(self) -> None:
        if not (allowed := _ELEMENTS.get(self._target)):
            return
        for marks in self._inline, self._standoff:
            for mark in marks:
                if mark.tag not in (*allowed, COMMENT):
                    rest = ", but not its text" if mark.end > mark.start else ""
                    self._lose(f"<{mark.tag}> is dropped{rest}", mark)
            marks[:] = (mark for mark in marks if mark.tag in (*allowed, COMMENT))

    def _drop_attributes(self, marks: list[Mark], names: tuple[str, ...]) -> None:
        for mark in marks:
            for name in names:
                if mark.attributes.pop(name, None) is not None:
                    self._lose(f"the attribute {name.rpartition('}')[2]} is dropped", mark)

    def _write(self, root: Mark) -> Element:
        text = self._trimmed() + "\n"
        for mark in self._standoff:
            mark.start = mark.end = len(text)
            text += "\n"
        root.end = len(text)
        written = render(root, text, self._inline + self._standoff)
        for node in reversed([*self._root.itersiblings(preceding=True)]):
            written.addprevious(copy.copy(node))
        for node in reversed([*self._root.itersiblings()]):
            written.addnext(copy.copy(node))
        if getattr(self._root.getroottree().docinfo, "doctype", ""):
            self.losses.add("the DOCTYPE is dropped", Source(self._document.file))
        return written

    def _trimmed(self) -> str:
        """The text without the blank lines on which links stood."""
        return self._text[: max([len(self._text.rstrip()), *(mark.end for mark in self._inline)])]

    def _mark(self, node: Element) -> Mark:
        span = self._document.layout.spans[node]
        if isinstance(node, etree._Entity):
            return Mark(str(node.text), *span)
        if isinstance(node, ASIDES):
            return Mark(COMMENT, *span, origin=node)
        return Mark(name_of(node), *span, attributes_of(node), node)

    def _lose(self, what: str, mark: Mark) -> None:
        tree = self._index.tree
        self.losses.add(
            what, Source(tree.file) if mark.origin is None else tree.source(mark.origin)
        )


def _move_to_comment(mark: Mark, name: str) -> None:
    note = f"{name}={mark.attributes.pop(name)}"
    mark.attributes["comment"] = "; ".join(filter(None, (mark.attributes.get("comment"), note)))
