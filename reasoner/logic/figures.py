"""The shape of a drawn DRS, and that shape in box-drawing characters."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Frame:
    """A box: its referents over a rule, and under that a condition to a row."""

    label: str
    head: str
    body: list[Figure]


Figure: TypeAlias = "str | Frame | list[Figure]"
"""The figures of a list stand side by side, centred on one another."""


def as_lines(figure: Figure) -> list[str]:
    if isinstance(figure, str):
        return [figure]
    if isinstance(figure, list):
        return _beside([*map(as_lines, figure)])
    label = figure.label and f" {figure.label} "
    body = [line for each in figure.body for line in as_lines(each)]
    width = max(map(len, (label, figure.head, *body)))
    return [
        f"┌─{label:─<{width}}─┐",
        f"│ {figure.head:<{width}} │",
        f"├─{'─' * width}─┤",
        *(f"│ {line:<{width}} │" for line in body),
        f"└─{'─' * width}─┘",
    ]


def _beside(blocks: list[list[str]]) -> list[str]:
    rows = [""] * max(map(len, blocks))
    for block in blocks:
        width = max(map(len, block))
        above = (len(rows) - len(block)) // 2
        padded = [""] * above + block + [""] * (len(rows) - above - len(block))
        rows = [row + line.ljust(width) for row, line in zip(rows, padded, strict=True)]
    return rows
