"""What MRP cannot say of a passage: ids, tokens, remarks, the order of edges, linkage and layers.

The graph itself decides the structure, so another tool's changes to it are never undone.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from reasoner.formats.ucca.mrp import fields
from reasoner.formats.ucca.mrp.fields import Fields, ShapeError, Span, get, items, notes
from reasoner.formats.ucca.tokens import default_attributes
from reasoner.ucca import Category, Edge, Passage, Token, Unit
from reasoner.ucca.nodes import FOUNDATIONAL_LAYER, ORDINARY_UNIT, TOKEN_LAYER, WORD, Node
from reasoner.ucca.passage import Layer


def edges_in_graph(unit: Unit, numbers: Mapping[Unit, int]) -> list[Edge]:
    """Those that MRP's edges and anchors can stand for: no two with the same ends."""
    found: dict[tuple[Node, bool], Edge] = {}
    for edge in unit.outgoing if unit in numbers else ():
        is_anchor = edge.labels == (Category.TERMINAL,) and not edge.is_remote
        if is_anchor if isinstance(edge.child, Token) else edge.labels and edge.child in numbers:
            found.setdefault((edge.child, edge.is_remote), edge)
    return list(found.values())


def describe(passage: Passage, spans: Sequence[Span], numbers: Mapping[Unit, int]) -> Fields:
    layers = {name: _notes_of(layer) for name, layer in passage.layers.items()}
    is_plain = layers.keys() <= {TOKEN_LAYER, FOUNDATIONAL_LAYER} and not any(layers.values())
    return {
        **_present(header=dict(passage.header), layers=not is_plain and layers),
        **_notes_of(passage),
        "tokens": [_token(token, span) for token, span in zip(passage.tokens, spans, strict=True)],
        "units": [_unit(n, numbers) for n in passage.nodes.values() if isinstance(n, Unit)],
    }


def _token(token: Token, span: Span) -> Fields:
    kind = _present(type=token.kind != WORD and token.kind)
    found = {"id": token.id, **fields.anchor(span), **kind, **_notes_of(token)}
    is_usual = token.attributes == default_attributes(token)
    return fields.without(found, "attributes") if is_usual else found


def _unit(unit: Unit, numbers: Mapping[Unit, int]) -> Fields:
    in_graph = set(edges_in_graph(unit, numbers))
    return {
        "id": unit.id,
        **({"node": numbers[unit]} if unit in numbers else {}),
        **_present(
            type=unit.kind != ORDINARY_UNIT and unit.kind,
            layer=unit.layer != FOUNDATIONAL_LAYER and unit.layer,
            implicit=unit.is_implicit,
            edges=[_edge(edge, edge in in_graph) for edge in unit.outgoing],
        ),
        **_notes_of(unit),
    }


def _edge(edge: Edge, is_in_graph: bool) -> Fields:
    is_implied = len(edge.labels) > 1 and not any(edge.label_notes)  # XML has to list these
    categories = [] if is_implied else [dict(each) for each in edge.label_notes]
    return {
        "to": edge.child.id,
        **({} if is_in_graph else {"labels": edge.labels}),
        **_present(remote=edge.is_remote, categories=categories),
        **_notes_of(edge),
    }


def _notes_of(part: Passage | Layer | Node | Edge) -> Fields:
    return _present(attributes=dict(part.attributes), extra=dict(part.extra))


def _present(**values: object) -> Fields:
    return {key: value for key, value in values.items() if value or value == ""}


def apply(given: Fields, passage: Passage, by_number: Mapping[int, Unit]) -> None:
    """Restore what `describe` gave to a passage that was read from the graph alone."""
    passage.header = notes(given, "header")
    _restore_notes(given, passage)
    for name in (layers := get(given, "layers", dict, {})):
        _restore_notes(get(layers, name, dict), passage.layers.setdefault(name, Layer()))
    passage.nodes = {}
    for token, each in zip(passage.tokens, items(given, "tokens"), strict=False):
        token.kind = get(each, "type", str, WORD)
        _restore_notes(each, token)
        token.attributes = token.attributes or default_attributes(token)
        _register(passage, token, get(each, "id", str))
    undescribed, described = dict(by_number), []
    for each in items(given, "units"):
        if "node" not in each:
            unit = Unit("", ORDINARY_UNIT, FOUNDATIONAL_LAYER, passage.line)
        elif (number := get(each, "node", int)) in undescribed:
            unit = undescribed.pop(number)
        else:
            continue
        unit.kind = get(each, "type", str, ORDINARY_UNIT)
        unit.layer = get(each, "layer", str, FOUNDATIONAL_LAYER)
        is_bare = not unit.outgoing
        unit.is_implicit = get(each, "implicit", bool, False) and (is_bare or unit.is_implicit)
        _restore_notes(each, unit)
        _register(passage, unit, get(each, "id", str))
        described.append((unit, items(each, "edges")))
    for node in (*passage.tokens, *undescribed.values()):
        if passage.nodes.get(node.id) is not node:
            name = node.id
            while name in passage.nodes:
                name += "0"
            _register(passage, node, name)
    for unit, edges in described:
        _restore_edges(edges, unit, passage)


def _restore_edges(described: list[Fields], unit: Unit, passage: Passage) -> None:
    waiting = {(edge.child.id, edge.is_remote): edge for edge in unit.outgoing}
    ordered = []
    for each in described:
        name, is_remote = get(each, "to", str), get(each, "remote", bool, False)
        if "labels" in each and name in passage.nodes:
            labels = items(each, "labels", str)
            edge = passage.add_edge(unit, passage.nodes[name], *labels, is_remote=is_remote)
            edge.line = passage.line
        elif (name, is_remote) in waiting:
            edge = waiting.pop((name, is_remote))
        else:
            continue
        categories = [notes({"category": one}, "category") for one in items(each, "categories")]
        edge.label_notes = tuple(categories) if len(categories) == len(edge.labels) else ()
        _restore_notes(each, edge)
        ordered.append(edge)
    unit.outgoing = [*ordered, *waiting.values()]


def _restore_notes(given: Fields, part: Passage | Layer | Node | Edge) -> None:
    part.attributes, part.extra = notes(given, "attributes"), notes(given, "extra")


def _register(passage: Passage, node: Node, name: str) -> None:
    node.id = name
    if passage.nodes.setdefault(name, node) is not node:
        raise ShapeError(f'the id "{name}" is used twice under "{fields.SUPPLEMENT}"')
