"""Sources that arrive as bytes, from someone who may not read this machine's files."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace

from reasoner.formats import catalogs
from reasoner.formats.detection import detect
from reasoner.knowledge.loading.catalog import Entry
from reasoner.knowledge.loading.gathering import parse
from reasoner.knowledge.loading.sources import LoadedSource, RdfSource, during_reading, iso_date


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    data: bytes

    def read(self, date: str | None, during: str) -> tuple[Entry, LoadedSource]:
        """Parse it. No file that it names, such as a JSON-LD context, is opened."""
        entry = Entry(
            self.name,
            f"<upload {self.name}>",
            detect(self.data, self.name),
            hashlib.sha256(self.data).hexdigest(),
            len(self.data),
            date=iso_date(date),
            during=during_reading(during),
        )
        with catalogs.without_files():
            return entry, parse(entry, self.data)


def with_missing_imports(
    entry: Entry, source: LoadedSource, others: Iterable[LoadedSource]
) -> Entry:
    """Note what an upload imports that no other source supplies."""
    if not isinstance(source, RdfSource):
        return entry
    from reasoner.formats.rdf.imports import resolve

    loaded = (each.document for each in others if isinstance(each, RdfSource))
    with catalogs.without_files():
        return replace(entry, missing=resolve(source.document, entry.file, loaded).missing)
