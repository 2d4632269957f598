"""A file's bytes, a block at a time, unzipped if need be."""

from __future__ import annotations

import gzip
import io
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from reasoner.errors import InputError, LimitError
from reasoner.formats.decoding import GZIP_MARK

MAX_UNZIPPED_BYTES = 2**30

_BLOCK_BYTES = 2**20


def unzipped(data: bytes, file: str) -> bytes:
    return b"".join(blocks(data, file)) if data.startswith(GZIP_MARK) else data


def blocks(data: bytes, file: str) -> Iterator[bytes]:
    if not data.startswith(GZIP_MARK):
        yield from (data[at : at + _BLOCK_BYTES] for at in range(0, len(data), _BLOCK_BYTES))
        return
    # The trailer gives the size, but not reliably. If it is too great, measure and keep nothing.
    declared, size = int.from_bytes(data[-4:], "little"), 0
    if declared > MAX_UNZIPPED_BYTES:
        _measure(data, file)
    stream = _inflated(data, file)
    with ThreadPoolExecutor(1) as pool:  # zlib lets the caller work while it makes the next block
        coming = pool.submit(next, stream, b"")
        while block := coming.result():
            if size <= declared < (size := size + len(block)):
                _measure(data, file)  # it has several members, or its size wrapped round at 4 GiB
            coming = pool.submit(next, stream, b"")
            yield block


def _measure(data: bytes, file: str) -> None:
    """Unzipping is so much quicker than parsing that it pays to meet the limit this way."""
    for _ in _inflated(data, file):
        pass


def _inflated(data: bytes, file: str) -> Iterator[bytes]:
    try:
        with gzip.open(io.BytesIO(data)) as stream:
            while block := stream.read(_BLOCK_BYTES):
                if stream.tell() > MAX_UNZIPPED_BYTES:
                    message = f"unzips to more than the limit of {MAX_UNZIPPED_BYTES:,} bytes"
                    raise LimitError(message, file=file)
                yield block
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"the gzip data is damaged or cut short: {error}", file=file) from None
