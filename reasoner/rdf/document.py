"""The triples of one RDF source, and the line of each."""

from __future__ import annotations

import hashlib
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import pyoxigraph
from pyoxigraph import Quad, RdfFormat

from reasoner.errors import InputError
from reasoner.evidence import Source
from reasoner.rdf.terms import PREFIXES, Term, Triple, is_blank

_ERROR_PLACE = re.compile(r"^Parser error (at|between) line [^:]*: ")
_LEADING_PUNCTUATION = re.compile(r"\s*[;,.\])]\s?")
_LONGEST_QUOTE = 500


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
        self._scope = hashlib.sha256(encoded).hexdigest()[:16]
        self._base = f"{PREFIXES['r']}document:{self._scope}/"
        parser = pyoxigraph.parse(encoded, syntax, base_iri=self._base)
        try:
            self._triples = dict.fromkeys(self._to_triples(parser))
        except SyntaxError as error:
            raise self._located(error) from None
        self.prefixes: Mapping[str, str] = dict(sorted(parser.prefixes.items()))
        self._line_numbers: dict[Triple, int] = {}

    def __iter__(self) -> Iterator[Triple]:
        return iter(self._triples)

    def __len__(self) -> int:
        return len(self._triples)

    def __contains__(self, triple: object) -> bool:
        return triple in self._triples

    def source(self, triple: Triple) -> Source:
        """Find the line that first completes a triple of this document.

        This parses the text again, more slowly, but only once and only as far as it must.
        """
        if triple not in self:
            raise KeyError(triple)
        while triple not in self._line_numbers:
            self._line_numbers.setdefault(*next(self._rereading))
        line = self._line_numbers[triple]
        return Source(self.file, line, text=self._lines[line - 1].strip()[:_LONGEST_QUOTE])

    @cached_property
    def _lines(self) -> list[str]:
        return self._text.split("\n")

    @cached_property
    def _rereading(self) -> Iterator[tuple[Triple, int]]:
        feed = _LineFeed(self._lines)
        return ((triple, feed.line) for triple in self._read(feed))

    def _read(self, feed: _LineFeed) -> Iterator[Triple]:
        return self._to_triples(pyoxigraph.parse(feed, self._syntax, base_iri=self._base))

    def _to_triples(self, quads: Iterable[Quad]) -> Iterator[Triple]:
        terms = _Terms(self._scope)
        for quad in quads:
            s, p, o = str(quad.triple).split(" ", 2)
            yield terms[s], terms[p], terms[o]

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


class _Terms(dict[str, Term]):
    """Keeps one copy of each term, and numbers blank nodes as they appear."""

    def __init__(self, scope: str) -> None:
        self._scope = scope

    def __missing__(self, parsed: str) -> Term:
        if " " in parsed and not parsed.startswith('"'):
            raise SyntaxError("the triple terms of RDF 1.2 are not supported")
        term = self[parsed] = f"_:b{self._scope}n{len(self)}" if is_blank(parsed) else parsed
        return term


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
