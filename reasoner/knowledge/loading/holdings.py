"""A knowledge base's sources, whether they are in memory, in a store, or in both."""

from __future__ import annotations

import datetime
import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from reasoner.errors import InputError
from reasoner.evidence import Finding, Unread
from reasoner.formats.detection import Format
from reasoner.knowledge.loading.catalog import TOLD, Catalog, Entry
from reasoner.knowledge.loading.files import read_bytes
from reasoner.knowledge.loading.gathering import Batch, Loadable, parse, place_of, skipped_among
from reasoner.knowledge.loading.sources import (
    LoadedSource,
    RdfSource,
    TextSource,
    during_reading,
    iso_date,
)

if TYPE_CHECKING:
    from reasoner.knowledge.store import Store

_Edit = Callable[[Catalog], Catalog]


@dataclass(frozen=True)
class Change:
    before: Catalog
    after: Catalog
    skipped: tuple[Unread, ...] = ()
    findings: tuple[Finding, ...] = ()
    """The imports that were not found."""

    def outcomes(self) -> Iterator[tuple[str, str]]:
        """Name each source that was "added", "replaced" or "removed"."""
        old = {each.file: each.key for each in self.before.entries if each.format}
        new = {each.file: each.key for each in self.after.entries if each.format}
        for file in sorted(old | new):
            if old.get(file) != new.get(file):
                yield file, "added" if file not in old else "replaced" if file in new else "removed"
        if self.before.told and not self.after.told:
            yield TOLD, "removed"


class Holdings:
    """Changes go to the store if it is writable, and otherwise lie over it in memory."""

    def __init__(self, store: Store | None = None) -> None:
        self._store = store
        self._overlay: list[_Edit] = []
        self._parsed: dict[str, LoadedSource] = {}
        self.catalog = store.catalog() if store else Catalog()

    def add(
        self,
        paths: Iterable[Loadable],
        date: str | datetime.date | None = None,
        during: str = "equals",
    ) -> Change:
        date, during = iso_date(date), during_reading(during)
        is_for_store = self._store is not None and self._store.is_writable
        if is_for_store:
            self.refresh()
        else:
            self._fetch()  # since the bytes of an unchanged source will not be kept
        ignored = self._store.files if self._store else ()
        batch = Batch(self.catalog, self._parsed, date, during, ignored, is_for_store)
        batch.read(paths)
        roots, entries = batch.roots, [*batch.entries.values()]
        change = self._edit(lambda catalog: catalog.adding(roots, entries), batch)
        missing = (finding for entry in entries for finding in entry.missing)
        return replace(change, skipped=tuple(skipped_among(entries)), findings=tuple(missing))

    def tell(self, text: str) -> None:
        TextSource.from_string(text, TOLD)  # a fault must be refused now, not on every reading
        if text:
            self._edit(lambda catalog: catalog.telling(text))

    def remove(self, paths: Iterable[Loadable]) -> Change:
        places = [place_of(path) for path in paths]
        return self._edit(lambda catalog: catalog.without(places))

    def refresh(self) -> None:
        if self._store:
            self.catalog = self._overlaid(self._store.catalog())

    def sources(self) -> list[LoadedSource]:
        """Parse all that is held. This takes up the store's latest state."""
        self._fetch()
        sources = []
        for entry in self.catalog.entries:
            if entry.format:
                source = self._parsed[entry.key]
                if isinstance(source, RdfSource):
                    missing = self.catalog.import_findings(entry)
                    source = replace(source, findings=(*source.findings, *missing))
                sources.append(source)
        if self.catalog.told:
            sources.append(self._told())
        self._keep_readings()
        return sources

    def data(self, entries: Iterable[Entry]) -> dict[str, bytes]:
        """The bytes of some sources, by name. A file that has changed or gone is left out."""
        missing, found = {*entries}, {}
        if self._store:
            with self._store.snapshot() as snapshot:
                stored = missing.intersection(snapshot.catalog.entries)
                found = {each.file: snapshot.data(each) for each in stored}
            missing -= stored
        for entry in missing:
            with suppress(InputError):
                data = read_bytes(entry.location)
                if hashlib.sha256(data).hexdigest() == entry.sha256:
                    found[entry.file] = data
        return found

    def detached(self, more: Iterable[tuple[Entry, LoadedSource]] = ()) -> Holdings:
        """A copy with more sources, which never touches the store. Call `sources` first."""
        added = dict(more)
        entries = sorted((*self.catalog.entries, *added), key=lambda each: each.file)
        copy = Holdings()
        copy.catalog = replace(self.catalog, entries=tuple(entries))
        copy._parsed = self._parsed | {entry.key: source for entry, source in added.items()}
        return copy

    def complete_readings(self) -> None:
        """Read each text that a writable store has no current reading of, and keep that."""
        if self._store and self._store.is_writable and self._store.unread_keys():
            self._fetch(Format.TEXT)
            if self.catalog.told:
                self._told()
            self._keep_readings()

    def _edit(self, edit: _Edit, batch: Batch | None = None) -> Change:
        parsed = batch.parsed if batch else {}
        if self._store and self._store.is_writable:
            before, after = self._store.edit(edit, batch.contents if batch else {}, parsed)
        else:
            before, after = self.catalog, edit(self.catalog)
            if self._store:
                self._overlay.append(edit)
        self.catalog = after
        self._remember(parsed)
        return Change(before, after)

    def _overlaid(self, catalog: Catalog) -> Catalog:
        for edit in self._overlay:
            with suppress(InputError):  # what was removed here has left the store too
                catalog = edit(catalog)
        return catalog

    def _fetch(self, only: Format | None = None) -> None:
        """Parse the stored sources that are not yet in memory, all from one state of the store."""
        if not self._store:
            return
        with self._store.snapshot() as snapshot:
            catalog = self._overlaid(snapshot.catalog)
            stored = {
                entry: snapshot.data(entry)
                for entry in catalog.entries
                if entry.format and entry.key not in self._parsed and only in (None, entry.format)
            }
            readings = snapshot.readings(catalog.text_keys - self._parsed.keys())
        parsed: dict[str, LoadedSource] = {**self._store.decoded(readings)}
        for entry, data in stored.items():
            if entry.key not in parsed:
                parsed[entry.key] = parse(entry, data)
        self.catalog = catalog
        self._remember(parsed)

    def _told(self) -> LoadedSource:
        if (key := self.catalog.told_key) not in self._parsed:
            self._parsed[key] = TextSource.from_strings(self.catalog.told, TOLD)
        return self._parsed[key]

    def _remember(self, parsed: dict[str, LoadedSource]) -> None:
        keys = {each.key for each in self.catalog.entries} | self.catalog.text_keys
        self._parsed = {key: each for key, each in (self._parsed | parsed).items() if key in keys}

    def _keep_readings(self) -> None:
        if self._store and self._store.is_writable:
            self._store.keep_readings(self._parsed)
