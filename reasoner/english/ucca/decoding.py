"""The best tree of units that keeps UCCA's restrictions, by CKY.

The search maximises the expected number of right units, less a price for each unit (Goodman 1996,
"Parsing Algorithms and Metrics"). The restrictions are its grammar, so no tree can break one.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from reasoner.english.parsing.network import Array
from reasoner.english.ucca.constituents import CHAINS, MAIN_RELATIONS, Chain, Constituent
from reasoner.english.ucca.features import spans

_PRICE = 0.5
_PRICE_OF_NO_MAIN_RELATION = 0.4
_PRICE_OF_A_WORD_LEFT_UNLABELLED = 0.2


class _Content(NamedTuple):
    """What a unit may hold: a child with a `required` label, and any number of `optional` ones."""

    required: tuple[str, ...]
    optional: tuple[str, ...]
    is_plain: bool = False
    """Whether it is free of Scenes at every depth."""


_IN_SCENE = ("A", "D", "T", "D|T", "G", "F", "R")
_CONTENTS = (
    _ROOT := _Content(("H",), ("H", "L", "F")),
    _LINKED := _Content(("H",), ("H", "L", "F", "R")),
    _SCENE := _Content(MAIN_RELATIONS, _IN_SCENE),
    _ELLIPTICAL := _Content(("A",), _IN_SCENE),
    _ELABORATED := _Content(("C",), ("C", "E", "Q", "R", "F")),
    _CONNECTED := _Content(("C",), ("C", "N", "R", "F")),
    *(_PLAIN := (_ELABORATED._replace(is_plain=True), _CONNECTED._replace(is_plain=True))),
)
_NOMINAL = (_ELABORATED, _CONNECTED)
_ANY = (*_NOMINAL, _SCENE, _ELLIPTICAL, _LINKED)
_HOLDS = {"A": _ANY, "E": _ANY, "C": _ANY, "G": _NOMINAL, "H": (*_NOMINAL, _SCENE, _ELLIPTICAL)}


class _Symbol(NamedTuple):
    chain: Chain
    contents: tuple[_Content, ...]
    """What its innermost unit may hold, if not bare words."""

    @property
    def is_plain(self) -> bool:
        return len(self.chain) == 1 and self.contents == _PLAIN

    def fits(self, labels: tuple[str, ...], content: _Content) -> bool:
        return self.chain[0] in labels and (self.is_plain or not content.is_plain)


_SYMBOLS = (
    *(_Symbol(chain, _HOLDS.get(chain[-1], _PLAIN)) for chain in CHAINS[1:]),
    *(_Symbol((label,), _PLAIN) for label in "CE"),
)


def _mask(allowed: list[list[bool]]) -> Array:
    return np.where(allowed, 0, -np.inf).astype(np.float32)


_REQUIRED = _mask([[s.fits(c.required, c) for s in _SYMBOLS] for c in _CONTENTS])
_OPTIONAL = _mask([[s.fits(c.optional, c) for s in _SYMBOLS] for c in _CONTENTS])
_INSIDE = _mask([[c in s.contents for c in _CONTENTS] for s in _SYMBOLS])
_INSIDE[:, _CONTENTS.index(_ELLIPTICAL)] -= _PRICE_OF_NO_MAIN_RELATION


def _agreement(one: Chain, other: Chain) -> float:
    """The scorer counts a span right if any label agrees. The rest tells such chains apart."""
    own, others = ({*"|".join(chain).split("|")} for chain in (one, other))
    return 0.5 * bool(own & others) + 0.5 * (one == other)


_AGREEMENT = np.array([[_agreement(chain, s.chain) for s in _SYMBOLS] for chain in CHAINS])


def decode(probabilities: Array, words: int) -> list[Constituent]:
    """`probabilities` has a row for each span, and a column for each of `CHAINS`."""
    chart = _Chart(probabilities, words)
    found: list[Constituent] = []
    pending: list[tuple[int, int, int, int | None]] = [
        (*child, None) for child in chart.children(0, words, _CONTENTS.index(_ROOT), fewest=1)
    ]
    while pending:
        start, end, symbol, parent = pending.pop()
        for label in _SYMBOLS[symbol].chain:
            found.append(Constituent(start, end, label, parent))
            parent = len(found) - 1
        inside = chart.several[start, end] + _INSIDE[symbol]
        if inside.max() > chart.bare[start, end]:
            pending += ((*each, parent) for each in chart.children(start, end, inside.argmax()))
    return found


class _Chart:
    """Tables of best scores, by start, end, and then symbol or content."""

    def __init__(self, probabilities: Array, words: int) -> None:
        size = words + 1
        self.units = np.zeros((size, size, len(_SYMBOLS)))
        self.units[spans(words)] = probabilities @ _AGREEMENT - _PRICE
        starts, ends = spans(words)
        labelled = np.cumsum([0, *(1 - probabilities[ends - starts == 1, 0])])
        self.bare = _PRICE_OF_A_WORD_LEFT_UNLABELLED * (labelled[:, None] - labelled)
        np.fill_diagonal(self.bare[:, 1:], 0)
        # One child, required or optional; a run of optional ones; and a run that has the required
        # one, of any length and of several children.
        self.required, self.optional, self.loose, self.whole, self.several = np.full(
            (5, size, size, len(_CONTENTS)), -np.inf
        )
        for width in range(1, size):
            self._fill(np.arange(size - width), width)

    def _fill(self, starts: np.ndarray, width: int) -> None:
        cell = starts, starts + width
        if width > 1:
            cuts = starts[:, None] + np.arange(1, width)
            left, right = (starts[:, None], cuts), (cuts, starts[:, None] + width)
            self.several[cell] = np.maximum(
                self.whole[left] + self.optional[right], self.loose[left] + self.required[right]
            ).max(axis=1)
            self.loose[cell] = (self.loose[left] + self.optional[right]).max(axis=1)
        inside = (self.several[cell][:, None] + _INSIDE).max(axis=2)
        self.units[cell] += np.maximum(inside, self.bare[cell][:, None])
        self.required[cell] = (self.units[cell][:, None] + _REQUIRED).max(axis=2)
        self.optional[cell] = (self.units[cell][:, None] + _OPTIONAL).max(axis=2)
        self.whole[cell] = np.maximum(self.several[cell], self.required[cell])
        self.loose[cell] = np.maximum(self.loose[cell], self.optional[cell])

    def children(
        self, start: int, end: int, content: int | np.intp, fewest: int = 2
    ) -> Iterator[tuple[int, int, int]]:
        """Yield the span and symbol of each child in a unit's best content, from the last."""
        is_owed = True
        while end > start:
            whole, loose = (
                self.whole[start, start:end, content],
                self.loose[start, start:end, content],
            )
            required = self.required[start:end, end, content]
            optional = self.optional[start:end, end, content]
            loose = np.concatenate([[0 if fewest < 2 else -np.inf], loose[1:]])
            ways = np.array([whole + optional, loose + required] if is_owed else [loose + optional])
            pays, width = divmod(int(ways.argmax()), end - start)
            labels = (_REQUIRED if pays else _OPTIONAL)[content]
            yield start + width, end, int((self.units[start + width, end] + labels).argmax())
            end, is_owed, fewest = start + width, is_owed and not pays, 1
