"""Giving back a store's sources as the files that they were."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path, PurePath, PureWindowsPath

from reasoner.errors import InputError
from reasoner.knowledge.loading.files import write_bytes
from reasoner.knowledge.store.store import Store


def unpack(store: str | os.PathLike[str], folder: str | os.PathLike[str]) -> list[Path]:
    """Write each source's bytes under a new or empty folder, and list the files."""
    target = Path(folder)
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise InputError("the sources need a new or empty folder", file=os.fspath(folder))
    with Store(store).snapshot() as snapshot:
        catalog = snapshot.catalog
        sources = [(each.file, snapshot.original(each)) for each in catalog.entries if each.format]
    if catalog.told:
        text = "".join(f"{line}\n" for told in catalog.told for line in [*told.splitlines(), ""])
        sources.append(("told.txt", text.encode(errors="replace")))
    paths = [target / path for path in _distinct(_inside(file) for file, _ in sources)]
    for path, (_, data) in zip(paths, sources, strict=True):
        write_bytes(path, data)
    return paths


def _inside(file: str) -> PurePath:
    """A relative path that cannot climb out of its folder, on any system.

    >>> [_inside(each).as_posix() for each in ("/srv/a.txt", "../b/c.ttl", "<graph urn:g>")]
    ['srv/a.txt', 'b/c.ttl', 'graph-urn-g.nt']
    """
    if file.startswith("<") and file.endswith(">"):  # a graph from Python
        return PurePath(re.sub(r"\W+", "-", file).strip("-")[:100] + ".nt")
    path = PureWindowsPath(file.replace("\0", ""))  # which parts at either kind of slash
    parts = (part.replace(":", "-") for part in path.parts[bool(path.anchor) :])
    return PurePath(*[part for part in parts if part.strip(". ")] or ["source"])


def _distinct(paths: Iterable[PurePath]) -> Iterator[PurePath]:
    """Number the paths that a file system could take for one."""
    taken = set()
    for path in paths:
        names = (path.with_name(f"{n}-{path.name}") if n > 1 else path for n in count(1))
        free = next(each for each in names if str(each).casefold() not in taken)
        taken.add(str(free).casefold())
        yield free
