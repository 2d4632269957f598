"""XML that opens nothing and expands nothing, with a line and column for every element."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from lxml import etree

from reasoner.errors import InputError
from reasoner.evidence import Source
from reasoner.formats.decoding import decode

# Unicode needs no declaring, and a file saved again as Unicode often keeps a stale one.
_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w.-]+)""", re.I)
_MARKUP = re.compile(
    r"""<(?: (?![/!?]) (?:[^\s/>:]++:)? (?P<name>[^\s/>]++)
             [^"'>]*+ (?: (?:"[^"]*+" | '[^']*+') [^"'>]*+ )*+
           | !--.*?-- | !\[CDATA\[.*?]] | \?.*?\?
           | ! (?P<entity>ENTITY)? (?:[^"'>\[]++ | "[^"]*+" | '[^']*+')*+ \[? )>?""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(slots=True)
class Tag:
    """An element, and the place and text of its start tag. Its name has no prefix."""

    element: etree._Element
    name: str
    file: str
    line: int
    column: int
    markup: str

    @property
    def attributes(self) -> dict[str, str]:
        return dict(self.element.items())  # type: ignore[arg-type]  # the stubs allow bytes

    @property
    def text(self) -> str:
        """All the text inside the element, without its markup."""
        if len(self.element) == 0:
            return self.element.text or ""
        return "".join(map(str, self.element.itertext()))

    def source(self, text: str | None = None) -> Source:
        """Cite this place, quoting the start tag unless other text is given."""
        return Source(self.file, self.line, self.column, text or self.markup)


def parse(data: bytes, file: str) -> list[Tag]:
    """List the elements in document order, the root first.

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
    return list(_tags(root, text, file))


def _tags(root: etree._Element, text: str, file: str) -> Iterator[Tag]:
    # lxml knows no columns, and gives the line on which a tag ends, so find the tags in the text.
    elements = root.iter("*")
    line, column, previous = 1, 1, 0
    for markup in _MARKUP.finditer(text):
        offset = markup.start()
        if newlines := text.count("\n", previous, offset):
            line += newlines
            column = offset - text.rfind("\n", previous, offset)
        else:
            column += offset - previous
        previous = offset
        if name := markup["name"]:
            yield Tag(next(elements), name, file, line, column, markup[0])
        elif markup["entity"]:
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
