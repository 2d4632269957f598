"""Reading what one call of `load` names: files, folders, graphs, and all that they import."""

from __future__ import annotations

import hashlib
import os
from collections import deque
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from reasoner.evidence import Source, Unread
from reasoner.formats.detection import Format, UnsupportedFormatError, check_extension, detect
from reasoner.knowledge.loading.catalog import Catalog, Entry, Place
from reasoner.knowledge.loading.files import files_in, read_bytes, require_storable
from reasoner.knowledge.loading.sources import LoadedSource, RdfSource, parse_source
from reasoner.watching import watched

if TYPE_CHECKING:
    from owlready2 import Ontology
    from rdflib import Graph

Loadable: TypeAlias = "str | os.PathLike[str] | Graph | Ontology"


@dataclass
class Batch:
    """Sources that have been read without fault, and are ready to replace their old selves."""

    held: Catalog
    """What was held before. A source that is unchanged from it is not parsed again."""
    parsed_before: Mapping[str, LoadedSource]
    date: str | None
    during: str
    ignored: Collection[Path] = ()
    """Files to pass over in a folder."""
    is_for_store: bool = False

    roots: list[Place] = field(default_factory=list)
    entries: dict[str, Entry] = field(default_factory=dict)
    """By location."""
    contents: dict[str, bytes] = field(default_factory=dict)
    """By hash."""
    parsed: dict[str, LoadedSource] = field(default_factory=dict)
    """By key."""
    _imports: deque[Place] = field(default_factory=deque)

    def read(self, paths: Iterable[Loadable]) -> None:
        for path in paths:
            if isinstance(path, str | os.PathLike):
                self._read_path(os.fspath(path))
            else:
                place, data = _serialised(path)
                self.roots.append(place)
                self._take(place, data, Format.RDF)
        while self._imports:
            place = self._imports.popleft()
            if place.location not in self.entries:
                old = self.held.by_location.get(place.location)
                named = replace(place, name=old.file) if old else place
                self._take(named, self._bytes_of(place.name), Format.RDF, is_imported=True)

    def _read_path(self, path: str) -> None:
        self.roots.append(Place.of(path))
        files = files_in(path)
        for file in watched(files, len(files), "loading files"):
            place = Place.of(file)
            if file != path and self.ignored and Path(os.path.realpath(file)) in self.ignored:
                continue
            try:
                check_extension(file)
                data = self._bytes_of(file)
                self._take(place, data, detect(data, file))
            except UnsupportedFormatError as error:
                if file == path:
                    raise
                name, reason = self.held.name_for(place, ""), f"skipped: {error.message}"
                self.entries[place.location] = Entry(name, place.location, skipped=reason)

    def _bytes_of(self, file: str) -> bytes:
        if self.is_for_store:
            require_storable(file)
        return read_bytes(file)

    def _take(self, place: Place, data: bytes, format: Format, is_imported: bool = False) -> None:
        sha256 = hashlib.sha256(data).hexdigest()
        entry = Entry(
            self.held.name_for(place, sha256),
            place.location,
            format,
            sha256,
            len(data),
            date=self.date if format in (Format.TEXT, Format.GLOSSARY) else None,
            during=self.during if format is Format.TIMEML else None,
            is_imported=is_imported,
        )
        old = self.held.by_location.get(place.location)
        # What an unchanged file imports may have changed, come or gone.
        if not old or old.key != entry.key or old.imports or old.missing:
            source = self.parsed_before.get(entry.key) or parse(entry, data)
            if isinstance(source, RdfSource):
                entry = self._with_contexts(self._with_imports(entry, source, place), source, data)
            self.parsed[entry.key] = source
        self.entries[place.location] = entry
        self.contents[sha256] = data

    def _with_imports(self, entry: Entry, source: RdfSource, place: Place) -> Entry:
        from reasoner.formats.rdf.imports import resolve

        # A stored import's name may be relative to a folder that is no longer the working one.
        is_here = Place.of(place.name) == place
        imports = resolve(source.document, place.name if is_here else place.location)
        places = [Place.of(os.fspath(file)) for file in imports.files]
        self._imports += places
        locations = tuple(each.location for each in places)
        return replace(entry, imports=locations, missing=tuple(imports.missing))

    def _with_contexts(self, entry: Entry, source: RdfSource, data: bytes) -> Entry:
        from reasoner.formats.rdf.jsonld import JsonLdDocument
        from reasoner.knowledge.loading.standalone import standalone

        if isinstance(source.document, JsonLdDocument) and (copy := standalone(data, entry.file)):
            sha256 = hashlib.sha256(copy).hexdigest()
            self.contents[sha256] = copy
            return replace(entry, standalone=sha256)
        return entry


def parse(entry: Entry, data: bytes) -> LoadedSource:
    assert entry.format is not None
    during = entry.during or "equals"
    return parse_source(data, entry.file, entry.format, date=entry.date, during=during)


def skipped_among(entries: Iterable[Entry]) -> list[Unread]:
    return [Unread(Source(each.file), each.skipped) for each in entries if each.skipped]


def place_of(path: Loadable) -> Place:
    if isinstance(path, str | os.PathLike):
        return Place.of(os.fspath(path))
    return _serialised(path)[0]


def _serialised(graph: Graph | Ontology) -> tuple[Place, bytes]:
    from reasoner.formats.rdf.graphs import serialise

    name, data = serialise(graph)
    return Place(name, name), data
