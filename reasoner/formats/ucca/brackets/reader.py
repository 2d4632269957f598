"""Reading the notation of grammars/ucca.lark. Nothing recurses, so depth has no limit."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cache, cached_property
from pathlib import PurePath
from typing import Any, TypeAlias

import lark

from reasoner.errors import InputError
from reasoner.formats.decoding import decode
from reasoner.formats.ucca.tokens import is_punctuation
from reasoner.resources import GRAMMARS
from reasoner.ucca import Category, Edge, Passage, Token, Unit
from reasoner.ucca.nodes import LINKAGE, PUNCTUATION, Node

_Tree: TypeAlias = "lark.Tree[Any]"
_LABEL = re.compile(r"([\[|=+])((?:\\.|[^|=*+\\])+)")
_OPENERS = ("UNIT", "REMOTE", "REST")


def loads(data: bytes, file: str) -> list[Passage]:
    return _read(decode(data, file), file, PurePath(file).stem)


def parse(text: str, file: str = "<brackets>") -> Passage:
    """Read one passage from a string."""
    passages = _read(text, file, "1")
    if len(passages) != 1:
        raise InputError(f"expected one passage, and found {len(passages):,}", file=file)
    return passages[0]


@cache
def _parser() -> lark.Lark:
    return lark.Lark((GRAMMARS / "ucca.lark").read_text(encoding="utf-8"), parser="lalr")


def _read(text: str, file: str, default_id: str) -> list[Passage]:
    try:
        parts: list[Any] = _parser().parse(text).children
    except lark.UnexpectedInput as error:
        raise _explain(error, text, file) from None
    passages = []
    if unheaded := [part for part in parts if part.data != "passage"]:
        passage = Passage(default_id, file, unheaded[0].children[0].line)
        passages.append(_Builder(passage, text).build(unheaded))
    for part in parts[len(unheaded) :]:
        heading, *body = part.children
        name = _unescape(re.split(r"\s+#(?:\s|$)", heading[2:].strip())[0])
        passages.append(_Builder(Passage(name, file, heading.line), text).build(body))
    return passages


def _explain(error: lark.UnexpectedInput, text: str, file: str) -> InputError:
    found = error.token if isinstance(error, lark.UnexpectedToken) else None
    offset = error.pos_in_stream or 0
    stack = error.state.value_stack
    opened = [each for each in stack if isinstance(each, lark.Token)]
    if opened and opened[-1] == "]":
        opened = [each for each in opened if each.type in _OPENERS][:-1]
    opened = [each for each in opened if each.type in _OPENERS]
    is_mid_line = bool(text[text.rfind("\n", 0, offset) + 1 : offset].strip())
    if text.startswith("==", offset) and (is_mid_line or not opened):
        message = "a heading is a line such as == 12; the token is \\=="
    elif found is not None and found.type in ("$END", "HEADING") and opened:
        message, offset = "this bracket is never closed", opened[-1].start_pos or 0
    elif opened and opened[-1].type == "REMOTE":
        message = "a remote edge holds only its unit's name or words, as in [A* Omar]"
    elif text[offset] == "[":
        message = "expected a label straight after the bracket, as in [A Omar]; the token is \\["
    elif text[offset] == "]":
        message = "expected the rest of the unit" if opened else "this bracket closes nothing"
    elif text[offset] == "\\":
        message = "a backslash needs a character after it; the token is \\\\"
    else:
        message = "a word must be inside a unit, as in [A Omar]"
    return _error(message, offset, text, file)


def _error(message: str, offset: int, text: str, file: str) -> InputError:
    start = text.rfind("\n", 0, offset) + 1
    line, excerpt = text.count("\n", 0, offset) + 1, text[start:].partition("\n")[0]
    return InputError(message, file=file, line=line, column=offset - start + 1, text=excerpt)


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text) if "\\" in text else str(text)


class _Builder:
    def __init__(self, passage: Passage, text: str) -> None:
        self._passage, self._text = passage, text
        self._named: dict[str, Unit] = {}
        self._references: list[tuple[Edge, list[lark.Token]]] = []

    def build(self, parts: list[_Tree]) -> Passage:
        passage = self._passage
        root = passage.add_unit(None)
        root.line = passage.line
        waiting: list[tuple[Unit, Any]] = [(root, part) for part in reversed(parts)]
        while waiting:
            parent, part = waiting.pop()
            if isinstance(part, lark.Token):
                token = passage.add_token(_unescape(part))
                _place(part, token, passage.add_edge(parent, token, Category.TERMINAL))
            elif unit := self._open(parent, part):
                waiting += ((unit, child) for child in reversed(part.children[1:]))
        for edge, words in self._references:
            edge.child = self._target(words)
            edge.child.incoming.append(edge)
        for token in filter(is_punctuation, passage.tokens):
            token.kind = PUNCTUATION
        return passage

    def _open(self, parent: Unit, part: _Tree) -> Unit | None:
        """Return the unit that takes what is inside a bracket."""
        head, *inside = part.children
        assert isinstance(head, lark.Token)
        pieces = [(mark, _unescape(piece)) for mark, piece in _LABEL.findall(head)]
        labels = tuple(piece for mark, piece in pieces if mark in "[|")
        name = next((piece for mark, piece in pieces if mark in "=+"), "")
        if part.data == "rest":
            if name not in self._named:
                raise self._error(f'no unit before this is named "{name}"', head)
            return self._named[name]
        if part.data == "remote":
            edge = Edge(parent, parent, labels, parent.kind != LINKAGE, head.line, head.column)
            parent.outgoing.append(edge)
            self._references.append((edge, [w for w in inside if isinstance(w, lark.Token)]))
            return None
        if labels == (LINKAGE,):
            unit = self._passage.add_unit(None)
            unit.kind = LINKAGE
        else:
            unit = self._passage.add_unit(parent, *labels, is_implicit=not inside)
        _place(head, unit, *unit.incoming)
        if name and self._named.setdefault(name, unit) is not unit:
            raise self._error(
                f'"{name}" already names a unit, on line {self._named[name].line}', head
            )
        return unit

    def _target(self, words: list[lark.Token]) -> Unit:
        """The unit with a name, or else the only one that directly holds just those words."""
        wanted = " ".join(map(_unescape, words))
        found = [self._named[wanted]] if wanted in self._named else self._leaves[wanted]
        if len(found) == 1:
            return found[0]
        problem = f"{len(found)} units hold" if found else "no unit is named or holds just"
        hint = "name the one that you mean, as in [A=x ...] and [A* x]"
        raise self._error(f'{problem} "{wanted}"; {hint}', words[0])

    @cached_property
    def _leaves(self) -> dict[str, list[Unit]]:
        leaves = defaultdict(list)
        for unit in self._passage.units:
            if words := [e.child.text for e in unit.outgoing if isinstance(e.child, Token)]:
                leaves[" ".join(words)].append(unit)
        return leaves

    def _error(self, message: str, at: lark.Token) -> InputError:
        return _error(message, at.start_pos or 0, self._text, self._passage.file)


def _place(at: lark.Token, *parts: Node | Edge) -> None:
    for part in parts:
        part.line, part.column = at.line, at.column
