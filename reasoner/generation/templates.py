"""Sentence templates, and the model that holds them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

KINDS = ("name", "date", "year", "number", "amount", "list")

_PART = re.compile(r"\{(\d{1,2})(?::(\w+))?\}|'s\b|[,;:()]|[^\s,;:(){}]+|\S")
_CLOSED_UP = frozenset({",", ";", ":", ")", "'s", "%"})


class Slot(NamedTuple):
    number: int
    kind: str = "name"
    """What may fill it, which decides between "on {1:date}" and "in {1:year}"."""

    def __str__(self) -> str:
        return f"{{{self.number}}}" if self.kind == "name" else f"{{{self.number}:{self.kind}}}"


class Edge(NamedTuple):
    """A fact that a template says, between two of its slots."""

    subject: int
    predicate: str
    object: int


@dataclass(frozen=True)
class Template:
    parts: tuple[str | Slot, ...]
    edges: tuple[Edge, ...]
    score: float = 0.0
    is_attached: bool = False
    """Whether it continues a sentence that has just named its first slot: "{0}, in {1}"."""
    only_for: str | None = None
    """The label of a class that slot 0 must have."""

    @property
    def text(self) -> str:
        return spaced(map(str, self.parts))

    @cached_property
    def kinds(self) -> dict[int, str]:
        return {part.number: part.kind for part in self.parts if isinstance(part, Slot)}

    @cached_property
    def addresses(self) -> frozenset[Edge]:
        """The facts said as in "Graz, Austria", "Graz is in Austria" or "the Tyrol of Austria".

        Such words put one thing inside another, which the facts bear out only for a place.
        """
        before = [part for part in self.parts if isinstance(part, Slot)]
        return self._edges_at(
            lambda subject, value: [
                *((other, link, value) for other in before for link in (",", "in")),
                *((other, link, "in", value) for other in before for link in (",", "is")),
                ("which", "is", "in", value),
                *((other, ",", "in", "the", value) for other in before),
                *(self._noun_of(other, value) for other in before if other != subject),
            ]
        )

    def _noun_of(self, start: Slot, end: Slot) -> tuple[str | Slot, ...]:
        at = self.parts.index(start)
        run = self.parts[at : at + 4]
        return run if run[2:] == ("of", end) else ()

    @cached_property
    def plurals(self) -> frozenset[Edge]:
        """The facts whose values must be many: "its colours are {1}"."""
        return self._edges_at(
            lambda _, value: [("are", value), (value, "are", "the"), (value, "were", "the")]
        )

    @cached_property
    def nouns(self) -> frozenset[Edge]:
        """The facts whose values must be nouns or adjectives, and not places: "is a {1}"."""
        return self._edges_at(lambda _, value: [("a", value), ("an", value)])

    @cached_property
    def classings(self) -> frozenset[Edge]:
        """The facts whose values must be kinds, and not names: "is a {1} from"."""
        ended = (*self.parts, ",")
        runs = {*zip(ended, ended[1:], ended[2:], strict=False)}
        ends = (",", "and", "who", "which", "that", "from", "in", "with", "found")
        return frozenset(
            edge
            for edge in self.nouns
            if any(
                (article, Slot(edge.object), end) in runs for article in ("a", "an") for end in ends
            )
        )

    @cached_property
    def posts(self) -> frozenset[Edge]:
        """The facts whose values must be what a person can be: "worked as {1}"."""
        verbs, articles = ("worked", "works", "served", "serves"), ((), ("a",), ("an",), ("the",))
        return self._edges_at(
            lambda _, value: [(verb, "as", *it, value) for verb in verbs for it in articles]
        )

    def _edges_at(
        self, runs: Callable[[Slot, Slot], list[tuple[str | Slot, ...]]]
    ) -> frozenset[Edge]:
        own = {self.parts[at : at + size] for at in range(len(self.parts)) for size in range(2, 6)}
        return frozenset(
            edge
            for edge in self.edges
            if not own.isdisjoint(runs(Slot(edge.subject), Slot(edge.object)))
        )


class Name(NamedTuple):
    """What the training texts call a thing."""

    text: str
    pronoun: str | None = None


class Succession(NamedTuple):
    """How often one predicate was said before another: at all, just before, and in one breath."""

    earlier: int = 0
    adjacent: int = 0
    joined: int = 0


@dataclass(frozen=True)
class Model:
    """A house style: what `reasoner learn templates` writes."""

    templates: tuple[Template, ...] = ()
    pools: Mapping[str, str] = field(default_factory=dict)
    """The predicate that stands for each of those that mean the same."""
    order: Mapping[str, Mapping[str, Succession]] = field(default_factory=dict)
    names: Mapping[str, Name] = field(default_factory=dict)
    """By a resource's IRI, or a literal's text."""

    def starting_with(self, predicate: str) -> list[Template]:
        return self._by_first_predicate.get(predicate, [])

    def succession(self, first: str, second: str) -> Succession:
        return self.order.get(first, {}).get(second, _NEVER)

    @cached_property
    def _by_first_predicate(self) -> dict[str, list[Template]]:
        found: dict[str, list[Template]] = {}
        for template in sorted(self.templates, key=lambda each: -each.score):
            found.setdefault(template.edges[0].predicate, []).append(template)
        return found


_NEVER = Succession()


def parts_of(text: str) -> tuple[str | Slot, ...]:
    """Split a template's text into words, marks and slots.

    >>> parts_of("{0}'s launch, on {1:date}")[1:]
    ("'s", 'launch', ',', 'on', Slot(number=1, kind='date'))
    """
    return tuple(
        Slot(int(match[1]), match[2] or "name") if match[1] else match[0]
        for match in _PART.finditer(text)
    )


def spaced(words: Iterable[str]) -> str:
    """Join words and marks, with spaces where English has them."""
    pieces: list[str] = []
    for word in words:
        if pieces and word not in _CLOSED_UP and pieces[-1] != "(":
            pieces.append(" ")
        pieces.append(word)
    return "".join(pieces)
