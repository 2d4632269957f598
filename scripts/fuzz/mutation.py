"""Edits that keep most of an input's form, so that it gets past a parser's first check."""

import re
from collections.abc import Sequence
from random import Random

_PIECE = re.compile(rb"[\w\x80-\xff]+|\s+|.", re.DOTALL)
_AWKWARD_TEXT = (
    *("", "0", "-1", "1.5", "1e999", "NaN", "007", "1/0", "9" * 20, "9" * 400, "9" * 5000),
    *("²", "½", "٣", "①", "İ", "ß", "ﬁ", "e\u0301", "😀", "\u200b", "\xa0", "\u2028", "\ufeff"),
    *("\0", "\x0c", "\x1b", "\x1c", "\x85", "\r", "\r\n", "\n\n", "\t", "\\", "\\ud800", "&#0;"),
    *("null", "true", "[]", "{}", '""', "0000-00-00", "9999-12-31", "2023-02-29", "24:00"),
    *"\"'()[]{}<>*_`#|:;,.-=%$/",
)
_AWKWARD = (*(each.encode() for each in _AWKWARD_TEXT), b"\xff", b"\xff\xfe", b"\xed\xa0\x80")


def mutate(data: bytes, donors: Sequence[bytes], random: Random, longest: int) -> bytes:
    """Make a few edits, to words or to lines, with material from the donors."""
    for _ in range(random.choice((1, 1, 1, 2, 3, 5))):
        edit = random.choice((_swap_word, _swap_word, _edit_pieces, _edit_pieces, _edit_lines))
        data = edit(data, random.choice(donors), random)[:longest]  # repeats would multiply
    return data


def _swap_word(data: bytes, donor: bytes, random: Random) -> bytes:
    pieces = _PIECE.findall(data)
    if places := [at for at, piece in enumerate(pieces) if piece.isalnum()]:
        words = [piece for piece in _PIECE.findall(donor) if piece.isalnum()]
        stock = words if words and random.random() < 0.6 else _AWKWARD
        pieces[random.choice(places)] = random.choice(stock)
    return b"".join(pieces)


def _edit_pieces(data: bytes, donor: bytes, random: Random) -> bytes:
    return _splice(_PIECE.findall(data), _PIECE.findall(donor), random)


def _edit_lines(data: bytes, donor: bytes, random: Random) -> bytes:
    return _splice(data.splitlines(keepends=True), donor.splitlines(keepends=True), random)


def _splice(parts: list[bytes], donor: list[bytes], random: Random) -> bytes:
    start, offset = random.randint(0, len(parts)), random.randint(0, len(donor))
    end = start + random.choice((0, 1, 1, 2, 4, 8))
    borrowed = donor[offset : offset + random.randint(1, 8)]
    repeated = parts[start:end] * random.choice((2, 2, 3, 30, 1200))
    parts[start:end] = random.choice(([], borrowed, borrowed, repeated, [random.choice(_AWKWARD)]))
    return b"".join(parts)
