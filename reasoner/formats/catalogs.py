"""The XML catalogs in which Protégé maps IRIs to local files (OASIS XML Catalogs 1.1)."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urljoin, urlsplit

from reasoner.errors import InputError

if TYPE_CHECKING:
    from reasoner.formats.xml import Element

NAME = "catalog-v001.xml"
_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"

_may_open_files = ContextVar("may_open_files", default=True)


def look_up(address: str, folder: Path) -> Path | None:
    """Find the file that a folder's catalog gives for an IRI. A broken one is an `InputError`."""
    pending, seen = [folder / NAME], set()
    while pending:
        catalog = pending.pop(0)
        if not is_file(catalog) or catalog.resolve() in seen:
            continue
        seen.add(catalog.resolve())
        from reasoner.formats.xml import Tree

        try:
            tree = Tree(catalog.read_bytes(), str(catalog))
        except OSError as error:
            raise InputError(f"it cannot be read: {error.strerror}", file=str(catalog)) from None
        for entry, reference in _matches(tree.root, address):
            if (path := _local(reference, entry, catalog)) and is_file(path):
                return path
        following = (
            _local(each.get("catalog", ""), each, catalog) for each in tree.elements("nextCatalog")
        )
        pending[:0] = filter(None, following)
    return None


@contextmanager
def without_files() -> Iterator[None]:
    """Let no document reach a local file: no catalog, import or context is found."""
    token = _may_open_files.set(False)
    try:
        yield
    finally:
        _may_open_files.reset(token)


def is_file(path: Path) -> bool:
    """Whether a path, however odd, names an ordinary file."""
    if not _may_open_files.get():
        return False
    return os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises on a name that is too long


def _matches(root: Element, address: str) -> Iterator[tuple[Element, str]]:
    """Yield the entries for an IRI, best first, each with the reference that it gives."""
    for entry in root.iter("{*}uri"):
        # Protégé marks an IRI that several files declare.
        if entry.get("name", "").removeprefix("duplicate:").rstrip("#/") == address.rstrip("#/"):
            yield entry, entry.get("uri", "")
    rewrites = [(each.get("uriStartString", ""), each) for each in root.iter("{*}rewriteURI")]
    for start, entry in sorted(rewrites, key=lambda rewrite: -len(rewrite[0])):
        rest = address.removeprefix(start)
        if address.startswith(start) and ".." not in unquote(rest).split("/"):
            yield entry, entry.get("rewritePrefix", "") + rest


def _local(reference: str, entry: Element, catalog: Path) -> Path | None:
    """The path that a reference names, unless it is on another machine."""
    from urllib.request import url2pathname

    bases = [each.get(_XML_BASE, "") for each in (entry, *entry.iterancestors())]
    address = Path(os.path.abspath(catalog)).as_uri()  # noqa: PTH100 - links must not be followed
    try:
        for step in (*reversed(bases), reference.replace("\\", "/")):
            address = urljoin(address, step)
        parts = urlsplit(address)
    except ValueError:
        return None
    if parts.scheme != "file" or parts.netloc not in ("", "localhost") or parts.path[:2] == "//":
        return None
    path = url2pathname(parts.path)
    return Path(path if catalog.is_absolute() else os.path.relpath(path))
