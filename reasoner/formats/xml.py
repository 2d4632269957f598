"""XML that opens nothing and expands nothing, with a line and column for every element."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress

from lxml import etree

from reasoner.errors import InputError
from reasoner.evidence import Source
from reasoner.formats.decoding import decode

Element = etree._Element

# Unicode needs no declaring, and a file saved again as Unicode often keeps a stale one.
_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w.-]+)""", re.I)
_MARKUP = re.compile(
    r"""<(?: (?P<start_tag> [^/!?] (?:[^"'>]++ | "[^"]*+" | '[^']*+')*+ )
           | !--.*?-- | !\[CDATA\[.*?]] | \?.*?\?
           | ! (?P<entity>ENTITY)? (?:[^"'>\[]++ | "[^"]*+" | '[^']*+')*+ \[? )>?""",
    re.VERBOSE | re.DOTALL,
)


def parse(data: bytes, file: str) -> dict[Element, Source]:
    """Map each element, in document order, to the place and text of its start tag.

    A DTD is never read, and a document that declares entities is refused.
    """
    if declared := _DECLARED_ENCODING.match(data):
        with suppress(LookupError, UnicodeError):
            data = data.decode(declared[1].decode()).encode()
    text = decode(data, file)
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, load_dtd=False, no_network=True
    )
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        raise _locate(error, text, file) from error
    return dict(zip(root.iter("*"), _start_tags(text, file), strict=True))


def text_of(element: Element) -> str:
    """Read all the text inside an element, without its markup."""
    if len(element) == 0:
        return element.text or ""
    return "".join(map(str, element.itertext()))


def _start_tags(text: str, file: str) -> Iterator[Source]:
    # lxml knows no columns, and gives the line on which a tag ends.
    line_starts = [0, *(newline.end() for newline in re.finditer("\n", text))]
    for markup in _MARKUP.finditer(text):
        line = bisect_right(line_starts, offset := markup.start())
        column = offset - line_starts[line - 1] + 1
        if markup.lastgroup == "start_tag":
            yield Source(file, line, column, markup[0])
        elif markup.lastgroup == "entity":
            message = "entities are not expanded; write this one's text where it is used"
            raise InputError(message, file=file, line=line, column=column)


def _locate(error: etree.XMLSyntaxError, text: str, file: str) -> InputError:
    lines = text.split("\n")
    line = min(error.lineno or 1, len(lines))
    reason, _, column = error.msg.rpartition(f", line {error.lineno}, column ")
    return InputError(
        f"not well-formed XML: {' '.join((reason or error.msg).split())}",
        file=file,
        line=line,
        column=int(column) if reason else None,
        text=lines[line - 1],
    )
