"""The triples of one RDF source, and the line of each."""

from __future__ import annotations

import hashlib
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, count, islice

import pyoxigraph
from pyoxigraph import Quad, RdfFormat

from reasoner.errors import InputError
from reasoner.evidence import Source
from reasoner.rdf.ntriples import Scan
from reasoner.rdf.table import Table
from reasoner.rdf.terms import PREFIXES, Triple, is_literal

_ERROR_PLACE = re.compile(r"^Parser error (at|between) line [^:]*: ")
_LEADING_PUNCTUATION = re.compile(r"\s*[;,.\])]\s?")
_LONGEST_QUOTE = 500
_SCOPE_LENGTH = 16


class Document:
    """RDF text that has been parsed. Graphs named inside it are merged.

    Blank nodes and relative IRIs are named after a digest of the text, so they are the same
    wherever the file is kept, and meet those of no other document.
    """

    def __init__(self, text: str, file: str, syntax: RdfFormat = RdfFormat.TURTLE) -> None:
        self.file = file
        self._text = text
        self._syntax = syntax
        encoded = text.encode()
        self._scope = hashlib.sha256(encoded).hexdigest()[:_SCOPE_LENGTH]
        self._base = f"{PREFIXES['r']}document:{self._scope}/"
        parser = pyoxigraph.parse(encoded, syntax, base_iri=self._base)
        try:
            self.table = _scoped(Table.of(_triples(parser)), self._scope)
        except SyntaxError as error:
            raise self._located(error) from None
        self.prefixes: Mapping[str, str] = dict(sorted(parser.prefixes.items()))
        self._line_numbers: list[int] = []

    def __iter__(self) -> Iterator[Triple]:
        return iter(self.table)

    def __len__(self) -> int:
        return len(self.table)

    def __contains__(self, triple: Triple) -> bool:
        return triple in self.table

    def source(self, triple: Triple) -> Source:
        """Find the line that first completes a triple of this document."""
        if (row := self.table.row_of(triple)) is None:
            raise KeyError(triple)
        line, text = self._place(row)
        return Source(self.file, line, text=text.strip()[:_LONGEST_QUOTE])

    def _place(self, row: int) -> tuple[int, str]:
        """Parse the text again, more slowly, but only once and only as far as need be."""
        self._line_numbers += islice(self._rereading, max(0, row + 1 - len(self._line_numbers)))
        line = self._line_numbers[row]
        return line, self._lines[line - 1]

    @cached_property
    def _lines(self) -> list[str]:
        return self._text.split("\n")

    @cached_property
    def _rereading(self) -> Iterator[int]:
        feed = _LineFeed(self._lines)
        return (feed.line for _ in self._read(feed))

    def _read(self, feed: _LineFeed) -> Iterator[Triple]:
        return _triples(pyoxigraph.parse(feed, self._syntax, base_iri=self._base))

    def _located(self, error: SyntaxError) -> InputError:
        line = min(error.lineno or self._line_of_failure(), len(self._lines))
        message = _ERROR_PLACE.sub("", error.msg)
        return InputError(
            f"not valid {self._syntax.name}: {message}",
            file=self.file,
            line=line,
            column=error.offset,
            text=self._lines[line - 1],
        )

    def _line_of_failure(self) -> int:
        feed = _LineFeed(self._lines)
        try:
            for _ in self._read(feed):
                pass
        except SyntaxError:
            return feed.line
        return len(self._lines)


class Dump(Document):
    """N-Triples that `ntriples.scan` has read. Its text is not kept, as the triples spell it."""

    def __init__(self, scan: Scan, file: str) -> None:
        self.file = file
        self.prefixes = {}
        self.table = _scoped(scan.table, scan.digest[:_SCOPE_LENGTH])
        self._scan = scan

    def _place(self, row: int) -> tuple[int, str]:
        table, lines, _ = self._scan
        return int(lines[row]), " ".join([*(table.terms[code] for code in table.rows[row]), "."])


def _triples(quads: Iterable[Quad]) -> Iterator[Triple]:
    for quad in quads:
        s, p, o = str(quad.triple).split(" ", 2)
        if " " in o and not is_literal(o):
            raise SyntaxError("the triple terms of RDF 1.2 are not supported")
        yield s, p, o


def _scoped(table: Table, scope: str) -> Table:
    """Number blank nodes as they appear, since a parser names them at random."""
    numbers = count()
    terms = [f"_:b{scope}n{next(numbers)}" if term[0] == "_" else term for term in table.terms]
    return Table(terms, table.rows)


class _LineFeed(io.BytesIO):
    """A stream that gives a parser one line at a time, and so knows where the parser is."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.line = 1
        self._pieces = self._split(lines)

    def read(self, size: int | None = -1, /) -> bytes:
        while not (data := super().read(size)) and (piece := next(self._pieces, None)):
            super().__init__(piece.encode())
        return data

    def _split(self, lines: Iterable[str]) -> Iterator[str]:
        for number, line in enumerate(lines, 1):
            rest = line + "\n"
            # A literal is not known to be whole until the next token, which may open this line.
            if punctuation := _LEADING_PUNCTUATION.match(rest):
                yield punctuation[0]
                rest = rest[punctuation.end() :]
            if rest.strip() and not rest.lstrip().startswith("#"):
                self.line = number
            if rest:
                yield rest


def prefixes_of(documents: Iterable[Document]) -> dict[str, str]:
    """The usual prefixes and those that the documents declare. The first to claim one wins."""
    last_first = sorted(documents, key=lambda document: document.file)[::-1]
    return dict(chain(*(each.prefixes.items() for each in last_first), PREFIXES.items()))
