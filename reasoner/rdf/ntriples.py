"""A quick way through N-Triples as programs write it: one triple a line, with single spaces.

A dump repeats its terms many times over. So lines are only split here, and the real parser is
asked just about those distinct terms that are not plainly right.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, filterfalse, repeat
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import pyoxigraph

from reasoner.rdf.table import Codes, Table, encode, numbering
from reasoner.rdf.terms import Term

_PATH = r"[\w.~/:@!$&'()*+,;=?-]*+"
_PLAIN_TERM = re.compile(
    rf'<https?://[\w.-]++(?:/{_PATH})?(?:#{_PATH})?>|"[ !#-\[\]-~]*+"|_:[a-zA-Z\d]++', re.ASCII
)
_ONE_TERM = re.compile(r'<[^<>]*+>|_:[^\s#]++|"(?:[^"\\]|\\.)*+"(?:@[\w-]++|\^\^<[^<>]*+>)?')
_END = " ."


class Scan(NamedTuple):
    table: Table
    lines: Codes
    """The line of each row."""
    digest: str
    """SHA-256 of the text."""


def scan(blocks: Iterable[bytes]) -> Scan | None:
    """Read UTF-8 that comes in pieces. None leaves it to the real parser, to read or to refuse."""
    words, digest = numbering(), hashlib.sha256()
    rows: list[Codes] = [np.empty((0, 3), np.int32)]
    numbers: list[Codes] = [np.empty(0, np.int32)]
    first = 1
    try:
        for block in _whole_lines(blocks):
            digest.update(block)
            lines = block.decode().removesuffix("\n").split("\n")
            numbered = np.arange(first, first := first + len(lines), dtype=np.int32)
            if min(lines) < "<":  # empty lines and comments sort before any triple
                kept = [line[:1] not in "#" for line in lines]
                lines, numbered = [line for line in lines if line[:1] not in "#"], numbered[kept]
            parts = chain.from_iterable(map(str.split, lines, repeat(" "), repeat(2)))
            rows.append(encode(parts, words).reshape(len(lines), 3))
            numbers.append(numbered)
        table = _to_table([*words], np.concatenate(rows))
    except (SyntaxError, ValueError):
        return None
    return Scan(table, np.concatenate(numbers), digest.hexdigest())


def _whole_lines(blocks: Iterable[bytes]) -> Iterator[bytes]:
    held: list[bytes] = []
    for block in chain(blocks, [b""]):
        end = block.rfind(b"\n") + 1
        if (end or not block) and (lines := b"".join([*held, block[:end]])):
            held.clear()
            yield lines.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in lines else lines
        held.append(block[end:])


def _to_table(words: Sequence[str], rows: Codes) -> Table:
    """Turn words into terms, and check that each stands where it may."""
    spellings = [*map(str.removesuffix, words, repeat(_END))]
    if doubtful := _parsed([*filterfalse(_PLAIN_TERM.fullmatch, spellings)]):
        spellings = [doubtful.get(each, each) for each in spellings]
    is_last = np.fromiter(map(str.endswith, words, repeat(_END)), bool)
    initials = np.frombuffer("".join(map(itemgetter(0), spellings)).encode(), np.uint8)
    subjects, predicates, objects = rows.T
    if (
        (is_last[subjects] | is_last[predicates] | ~is_last[objects]).any()
        or (initials[subjects] == ord('"')).any()
        or (initials[predicates] != ord("<")).any()
    ):
        raise ValueError("a term is out of place")
    codes = numbering()
    rows = encode(spellings, codes)[rows]
    return Table([*codes], rows)


def _parsed(spellings: Sequence[str]) -> dict[str, Term]:
    """The canonical form of each term."""
    if not all(map(_ONE_TERM.fullmatch, spellings)):
        raise ValueError("there is more than a term")
    text = "".join(f"<urn:s> <urn:p> {each} .\n" for each in spellings)
    objects = (quad.object for quad in pyoxigraph.parse(text, pyoxigraph.RdfFormat.N_TRIPLES))
    return dict(zip(spellings, map(str, objects), strict=True))
