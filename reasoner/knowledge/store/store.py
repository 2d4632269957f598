"""What can be done with a store. Slow work is done outside its transactions."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from reasoner.errors import InputError
from reasoner.knowledge.loading.catalog import Catalog, Entry
from reasoner.knowledge.loading.sources import LoadedSource, TextSource
from reasoner.knowledge.parallel import Workers, processes_for_text
from reasoner.knowledge.store.database import Database
from reasoner.knowledge.store.tables import Tables
from reasoner.knowledge.store.version import reader_version
from reasoner.watching import watched


class Snapshot:
    """One state of a store."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.catalog = tables.catalog()

    def original(self, entry: Entry) -> bytes:
        return self._tables.data(entry, entry.sha256)

    def data(self, entry: Entry) -> bytes:
        """A source's bytes, in a form that can be parsed without any other file."""
        return self._tables.data(entry, entry.standalone or entry.sha256)

    def readings(self, keys: Collection[str]) -> dict[str, bytes]:
        """Those of some texts' readings that are there and current, still encoded."""
        found = {key: self._tables.reading(key, reader_version()) for key in keys}
        return {key: data for key, data in found.items() if data}


class Store:
    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        is_writable: bool = False,
        must_exist: bool = False,
        workers: Workers | None = None,
    ) -> None:
        """`workers` read the English of the texts that are put in it."""
        self._workers = workers or Workers()
        self._database = Database(path, must_exist=must_exist or not is_writable)
        self.is_writable = is_writable

    @property
    def files(self) -> Collection[Path]:
        return self._database.files

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        with self._database.reading() as tables:
            yield Snapshot(tables)

    def catalog(self) -> Catalog:
        with self.snapshot() as snapshot:
            return snapshot.catalog

    def edit(
        self,
        edit: Callable[[Catalog], Catalog],
        contents: Mapping[str, bytes],
        parsed: Mapping[str, LoadedSource],
    ) -> tuple[Catalog, Catalog]:
        """Make one change, with the readings of its new texts. Return the old and new catalogs."""
        if not self._database.path.exists():
            edit(Catalog())  # a change that fails must not leave a new file behind
        readings = _encoded(parsed, parsed.keys(), self._workers)
        with self._database.writing() as tables:
            before = tables.catalog()
            after = edit(before)
            tables.change(before, after, contents)
            _put(readings, after, tables)
        return before, after

    def unread_keys(self) -> set[str]:
        """The keys of the texts that have no current reading."""
        with self._database.reading() as tables:
            keys = tables.catalog().text_keys
            return {key for key in keys if not tables.reading(key, reader_version())}

    def keep_readings(self, parsed: Mapping[str, LoadedSource]) -> None:
        """Add the readings that are lacking. They are only a cache, so failure is no error."""
        if readings := _encoded(parsed, self.unread_keys(), self._workers):
            with suppress(InputError), self._database.writing(is_patient=False) as tables:
                _put(readings, tables.catalog(), tables)

    @staticmethod
    def decoded(readings: Mapping[str, bytes]) -> dict[str, TextSource]:
        if not readings:
            return {}
        from reasoner.knowledge.store.readings import loads

        return {key: text for key, data in readings.items() if (text := loads(data))}


def _encoded(
    parsed: Mapping[str, LoadedSource], keys: Collection[str], workers: Workers
) -> dict[str, bytes]:
    texts = {key: text for key in keys if isinstance(text := parsed.get(key), TextSource)}
    characters = sum(len(each.text or "") for text in texts.values() for each in text.sentences)
    readings = workers.map(
        _reading, [*texts.values()], worthwhile=processes_for_text(characters), batch=1
    )
    return dict(zip(texts, watched(readings, len(texts), "reading texts"), strict=True))


def _reading(text: TextSource) -> bytes:
    from reasoner.knowledge.store.readings import dumps

    return dumps(text)


def _put(readings: Mapping[str, bytes], catalog: Catalog, tables: Tables) -> None:
    for key, data in sorted(readings.items()):
        tables.put_reading(key, reader_version(), data)
    tables.keep_only_readings(catalog.text_keys)
