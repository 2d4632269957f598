"""Whole results on disk, one file to a query. A cache that fails costs only time."""

from __future__ import annotations

import hashlib
import json
import os
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from reasoner.linking.endpoint.results import Row

FORMAT = 1
LIFETIME = 24 * 60 * 60
"""In seconds."""

_SUFFIX = ".rows.json"


def default_folder() -> Path | None:
    """$REASONER_CACHE, which may be "off", or else a folder among the user's caches."""
    if chosen := os.environ.get("REASONER_CACHE"):
        return None if chosen.lower() == "off" else Path(chosen)
    try:
        return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "reasoner"
    except RuntimeError:  # the user has no home
        return None


class Cache:
    def __init__(self, folder: Path, url: str) -> None:
        self._folder = folder / "endpoints"
        self._url = url
        self._is_swept = False

    def get(self, query: str) -> list[Row] | None:
        path = self._path(query)
        with suppress(OSError, ValueError, LookupError, TypeError):
            entry = json.loads(path.read_bytes())
            is_ours = entry["format"] == FORMAT and entry["digest"] == _digest(entry["rows"])
            if is_ours and not _is_stale(path):
                return list(entry["rows"])
        return None

    def put(self, query: str, rows: Sequence[Row]) -> None:
        entry = {"format": FORMAT, "endpoint": self._url, "query": query, "digest": _digest(rows)}
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._sweep()
            # Renaming is atomic, so another process never reads half a file.
            handle, draft = tempfile.mkstemp(_SUFFIX, dir=self._folder)
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                json.dump(entry | {"rows": rows}, file)
            Path(draft).replace(self._path(query))

    def _sweep(self) -> None:
        for path in () if self._is_swept else self._folder.glob(f"*{_SUFFIX}"):
            with suppress(OSError):
                if _is_stale(path):
                    path.unlink()
        self._is_swept = True

    def _path(self, query: str) -> Path:
        return self._folder / f"{_digest([self._url, query])}{_SUFFIX}"


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def _is_stale(path: Path) -> bool:
    return time.time() - path.stat().st_mtime > LIFETIME
