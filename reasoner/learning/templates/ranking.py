"""A template's score: how much it is like the other texts that say the same facts.

Howald, Kondadadi and Schilder 2013 rank templates by their n-grams, with weights fitted to each
template's distance from the real sentence. Here an n-gram's weight is counted instead: it is the
chance that a text for these facts has it, against the chance for an average n-gram of that length.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from reasoner.generation.templates import Edge, Slot, Template
from reasoner.learning.templates.alignment import Item, Link, Ref

_AVERAGE = (0.85, 0.65, 0.48, 0.35)
"""By length, how often an n-gram of a good text is in one of `_READERS` others."""
_READERS, _PRIOR_TEXTS, _PRIOR = 2.6, 2.0, (0.4, 0.15, 0.06, 0.03)
_PER_WORD = 0.5
_MOST_EXAMPLES = 80

_Gram = tuple[Hashable, ...]
_Pattern = tuple[tuple[Edge, ...], bool, str | None]


@dataclass
class Witness:
    """An example, aligned."""

    links: dict[str, list[Link]]
    """By pool."""
    texts: list[list[list[Item]]]

    @cached_property
    def grams(self) -> Counter[_Gram]:
        """How many of the texts have each n-gram."""
        return Counter(
            gram
            for text in self.texts
            for gram in {gram for sentence in text for gram in _grams(sentence)}
        )


def ranked(
    templates: Iterable[Template],
    witnesses: Sequence[Witness],
    classes: Mapping[str, Sequence[str]],
) -> Iterator[Template]:
    having: dict[str, set[int]] = defaultdict(set)
    for index, witness in enumerate(witnesses):
        for pool in witness.links:
            having[pool].add(index)
    by_pattern: dict[_Pattern, list[Template]] = defaultdict(list)
    for template in templates:
        by_pattern[template.edges, template.is_attached, template.only_for].append(template)
    for (edges, is_attached, only_for), rivals in by_pattern.items():
        # A multiplicative hash spreads the sample over a corpus that is sorted by size or topic.
        able = set.intersection(*(having[edge.predicate] for edge in edges))
        spread = (witnesses[at] for at in sorted(able, key=lambda at: at * 2654435761 % 2**32))
        cases = (
            (witness, bound)
            for witness in spread
            for bound in islice(_bindings(edges, witness, {}), 1)
            if not is_attached or _is_a_value(bound[0], witness)
            if not only_for or any(only_for in classes.get(key, ()) for key in bound[0])
        )
        yield from _scored(rivals, [*islice(cases, _MOST_EXAMPLES)])


def _is_a_value(ref: Ref, witness: Witness) -> bool:
    return any(link.object == ref for links in witness.links.values() for link in links)


def _bindings(
    edges: Sequence[Edge], witness: Witness, bound: dict[int, Ref]
) -> Iterator[dict[int, Ref]]:
    if not edges:
        yield bound
        return
    edge = edges[0]
    for link in witness.links[edge.predicate]:
        ends = {edge.subject: link.subject, edge.object: link.object}
        if all(bound.get(slot, ref) == ref for slot, ref in ends.items()):
            wider = bound | ends
            if len({*wider.values()}) == len(wider):
                yield from _bindings(edges[1:], witness, wider)


def _scored(
    rivals: Sequence[Template], cases: Sequence[tuple[Witness, dict[int, Ref]]]
) -> Iterator[Template]:
    texts = sum(len(witness.texts) for witness, _ in cases)
    gains: dict[_Gram, float] = {}

    def gain(gram: _Gram) -> float:
        seen = sum(
            witness.grams.get(tuple(bound[it] if type(it) is int else it for it in gram), 0)
            for witness, bound in cases
        )
        # The text that the template came from is left out.
        size = len(gram) - 1
        share = (max(seen - 1, 0) + _PRIOR_TEXTS * _PRIOR[size]) / (
            max(texts - 1, 0) + _PRIOR_TEXTS
        )
        return float((1 - (1 - share) ** _READERS) / _AVERAGE[size] - 1)

    for template in rivals:
        items = [part.number if isinstance(part, Slot) else part for part in template.parts]
        score = _PER_WORD * sum(isinstance(item, str) for item in items)
        for gram, count in Counter(_grams(items)).items():
            if len({*gram}) > 1 or isinstance(gram[0], str):
                if gram not in gains:
                    gains[gram] = gain(gram)
                score += gains[gram] + (count - 1) * min(gains[gram], 0.0)
        yield replace(template, score=round(score, 1))


def _grams(items: Iterable[Hashable]) -> Iterator[_Gram]:
    """A value counts as two words, which is about what a name has."""
    words = [word for item in items for word in [item] * (1 if isinstance(item, str) else 2)]
    for size in range(1, len(_AVERAGE) + 1):
        yield from zip(*(words[skip:] for skip in range(size)), strict=False)
