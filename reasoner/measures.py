"""Precision and recall, for any kind of annotation."""

from __future__ import annotations

from dataclasses import astuple, dataclass
from typing import Self


@dataclass(frozen=True)
class Tally:
    """Of what a system `proposed`, some is `correct`; of what was `wanted`, some is `recalled`.

    Adding tallies gives the micro-average. To propose nothing where nothing is wanted is perfect.

    >>> (Tally(1, 1, 1, 3) + Tally(0, 1, 0, 1)).to_json()
    {'precision': 0.5, 'recall': 0.25, 'f1': 0.3333333333333333}
    """

    correct: int = 0
    proposed: int = 0
    recalled: int = 0
    wanted: int = 0

    def __add__(self, other: Self) -> Self:
        return type(self)(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def precision(self) -> float:
        return self.correct / self.proposed if self.proposed else float(not self.wanted)

    @property
    def recall(self) -> float:
        return self.recalled / self.wanted if self.wanted else float(not self.proposed)

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0

    def to_json(self) -> dict[str, float]:
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1}
