"""A model's file: JSON that names the kind of model and the version of its format."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from reasoner.errors import InputError, LimitError
from reasoner.formats.decoding import decode

_MAX_BYTES = 256 * 1024**2


def dumps(kind: str, version: int, content: Mapping[str, Any]) -> bytes:
    data = {"model": kind, "format": version, **content}
    return f"{json.dumps(data, separators=(',', ':'))}\n".encode()


def read(path: str | os.PathLike[str]) -> bytes:
    file = os.fspath(path)
    try:
        with Path(path).open("rb") as stream:
            data = stream.read(_MAX_BYTES + 1)
    except OSError as error:
        reason = (error.strerror or str(error)).lower()
        raise InputError(f"the model cannot be read: {reason}", file=file) from None
    if len(data) > _MAX_BYTES:
        raise LimitError(f"a model may take at most {_MAX_BYTES >> 20} MiB", file=file)
    return data


def loads(data: bytes, file: str, kind: str, version: int) -> dict[str, Any]:
    try:
        content = json.loads(decode(data, file))
    except json.JSONDecodeError as error:
        message = f"a model is JSON, and this is not: {error.msg.lower()}"
        raise InputError(message, file=file, line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):
        content = None
    if not isinstance(content, dict) or content.get("model") != kind:
        raise InputError(f"this is not a model made by `reasoner learn {kind}`", file=file)
    if (found := content.get("format")) != version:
        is_newer = isinstance(found, int) and found > version
        remedy = "upgrade reasoner" if is_newer else "train it again"
        message = f"the model is in format {found!r}, and only {version} can be read; {remedy}"
        raise InputError(message, file=file)
    return content
