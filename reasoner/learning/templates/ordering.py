"""The order in which texts say their facts, and where they start a new sentence."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from reasoner.generation.templates import Succession
from reasoner.learning.templates.alignment import Item, Link
from reasoner.learning.templates.ranking import Witness


def order_of(witnesses: Iterable[Witness]) -> dict[str, dict[str, Succession]]:
    earlier: Counter[tuple[str, str]] = Counter()
    adjacent: Counter[tuple[str, str]] = Counter()
    joined: Counter[tuple[str, str]] = Counter()
    for witness in witnesses:
        for text in witness.texts:
            said = _places(text, witness.links)
            earlier.update((a, b) for (_, _, a), (_, _, b) in combinations(said, 2))
            for (sentence, _, a), (following, _, b) in pairwise(said):
                adjacent[a, b] += 1
                joined[a, b] += sentence == following
    order: dict[str, dict[str, Succession]] = defaultdict(dict)
    for (a, b), count in sorted(earlier.items()):
        order[a][b] = Succession(count, adjacent[a, b], joined[a, b])
    return dict(order)


def _places(
    text: Sequence[Sequence[Item]], links: dict[str, list[Link]]
) -> list[tuple[int, int, str]]:
    """The sentence and the word at which each message's value is first named, and its pool."""
    first: dict[Item, tuple[int, int]] = {}
    for number, sentence in enumerate(text):
        for at, item in enumerate(sentence):
            first.setdefault(item, (number, at))
    places: dict[int, tuple[int, int, str]] = {}
    for pool, own in links.items():
        for link in own:
            if link.object in first:
                place = (*max(first[link.object], first.get(link.subject, (0, 0))), pool)
                places[link.message] = min(place, places.get(link.message, place))
    return sorted(places.values())
