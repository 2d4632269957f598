"""Writing the foundational layer in brackets, with the tokens in the order of the text."""

from __future__ import annotations

import re
from collections.abc import Iterable

from reasoner.errors import InputError
from reasoner.evidence import Source
from reasoner.formats.losses import Losses
from reasoner.formats.ucca.tokens import is_punctuation
from reasoner.ucca import Edge, Passage, Token, Unit
from reasoner.ucca.nodes import FOUNDATIONAL_LAYER, LINKAGE, TOKEN_LAYER, Node
from reasoner.ucca.passage import Layer

_IN_WORD = re.compile(r"[\s\[\]\\]|^#$|^=(?==)")
_IN_LABEL = re.compile(r"[\s\[\]\\|=*+]")
_IN_HEADING = re.compile(r"[\\#]")


def dumps(passages: Iterable[Passage]) -> bytes:
    """Give each passage a heading, and each of its top units a line."""
    blocks = (
        "\n".join([f"== {_escape(each.id or '1', _IN_HEADING)}", *_Writer(each).lines(), ""])
        for each in passages
    )
    return "\n".join(blocks).encode(errors="replace")


def show(passage: Passage) -> str:
    """Write one passage on one line, with no heading."""
    return " ".join(_Writer(passage).lines())


def note_losses(passage: Passage, losses: Losses) -> None:
    def lose(what: str, part: Node | Edge) -> None:
        losses.add(f"brackets do not keep {what}", Source(passage.file, part.line, part.column))

    for node in passage.nodes.values():
        if node.layer not in (TOKEN_LAYER, FOUNDATIONAL_LAYER):
            lose("a unit of a further layer", node)
        elif isinstance(node, Token) and node.is_punctuation != is_punctuation(node):
            lose("whether this token is punctuation", node)
    if any(token.attributes.get("paragraph", "1") != "1" for token in passage.tokens):
        lose("paragraphs", passage.tokens[0])
    parts: list[Passage | Layer | Node | Edge] = [
        passage,
        *passage.layers.values(),
        *passage.units,
        *passage.edges,
    ]
    if any(part.attributes or part.extra for part in parts):
        lose("ids, remarks and other attributes", passage.root)


def _escape(text: str, special: re.Pattern[str]) -> str:
    return special.sub(r"\\\g<0>", text)


def _labels(edge: Edge) -> str:
    return "|".join(_escape(label, _IN_LABEL) for label in edge.labels)


class _Writer:
    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._root = passage.root
        self._pieces: list[str | Unit] = []
        """A unit stands where its name goes, if it turns out to need one."""
        self._names: dict[Node, int] = {}
        self._begun: set[Unit] = set()
        self._path = {self._root: None}
        self._with_tokens: set[Node] = set()

    def lines(self) -> list[str]:
        self._check()
        for token in self._passage.tokens:
            node: Node | None = token
            while node and node not in self._with_tokens:
                self._with_tokens.add(node)
                node = node.parent
        for token in self._passage.tokens:
            self._move_to(token.parent or self._root)
            self._pieces.append(f" {_escape(token.text, _IN_WORD)}")
        self._move_to(self._root)
        self._write_wordless(self._root)
        for linkage in self._passage.linkages:
            self._pieces += [f"\n[{LINKAGE}", *map(self._reference, linkage.outgoing), "]"]
        text = "".join(
            piece if isinstance(piece, str) else f"={self._names[piece]}"
            for piece in self._pieces
            if isinstance(piece, str) or piece in self._names
        )
        return text.split("\n")[1:]

    def _check(self) -> None:
        passage, reached = self._passage, set(self._root.walk())
        for node in (*passage.tokens, *passage.units):
            parents = sum(edge.is_primary for edge in node.incoming)
            if node not in reached or parents != (node is not self._root):
                raise self._refusal("it does not have just one place under the root", node)
        for token in passage.tokens:
            if not token.text or "\n" in token.text or token.parent is self._root:
                raise self._refusal("it is empty, has a line break or is in no unit", token)
        for unit in passage.units:
            if unit.is_implicit == bool(unit.outgoing) and unit is not self._root:
                raise self._refusal("a unit must be either implicit or have children", unit)
        for unit in passage.layer(FOUNDATIONAL_LAYER):
            for edge in unit.outgoing:
                is_nameless = isinstance(edge.child, Token) or edge.child is self._root
                if not edge.is_primary and (is_nameless or edge.child not in reached):
                    raise self._refusal("it refers to what is not a unit under the root", unit)
                if not edge.labels or not all(edge.labels):
                    raise self._refusal("one of its edges has no label", unit)

    def _refusal(self, reason: str, node: Node) -> InputError:
        message = f"{node.id} cannot be written in brackets: {reason}"
        return InputError(message, file=self._passage.file, line=node.line, column=node.column)

    def _move_to(self, unit: Unit) -> None:
        """Close and open brackets until a unit is the innermost."""
        entered = []
        while unit not in self._path:
            entered.append(unit)
            unit = unit.parent or self._root
        while (innermost := next(reversed(self._path))) is not unit:
            if innermost not in self._begun:
                self._write_wordless(innermost)
                self._begun.add(innermost)
            self._pieces.append("]")
            del self._path[innermost]
        for each in reversed(entered):
            if each in self._begun:
                self._pieces.append(f"{self._space(each.parent)}[+{self._name(each)}")
            elif edge := each.edge:
                self._pieces += [f"{self._space(edge.parent)}[{_labels(edge)}", each]
            self._path[each] = None

    def _write_wordless(self, unit: Unit) -> None:
        """Write the children that have no place in the text, such as remote and implicit ones."""
        waiting: list[Edge | None] = [*reversed(unit.outgoing)]
        while waiting:
            if (edge := waiting.pop()) is None:
                self._pieces.append("]")
            elif not edge.is_primary:
                self._pieces.append(self._reference(edge))
            elif isinstance(edge.child, Unit) and edge.child not in self._with_tokens:
                self._pieces += [f"{self._space(edge.parent)}[{_labels(edge)}", edge.child]
                waiting += [None, *reversed(edge.child.outgoing)]

    def _reference(self, edge: Edge) -> str:
        return f"{self._space(edge.parent)}[{_labels(edge)}* {self._name(edge.child)}]"

    def _name(self, unit: Node) -> int:
        return self._names.setdefault(unit, len(self._names) + 1)

    def _space(self, parent: Unit | None) -> str:
        return "\n" if parent is self._root else " "
