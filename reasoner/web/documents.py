"""The documents that a request brings with it."""

from __future__ import annotations

import base64
import re
from collections import Counter

from reasoner.errors import InputError, LimitError
from reasoner.knowledge.loading.uploads import Upload

MAX_DOCUMENTS = 200

_NAME = re.compile(r"[^/\\\x00-\x1f\x7f]{1,255}")


def uploads(documents: list[object]) -> tuple[Upload, ...]:
    """
    >>> uploads([{"name": "a.txt", "text": "Bo left."}])
    (Upload(name='a.txt', data=b'Bo left.'),)
    """
    if len(documents) > MAX_DOCUMENTS:
        raise LimitError(f"a request may bring {MAX_DOCUMENTS} documents")
    found = tuple(map(_upload, documents))
    for name, count in Counter(each.name for each in found).items():
        if count > 1:
            raise InputError("two documents have this name", file=name)
    return found


def _upload(document: object) -> Upload:
    match document:
        case {"name": str(name)} if not _NAME.fullmatch(name):
            raise InputError("a document's name has 1 to 255 characters, and names no folder")
        case {"name": str(name), "text": str(text), **rest} if "base64" not in rest:
            # The mark outranks whatever encoding the XML declared when it was a file.
            return Upload(name, text.encode("utf-8-sig" if text.startswith("<?xml") else "utf-8"))
        case {"name": str(name), "base64": str(coded), **rest} if "text" not in rest:
            try:
                return Upload(name, base64.b64decode("".join(coded.split()), validate=True))
            except ValueError:
                raise InputError("this is not base64", file=name) from None
    raise InputError('a document is an object with "name", and either "text" or "base64"')
