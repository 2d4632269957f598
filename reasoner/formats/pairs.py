"""Premises and hypotheses in JSON Lines, or in CSV or TSV as spreadsheets save them."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from reasoner.errors import InputError
from reasoner.formats import tables
from reasoner.formats.decoding import decode

_COLUMNS = ("premise", "hypothesis")


@dataclass(frozen=True, slots=True)
class Pair:
    """One row. Without an id of its own, it has its position among the rows, from 1."""

    id: str | int
    premise: str
    hypothesis: str


@dataclass(frozen=True, slots=True)
class BadRow:
    id: str | int
    error: InputError


def loads(data: bytes, file: str) -> list[Pair | BadRow]:
    """Read every row, so that a bad one costs only itself.

    >>> loads(b"Premise;Hypothesis\\nAnn sang.;Ann spoke.", "pairs.csv")
    [Pair(id=1, premise='Ann sang.', hypothesis='Ann spoke.')]
    """
    text = decode(data, file)
    is_json = PurePath(file).suffix.lower() in (".jsonl", ".ndjson") or text.lstrip()[:1] == "{"
    rows = _json_rows(text) if is_json or not text.strip() else _table_rows(text, file)
    return [_pair(row, position, file) for position, row in enumerate(rows, 1)]


def _pair(row: tables.Row, position: int, file: str) -> Pair | BadRow:
    line, fields, fault = row
    given = fields.get("id")
    name = position if given in (None, "") else given if isinstance(given, int) else str(given)
    premise, hypothesis = (_text(fields.get(column)) for column in _COLUMNS)
    if premise and hypothesis and not fault:
        return Pair(name, premise, hypothesis)
    fault = fault or f"the row has no text for its {'hypothesis' if premise else 'premise'}"
    return BadRow(name, InputError(fault, file=file, line=line))


def _text(value: object) -> str:
    """A string, or a list of strings as paragraphs."""
    parts: list[Any] = value if isinstance(value, list) else [value]
    return "\n\n".join(parts).strip() if all(isinstance(part, str) for part in parts) else ""


def _json_rows(text: str) -> Iterator[tables.Row]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if isinstance(row, dict):
            yield tables.Row(number, {tables.plain(key): value for key, value in row.items()})
        else:
            yield tables.Row(number, {}, "the line is not one whole JSON object")


def _table_rows(text: str, file: str) -> Iterator[tables.Row]:
    if not (header := tables.find_header(text, file, _COLUMNS)):
        message = 'expected JSON Lines, or a table with the columns "premise" and "hypothesis"'
        raise InputError(message, file=file, line=1)
    return tables.rows(text, header)
