"""GQR's format for interval networks.

A network is a header `HIGHEST-NODE #name`, links such as `0 7 ( < m o )`, and a closing `.`.

>>> document = loads(b"2 #storm\\n0 1 ( d )\\n1 2 ( < m )\\n.\\n", "a.csp")
>>> print(document.blocks[0].network().relation(0, 2))
before
"""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count
from typing import Any

import numpy as np

from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity, Source, Statement
from reasoner.formats.decoding import decode
from reasoner.temporal import (
    Constraint,
    Instant,
    Network,
    PartialConflictsError,
    Relation,
    UndecidedError,
)
from reasoner.temporal.facts import Array, Columns, Statements

MAX_NODE = 20_000_000
MAX_FAULTS = 1_000
"""The most malformed lines that are listed one by one. The rest are counted."""

_BUDGET = 1_000_000
_MAX_QUOTED = 8
_HEADER = re.compile(r"\s*([0-9]+)\s*(?:#(.*))?")
_LINK = re.compile(r"\s*([0-9]+)\s+([0-9]+)\s*\(([^()#]*)\)\s*(?:#.*)?")
_SYMBOLS = dict(zip(Relation.ANY, "< m o s d f = fi di si oi mi >".split(), strict=True))  # noqa: SIM905

# The kind of a line that is a link is its relation's value. These are the other kinds.
_BLANK, _OPENING, _CLOSING, _MALFORMED = -1, -2, -3, -4

_DIGITS = b"0123456789"
_DIGITS_TO_ZERO = bytes.maketrans(_DIGITS, b"0" * len(_DIGITS))
_ONLY_DIGITS = bytes(byte if byte in _DIGITS else ord(" ") for byte in range(256))


@dataclass(frozen=True)
class Block:
    """One network of a file. Its `source` is the header line, and its intervals are numbers."""

    name: str
    source: Source
    constraints: Columns

    def network(self, budget: int = _BUDGET) -> Network:
        return Network(self.constraints, budget=budget)


@dataclass(frozen=True)
class Document:
    blocks: tuple[Block, ...]
    findings: tuple[Finding, ...]
    """The lines that could not be read, and which the blocks therefore lack."""


def loads(data: bytes, file: str) -> Document:
    """Read every network. A bad line is a finding, and the rest are still read."""
    return _Reader(_Lines(decode(data, file).encode(), file)).document()


def dumps(network: Network, name: str = "") -> str:
    """Write one network. Join the results to put several in a file.

    Unless the intervals are node numbers already, they are numbered, with a key in the header.

    >>> print(dumps(Network([Constraint("rain", Relation.PRECEDES, "sun")]), "day"), end="")
    1 #day (0 = rain, 1 = sun)
    0 1 ( < m )
    .
    """
    intervals: tuple[Any, ...] = network.intervals
    constraints = [each.content for each in network.statements]
    if Instant in map(type, intervals) or not all(isinstance(c, Constraint) for c in constraints):
        raise InputError("a .csp file cannot hold instants, dates or durations")
    if all(type(each) is int and 0 <= each <= MAX_NODE for each in intervals):
        nodes = {each: each for each in intervals}
    else:
        nodes = {each: node for node, each in enumerate(intervals)}
        name += f" ({', '.join(f'{node} = {each}' for each, node in nodes.items())})"
    links = sorted((nodes[one], nodes[other], _written(how)) for one, how, other in constraints)
    header = f"{max(nodes.values(), default=0)} #{' '.join(name.split())}"
    return "\n".join([header, *(f"{one} {other} {how}" for one, other, how in links), ".\n"])


def validate(document: Document, budget: int = _BUDGET) -> list[Finding]:
    """List what is wrong with a file, in reading order. Each network has the whole budget."""
    found = [each for block in document.blocks for each in _check(block, budget)]
    return sorted([*document.findings, *found], key=_place)


def _place(finding: Finding) -> float:
    return finding.line or math.inf


def _check(block: Block, budget: int) -> Iterator[Finding]:
    subject = f'the network "{block.name}"' if block.name else "the network"
    minimal, unshrunk = list[Statements](), list[Statements]()
    try:
        minimal = block.network(budget).conflicts()
    except PartialConflictsError as error:
        minimal, unshrunk = error.minimal, error.unshrunk
        if not unshrunk:
            message = f"the budget ran out, so {subject} may have more conflicts"
            yield Finding.at(block.source, "time/undecided", Severity.WARNING, message)
    except UndecidedError as error:
        message = f"{subject} may or may not hold: {error}"
        yield Finding.at(block.source, "time/undecided", Severity.WARNING, message)
    for conflict in minimal:
        yield _inconsistency(block, f"{subject} cannot hold", conflict)
    for conflict in unshrunk:
        caveat = "the budget ran out, so this set may not be minimal"
        yield _inconsistency(block, f"{subject} cannot hold ({caveat})", conflict)


def _inconsistency(block: Block, heading: str, conflict: Statements) -> Finding:
    cited = sorted(conflict, key=lambda each: each.source.position if each.source else ())
    claims = [each.claim for each in cited[:_MAX_QUOTED]]
    if len(cited) > _MAX_QUOTED:
        claims.append(f"and {len(cited) - _MAX_QUOTED:,} more")
    sources = (each.source for each in cited if each.source)
    message = f"{heading}: {'; '.join(claims)}"
    return Finding.at(block.source, "time/inconsistent", Severity.ERROR, message, sources)


@cache
def _written(relation: Relation) -> str:
    return " ".join(["(", *(_SYMBOLS[basic] for basic in relation), ")"])


class _Lines:
    """The kind of every line and the numbers on it, found without a loop over the lines.

    A line's shape is its text with 0 for each number. Millions of lines have few shapes between
    them, so each shape is parsed once.
    """

    def __init__(self, text: bytes, file: str) -> None:
        self.file = file
        self._text = text
        zeroed = np.frombuffer(text.translate(_DIGITS_TO_ZERO), np.uint8)
        is_digit, is_kept = zeroed == ord("0"), np.ones(len(text), bool)
        is_kept[1:] = ~(is_digit[1:] & is_digit[:-1])
        lines = zeroed[is_kept].tobytes().split(b"\n")
        shapes: dict[bytes, int] = defaultdict(count().__next__)
        shape_of = np.fromiter(map(shapes.__getitem__, lines), np.int32, len(lines))
        self.kinds = np.array([_kind(shape.decode()) for shape in shapes], np.int16)[shape_of]
        counts = np.array([shape.count(b"0") for shape in shapes])[shape_of]
        self._offsets = np.cumsum(counts) - counts
        # A number too long for 64 bits is read as the largest there is.
        self._numbers = np.fromstring(text.translate(_ONLY_DIGITS), np.int64, sep=" ")

    def numbers(self, rows: Array | int, place: int) -> Array:
        """The first or the second number of some lines."""
        found: Array = self._numbers[self._offsets[rows] + place]
        return found

    def source(self, row: int, column: int | None = None) -> Source:
        text = self._text[self._breaks[row] + 1 : self._breaks[row + 1]].decode()
        return Source(self.file, row + 1, column, text)

    @cached_property
    def _breaks(self) -> Array:
        breaks = np.flatnonzero(np.frombuffer(self._text, np.uint8) == ord("\n"))
        return np.concatenate([[-1], breaks, [len(self._text)]])


def _kind(line: str) -> int:
    if link := _LINK.fullmatch(line):
        try:
            return Relation.parse(link[3]).value
        except InputError:
            return _MALFORMED
    if _HEADER.fullmatch(line):
        return _OPENING
    return {"": _BLANK, ".": _CLOSING}.get(line.partition("#")[0].strip(), _MALFORMED)


class _Reader:
    def __init__(self, lines: _Lines) -> None:
        self._lines = lines
        self._findings: list[Finding] = []
        self._unlisted = 0

    def document(self) -> Document:
        lines, kinds = self._lines, self._lines.kinds
        for row in self._listed(np.flatnonzero(kinds == _MALFORMED)):
            self._report_malformed(row)
        # Cut before each header and after each full stop.
        cuts = np.union1d(np.flatnonzero(kinds == _OPENING), np.flatnonzero(kinds == _CLOSING) + 1)
        parts = np.split(np.arange(len(kinds)), cuts)
        blocks = tuple(filter(None, (self._block(rows[kinds[rows] != _BLANK]) for rows in parts)))
        if not blocks and not self._findings:
            raise InputError("there is no network in this file", file=lines.file)
        findings = sorted(self._findings, key=_place)
        if self._unlisted:
            message = f"{self._unlisted:,} more faults are not listed"
            findings.append(Finding("file/malformed", Severity.ERROR, message, lines.file))
        return Document(blocks, tuple(findings))

    def _block(self, rows: Array) -> Block | None:
        lines, kinds = self._lines, self._lines.kinds[rows]
        if (kinds == _MALFORMED).all():
            return None
        top, name, highest = int(rows[0]), "", MAX_NODE
        if header := _HEADER.fullmatch(lines.source(top).text or ""):
            name, highest = (header[2] or "").strip(), int(lines.numbers(top, 0))
        elif kinds[0] != _MALFORMED:  # which may be a header, and is reported already
            self._report(top, 'a network begins with its highest node, as in "9 #name"')
        if highest > MAX_NODE:
            self._report(top, f"the highest node can be at most {MAX_NODE:,}")
        if kinds[-1] != _CLOSING:
            self._report(top, 'the network has no closing ".", so it may have been cut short')
        return Block(name, lines.source(top), self._links(rows[kinds >= 0], min(highest, MAX_NODE)))

    def _links(self, rows: Array, highest: int) -> Columns:
        lines = self._lines
        first, second = lines.numbers(rows, 0), lines.numbers(rows, 1)
        is_sound = np.maximum(first, second) <= highest
        for row in self._listed(rows[~is_sound]):
            link = _LINK.fullmatch(lines.source(row).text or "")
            column = link and link.start(1 if lines.numbers(row, 0) > highest else 2) + 1
            self._report(row, f"this node is above the network's highest, {highest}", column)
        rows, first, second = rows[is_sound], first[is_sound], second[is_sound]
        relations = lines.kinds[rows]

        def statement(at: int) -> Statement[Constraint]:
            link = Constraint(first.item(at), Relation(relations.item(at)), second.item(at))
            return Statement(link, link.describe(), lines.source(rows.item(at)))

        return Columns(first, relations, second, statement)

    def _report_malformed(self, row: int) -> None:
        if link := _LINK.fullmatch(self._lines.source(row).text or ""):
            try:
                Relation.parse(link[3])
            except InputError as error:
                word = re.split(r"[\s,|]", link[3][(error.column or 1) - 1 :])[0][:40]
                message = f'"{word}" is not one of the relations {" ".join(_SYMBOLS.values())}'
                self._report(row, message, link.start(3) + (error.column or 1))
        else:
            self._report(row, 'expected a link such as "0 7 ( < m )", a header or "."')

    def _listed(self, rows: Array) -> list[int]:
        """Take as many faulty lines as there is room to report, and count the rest."""
        listed: list[int] = rows[: MAX_FAULTS - len(self._findings)].tolist()
        self._unlisted += len(rows) - len(listed)
        return listed

    def _report(self, row: int, message: str, column: int | None = None) -> None:
        if len(self._findings) == MAX_FAULTS:
            self._unlisted += 1
        else:
            source = self._lines.source(row, column)
            self._findings.append(Finding.at(source, "file/malformed", Severity.ERROR, message))
