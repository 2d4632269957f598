"""The prose in CommonMark or plain text, without its marks and with the place of each word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from reasoner.errors import LimitError
from reasoner.evidence import Source, Unread

MAX_NESTING = 100

_NOT_PROSE = {
    "fence": "a code block is not read",
    "code_block": "an indented code block is not read",
    "html_block": "a block of HTML is not read",
    "table_open": "a table is not read",
    "blockquote_open": "a block quotation is someone else's words, and is not read",
}
_FORMATTING_TAG = re.compile(r"</?(?:a|b|em|i|mark|span|strong|u)(?:\s[^>]*)?>", re.IGNORECASE)
_STRIKING_TAG = re.compile(r"<(/?)(?:del|s|strike)(?:\s[^>]*)?>", re.IGNORECASE)
_TASK_BOX = re.compile(r"\[([ xX])\]\s")
_LINE_BREAK_TAG = re.compile(r"<br\s*/?>", re.IGNORECASE)
_LINK_TARGET = re.compile(r"[*_`]*\](?:\([^)]*\)|\[[^\]]*\])")


class Word(NamedTuple):
    """A run of characters between spaces."""

    text: str
    line: int
    column: int


class Kind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    BULLET = auto()


@dataclass(frozen=True, slots=True)
class Block:
    kind: Kind
    words: list[Word]


@cache
def parser(is_markdown: bool) -> MarkdownIt:
    options = {"html": is_markdown, "maxNesting": MAX_NESTING + 1}
    # Unjoined, an entity or escape keeps its spelling, by which it is found in the source.
    made = MarkdownIt("commonmark", options).enable("table").disable("text_join")
    return made.enable("strikethrough") if is_markdown else made.disable(["code", "reference"])


def read_blocks(text: str, file: str) -> Iterator[Block | Unread]:
    """Yield the blocks in order. Only in a file named as Markdown is an indented block code."""
    lines = text.split("\n")
    enclosing: list[str] = []
    for token in parser(file.lower().endswith((".md", ".markdown"))).parse(text):
        first, last = token.map or (0, 0)
        if token.level >= MAX_NESTING:
            message = f"lists and quotations may be nested {MAX_NESTING} levels deep"
            raise LimitError(message, file=file, line=first + 1)
        if token.type in _NOT_PROSE:
            yield Unread(Source(file, first + 1, 1, lines[first].strip()), _NOT_PROSE[token.type])
        if token.nesting == 1:
            enclosing.append(token.tag)
        elif token.nesting == -1:
            enclosing.pop()
        elif token.type == "inline" and {"table", "blockquote"}.isdisjoint(enclosing):
            reader = _InlineReader(lines[first:last], first + 1, file)
            reader.read(token)
            kind = Kind.BULLET if "li" in enclosing else Kind.PARAGRAPH
            box = _TASK_BOX.match(token.content) if kind is Kind.BULLET else None
            words = reader.words[1:] if box else reader.words
            if box and box[1] == " ":
                source = Source(file, first + 1, 1, lines[first].strip())
                yield Unread(source, "a task that is not ticked is not read")
            elif words:
                yield Block(kind if enclosing[-1] == "p" else Kind.HEADING, words)
            yield from reader.unread


class _InlineReader:
    """Finds each word again in the source, since the parser records no columns."""

    def __init__(self, lines: list[str], first_line: int, file: str) -> None:
        self.words: list[Word] = []
        self.unread: list[Unread] = []
        self._source = "\n".join(lines)
        self._line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
        self._first_line = first_line
        self._file = file
        self._cursor = self._row = self._open_strikes = 0
        self._is_inside_word = False

    def read(self, inline: Token) -> None:
        self._cursor = max(0, self._source.find(inline.content.partition("\n")[0]))
        for child in inline.children or ():
            if child.type in ("text", "code_inline"):
                self._add_text(child.content)
            elif child.type == "text_special":
                self._add(child.content, child.markup)
            elif child.type in ("softbreak", "hardbreak"):
                self._add(" ", "\n")
            elif child.type == "html_inline":
                self._add_html(child.content)
            elif child.type == "image":
                source = Source(self._file, *self._advance("!["), child.content)
                self.unread.append(Unread(source, "an image is not read"))
                self._advance(child.content)
                self._skip_link_target()
            elif child.type in ("s_open", "s_close"):
                self._strike(child.markup, opens=child.type == "s_open")
            elif child.type == "link_close":
                self._skip_link_target()
            elif child.markup == "*" and self._is_between_digits():
                self._add("*", "*")

    def _add_text(self, text: str) -> None:
        for piece in re.findall(r"\s|\S+", text):
            self._add(piece, "" if piece.isspace() else piece)

    def _add_html(self, tag: str) -> None:
        if _LINE_BREAK_TAG.fullmatch(tag):
            self._add(" ", tag)
        elif striking := _STRIKING_TAG.fullmatch(tag):
            self._strike(tag, opens=not striking[1])
        elif _FORMATTING_TAG.fullmatch(tag) or tag.startswith("<!--"):
            self._advance(tag)
        else:
            self._add_text(tag)

    def _strike(self, mark: str, *, opens: bool) -> None:
        line, column = self._advance(mark)
        if opens and not self._open_strikes:
            start, end = self._line_starts[self._row : self._row + 2]
            source = Source(self._file, line, column, self._source[start + column - 1 : end - 1])
            self.unread.append(Unread(source, "what is struck out is not read"))
        self._open_strikes = max(0, self._open_strikes + (1 if opens else -1))

    def _add(self, text: str, spelling: str) -> None:
        place = self._advance(spelling)
        if self._open_strikes:
            return
        if not text.isspace():
            word = self.words.pop() if self._is_inside_word else Word("", *place)
            self.words.append(word._replace(text=word.text + text))
        self._is_inside_word = not text.isspace()

    def _advance(self, spelling: str) -> tuple[int, int]:
        """Move past the next occurrence of some characters, and give their line and column."""
        start = self._source.find(spelling, self._cursor)
        if start < 0:
            start = self._cursor
        else:
            self._cursor = start + len(spelling)
        while self._line_starts[self._row + 1] <= start:
            self._row += 1
        return self._first_line + self._row, start - self._line_starts[self._row] + 1

    def _skip_link_target(self) -> None:
        if target := _LINK_TARGET.match(self._source, self._cursor):
            self._cursor = target.end()

    def _is_between_digits(self) -> bool:
        """Whether the next asterisk multiplies, as in 2*3*4."""
        return bool(re.fullmatch(r"\d\*\d", self._source[self._cursor - 1 : self._cursor + 2]))
