"""Templates as the texts have them, before anything is pruned."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from reasoner.generation.messages import Message, key_of, kind_of
from reasoner.generation.templates import Edge, Slot, Template
from reasoner.learning.templates.alignment import Link, Ref
from reasoner.learning.templates.editing import mended
from reasoner.learning.templates.fragments import Fragment

_MOST_FACTS = 4


@dataclass
class Evidence:
    """Where a template was seen."""

    subjects: Counter[str] = field(default_factory=Counter)
    values: set[Ref] = field(default_factory=set)

    def add(self, other: Evidence) -> None:
        self.subjects += other.subjects
        self.values |= other.values


Drafts = defaultdict[Template, Evidence]


def add_draft(
    drafts: Drafts, fragment: Fragment, links: Sequence[Link], messages: Sequence[Message]
) -> None:
    """Keep a fragment whose references are all joined by facts."""
    refs = [*dict.fromkeys(item for item in fragment.items if not isinstance(item, str))]
    said = [link for link in links if link.subject in refs and link.object in refs]
    if not 0 < len(said) <= _MOST_FACTS or len({link.message for link in said}) < len(said):
        return
    if not _connects(said, refs):
        return
    said.sort(key=lambda link: max(refs.index(link.subject), refs.index(link.object)))
    roots = [link.subject for link in said if all(link.subject != it.object for it in said)]
    if fragment.is_attached and roots[:1] != refs[:1]:
        return
    # Slot 0 is the subject, wherever it stands.
    numbers = {ref: number for number, ref in enumerate(dict.fromkeys([*roots[:1], *refs]))}
    kinds = {link.object: _kind(link, messages[link.message]) for link in said}
    if "truth" in kinds.values():
        return
    parts = [
        item if isinstance(item, str) else Slot(numbers[item], kinds.get(item, "name"))
        for item in fragment.items
    ]
    edges = tuple(
        Edge(numbers[link.subject], messages[link.message].pool, numbers[link.object])
        for link in said
    )
    evidence = drafts[Template(mended(parts, edges), edges, is_attached=fragment.is_attached)]
    evidence.subjects.update((roots or refs)[0])
    evidence.values.add(said[0].object)


def _connects(links: Sequence[Link], refs: Sequence[Ref]) -> bool:
    reached = {refs[0]}
    for _ in links:
        for link in links:
            if not reached.isdisjoint(ends := (link.subject, link.object)):
                reached.update(ends)
    return len(reached) == len(refs)


def _kind(link: Link, message: Message) -> str:
    if len(link.object) > 1:
        return "list"
    fact = next(fact for fact in message.facts if key_of(fact.object) in link.object)
    return kind_of(fact.object, fact.predicate)
