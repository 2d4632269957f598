"""Reading a passage as the tags go by, which is quicker than by way of a tree of elements."""

from __future__ import annotations

import re
from xml.parsers import expat

from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity
from reasoner.formats.decoding import decode_xml
from reasoner.ucca import Edge, Passage, Token, Unit
from reasoner.ucca.nodes import NO_NOTES, TOKEN_LAYER, Node
from reasoner.ucca.passage import Layer

_Attributes = dict[str, str]
_TRUE = ("True", "true", "TRUE", "1")
_OWNERS = ("root", "layer", "node", "edge")
_TOKEN_ID = re.compile(r"0\.[0-9]{1,18}")


def loads(data: bytes, file: str) -> list[Passage]:
    return [_Reader(decode_xml(data, file), file).read()]


class _Reader:
    def __init__(self, text: str, file: str) -> None:
        self._text = text
        self._passage = Passage("", file)
        self._parser = expat.ParserCreate("utf-8")
        self._path = [""]
        """The names of the open elements. None of them is there twice."""
        self._latest: dict[str, Passage | Layer | Node | Edge] = {"root": self._passage}
        self._layer = ""
        self._skipped_depth = 0
        self._targets: list[tuple[Edge, str]] = []

    def read(self) -> Passage:
        parser, passage = self._parser, self._passage
        parser.EntityDeclHandler = self._refuse_entity
        parser.NotStandaloneHandler = self._refuse_dtd
        self._listen()
        try:
            parser.Parse(self._text, True)
        except expat.ExpatError as error:
            reason = expat.ErrorString(error.code)
            if self._path[-1] and reason in ("no element found", "unclosed token"):
                reason = f"the file ends inside <{self._path[-1]}>"
            raise self._error(f"not well-formed XML: {reason}") from None
        finally:
            del self._parser  # its handlers would keep this reader until a collection
        for edge, name in self._targets:
            if child := passage.nodes.get(name):
                edge.child = child
                edge.parent.outgoing.append(edge)
                child.incoming.append(edge)
            else:
                self._fault("ucca/dangling-id", f'no unit or token has the id "{name}"', edge)
        if TOKEN_LAYER not in passage.layers:
            message = 'there is no <layer layerID="0">, which holds the tokens'
            raise InputError(message, file=passage.file, line=passage.line)
        _order_tokens(passage.tokens)
        return passage

    def _listen(self) -> None:
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._path.remove  # no Python runs for an end tag

    def _start(self, name: str, given: _Attributes) -> None:
        inside = self._path[-1]
        if name == "attributes" and inside in _OWNERS:
            if given:
                _set_attributes(self._latest[inside], given)
        elif name == "category" and inside == "edge":
            self._category(given)
        elif name == "edge" and inside == "node" and self._layer != TOKEN_LAYER:
            self._edge(given)
        elif name == "node" and inside == "layer":
            self._node(given)
        elif name == "extra" and inside in _OWNERS:
            owner = self._latest[inside]
            owner.extra = {**owner.extra, **given} if owner.extra else given
        elif name == "layer" and inside == "root":
            self._check(name, given, "layerID")
            self._layer = given["layerID"]
            self._latest[name] = self._passage.layers.setdefault(self._layer, Layer())
        elif inside:
            self._ignore(f"<{name}> has no meaning inside <{inside}>")
            self._skip()
            return
        elif name == "root":
            self._passage.id, self._passage.header = given.pop("passageID", ""), given
            self._passage.line = self._parser.CurrentLineNumber
        else:
            raise self._error(f"a UCCA passage begins with <root>, not <{name}>")
        self._path.append(name)

    def _category(self, given: _Attributes) -> None:
        edge, label = self._latest["edge"], given.pop("tag", None)
        assert isinstance(edge, Edge)
        if label is None:
            raise self._error("<category> needs the attribute tag")
        if edge.label_notes:
            edge.labels += (label,)
        elif label != edge.labels[0]:
            if edge.labels[0]:
                self._ignore(f'the type "{edge.labels[0]}" is not the edge\'s first category')
            edge.labels = (label,)
        edge.label_notes += (given,)

    def _edge(self, given: _Attributes) -> None:
        unit, parser = self._latest["node"], self._parser
        assert isinstance(unit, Unit)
        if len(given) != 2 or "toID" not in given or "type" not in given:
            self._check("edge", given, "toID", optional="type")
        line, column = parser.CurrentLineNumber, parser.CurrentColumnNumber + 1
        labels = (given.get("type", ""),)
        self._latest["edge"] = edge = Edge(
            unit, unit, labels, False, line, column, NO_NOTES, NO_NOTES
        )
        self._targets.append((edge, given["toID"]))

    def _node(self, given: _Attributes) -> None:
        if len(given) != 2 or "ID" not in given or "type" not in given:
            self._check("node", given, "ID", "type")
        passage, layer, name, kind = self._passage, self._layer, given["ID"], given["type"]
        line, column = self._parser.CurrentLineNumber, self._parser.CurrentColumnNumber + 1
        node: Node
        if layer == TOKEN_LAYER:
            position = len(passage.tokens)
            node = Token(name, kind, layer, line, column, [], NO_NOTES, NO_NOTES, "", position)
            passage.tokens.append(node)
        else:
            node = Unit(name, kind, layer, line, column, [], NO_NOTES, NO_NOTES, [])
        self._latest["node"] = node
        if passage.nodes.setdefault(name, node) is not node:
            self._fault("ucca/duplicate-id", f'the id "{name}" is used twice', node)

    def _check(self, name: str, given: _Attributes, *needed: str, optional: str = "") -> None:
        for key in needed:
            if key not in given:
                raise self._error(f"<{name}> needs the attribute {key}")
        for key in sorted(given.keys() - {*needed, optional}):
            self._ignore(f"the attribute {key} has no meaning on <{name}>")

    def _skip(self, *_: object) -> None:
        """Pass over an element and all inside it."""
        self._skipped_depth += 1
        self._parser.StartElementHandler = self._skip
        self._parser.EndElementHandler = self._end_skipped

    def _end_skipped(self, _: str) -> None:
        self._skipped_depth -= 1
        if not self._skipped_depth:
            self._listen()

    def _refuse_entity(self, *_: object) -> None:
        raise self._error("entities are not expanded; write this one's text where it is used")

    def _refuse_dtd(self) -> int:
        """With a DTD that it has not read, expat would drop unknown entities from the tokens."""
        if re.search(r"&(?!#|(?:amp|lt|gt|quot|apos);)", self._text):
            raise self._error("a DTD is not read; write each entity's text where it is used")
        return 1

    def _ignore(self, reason: str) -> None:
        place = self._parser.CurrentLineNumber, self._parser.CurrentColumnNumber + 1
        message, passage = f"{reason}, so it is ignored", self._passage
        passage.faults.append(
            Finding("ucca/ignored-markup", Severity.WARNING, message, passage.file, *place)
        )

    def _fault(self, code: str, message: str, at: Node | Edge) -> None:
        file = self._passage.file
        self._passage.faults.append(
            Finding(code, Severity.ERROR, message, file, at.line, at.column)
        )

    def _error(self, message: str) -> InputError:
        line, column = self._parser.CurrentLineNumber, self._parser.CurrentColumnNumber + 1
        text = self._text.split("\n", line)[line - 1]
        return InputError(message, file=self._passage.file, line=line, column=column, text=text)


def _set_attributes(owner: Passage | Layer | Node | Edge, given: _Attributes) -> None:
    if isinstance(owner, Token):
        owner.text = given.pop("text", owner.text)
    elif isinstance(owner, Edge):
        owner.is_remote |= given.pop("remote", "") in _TRUE
    elif isinstance(owner, Unit):
        owner.is_implicit |= given.pop("implicit", "") in _TRUE
    owner.attributes = {**owner.attributes, **given} if owner.attributes else given


def _order_tokens(tokens: list[Token]) -> None:
    """The number in a token's id is its place in the text, wherever the file lists it."""
    if all(_TOKEN_ID.fullmatch(token.id) for token in tokens):
        tokens.sort(key=lambda token: int(token.id[2:]))
        for position, token in enumerate(tokens):
            token.position = position
