"""The sources as the page shows them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from reasoner.errors import InputError
from reasoner.evidence import Finding
from reasoner.formats.decoding import GZIP_MARK, decode, decode_xml
from reasoner.formats.detection import UnsupportedFormatError
from reasoner.knowledge.loading.catalog import TOLD, Entry
from reasoner.knowledge.loading.holdings import Holdings
from reasoner.knowledge.loading.sources import LoadedSource, UccaSource
from reasoner.knowledge.loading.uploads import Upload
from reasoner.web.settings import MEGABYTE

MAX_SHOWN_BYTES = 5 * MEGABYTE
"""Of all the served sources together. The smallest are shown."""


def served(holdings: Holdings) -> Iterator[dict[str, Any]]:
    parsed = {each.file: each for each in holdings.sources()}
    entries = [each for each in holdings.catalog.entries if each.format]
    shown, room = [], MAX_SHOWN_BYTES
    for entry in sorted(entries, key=lambda each: each.size):
        if (room := room - entry.size) >= 0:
            shown.append(entry)
    data = holdings.data(shown)
    for entry in entries:
        yield described(entry, parsed[entry.file], data.get(entry.file))
    if told := holdings.catalog.told:
        lines = (line for piece in told for line in piece.splitlines())
        yield _item(TOLD, "text", "\n".join(lines))


def described(entry: Entry, source: LoadedSource, data: bytes | None) -> dict[str, Any]:
    passages = [each.id for each in source.passages] if isinstance(source, UccaSource) else []
    return _item(entry.file, entry.format, _text(data)) | {"passages": passages}


def refused(upload: Upload, error: InputError) -> dict[str, Any]:
    fault = Finding.from_error(error, upload.name)
    if isinstance(error, UnsupportedFormatError):
        fault = replace(fault, code="file/unsupported")
    return _item(upload.name, None, _text(upload.data)) | {"fault": fault.to_json()}


def _item(file: str, format: str | None, text: str | None) -> dict[str, Any]:
    return {"file": file, "format": format, "text": text, "passages": [], "fault": None}


def _text(data: bytes | None) -> str | None:
    if data is None or data.startswith(GZIP_MARK):
        return None
    text = None
    with suppress(InputError):
        text = decode_xml(data, "")
        # That blanks an XML declaration's encoding, which may stay if it made no difference.
        if (plain := decode(data, "")).partition("?>")[2] == text.partition("?>")[2]:
            return plain
    return text
