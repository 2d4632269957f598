"""A document as the classifier sees it: pairs with features, and the order of its times."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from reasoner.errors import LimitError
from reasoner.formats.timeml import Document, Variant, values
from reasoner.learning.linear import Features
from reasoner.learning.time_links.features import Describer
from reasoner.learning.time_links.mentions import find_mentions
from reasoner.temporal import Constraint, Gap, Network, Relation

MOST_TIMES, MOST_LINKS = 500, 5_000  # the order of times grows with their square

_Fact = TypeVar("_Fact", bound=Constraint | Gap)

_TO_CREATION = "event-creation"
_KIND_OF_TASK = {"A": "event-time", "B": _TO_CREATION, "C": "event-event"}


class Pair(NamedTuple):
    first: str
    second: str
    kind: str
    """What its ends are, as in "event-time". Each kind has classifiers of its own."""
    features: Features
    lid: str | None = None
    """None if no link joins the two, and the pair serves only as evidence for others."""
    label: str | None = None


@dataclass(frozen=True)
class Problem:
    file: str
    scheme: str
    """Whose relTypes its links have: TempEval-1's or TimeML's."""
    meanings: Mapping[str, Relation]
    pairs: Sequence[Pair]
    values: Sequence[Constraint | Gap]
    """What the times' values say."""
    order: Sequence[Constraint]
    """How the times lie to each other, by their values."""

    def untyped(self) -> Problem:
        return replace(self, pairs=[pair._replace(label=None) for pair in self.pairs])


def problems_of(documents: Iterable[Document]) -> list[Problem]:
    """Make one problem of the files that mark one text, as TempEval-1 has a file for each task."""
    copies = defaultdict(list)
    for document in documents:
        marks = [(each.eiids, each.words) for each in document.events]
        marks += [((each.tid,), each.words) for each in document.times]
        copies["".join(document.text.split()), *marks].append(document)
    return [problem_of(*copies[key]) for key in sorted(copies)]


def problem_of(document: Document, *copies: Document) -> Problem:
    """Describe the links of a document, and those of any copies of it."""
    for things, count, most in (
        ("times", len(document.times), MOST_TIMES),
        ("links", len(document.links), MOST_LINKS),
    ):
        if count > most:
            message = f"the link classifier takes {most:,} {things} a document, not {count:,}"
            raise LimitError(f"{message}; split it", file=document.file)
    mentions, meanings = find_mentions(document), document.index.relations
    creation = document.creation_time.tid if document.creation_time else ""
    describer = Describer(mentions.get(creation))

    def pair(first: str, second: str, task: str | None = None) -> Pair:
        kind = _KIND_OF_TASK.get(task or "") or "-".join(
            "creation" if end == creation else "event" if mentions[end].is_event else "time"
            for end in (first, second)
        )
        return Pair(first, second, kind, describer.features(mentions[first], mentions[second]))

    pairs = [
        pair(link.first, link.second, link.task)._replace(lid=link.lid, label=link.kind)
        for each in sorted((document, *copies), key=lambda each: each.file)
        for link in each.links
        if {link.first, link.second} <= mentions.keys() and link.kind in (None, *meanings)
    ]
    # How each event lies to the creation time bears on its other links, asked for or not.
    placed = {end for each in pairs if creation in each[:2] for end in each[:2]}
    unplaced = sorted({end for each in pairs for end in each[:2]} - placed)
    pairs += (pair(end, creation) for end in unplaced if creation and mentions[end].is_event)

    facts = without_conflicts([each.content for each in values.facts(document)])
    linked = {end for each in pairs for end in each[:2] if not mentions[end].is_event}
    order = [
        each
        for each in Network(facts).closure()
        if {each.first, each.second} <= linked
        and str(each.first) < str(each.second)
        and each.relation.is_convex
    ]
    scheme = "TempEval-1" if document.variant is Variant.TEMPEVAL1 else "TimeML"
    return Problem(document.file, scheme, meanings, pairs, facts, order)


def without_conflicts(facts: Sequence[_Fact]) -> list[_Fact]:
    """Set aside the last fact of each conflict, until the rest can hold."""
    kept = dict.fromkeys(facts)
    places = {fact: place for place, fact in enumerate(kept)}
    while conflicts := Network(kept).conflicts():
        for conflict in conflicts:
            del kept[max((each.content for each in conflict), key=places.__getitem__)]
    return [*kept]
