"""The store's file: its identity, its transactions, and SQLite's errors in plain words.

It has a rollback journal, not a write-ahead log, so that at rest it is one file and can be read
from read-only media. A connection lasts one transaction, so threads and forks share none.
"""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from reasoner.errors import InputError, LimitError
from reasoner.knowledge.loading.files import TOO_LARGE_TO_STORE
from reasoner.knowledge.store.tables import SCHEMA, DamageError, Tables

APPLICATION_ID = int.from_bytes(b"RSNR")
FORMAT_VERSION = 1
PATIENCE_SECONDS = 60

_NOT_A_STORE = "this is not a reasoner store"


class Database:
    """A store that is made by its first change. An empty file is an empty store."""

    def __init__(self, path: str | os.PathLike[str], *, must_exist: bool = False) -> None:
        self.name = os.fspath(path)
        self.path = Path(os.path.realpath(path))
        self._must_exist = must_exist
        if not self.name or (self.path.exists() and not self.path.is_file()):
            raise self._error("a store must be a file")
        if not must_exist and not self.path.parent.is_dir():
            raise self._error("there is no such folder to keep a store in")

    @property
    def files(self) -> tuple[Path, Path]:
        return self.path, Path(f"{self.path}-journal")

    @contextmanager
    def reading(self) -> Iterator[Tables]:
        """See one state of the store. A commit waits for this, so do no slow work in it."""
        with self._plain_errors():
            if self._exists():
                # Not "ro", which could not undo a write that was cut short.
                with self._connect("mode=rw") as connection:
                    connection.execute("PRAGMA query_only = ON")
                    connection.execute("BEGIN")
                    if self._is_made(connection):
                        yield Tables(connection, self.path.parent)
                        return
            with self._connect("mode=memory") as connection:
                _make(connection)
                yield Tables(connection, self.path.parent)

    @contextmanager
    def writing(self, *, is_patient: bool = True) -> Iterator[Tables]:
        """Change the store wholly or not at all, once any other writer has finished."""
        mode = "mode=rw" if self._exists() else "mode=rwc"
        with self._plain_errors(), self._connect(mode) as connection:
            connection.execute("PRAGMA cache_spill = OFF")  # a spill would lock readers out early
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("PRAGMA synchronous = EXTRA")
            if not is_patient:
                connection.execute("PRAGMA busy_timeout = 1000")
            connection.execute("BEGIN IMMEDIATE")
            if not self._is_made(connection):
                _make(connection)
            yield Tables(connection, self.path.parent)
            connection.execute("COMMIT")
        self._must_exist = True

    def _exists(self) -> bool:
        """Whether the file is there. One that is not ours is refused before SQLite can mend it."""
        if not self.path.exists():
            if self._must_exist:
                raise self._error("there is no such store; `reasoner add` makes one")
            return False
        self._must_exist = True
        if self.path.stat().st_size == 0:  # asked first: with no lock, SQLite asks only once
            return True
        with self._plain_errors(), self._connect("mode=ro&immutable=1") as connection:
            # With no lock, the header may count pages that a commit has yet to write.
            connection.execute("PRAGMA writable_schema = ON")
            self._is_made(connection)
        return True

    def _is_made(self, connection: sqlite3.Connection) -> bool:
        [(application,)] = connection.execute("PRAGMA application_id")
        [(version,)] = connection.execute("PRAGMA user_version")
        if application != APPLICATION_ID:
            if self.path.stat().st_size == 0:
                return False
            raise self._error(_NOT_A_STORE)
        if version > FORMAT_VERSION:
            raise self._error(
                f"the store has format version {version}, and this release reads up to "
                f"{FORMAT_VERSION}; use a newer release"
            )
        return True

    def _connect(self, options: str) -> closing[sqlite3.Connection]:
        uri = f"{self.path.as_uri()}?{options}"
        return closing(sqlite3.connect(uri, PATIENCE_SECONDS, isolation_level=None, uri=True))

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except DamageError as error:
            raise self._error(f"the store is damaged: {error}") from None
        except (sqlite3.DataError, OverflowError):
            raise LimitError(TOO_LARGE_TO_STORE, file=self.name) from None
        except sqlite3.DatabaseError as error:
            raise self._error(_explain(error)) from None

    def _error(self, message: str) -> InputError:
        return InputError(message, file=self.name or '""')


def _make(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    for table in SCHEMA:
        connection.execute(table)


def _explain(error: sqlite3.DatabaseError) -> str:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
    if code == sqlite3.SQLITE_READONLY_ROLLBACK:
        return "a write was cut short, and undoing it needs leave to write to the store"
    match code & 0xFF:
        case sqlite3.SQLITE_NOTADB:
            return _NOT_A_STORE
        case sqlite3.SQLITE_BUSY:
            return f"another process has kept the store locked for {PATIENCE_SECONDS} seconds"
        case sqlite3.SQLITE_FULL:
            return "the disk is full, so the store is as it was"
        case sqlite3.SQLITE_IOERR:
            return "the disk is full or failing, so the store is as it was"
        case sqlite3.SQLITE_READONLY:
            return "the store or its folder is read-only"
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return "the store cannot be opened; check its permissions and its folder's"
    return f"the store is damaged: {error}"
