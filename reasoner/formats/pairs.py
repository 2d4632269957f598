"""Premises and hypotheses in JSON Lines, or in CSV or TSV as spreadsheets save them."""

from __future__ import annotations

import csv
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from pathlib import PurePath
from typing import Any

from reasoner.errors import InputError
from reasoner.formats.decoding import decode

_COLUMNS = ("premise", "hypothesis")
_DELIMITERS = "\t,;|"
_HEADER_ROWS = 50
"""How far down the header may stand, below titles and notes."""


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


_Row = tuple[int, Mapping[str, object], str | None]
"""A line number, the fields by name, and what is wrong with the row's syntax."""


def load(data: bytes, file: str) -> list[Pair | BadRow]:
    """Read every row, so that a bad one costs only itself.

    >>> load(b"Premise;Hypothesis\\nAnn sang.;Ann spoke.", "pairs.csv")
    [Pair(id=1, premise='Ann sang.', hypothesis='Ann spoke.')]
    """
    text = decode(data, file)
    is_json = PurePath(file).suffix.lower() in (".jsonl", ".ndjson") or text.lstrip()[:1] == "{"
    rows = _json_rows(text) if is_json or not text.strip() else _table_rows(text, file)
    return [_pair(row, position, file) for position, row in enumerate(rows, 1)]


def _pair(row: _Row, position: int, file: str) -> Pair | BadRow:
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


def _json_rows(text: str) -> Iterator[_Row]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if isinstance(row, dict):
            yield number, {_name(key): value for key, value in row.items()}, None
        else:
            yield number, {}, "the line is not one whole JSON object"


def _table_rows(text: str, file: str) -> Iterator[_Row]:
    delimiter, header_line, header = _header(text, file)
    for line, cells in _records(text, delimiter):
        if line <= header_line or [*map(_name, cells)] == header:
            continue
        if not cells:
            yield line, {}, "a quoted cell is not closed properly"
        elif any(cells[len(header) :]):
            fault = f"the row has more cells than the header; quote any that hold {delimiter!r}"
            yield line, dict(zip(header, cells, strict=False)), fault
        else:
            yield line, dict(zip(header, cells, strict=False)), None


def _header(text: str, file: str) -> tuple[str, int, list[str]]:
    """Find the row that names the columns, and the delimiter under which it does."""
    for delimiter in _DELIMITERS:
        for line, cells in islice(_records(text, delimiter), _HEADER_ROWS):
            names = [*map(_name, cells)]
            if repeated := [name for name in _COLUMNS if names.count(name) > 1]:
                raise InputError(f'two columns are named "{repeated[0]}"', file=file, line=line)
            if set(_COLUMNS) <= set(names):
                return delimiter, line, names
    raise InputError(
        'expected JSON Lines, or a table with the columns "premise" and "hypothesis"',
        file=file,
        line=1,
    )


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the first line and the cells of each row that is not blank. A broken row has none."""
    lines = StringIO(text).readlines()
    start = 0
    while start < len(lines):
        rest = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            # A stray quote must not swallow the rows below. Plain TSV has no quoting at all.
            cells, length = lines[start].split("\t") if delimiter == "\t" else [], 1
            if not cells:
                yield start + 1, []
        if any(cells := [cell.strip() for cell in cells]):
            yield start + 1, cells
        start += length


def _name(heading: str) -> str:
    return heading.strip().lower()
