"""What a TimeML document says."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import cached_property
from typing import Any

from reasoner.evidence import Finding, Statement
from reasoner.formats.timeml import schema
from reasoner.formats.timeml.annotations import Event, Instance, Link, Subordination, Time
from reasoner.formats.timeml.contexts import find_contexts
from reasoner.formats.timeml.index import Index, words_of
from reasoner.formats.timeml.layout import Layout, Span
from reasoner.formats.timeml.variants import UNTYPED, Variant
from reasoner.formats.xml import Element, attributes_of, name_of
from reasoner.temporal import Constraint, Network


class Document:
    """A document's annotations. Its intervals are named by their eiids and tids.

    Reading resolves the intervals and the TLINKs. All else is worked out on first use.
    """

    def __init__(self, index: Index) -> None:
        self.index = index
        self._tree = index.tree
        self.file = index.tree.file

    def network(self) -> Network:
        """Build the network of all the TLINKs, whatever their context."""
        return Network(
            self.index.tlinks.values(),
            label=lambda name: self.labels.get(name, str(name)),
            evidence=lambda: self.constraints,
        )

    def with_types(self, kinds: Mapping[str, str | None]) -> Document:
        """Make a copy in which some links, named by lid, have other relTypes. None untypes one."""
        tree = self._tree.copy()
        copies = dict(zip(self._tree.elements("TLINK"), tree.elements("TLINK"), strict=True))
        elements = {lid: copies[element] for element, lid in self._lids.items()}
        for lid, kind in kinds.items():
            if lid not in elements:
                raise ValueError(f"no TLINK has the id {lid}")
            if kind is None:
                elements[lid].attrib.pop("relType", "")
            elif kind.upper() in self.index.relations or kind.upper() in UNTYPED:
                elements[lid].set("relType", kind)
            else:
                raise ValueError(f"{kind} is no relType of TLINK")
        return Document(Index(tree, self.index.relations))

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """What is wrong with single elements: their ids, references and attributes."""
        return (*self.index.findings, *schema.check(self.index, self.variant))

    @cached_property
    def variant(self) -> Variant:
        if name_of(self._tree.root) == "TempEval":
            return Variant.TEMPEVAL1
        parts = {name_of(part) for part in self._tree.root.iterchildren("*")}
        return Variant.TEMPEVAL3 if parts >= {"DCT", "TEXT"} else Variant.TIMEML

    @cached_property
    def layout(self) -> Layout:
        return Layout(self._tree)

    @property
    def text(self) -> str:
        """What is in TEXT, or all the document's text if it has no such element."""
        return self.layout.text

    @property
    def sentences(self) -> tuple[Span, ...]:
        """The start and end of each sentence in `text`."""
        return self.layout.sentences

    @cached_property
    def events(self) -> tuple[Event, ...]:
        instances = defaultdict(list)
        for instance in self._instances:
            instances[self.index.event_of[instance.eiid]].append(instance)
        return tuple(
            Event(eid, instances=tuple(instances[eid]), **self._mention(element))
            for eid, element in self.index.events.items()
        )

    @cached_property
    def times(self) -> tuple[Time, ...]:
        return tuple(Time(tid, **self._mention(each)) for tid, each in self.index.times.items())

    @cached_property
    def creation_time(self) -> Time | None:
        functions = {
            time.attributes.get("functionInDocument", "").upper(): time for time in self.times[::-1]
        }
        parents = ((time, self.index.times[time.tid].getparent()) for time in self.times)
        in_dct = (time for time, each in parents if each is not None and name_of(each) == "DCT")
        return functions.get("CREATION_TIME") or next(in_dct, functions.get("PUBLICATION_TIME"))

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """Every TLINK whose ends exist, typed or not, in the order written."""
        lids, source = self._lids, self._tree.source
        return tuple(
            Link(lids[element], first, kind or None, second, element.get("task"), source(element))
            for element, first, kind, second in self.index.links
        )

    @cached_property
    def constraints(self) -> tuple[Statement[Constraint], ...]:
        """The typed TLINKs. One has a context if either of its intervals does."""
        return tuple(
            Statement(
                link,
                link.describe(self.labels.__getitem__),
                self._tree.source(element),
                context=self.contexts.get(str(link.first)) or self.contexts.get(str(link.second)),
            )
            for element, link in self.index.tlinks.items()
        )

    @cached_property
    def subordinations(self) -> tuple[Subordination, ...]:
        return tuple(
            Subordination(governor, kind, subordinate, self._tree.source(element))
            for element, governor, kind, subordinate in self.index.slinks
        )

    @cached_property
    def labels(self) -> Mapping[Hashable, str]:
        """Each interval's name in claims: its words and its id."""
        return {name: self.index.label(name) for name in self.index.intervals}

    @cached_property
    def contexts(self) -> Mapping[str, str]:
        """Why an instance is not known to have happened, for each one that is not."""
        return find_contexts(self._instances, self.subordinations, self.labels)

    @cached_property
    def _instances(self) -> list[Instance]:
        return [
            Instance(eiid, attributes_of(element), self._tree.source(element, words_of(element)))
            for eiid, element in self.index.instances.items()
            if self.index.event_of[eiid] in self.index.events
        ]

    @cached_property
    def _lids(self) -> dict[Element, str]:
        named: dict[str, Element] = {}
        for place, (element, *_) in enumerate(self.index.links, 1):
            lid = element.get("lid", "").strip()
            named[lid if lid and lid not in named and "#" not in lid else f"#{place}"] = element
        return {element: lid for lid, element in named.items()}

    def _mention(self, element: Element) -> dict[str, Any]:
        words = words_of(element)
        return {
            "words": words,
            "attributes": attributes_of(element),
            "source": self._tree.source(element, words),
            "offset": self.layout.offset(element),
            "sentence_at": self.layout.sentence_at,
        }
