"""Units as spans of words, before they become a passage."""

from __future__ import annotations

from dataclasses import dataclass

LABELS = ("H", "A", "E", "C", "G", "R", "P", "S", "P|A", "S|A", "D", "T", "D|T", "Q", "N", "L", "F")
MAIN_RELATIONS = ("P", "S", "P|A", "S|A")

Chain = tuple[str, ...]
"""The labels of the units over one span, outermost first. A Scene of one word has two."""

CHAINS: tuple[Chain, ...] = (
    (),
    *((label,) for label in LABELS),
    *((outer, inner) for outer in "HAEC" for inner in MAIN_RELATIONS),
    ("H", "A"),
)


@dataclass(frozen=True, slots=True)
class Constituent:
    """A unit over the words from `start` up to `end`. Lists of them have parents first."""

    start: int
    end: int
    label: str
    parent: int | None
    """Its parent's index in the list, or None under the root."""
