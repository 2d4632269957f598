"""Listing the members and subsets in a text."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from reasoner.discourse.instances.phrases import Phrase
from reasoner.learning.sets.model import THRESHOLD, SetModel, shipped
from reasoner.learning.sets.texts import Text, best_tree


class Span(NamedTuple):
    """A noun phrase with all its modifiers. Offsets count characters from 0."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class SetLink:
    item: Span
    relation: Literal["member", "subset"]
    set: Span
    rule: str
    """The construction or inference that found it, or "classifier"."""
    confidence: float | None
    """The classifier's probability. A rule has none."""


def find_set_links(
    text: str, *, model: SetModel | None = None, threshold: float = THRESHOLD
) -> list[SetLink]:
    """List the noun phrases that are members or subsets of one in the same or an adjacent sentence.

    `model` replaces the shipped classifier, and `threshold` is the least confidence that it needs.

    >>> [link] = find_set_links("Two of the cranes collapsed.")
    >>> link.item.text, link.relation, link.set.text, link.rule
    ('Two of the cranes', 'subset', 'the cranes', 'partitive')
    """
    parsed = Text(text, best_tree)

    def span(phrase: Phrase) -> Span:
        start, end = parsed.span(phrase)
        return Span(text[start:end], start, end)

    links = [
        SetLink(span(item), "subset" if item.is_plural else "member", span(whole), rule, confidence)
        for whole, item, rule, confidence in (
            *parsed.links,
            *(model or shipped()).links(parsed, threshold),
        )
    ]
    return sorted(links, key=lambda link: (link.item[1:], link.set[1:]))
