"""From the paths that a user gives to the files that they mean."""

from __future__ import annotations

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from reasoner.errors import InputError, LimitError
from reasoner.formats.disk import consults_disk

MAX_FILE_BYTES = 2 * 1024**3
MAX_STORED_BYTES = 10**9  # SQLite's longest row
TOO_LARGE_TO_STORE = "a store cannot hold a source of 1 GB or more; split it, or gzip it"

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def each_path(paths: Paths) -> list[str]:
    """Take one path or several. A string is one path, and not one for each of its characters."""
    named = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [os.fspath(path) for path in named]


def files_in(path: str) -> list[str]:
    """List a file, or all under a folder that is not hidden, spelt as the user began it."""
    if not path or not os.path.lexists(path):
        raise InputError("there is no such file or folder", file=path or '""')
    return list(_walk(path, set())) if Path(path).is_dir() else [path]


def _walk(folder: str, visited: set[Path]) -> Iterator[str]:
    if (real := Path(folder).resolve()) in visited:
        return
    visited.add(real)
    try:
        with os.scandir(folder) as scan:
            entries = sorted(scan, key=lambda entry: entry.name)
    except OSError as error:
        raise InputError(_explain(error), file=folder) from None
    for entry in entries:
        if not entry.name.startswith("."):
            yield from _walk(entry.path, visited) if _is_folder(entry) else [entry.path]


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link that cannot be followed, which reading it will report
        return False


@consults_disk
def real_path(file: str) -> str:
    return os.path.realpath(file)


@consults_disk
def read_bytes(file: str) -> bytes:
    try:
        if Path(file).stat().st_size > MAX_FILE_BYTES:
            raise LimitError(f"the file is larger than {MAX_FILE_BYTES >> 30} GiB", file=file)
        return Path(file).read_bytes()
    except OSError as error:
        raise InputError(_explain(error), file=file) from None


def require_storable(file: str) -> None:
    with suppress(OSError):  # reading it will say what is wrong
        if Path(file).stat().st_size >= MAX_STORED_BYTES:
            raise LimitError(TOO_LARGE_TO_STORE, file=file)


def write_bytes(path: Path, data: bytes) -> None:
    """Write a whole file or none of it, making its folder if need be."""
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".{uuid.uuid4().hex}.part")
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(data)
            return
        real.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(_explain(error, "written"), file=str(path)) from None


def identity(path: str | os.PathLike[str]) -> tuple[int, int] | None:
    """What all the names of one file share, or None if there is no such file."""
    # `write_bytes` takes "new/../a" for "a" even where there is no folder "new".
    for name in (path, os.path.realpath(path)):
        with suppress(OSError):
            status = Path(name).stat()
            return status.st_dev, status.st_ino
    return None


def _explain(error: OSError, done: str = "read") -> str:
    return f"it cannot be {done}: {(error.strerror or str(error)).lower()}"
