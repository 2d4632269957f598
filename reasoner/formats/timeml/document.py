"""What a TimeML document says."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import cached_property

from reasoner.evidence import Finding, Source, Statement
from reasoner.formats.timeml.annotations import Event, Instance, Subordination, Time
from reasoner.formats.timeml.contexts import find_contexts
from reasoner.formats.timeml.index import Index, words_of
from reasoner.formats.xml import Element, attributes_of, text_of
from reasoner.temporal import Constraint, Network


class Document:
    """A document's annotations. Its intervals are named by their eiids and tids.

    Reading checks every id and link. Words, places and contexts are worked out on first use.
    """

    def __init__(self, index: Index) -> None:
        self._index = index
        self._tree = index.tree
        self.file = index.tree.file
        self.findings: tuple[Finding, ...] = tuple(index.findings)
        """What was wrong with single elements."""

    def network(self) -> Network:
        """Build the network of all the TLINKs, whatever their context."""
        return Network(
            self._index.tlinks.values(),
            label=lambda name: self.labels.get(name, str(name)),
            evidence=lambda: self.constraints,
        )

    @cached_property
    def text(self) -> str:
        return "".join(map(text_of, [*self._tree.elements("TEXT")] or [self._tree.root]))

    @cached_property
    def events(self) -> tuple[Event, ...]:
        instances = defaultdict(list)
        for instance in self._instances:
            instances[self._index.event_of[instance.eiid]].append(instance)
        return tuple(
            Event(eid, *self._mention(element), tuple(instances[eid]))
            for eid, element in self._index.events.items()
        )

    @cached_property
    def times(self) -> tuple[Time, ...]:
        return tuple(Time(tid, *self._mention(each)) for tid, each in self._index.times.items())

    @cached_property
    def creation_time(self) -> Time | None:
        functions = {
            time.attributes.get("functionInDocument", "").upper(): time for time in self.times[::-1]
        }
        return functions.get("CREATION_TIME") or functions.get("PUBLICATION_TIME")

    @cached_property
    def constraints(self) -> tuple[Statement[Constraint], ...]:
        """The TLINKs. One has a context if either of its intervals does."""
        return tuple(
            Statement(
                link,
                link.describe(self.labels.__getitem__),
                self._tree.source(element),
                context=self.contexts.get(str(link.first)) or self.contexts.get(str(link.second)),
            )
            for element, link in self._index.tlinks.items()
        )

    @cached_property
    def subordinations(self) -> tuple[Subordination, ...]:
        links = self._index.slinks.items()
        return tuple(Subordination(*link, self._tree.source(element)) for element, link in links)

    @cached_property
    def labels(self) -> Mapping[Hashable, str]:
        """Each interval's name in claims: its words and its id."""
        return {name: self._index.label(name) for name in self._index.intervals}

    @cached_property
    def contexts(self) -> Mapping[str, str]:
        """Why an instance is not known to have happened, for each one that is not."""
        return find_contexts(self._instances, self.subordinations, self.labels)

    @cached_property
    def _instances(self) -> list[Instance]:
        return [
            Instance(eiid, attributes_of(element), self._tree.source(element, words_of(element)))
            for eiid, element in self._index.instances.items()
            if self._index.event_of[eiid] in self._index.events
        ]

    def _mention(self, element: Element) -> tuple[str, Mapping[str, str], Source]:
        words = words_of(element)
        return words, attributes_of(element), self._tree.source(element, words)
