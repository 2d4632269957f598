"""Sorted text files that are searched in place, so that opening one costs nothing."""

import mmap
from collections.abc import Mapping, Sequence
from pathlib import Path

from reasoner.errors import InputError


class Table:
    """A header that names the format, then rows of tab-separated fields, sorted by the first."""

    def __init__(self, path: Path, header: str) -> None:
        try:
            with path.open("rb") as file:
                self._bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (OSError, ValueError) as error:
            raise InputError("cannot read this table; reinstall", file=str(path)) from error
        if self._bytes.readline().rstrip() != header.encode():
            raise InputError(f"expected the format {header!r}; reinstall", file=str(path))
        self._first_row = self._bytes.tell()

    def get(self, key: str) -> list[str]:
        """Find the fields that follow a key, by binary search. An absent key has none."""
        wanted = key.encode(errors="replace")
        low, high = self._first_row, len(self._bytes)
        while low < high:
            start = self._bytes.rfind(b"\n", 0, (low + high) // 2) + 1
            end = self._bytes.find(b"\n", start, high) % (high + 1)  # -1 becomes `high`
            found, _, fields = self._bytes[start:end].partition(b"\t")
            if found == wanted:
                return fields.decode().rstrip("\r").split("\t")
            low, high = (end + 1, high) if found < wanted else (low, start)
        return []


def write_table(path: Path, header: str, rows: Mapping[str, Sequence[str]]) -> None:
    """Write what `Table` reads, replacing any old file in one step."""
    lines = [header, *("\t".join([key, *rows[key]]) for key in sorted(rows))]
    draft = path.with_suffix(".draft")
    draft.write_bytes("".join(f"{line}\n" for line in lines).encode())
    draft.replace(path)


def listed(words: str) -> list[str]:
    """Split a data file's comma-separated list."""
    return [" ".join(word.split()) for word in words.split(",") if word.strip()]
