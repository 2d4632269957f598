"""CSV and TSV as spreadsheets save them: any delimiter, with titles above and empty rows."""

from __future__ import annotations

import csv
from collections.abc import Callable, Collection, Iterator, Mapping
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple

from reasoner.errors import InputError

_DELIMITERS = "\t,;|"
_HEADER_ROWS = 50
"""How far down the header may stand, below titles and notes."""


class Header(NamedTuple):
    line: int
    delimiter: str
    cells: list[str]
    names: list[str]


class Row(NamedTuple):
    line: int
    fields: Mapping[str, Any]
    fault: str | None = None
    """What is wrong with the row's syntax."""


def plain(heading: str) -> str:
    return heading.strip().lower()


def find_header(
    text: str,
    file: str,
    required: Collection[str],
    naming: Callable[[list[str]], list[str]] = list,
) -> Header | None:
    """Find the row that names the columns, and the delimiter under which it does.

    `naming` turns a row of headings, in lower case, into the names of their columns.
    """
    for delimiter in _DELIMITERS:
        for line, cells in islice(_records(text, delimiter), _HEADER_ROWS):
            names = naming([*map(plain, cells)])
            if repeated := [name for name in required if names.count(name) > 1]:
                raise InputError(f'two columns are named "{repeated[0]}"', file=file, line=line)
            if set(required) <= set(names):
                return Header(line, delimiter, [*map(plain, cells)], names)
    return None


def rows(text: str, header: Header) -> Iterator[Row]:
    """Yield each row below the header that is not blank, and does not repeat it."""
    for line, cells in _records(text, header.delimiter):
        if line <= header.line or [*map(plain, cells)] == header.cells:
            continue
        fault = None
        if not cells:
            fault = "a quoted cell is not closed properly"
        elif any(cells[len(header.names) :]):
            fault = "the row has more cells than the header; "
            fault += f"quote any that hold {header.delimiter!r}"
        yield Row(line, dict(zip(header.names, cells, strict=False)), fault)


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the first line and the cells of each row that is not blank. A broken row has none."""
    lines = StringIO(text).readlines()
    start = 0
    while start < len(lines):
        if lines[start].isspace():
            start += 1
            continue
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
