"""From bytes to sentences, headings and what is skipped."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate, groupby, pairwise

from reasoner.english.segmentation.lines import hard_breaks, has_stop, is_title
from reasoner.english.segmentation.sentences import split
from reasoner.errors import InputError, LimitError
from reasoner.evidence import Source, Unread
from reasoner.formats.decoding import decode
from reasoner.formats.text.framing import governs_a_list, heads_no_facts, sifted
from reasoner.formats.text.markdown import Block, Kind, Word, read_blocks

MAX_BYTES = 20_000_000

_FRONT_MATTER = re.compile(
    r"\s*+---[ \t]*\n(?=[\w-]+[ \t]*:)(?:.*\n)*?(?:---|\.\.\.)[ \t]*$", re.MULTILINE
)
_TYPESET_BULLET = re.compile(r"^([ \t]*)[•◦▪‣·][ \t]", re.MULTILINE)
_DATE_FIELD = re.compile(r"^date[ \t]*:[ \t]*+([^#\n]*)", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Text:
    sentences: tuple[Source, ...]
    headings: tuple[Source, ...]
    skipped: tuple[Unread, ...]
    """Code blocks, tables, images, quotations, and whatever is not stated as a fact."""
    date: str | None
    """The date of writing that the front matter gives, as YYYY-MM-DD."""


def loads(data: bytes | str, file: str, *, are_claims: bool = False) -> Text:
    """Read a text. A sentence's hard wraps become single spaces, and its Markdown marks go.

    Claims are there to be judged, so they are kept under a heading such as "Allegations".

    >>> text = loads("Notes\\n\\nAtlas *failed*. Bo\\nrestarted it.", "notes.txt")
    >>> [(each.line, each.column, each.text) for each in text.sentences]
    [(3, 1, 'Atlas failed.'), (3, 17, 'Bo restarted it.')]
    """
    if len(data) > MAX_BYTES:
        raise LimitError(f"a text may have {MAX_BYTES:,} bytes; split this one", file=file)
    content = decode(data.encode(errors="replace") if isinstance(data, str) else data, file)
    content = _TYPESET_BULLET.sub(r"\1- ", content.replace("\xa0", " "))
    date = None
    if front_matter := _FRONT_MATTER.match(content):
        date = _read_date(front_matter[0], file)
        content = "\n" * front_matter[0].count("\n") + content[front_matter.end() :]

    sentences: list[Source] = []
    headings: list[Source] = []
    skipped: list[Unread] = []
    is_governed = is_under_no_facts = False
    for block in read_blocks(content, file):
        if isinstance(block, Unread):
            skipped.append(block)
            continue
        if (is_governed or is_under_no_facts) and block.kind is Kind.BULLET:
            frame = "line before" if is_governed else "heading above"
            reason = f"the {frame} the list may keep its items from being facts"
            skipped += (Unread(each, reason) for each in _sentences(block.words, file))
            continue
        is_governed = governs_a_list(_join(block.words))
        for words in [block.words] if block.kind is Kind.HEADING else _passages(block):
            if _is_heading(words, block.kind):
                headings.append(Source(file, words[0].line, words[0].column, _join(words)))
                is_under_no_facts = not are_claims and heads_no_facts(_join(words))
                continue
            found = [*_sentences(words, file)]
            for each in found if are_claims else sifted(found):
                if isinstance(each, Unread):
                    skipped.append(each)
                else:
                    sentences.append(each)
    return Text(tuple(sentences), tuple(headings), tuple(skipped), date)


def _read_date(front_matter: str, file: str) -> str | None:
    field = _DATE_FIELD.search(front_matter)
    if not field or not (value := field[1].strip().strip("\"'")):
        return None
    try:
        return datetime.fromisoformat(value).date().isoformat()
    except ValueError:
        raise InputError(
            "expected a date such as 2024-03-14",
            file=file,
            line=front_matter.count("\n", 0, field.start()) + 1,
            column=field.start(1) - field.start() + 1,
            text=field[0],
        ) from None


def _join(words: list[Word]) -> str:
    return " ".join(word.text for word in words)


def _passages(block: Block) -> Iterator[list[Word]]:
    """Cut a block at the line breaks that are not wraps."""
    lines = [list(words) for _, words in groupby(block.words, key=lambda word: word.line)]
    breaks = hard_breaks([[word.text for word in line] for line in lines])
    for first, last in pairwise([0, *breaks, len(lines)]):
        yield [word for line in lines[first:last] for word in line]


def _is_heading(words: list[Word], kind: Kind) -> bool:
    texts = [word.text for word in words]
    if kind is Kind.HEADING:
        # A rule drawn straight under a paragraph makes it a heading in CommonMark.
        return words[0].column > 1 or not has_stop(texts)
    return kind is Kind.PARAGRAPH and words[0].line == words[-1].line and is_title(texts)


def _sentences(words: list[Word], file: str) -> Iterator[Source]:
    passage = _join(words)
    offsets = [0, *accumulate(len(word.text) + 1 for word in words)]
    for start, end in split(passage):
        index = bisect_right(offsets, start) - 1
        word = words[index]
        yield Source(file, word.line, word.column + start - offsets[index], passage[start:end])
