"""A glossary in Markdown: lines of `term: definition`, or a table, perhaps among prose."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from markdown_it.token import Token

from reasoner.english.words.morphology import possible_tags
from reasoner.evidence import Source
from reasoner.formats.glossary import table
from reasoner.formats.glossary.entries import Entry, entry
from reasoner.formats.text.markdown import parser

_MOST_WORDS_IN_A_TERM = 8
_TITLE = re.compile(
    r"glossar|definitions|terminology|vocabulary|(?:^|\b(?:key|of|defined|our) )terms$", re.I
)
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---$", re.DOTALL | re.MULTILINE)
_MARKED = re.compile(r"(\*\*|__|\*|_|`)(.{1,200}?)\1((?: [(\[*_][^:–—]{1,30}?[)\]*_])?)(.*)", re.S)
_PLAIN = re.compile(r"([^:\n]{1,200}?)(?:\n?:(?:\s|$)|\s(?:--?|=)(?:\s|$)|\s–\s?|—)(.*)", re.S)
_SEPARATOR = re.compile(r"\s*(?:[:–—=]|--?(?=\s|$))\s*")
_BULLET = re.compile(r"^[•·▪◦]\s*")
_REMARKS = ("example", "examples", "note", "see", "see also", "source")


class Item(NamedTuple):
    lines: range
    """Counted from 0."""
    entry: Entry | None
    """None for prose."""
    is_announced: bool = False
    """Whether the file's name, a heading or a table's header says that it is a definition."""


def read(text: str, file: str, *, is_expected: bool) -> list[Item]:
    """Find the items that are entries. Unless they are expected, "Status: open" is none."""
    items = list(_items(text, file))
    found = [each for each in items if each.entry]
    if announced := [each for each in found if each.is_announced]:
        return announced
    likely = sum(_reads_as_definition(each.entry) for each in found if each.entry)
    is_all_there_is = len(items) - len(found) <= len(found) // 4
    return found if is_expected or (is_all_there_is and likely * 2 > len(found)) else []


def _reads_as_definition(candidate: Entry) -> bool:
    first = candidate.definition.partition(" ")[0]
    is_phrase = first.lower() in ("a", "an", "to") or candidate.part_of_speech is not None
    is_verbal = first.islower() and (first == "not" or "VB" in possible_tags(first))
    return is_phrase or (is_verbal and candidate.term.islower())


def _items(text: str, file: str) -> Iterator[Item]:
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    lines, tokens = text.split("\n"), parser(True).parse(text)
    is_named = bool(_TITLE.search(re.sub(r"[-_]", " ", PurePath(file).stem)))
    depth = 0 if is_named else None  # of the heading under which definitions stand
    enclosing: list[str] = []
    for index, token in enumerate(tokens):
        if token.type == "table_open":
            yield from _table(tokens, index, file)
        if token.nesting:
            enclosing = [*enclosing, token.tag] if token.nesting == 1 else enclosing[:-1]
        elif token.type == "inline" and token.map and enclosing[-1].startswith("h"):
            level = int(enclosing[-1][1])
            if depth is None or level <= depth:
                depth = level if _TITLE.search(_unmarked(token.content)) else None
        elif token.type == "inline" and token.map and {"table", "blockquote"}.isdisjoint(enclosing):
            for span, written in _paragraph(token.content, token.map[0]):
                column = max(0, lines[span.start].find(written.partition("\n")[0])) + 1
                found = _entry(written, Source(file, span.start + 1, column), "li" in enclosing)
                yield Item(span, found, depth is not None)


def _paragraph(content: str, first: int) -> Iterator[tuple[range, str]]:
    """Cut a paragraph before each line that starts an entry. Other lines are wraps."""
    lines = [_BULLET.sub("", each.strip()) for each in content.split("\n")]
    starts = [i for i, line in enumerate(lines) if not i or _split(line, needs_separator=True)]
    if not _split(content, needs_separator=False):
        starts = starts if len(starts) > 2 else [0]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        yield range(first + start, first + end), "\n".join(lines[start:end])


def _entry(written: str, source: Source, is_listed: bool) -> Entry | None:
    if not (parts := _split(written, needs_separator=False)):
        return None
    term, definition = map(_unmarked, parts)
    # A paragraph that ends in a colon introduces a list.
    is_entry = term and (definition or is_listed) and term.lower().rstrip(":") not in _REMARKS
    return entry(term, definition, source) if is_entry else None


def _split(written: str, *, needs_separator: bool) -> tuple[str, str] | None:
    if marked := _MARKED.fullmatch(written):
        term, rest = marked[2] + marked[3], marked[4]
        if separator := _SEPARATOR.match(rest):
            return term, rest[separator.end() :]
        # "**Outage** A period ..." is an entry, but "**Outages** are rare" is a sentence.
        is_apart = not needs_separator and re.match(r"\n|$| +(?:[A-Z]|an? |to )", rest)
        if marked[2].endswith((":", ".")) or is_apart:
            return term.rstrip("."), rest
    plain = _PLAIN.fullmatch(written)
    is_short = plain and len(plain[1].split()) <= _MOST_WORDS_IN_A_TERM
    return (plain[1], plain[2]) if plain and is_short else None


def _unmarked(markdown: str) -> str:
    pieces, is_struck = [], False
    for token in parser(True).parseInline(markdown)[0].children or ():
        is_struck = token.type == "s_open" or (is_struck and token.type != "s_close")
        if token.type in ("text", "text_special", "code_inline") and not is_struck:
            pieces.append(token.content)
        elif token.type.endswith("break") or token.content.lower().startswith("<br"):
            pieces.append(" ")
    return "".join(pieces).strip()


def _table(tokens: Sequence[Token], start: int, file: str) -> Iterator[Item]:
    rows: list[tuple[int, list[str]]] = []
    for token in (tokens[index] for index in range(start, len(tokens))):
        if token.type == "table_close":
            break
        if token.type == "tr_open" and token.map:
            rows.append((token.map[0], []))
        elif token.type == "inline":
            rows[-1][1].append(_unmarked(token.content))
    (top, headings), *body = rows
    names = table.names(headings)
    if not set(table.REQUIRED) <= set(names):
        yield Item(range(top, rows[-1][0] + 1), None)
        return
    for line, cells in body:
        if any(cells):
            made = table.from_row(dict(zip(names, cells, strict=False)), Source(file, line + 1, 1))
            yield Item(range(top, line + 1), made, True)
        top = line + 1
