"""Writing a passage, laid out as the public corpora are."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import zip_longest
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from xml.parsers import expat

from reasoner.errors import InputError
from reasoner.formats.ucca.tokens import default_attributes
from reasoner.ucca import Edge, Passage, Unit
from reasoner.ucca.nodes import FOUNDATIONAL_LAYER, TOKEN_LAYER, Node, Notes
from reasoner.ucca.passage import Layer


def dumps(passages: Iterable[Passage]) -> bytes:
    passage, *others = passages
    if others:
        message = f"an XML file holds one passage, not {len(others) + 1:,}; give a folder to fill"
        raise InputError(message, file=passage.file)
    root = Element("root", _sorted({**passage.header, "passageID": passage.id}))
    _add_notes(root, passage, {})
    layers = {}
    used = (node.layer for node in passage.nodes.values())
    for name in dict.fromkeys([TOKEN_LAYER, FOUNDATIONAL_LAYER, *passage.layers, *used]):
        layers[name] = SubElement(root, "layer", layerID=name)
        _add_notes(layers[name], passage.layers.get(name) or Layer(), {})
    for token in passage.tokens:
        place = {} if token.attributes else default_attributes(token)
        _add_node(layers[TOKEN_LAYER], token, {**place, "text": token.text})
    for unit in passage.nodes.values():
        if isinstance(unit, Unit):
            element = _add_node(layers[unit.layer], unit, _flag("implicit", unit.is_implicit))
            for edge in unit.outgoing:
                _add_edge(element, edge)
    indent(root)
    return _checked(tostring(root, encoding="unicode") + "\n", passage)


def _add_node(layer: Element, node: Node, own: Notes) -> Element:
    element = SubElement(layer, "node", ID=node.id, type=node.kind)
    _add_notes(element, node, own)
    return element


def _add_edge(node: Element, edge: Edge) -> None:
    element = SubElement(node, "edge", toID=edge.child.id, type=next(iter(edge.labels), ""))
    _add_notes(element, edge, _flag("remote", edge.is_remote))
    if edge.label_notes or len(edge.labels) > 1:
        for label, notes in zip_longest(edge.labels, edge.label_notes[: len(edge.labels)]):
            SubElement(element, "category", _sorted({**(notes or {}), "tag": label}))


def _add_notes(element: Element, part: Passage | Layer | Node | Edge, own: Notes) -> None:
    SubElement(element, "attributes", _sorted({**part.attributes, **own}))
    if part.extra:
        SubElement(element, "extra", _sorted(part.extra))


def _flag(name: str, is_set: bool) -> Notes:
    return {name: "True"} if is_set else {}


def _sorted(attributes: Notes) -> dict[str, str]:
    return dict(sorted(attributes.items()))


def _checked(text: str, passage: Passage) -> bytes:
    """Other notations can hold what XML cannot, such as a control character."""
    data = text.encode(errors="surrogatepass")
    try:
        expat.ParserCreate().Parse(data, True)
    except expat.ExpatError as error:
        excerpt = text.split("\n")[error.lineno - 1].strip()
        message = f"passage {passage.id} has a character that XML cannot hold: {excerpt[:200]!r}"
        raise InputError(message, file=passage.file, line=passage.line) from None
    return data
