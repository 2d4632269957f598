"""Bytes to text, however the file was saved."""

import codecs
import re
import zlib
from contextlib import suppress

from reasoner.errors import InputError

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_XML_ENCODING = re.compile(r"""\s*<\?xml\s[^>]*?\b(encoding\s*=\s*["']([\w.-]+)["'])""")
_MAX_DECLARATION = 1000
_HEAD_BYTES = 2**16
GZIP_MARK = b"\x1f\x8b"


def decode(data: bytes, file: str) -> str:
    """Read what a byte-order mark names, else UTF-8, else Windows-1252. Lines end in "\\n"."""
    marked = [encoding for mark, encoding in _MARKS.items() if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    raise InputError(
        "this is binary data, or text in an encoding that is not known; save it as UTF-8", file=file
    )


def decode_xml(data: bytes, file: str) -> str:
    """Like `decode`, but first try the encoding that an XML declaration names.

    That name is then blanked out, so that no parser applies it again and no column moves.
    """
    declared = _XML_ENCODING.match(data[:_MAX_DECLARATION].decode("latin-1"))
    # Unicode needs no declaring, and a file saved again as Unicode often keeps a stale one.
    if declared and not declared[2].lower().startswith("utf"):
        with suppress(LookupError, UnicodeError):
            data = data.decode(declared[2]).encode()
    text = decode(data, file)
    if declared := _XML_ENCODING.match(text):
        start, end = declared.span(1)
        return text[:start] + re.sub(r"\S", " ", declared[1]) + text[end:]
    return text


def head_of(data: bytes) -> str:
    """Enough of the start of any file, unzipped and roughly decoded, to tell its format by."""
    head = data[:_HEAD_BYTES]
    if head.startswith(GZIP_MARK):
        with suppress(zlib.error):
            head = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(head, _HEAD_BYTES)
    encoding = next((each for mark, each in _MARKS.items() if head.startswith(mark)), "utf-8")
    return head.decode(encoding, errors="replace").replace("\r", "\n")
