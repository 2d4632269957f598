"""One annotation of a text against another, as in TempEval-3 (UzZaman et al. 2013)."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from reasoner.formats.timeml.alignment import Alignment
from reasoner.formats.timeml.annotations import Event, Time
from reasoner.formats.timeml.document import Document
from reasoner.measures import Tally
from reasoner.temporal import Constraint, Network, Relation, UndecidedError

_Mention = TypeVar("_Mention", Event, Time)

_ATTRIBUTES = {"event": ("class", "tense", "aspect"), "timex": ("value", "type")}


def compare(gold: Document, system: Document) -> tuple[dict[str, Tally], list[str]]:
    """Count what is right under each measure. The notes say what a reader of it should know."""
    alignment = Alignment(gold.text, system.text)
    notes = [] if alignment.is_exact else ["the texts differ, so they were aligned word by word"]
    gold_times, system_times = (
        [time for time in each.times if time is not each.creation_time] for each in (gold, system)
    )
    events = alignment.pair(gold.events, system.events)
    times = alignment.pair(gold_times, system_times)

    names: dict[Hashable, str] = {ours.tid: theirs.tid for theirs, ours in times}
    for theirs, ours in events:
        names |= zip(ours.eiids, theirs.eiids, strict=False)
    if gold.creation_time and system.creation_time:
        names[system.creation_time.tid] = gold.creation_time.tid
    wanted, found = _Links(gold, {name: str(name) for name in gold.labels}), _Links(system, names)
    for side, links in ("gold", wanted), ("system's", found):
        if links.set_aside:
            count = len(links.set_aside)
            notes.append(f"the {side} links cannot all hold, so closure does without {count:,}")

    awareness = Tally(
        correct=sum(map(wanted.entail, found.reduced)),
        proposed=len(found.reduced),
        recalled=sum(map(found.entail, wanted.reduced)),
        wanted=len(wanted.reduced),
    )
    tallies = {"awareness": awareness}
    tallies |= _mentions("event", gold.events, system.events, events, alignment)
    tallies |= _mentions("timex", gold_times, system_times, times, alignment)
    return tallies, notes


class _Links:
    """A document's links for temporal awareness (UzZaman and Allen 2011), under the gold ids.

    Contradictory links would entail everything. So the fewest are set aside that leave the rest
    consistent: those are still scored, and still vouch for themselves, but join no closure.
    """

    def __init__(self, document: Document, names: Mapping[Hashable, str]) -> None:
        def name(interval: Hashable) -> str:
            return names.get(interval) or f"unmatched {interval}"

        links = (
            Constraint(name(first), relation, name(second))
            for first, relation, second in document.index.tlinks.values()
            if relation is not Relation.ANY
        )
        self._stated = dict.fromkeys(map(_one_way, links))
        self._network = Network(self._stated)
        self.set_aside = _to_set_aside(self._network)
        if self.set_aside:
            self._network = Network(link for link in self._stated if link not in self.set_aside)
        self.reduced = [each.content for each in self._network.reduction().statements]
        self.reduced += self.set_aside

    def entail(self, link: Constraint) -> bool:
        first, relation, second = link
        return _one_way(link) in self._stated or self._network.relation(first, second) in relation


def _to_set_aside(network: Network) -> set[Constraint]:
    try:
        return {dropped.statement.content for dropped in network.repair()}
    except UndecidedError:
        return {each.content for conflict in network.conflicts() for each in conflict}


def _one_way(link: Constraint) -> Constraint:
    return link if str(link.first) <= str(link.second) else link.converse


def _mentions(
    kind: str,
    gold: Sequence[_Mention],
    system: Sequence[_Mention],
    pairs: Iterable[tuple[_Mention, _Mention]],
    alignment: Alignment,
) -> dict[str, Tally]:
    """Score the mentions in the text. An attribute is right only if its mention is matched."""
    wanted, proposed = (sum(each.offset is not None for each in side) for side in (gold, system))
    matched = [(theirs, ours) for theirs, ours in pairs if theirs.offset is not None]
    counts = {kind: len(matched), f"{kind}-strict": sum(alignment.coincide(*m) for m in matched)}
    for name in _ATTRIBUTES[kind]:
        counts[f"{kind}-{name}"] = sum(
            _value(one, name) == _value(two, name) for one, two in matched
        )
    return {measure: Tally(right, proposed, right, wanted) for measure, right in counts.items()}


def _value(mention: Event | Time, name: str) -> str:
    of_instance = mention.instances[0].attributes.get(name) if isinstance(mention, Event) else None
    return (of_instance or mention.attributes.get(name, "")).strip().upper()
