"""What a store holds, seen within one transaction. docs/store.md describes the tables."""

from __future__ import annotations

import hashlib
import json
import os
import sqlite3
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from reasoner.formats.detection import Format
from reasoner.knowledge.loading.catalog import Catalog, Entry
from reasoner.knowledge.records import finding_from_json, typed

SCHEMA = (
    "CREATE TABLE sources (location TEXT PRIMARY KEY, record TEXT NOT NULL)",
    "CREATE TABLE contents (sha256 TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE told (number INTEGER PRIMARY KEY, text TEXT NOT NULL)",
    "CREATE TABLE readings (key TEXT PRIMARY KEY, version TEXT, sha256 TEXT, data BLOB)",
)

# Version 1 fixes these words, whatever the formats come to be called.
_FORMATS = {
    "text": Format.TEXT,
    "timeml": Format.TIMEML,
    "ucca": Format.UCCA,
    "rdf": Format.RDF,
    "rules": Format.RULES,
    "corrections": Format.CORRECTIONS,
    "glossary": Format.GLOSSARY,
    None: None,
}
_FORMAT_NAMES = {format: name for name, format in _FORMATS.items()}


class DamageError(Exception):
    """The tables hold what no release writes."""


class Tables:
    """Names and told text are kept as JSON, since a file's name need not be Unicode."""

    def __init__(self, connection: sqlite3.Connection, folder: Path) -> None:
        self._execute = connection.execute
        self._folder = folder
        # A view, a trigger or a computed column would run the SQL of whoever made the file.
        found = self._execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
        if {sql for (sql,) in found} != {*SCHEMA}:
            raise DamageError("its tables have been altered")

    def catalog(self) -> Catalog:
        try:
            sources = self._execute("SELECT location, record FROM sources")
            entries = [self._entry(json.loads(at), json.loads(record)) for at, record in sources]
            told = self._execute("SELECT text FROM told ORDER BY number")
            texts = tuple(typed(json.loads(text), str) for (text,) in told)
        except (KeyError, TypeError, ValueError, RecursionError):
            raise DamageError("its list of sources cannot be read") from None
        return Catalog(tuple(sorted(entries, key=lambda each: each.file)), texts)

    def data(self, entry: Entry, sha256: str) -> bytes:
        query = "SELECT data, sha256 FROM contents WHERE sha256 = ?"
        if (data := self._intact(query, sha256)) is None:
            raise DamageError(f"{entry.file} is not as it was added; remove it, or add it again")
        return data

    def change(self, old: Catalog, new: Catalog, contents: Mapping[str, bytes]) -> None:
        """Write the difference. `contents` has the bytes of the sources just read, by hash."""
        for entry in {*old.entries} - {*new.entries}:
            self._execute("DELETE FROM sources WHERE location = ?", [json.dumps(entry.location)])
        for entry in sorted({*new.entries} - {*old.entries}, key=lambda each: each.file):
            row = json.dumps(entry.location), json.dumps(self._record(entry))
            self._execute("INSERT INTO sources VALUES (?, ?)", row)
        for sha256 in old.hashes - new.hashes:
            self._execute("DELETE FROM contents WHERE sha256 = ?", [sha256])
        for sha256 in sorted(new.hashes & contents.keys()):
            data = contents[sha256]
            same = "SELECT 1 FROM contents WHERE sha256 = ? AND data = ?"
            if not self._execute(same, [sha256, data]).fetchone():
                self._execute("REPLACE INTO contents VALUES (?, ?)", [sha256, data])
        if old.told and not new.told:
            self._execute("DELETE FROM told")
        for text in new.told[len(old.told) :]:
            self._execute("INSERT INTO told (text) VALUES (?)", [json.dumps(text)])

    def reading(self, key: str, version: str) -> bytes | None:
        query = "SELECT data, sha256 FROM readings WHERE key = ? AND version = ?"
        return self._intact(query, key, version)

    def put_reading(self, key: str, version: str, data: bytes) -> None:
        row = key, version, hashlib.sha256(data).hexdigest(), data
        self._execute("REPLACE INTO readings VALUES (?, ?, ?, ?)", row)

    def keep_only_readings(self, keys: Collection[str]) -> None:
        for (key,) in self._execute("SELECT key FROM readings").fetchall():
            if key not in keys:
                self._execute("DELETE FROM readings WHERE key = ?", [key])

    def _intact(self, query: str, *parameters: str) -> bytes | None:
        match self._execute(query, parameters).fetchone():
            case (bytes(data), sha256) if hashlib.sha256(data).hexdigest() == sha256:
                return data
        return None

    def _record(self, entry: Entry) -> dict[str, Any]:
        return {
            "file": entry.file,
            "store_folder": str(self._folder),
            "format": _FORMAT_NAMES[entry.format],
            "sha256": entry.sha256,
            "size": entry.size,
            "date": entry.date,
            "during": entry.during,
            "skipped": entry.skipped,
            "standalone": entry.standalone,
            "is_imported": entry.is_imported,
            "imports": entry.imports,
            "missing": [each.to_json() for each in entry.missing],
        }

    def _entry(self, location: Any, record: Any) -> Entry:
        return Entry(
            file=typed(record["file"], str),
            location=typed(location, str),
            format=_FORMATS[record["format"]],
            sha256=typed(record["sha256"], str),
            size=typed(record["size"], int),
            date=typed(record["date"], str | None),
            during=typed(record["during"], str | None),
            skipped=typed(record["skipped"], str | None),
            standalone=typed(record["standalone"], str | None),
            is_imported=typed(record["is_imported"], bool),
            imports=tuple(typed(each, str) for each in record["imports"]),
            missing=tuple(map(finding_from_json, record["missing"])),
            relocation=self._relocation(location, Path(record["store_folder"])),
        )

    def _relocation(self, location: str, former_folder: Path) -> str | None:
        if former_folder == self._folder or Path(location).anchor != former_folder.anchor:
            return None
        return os.path.normpath(self._folder / os.path.relpath(location, former_folder))
