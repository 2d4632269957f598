"""Passages to graphs, in which a unit is a node and its own tokens are its anchors."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate

from reasoner.formats.ucca.mrp import fields, reader, supplement
from reasoner.formats.ucca.mrp.fields import Fields, ShapeError, Span, from_note
from reasoner.ucca import Passage, Token, Unit


def dumps(passages: Iterable[Passage]) -> bytes:
    lines = (json.dumps(_Graph(each).whole(), ensure_ascii=False) + "\n" for each in passages)
    return "".join(lines).encode(errors="backslashreplace")


class _Graph:
    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._kept = from_note(passage.extra)
        self._text = passage.text
        lengths = [len(token.text) for token in passage.tokens]
        starts = accumulate((length + 1 for length in lengths), initial=0)
        self._spans = [(at, at + length) for at, length in zip(starts, lengths, strict=False)]
        if isinstance(text := self._kept.get("input"), str) and (spans := _align(passage, text)):
            self._text, self._spans = text, spans
        units = passage.units
        kept = [from_note(unit.extra).get("id") for unit in units]
        numbers = [each for each in kept if isinstance(each, int)]
        self._is_from_mrp = bool(self._kept) and len(set(numbers)) == len(units)
        self._numbers = dict(
            zip(units, numbers if self._is_from_mrp else range(len(units)), strict=True)
        )

    def whole(self) -> Fields:
        """The graph, with a supplement unless it would be read as the same passage without."""
        described = self._describe()
        if self._is_from_mrp:
            with suppress(ShapeError):
                graph = self._ordinary(as_it_came=True)
                again = _Graph(reader.read(graph, "", None))
                if (again._passage.id, again._describe()) == (self._passage.id, described):
                    return graph
        return {**self._ordinary(as_it_came=False), fields.SUPPLEMENT: described}

    def _describe(self) -> Fields:
        return supplement.describe(self._passage, self._spans, self._numbers)

    def _ordinary(self, *, as_it_came: bool) -> Fields:
        passage, units = self._passage, sorted(self._numbers, key=self._numbers.__getitem__)
        head = {"flavor": 1, "framework": "ucca", "version": 1.1, "input": self._text}
        tops = [self._numbers[passage.root]] if units else []
        return {
            "id": passage.id,
            **(self._kept if as_it_came else {**head, "tops": tops}),
            **({"input": self._text} if self._text else {}),
            "nodes": [self._node(unit, as_it_came) for unit in units],
            "edges": [each for unit in self._numbers for each in self._edges(unit, as_it_came)],
        }

    def _node(self, unit: Unit, as_it_came: bool) -> Fields:
        children = (edge.child for edge in supplement.edges_in_graph(unit, self._numbers))
        spans = sorted(self._spans[each.position] for each in children if isinstance(each, Token))
        implicit = fields.flag("properties", "implicit", unit.is_implicit)
        return {
            "id": self._numbers[unit],
            **({"anchors": list(map(fields.anchor, spans))} if spans else {}),
            **(from_note(unit.extra) if as_it_came else implicit),
        }

    def _edges(self, unit: Unit, as_it_came: bool) -> Iterator[Fields]:
        for edge in supplement.edges_in_graph(unit, self._numbers):
            if isinstance(edge.child, Unit):
                ends = {"source": self._numbers[unit], "target": self._numbers[edge.child]}
                usual = fields.flag("attributes", "remote", edge.is_remote)
                kept = fields.items(from_note(edge.extra), "edges") if as_it_came else []
                for at, label in enumerate(edge.labels):
                    yield {**ends, "label": label, **(kept[at] if at < len(kept) else usual)}


def _align(passage: Passage, text: str) -> list[Span] | None:
    """Find the tokens in a text, if it has nothing else but white space."""
    spans, end = [], 0
    for token in passage.tokens:
        start = text.find(token.text, end)
        if start < 0 or text[end:start].strip():
            return None
        spans.append((start, end := start + len(token.text)))
    return None if text[end:].strip() else spans
