"""XML that opens nothing and expands nothing, with a line and column for every element."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator
from functools import cached_property
from typing import TypeAlias

from lxml import etree

from reasoner.errors import InputError, LimitError
from reasoner.evidence import Source
from reasoner.formats.decoding import decode_xml

Element: TypeAlias = etree._Element
ASIDES = (etree._Comment, etree._ProcessingInstruction)
"""The kinds of node whose content is no part of the text."""

_LIMITS = {
    "Excessive depth": "elements nest more than 256 deep",
    **dict.fromkeys(
        ("Text node too long", "huge text node"), "there is more than 10 MB of text without a tag"
    ),
}
_MARKUP = re.compile(
    r"""<(?: (?![/!?]) (?P<name>[^\s/>]++)
             [^"'>]*+ (?: (?:"[^"]*+" | '[^']*+') [^"'>]*+ )*+
           | !--.*?-- | !\[CDATA\[.*?]] | \?.*?\?
           | ! (?P<entity>ENTITY)? (?:[^"'>\[]++ | "[^"]*+" | '[^']*+')*+ \[? )>?""",
    re.VERBOSE | re.DOTALL,
)


class Tree:
    """A parsed file. A DTD is never read, and a document that declares entities is refused."""

    def __init__(self, data: bytes, file: str) -> None:
        self.file = file
        self._text = decode_xml(data, file)
        parser = etree.XMLParser(
            encoding="utf-8", resolve_entities=False, load_dtd=False, no_network=True
        )
        try:
            self.root = etree.fromstring(self._text.encode(), parser)
        except etree.XMLSyntaxError as error:
            raise _past_a_limit(error, file) or _locate(error, self._text, file) from error
        if "<!ENTITY" in self._text:
            self._refuse_entities()

    def elements(self, name: str) -> Iterator[Element]:
        """Yield the elements of a name, in any namespace, in document order."""
        return self.root.iter(f"{{*}}{name}")

    def copy(self) -> Tree:
        """Make a tree whose attributes can be changed. It cites the same places."""
        twin = object.__new__(Tree)
        twin.file, twin._text = self.file, self._text
        twin.root = copy.deepcopy(self.root.getroottree()).getroot()
        return twin

    def source(self, element: Element, text: str | None = None) -> Source:
        """Cite an element's place, quoting its start tag unless other text is given."""
        line, column, tag = self._start_tags[element]
        return Source(self.file, line, column, text or tag)

    @cached_property
    def _start_tags(self) -> dict[Element, tuple[int, int, str]]:
        # lxml knows no columns, and gives the line on which a tag ends, so look in the text.
        tags = ((line, column, m[0]) for line, column, m in _markup(self._text) if m["name"])
        return dict(zip(self.root.iter("*"), tags, strict=True))

    def _refuse_entities(self) -> None:
        for line, column, markup in _markup(self._text):
            if markup["entity"]:
                message = "entities are not expanded; write this one's text where it is used"
                raise InputError(message, file=self.file, line=line, column=column)


def serialise(root: Element) -> bytes:
    """Write a root element in UTF-8, with the DOCTYPE and comments around it."""
    body = etree.tostring(root.getroottree(), encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()


def name_of(element: Element) -> str:
    """The element's name, without its namespace."""
    return element.tag.rpartition("}")[2]


def attributes_of(element: Element) -> dict[str, str]:
    return dict(element.items())  # type: ignore[arg-type]  # the stubs allow bytes


def text_of(element: Element) -> str:
    """All the text inside an element, without its markup."""
    if len(element) == 0:
        return element.text or ""
    return "".join(map(str, element.itertext()))


def _markup(text: str) -> Iterator[tuple[int, int, re.Match[str]]]:
    """Yield all markup but end tags, each piece after its line and column."""
    line, column, previous = 1, 1, 0
    for markup in _MARKUP.finditer(text):
        offset = markup.start()
        if newlines := text.count("\n", previous, offset):
            line += newlines
            column = offset - text.rfind("\n", previous, offset)
        else:
            column += offset - previous
        previous = offset
        yield line, column, markup


def _past_a_limit(error: etree.XMLSyntaxError, file: str) -> LimitError | None:
    """libxml2 calls such a file malformed, and advises an option that users cannot set."""
    message = next((ours for theirs, ours in _LIMITS.items() if theirs in str(error)), None)
    return LimitError(message, file=file, line=error.lineno) if message else None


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
