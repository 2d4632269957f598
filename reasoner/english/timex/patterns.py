"""Matching the patterns of grammars/times.toml, where their notation is explained."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from reasoner.english.segmentation.tokens import Token
from reasoner.english.timex.words import Numbers, Word, words_of
from reasoner.resources import GRAMMARS

_SYMBOL = re.compile(r"\{[^}]*\}|[()|?\[\]]|[^\s()|?\[\]{]+")
_ESCAPES = {"LRB": "(", "RRB": ")"}

_Notes: TypeAlias = tuple[tuple[str, str], ...]


class Match(NamedTuple):
    """What a pattern of some `kind` noted of the tokens from `first` to `last`, in order."""

    first: int
    last: int
    kind: str
    notes: _Notes

    def all(self, name: str) -> list[str]:
        return [value for key, value in self.notes if key == name]

    @property
    def fields(self) -> dict[str, str]:
        """The first value noted under each name."""
        return dict(reversed(self.notes))


class _Node(NamedTuple):
    kind: Literal["word", "shape", "note", "edge", "not", "row", "choice"]
    name: str = ""
    parts: tuple[_Node, ...] = ()
    notes: _Notes = ()
    openers: frozenset[str] = frozenset()
    """The words and shapes that it can begin with."""
    may_be_empty: bool = True


def _choice(parts: Sequence[_Node]) -> _Node:
    openers = frozenset[str]().union(*(part.openers for part in parts))
    return _Node("choice", "", tuple(parts), (), openers, any(part.may_be_empty for part in parts))


def _row(parts: Sequence[_Node]) -> _Node:
    needed = next((at for at, part in enumerate(parts) if not part.may_be_empty), len(parts))
    openers = frozenset[str]().union(*(part.openers for part in parts[: needed + 1]))
    return _Node("row", "", tuple(parts), (), openers, needed == len(parts))


def _values(pairs: str) -> dict[str, int]:
    return {word: int(value) for word, value in (pair.split("=") for pair in pairs.split())}


class _Grammar:
    def __init__(self) -> None:
        data = tomllib.loads((GRAMMARS / "times.toml").read_text("utf-8"))
        self.numbers = Numbers(*(_values(data["numbers"][name]) for name in Numbers._fields))
        self.shapes = {f"<{name}>": re.compile(shape) for name, shape in data["shapes"].items()}
        self._phrases: dict[str, str] = data["phrases"] | {
            name: "\n".join(f"({words}) {{{name}={value}}}" for value, words in entries.items())
            for name, entries in data["words"].items()
        }
        self.cues = {name: frozenset(words.split()) for name, words in data["cues"].items()}
        self._named: dict[str, _Node] = {}
        self.expressions = {kind: self._lines(text) for kind, text in data["expressions"].items()}

    def _lines(self, text: str) -> _Node:
        lines = (_SYMBOL.findall(line.partition("# ")[0]) for line in text.splitlines())
        return _choice([self._alternatives(iter(symbols)) for symbols in lines if symbols])

    def _alternatives(self, symbols: Iterator[str]) -> _Node:
        rows: list[list[_Node]] = [[]]
        for symbol in symbols:
            if symbol == ")":
                break
            if symbol == "|":
                rows.append([])
            elif symbol == "?":
                rows[-1].append(_choice([rows[-1].pop(), _row([])]))
            else:
                rows[-1].append(self._item(symbol, symbols))
        return _choice([row[0] if len(row) == 1 else _row(row) for row in rows])

    def _item(self, symbol: str, rest: Iterator[str]) -> _Node:
        if symbol == "(":
            return self._alternatives(rest)
        if symbol[0] == "!":
            return _Node("not", parts=(self._item(symbol[1:] or next(rest), rest),))
        if symbol in "[]":
            return _Node("edge", symbol)
        if symbol[0] == "{":
            pairs = (note.partition("=") for note in symbol[1:-1].split())
            return _Node("note", notes=tuple((name, value) for name, _, value in pairs))
        if symbol[0] != "<" or symbol in self.shapes:
            name = _ESCAPES.get(symbol, symbol)
            kind: Literal["shape", "word"] = "shape" if symbol in self.shapes else "word"
            return _Node(kind, name, openers=frozenset([name]), may_be_empty=False)
        if symbol not in self._named:
            self._named[symbol] = self._lines(self._phrases[symbol[1:-1]])
        return self._named[symbol]


_grammar = cache(_Grammar)


def has_cue(name: str, *words: str) -> bool:
    """Whether any of the words is in a list that bears on tense, or on what to count from."""
    return not _grammar().cues[name].isdisjoint(words)


@lru_cache(maxsize=4096)
def _classes(spellings: tuple[str, ...]) -> dict[str, _Notes]:
    """Find the words and shapes that a word is, with what each shape's named groups note."""
    found: dict[str, _Notes] = dict.fromkeys(spellings, ())
    for name, shape in _grammar().shapes.items():
        if match := next(filter(None, map(shape.fullmatch, spellings)), None):
            found[name] = tuple((key, text) for key, text in match.groupdict().items() if text)
    return found


class _Matcher:
    """Recursive descent that keeps every parse. No pattern repeats, so the time is linear."""

    def __init__(self, words: Sequence[Word]) -> None:
        self._classes = [*(_classes(word.spellings) for word in words), {}]
        self._known: dict[tuple[int, int], list[tuple[int, _Notes]]] = {}

    def ends(self, node: _Node, at: int) -> list[tuple[int, _Notes]]:
        if not node.may_be_empty and node.openers.isdisjoint(self._classes[at]):
            return []
        if (key := (id(node), at)) not in self._known:
            self._known[key] = self._ends(node, at)
        return self._known[key]

    def _ends(self, node: _Node, at: int) -> list[tuple[int, _Notes]]:
        match node.kind:
            case "word" | "shape":
                return [(at + 1, self._classes[at][node.name])]
            case "note":
                return [(at, node.notes)]
            case "edge":
                return [(at, ((node.name, str(at)),))]
            case "not":
                return [] if self.ends(node.parts[0], at) else [(at, ())]
            case "choice":
                return [found for part in node.parts for found in self.ends(part, at)]
            case "row":
                so_far: list[tuple[int, _Notes]] = [(at, ())]
                for part in node.parts:
                    so_far = [
                        (end, notes + more)
                        for middle, notes in so_far
                        for end, more in self.ends(part, middle)
                    ]
                return so_far


def matches(tokens: Sequence[Token]) -> list[Match]:
    """Choose matches that do not overlap: the longest, then by context, then the first listed."""
    grammar = _grammar()
    words = words_of(tokens, grammar.numbers)
    matcher = _Matcher(words)
    candidates = []
    for at in range(len(words)):
        for place, (kind, node) in enumerate(grammar.expressions.items()):
            for end, notes in matcher.ends(node, at):
                edges = dict(notes)
                start, stop = int(edges.get("[", at)), int(edges.get("]", end))
                match = Match(words[start].first, words[stop - 1].last, kind, notes)
                candidates.append(((start - stop, at - end, place), match))
    chosen, taken = [], set[int]()
    for _, match in sorted(candidates, key=lambda candidate: candidate[0]):
        if taken.isdisjoint(span := range(match.first, match.last + 1)):
            taken.update(span)
            chosen.append(match)
    return sorted(match for match in chosen if match.kind != "nothing")
