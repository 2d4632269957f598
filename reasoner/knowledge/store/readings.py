"""A text's reading as JSON, so that a store need not parse its English again.

The JSON is a list of values, in which each compound names its type and the indexes of its parts.
Parts come first, so shared values stay shared and decoding needs no recursion. Unlike a pickle,
it can only fill in the fields of the plain classes listed here.
"""

from __future__ import annotations

import json
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from itertools import chain
from typing import Any

from reasoner.discourse.documents import Document
from reasoner.discourse.instances.assumptions import Sentence
from reasoner.discourse.reference.settings import Setting
from reasoner.discourse.referents import Happening, History, Individual, Referent
from reasoner.discourse.time.calendar import Calendar
from reasoner.discourse.time.states import States
from reasoner.english.composition import Recall
from reasoner.english.mentions import Extent, Kind, Mention
from reasoner.english.parsing.priming import Prime
from reasoner.english.segmentation.tokens import Token
from reasoner.english.syntax import Node, Tree, Word
from reasoner.evidence import Source, Standing, Statement, Unread
from reasoner.knowledge.loading.sources import TextSource
from reasoner.logic import terms, types

_ENUMS: tuple[type[Enum], ...] = (Kind, Standing, terms.MergeKind, types.Basic)
_RECORDS = (
    *(TextSource, Document, History, Individual, Referent, States, Source, Statement, Unread),
    *(Extent, Setting),
    *(Calendar, Happening, Mention, Node, Recall, Sentence, Token, Tree, Word, types.Function),
    *(each for each in vars(terms).values() if isinstance(each, type) and is_dataclass(each)),
)
_ATOMS = (str, int, float, bool, type(None))
_FACTORIES: dict[str, Callable[[], Any]] = {"dict": dict, "list": list, "set": set}

_Codec = tuple[Callable[[Any], Iterable[Any]], Callable[[list[Any]], Any]]
"""How to take a value apart, and how to put it together."""


def dumps(text: TextSource) -> bytes:
    """Encode a text with its reading, which is made now if it has not been."""
    rows: list[Any] = []
    indexes: dict[int, tuple[int, object]] = {}  # holds each value, so that no id is reused
    codecs = _codecs()

    def index(value: Any) -> int:
        if id(value) not in indexes:
            if (kind := type(value)) in _ATOMS:
                rows.append(value)
            else:
                split, _ = codecs[kind]
                rows.append([kind.__name__, *map(index, split(value))])
            indexes[id(value)] = len(rows) - 1, value
        return indexes[id(value)][0]

    index(text)
    return json.dumps(rows, separators=(",", ":")).encode()


def loads(data: bytes) -> TextSource | None:
    """Decode a text with its reading, or return None if that is not what the data holds."""
    builders = {kind.__name__: build for kind, (_, build) in _codecs().items()}
    values: list[Any] = []
    try:
        for row in json.loads(data):
            is_atom = type(row) in _ATOMS
            values.append(row if is_atom else builders[row[0]]([values[at] for at in row[1:]]))
        text = values[-1]
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return None
    return text if isinstance(text, TextSource) and isinstance(text.document, Document) else None


@cache
def _codecs() -> dict[type, _Codec]:
    return {
        **{kind: (iter, kind) for kind in (tuple, list, set, frozenset)},
        **{kind: _enum_codec(kind) for kind in _ENUMS},
        **{kind: _record_codec(kind) for kind in _RECORDS},
        dict: (_flattened, _paired),
        Counter: (_flattened, lambda parts: Counter(_paired(parts))),
        defaultdict: (
            lambda table: (table.default_factory.__name__, *_flattened(table)),
            lambda parts: defaultdict(_FACTORIES[parts[0]], _paired(parts[1:])),
        ),
        deque: (lambda queue: (queue.maxlen, *queue), lambda parts: deque(parts[1:], parts[0])),
        Fraction: (Fraction.as_integer_ratio, lambda parts: Fraction(parts[0], parts[1])),
        Prime: (iter, Prime._make),
    }


def _enum_codec(kind: type[Enum]) -> _Codec:
    return lambda member: [member.name], lambda parts: kind[parts[0]]


def _record_codec(kind: type) -> _Codec:
    names = [each.name for each in fields(kind)] if is_dataclass(kind) else [*vars(History(""))]
    if kind is TextSource:
        names.append("document")

    def build(parts: list[Any]) -> Any:
        record: object = object.__new__(kind)
        for name, part in zip(names, parts, strict=True):
            object.__setattr__(record, name, part)
        return record

    return lambda record: [getattr(record, name) for name in names], build


def _flattened(mapping: dict[Any, Any]) -> Iterable[Any]:
    return chain.from_iterable(mapping.items())


def _paired(parts: list[Any]) -> dict[Any, Any]:
    return dict(zip(parts[::2], parts[1::2], strict=True))
