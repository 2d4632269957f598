"""UCCA's XML, of both versions."""

from __future__ import annotations

from xml.parsers import expat

from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity
from reasoner.formats.decoding import decode_xml
from reasoner.ucca import Edge, Passage, Token, Unit
from reasoner.ucca.nodes import NO_NOTES, TOKEN_LAYER, Node
from reasoner.ucca.passage import Layer

_Attributes = dict[str, str]
_TRUE = ("True", "true", "TRUE", "1")


def loads(data: bytes, file: str) -> list[Passage]:
    return [_Reader(file).read(decode_xml(data, file))]


class _Reader:
    """Builds a passage as the tags go by, which is quicker than by way of a tree of elements."""

    def __init__(self, file: str) -> None:
        self._passage = Passage("", file)
        self._parser = expat.ParserCreate("utf-8")
        self._open: Passage | Layer | Node | Edge = self._passage
        self._layer = ""
        self._unit: Unit | None = None
        self._targets: list[tuple[Edge, str]] = []

    def read(self, text: str) -> Passage:
        self._parser.StartElementHandler = self._start
        try:
            self._parser.Parse(text, True)
        except expat.ExpatError as error:
            raise InputError(
                f"not well-formed XML: {expat.ErrorString(error.code)}",
                file=self._passage.file,
                line=error.lineno,
                column=error.offset + 1,
            ) from None
        for edge, name in self._targets:
            if child := self._passage.nodes.get(name):
                edge.child = child
                edge.parent.outgoing.append(edge)
                child.incoming.append(edge)
            else:
                self._fault("ucca/dangling-id", f'no unit or token has the id "{name}"', edge)
        return self._passage

    def _start(self, name: str, given: _Attributes) -> None:
        owner, parser = self._open, self._parser
        if name == "attributes":
            if given:
                if isinstance(owner, Token):
                    owner.text = given.pop("text", "")
                elif isinstance(owner, Edge):
                    owner.is_remote = given.pop("remote", "") in _TRUE
                elif isinstance(owner, Unit):
                    owner.is_implicit = given.pop("implicit", "") in _TRUE
                owner.attributes = given
        elif name == "category" and isinstance(owner, Edge):
            label = given.pop("tag", "")
            owner.labels = (*owner.labels, label) if owner.label_notes else (label,)
            owner.label_notes += (given,)
        elif name == "edge" and (unit := self._unit):
            line, column = parser.CurrentLineNumber, parser.CurrentColumnNumber + 1
            self._open = edge = Edge(
                unit, unit, (given.get("type", ""),), False, line, column, NO_NOTES, NO_NOTES
            )
            self._targets.append((edge, given.get("toID", "")))
        elif name == "node":
            self._node(given.get("ID", ""), given.get("type", ""))
        elif name == "extra":
            owner.extra = given
        elif name == "layer":
            self._layer = given.get("layerID", "")
            self._open = self._passage.layers.setdefault(self._layer, Layer())
        elif name == "root":
            self._passage.id, self._passage.header = given.pop("passageID", ""), given
            self._passage.line = parser.CurrentLineNumber

    def _node(self, name: str, kind: str) -> None:
        passage, layer = self._passage, self._layer
        line, column = self._parser.CurrentLineNumber, self._parser.CurrentColumnNumber + 1
        node: Node
        if layer == TOKEN_LAYER:
            position, self._unit = len(passage.tokens), None
            node = Token(name, kind, layer, line, column, [], NO_NOTES, NO_NOTES, "", position)
            passage.tokens.append(node)
        else:
            self._unit = node = Unit(name, kind, layer, line, column, [], NO_NOTES, NO_NOTES, [])
        self._open = node
        if passage.nodes.setdefault(name, node) is not node:
            self._fault("ucca/duplicate-id", f'the id "{name}" is used twice', node)

    def _fault(self, code: str, message: str, at: Node | Edge) -> None:
        file = self._passage.file
        self._passage.faults.append(
            Finding(code, Severity.ERROR, message, file, at.line, at.column)
        )
