"""The restrictions on the shape of the graph, which no pattern of labels can state."""

from __future__ import annotations

from collections.abc import Iterable

from reasoner.ucca.categories import Category
from reasoner.ucca.nodes import (
    FOUNDATIONAL_LAYER,
    LINKAGE,
    ORDINARY_UNIT,
    PUNCTUATION,
    PUNCTUATION_UNIT,
    WORD,
    Edge,
    Node,
    Token,
    Unit,
)
from reasoner.ucca.validation.report import NAMED_PARTS, Report

CATEGORIES = frozenset(map(str, Category))
_SYMBOLS = frozenset("&%#@$£€§+=/")
_SECONDARY = frozenset({"UNA", "CMR"})
_TERMINAL = (str(Category.TERMINAL),)
_PLAIN = frozenset((label,) for label in CATEGORIES - _SECONDARY - {"U", *_TERMINAL})


class Structure:
    """Checks a passage's shape, and keeps what the check of its labels needs."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._has_duplicates = any(f.code == "ucca/duplicate-id" for f in report.passage.faults)
        self.root: Unit | None = None
        self.blamed: set[Edge] = set()
        """Edges that have been reported, so that their labels say nothing."""
        units = report.passage.layer(FOUNDATIONAL_LAYER)
        self.units, tangled = _parents_first(report.passage.nodes.values())
        """The foundational layer's, each after its parents unless it is in or under a cycle."""
        self._circular = self._check_cycles(tangled) if tangled else set()
        self.units = [unit for unit in (*self.units, *tangled) if unit.layer == FOUNDATIONAL_LAYER]
        if not report.passage.tokens and any(u.incoming and not u.is_implicit for u in units):
            report.add("ucca/no-tokens", units[0], "the passage has units but no tokens")
            report.is_whole = False
        for token in report.passage.tokens:
            self._check_token(token)
        linkages = [unit for unit in units if unit.kind == LINKAGE]
        for unit in units:
            if unit.kind != LINKAGE:
                self._check_parents(unit)
                self._check_children(unit)
        if linkages:
            self._check_linkages(linkages, units)

    def _blame(self, code: str, edge: Edge) -> None:
        if edge not in self.blamed:
            self.blamed.add(edge)
            self._report.add(code, edge, self._report.link(edge))

    def _note(self, code: str, node: Node, what: str, related: list[Edge] | None = None) -> None:
        cited = (related or [])[: 2 * NAMED_PARTS]
        self._report.add(code, node, f"{self._report.name(node)} {what}", cited)

    def _check_cycles(self, tangled: list[Unit]) -> set[Node]:
        import networkx

        graph = networkx.DiGraph((e.parent, e.child) for unit in tangled for e in unit.outgoing)
        place = {unit: number for number, unit in enumerate(tangled)}
        circular: set[Node] = set()
        for group in networkx.strongly_connected_components(graph):
            members = sorted((unit for unit in group if unit in place), key=place.__getitem__)
            edges = [edge for unit in members for edge in unit.outgoing if edge.child in group]
            if edges:
                circular |= group
                self.blamed.update(edges)
                self._note("ucca/cycle", members[0], "contains itself", edges)
        return circular

    def _check_token(self, token: Token) -> None:
        if token.text.split() != [token.text]:
            if token.text.strip():
                self._note("ucca/space-in-token", token, "has white space")
            else:
                self._note("ucca/empty-token", token, "has no text")
        if token.kind != WORD and token.kind != PUNCTUATION:
            self._note("ucca/unknown-node-type", token, f'is of type "{token.kind}"')
        edges = token.incoming
        if len(edges) == 1 and edges[0].parent.layer == FOUNDATIONAL_LAYER:
            return
        edges = [edge for edge in edges if edge.parent.layer == FOUNDATIONAL_LAYER]
        if not edges and self._report.is_whole:
            self._note("ucca/uncovered-token", token, "is in no unit")
        elif len(primary := [edge for edge in edges if edge.is_primary]) > 1:
            self._note_parents(token, primary)

    def _note_parents(self, node: Node, primary: list[Edge]) -> None:
        self.blamed.update(primary[1:])
        # Where two nodes share an id, the first is given the edges of both.
        if not self._has_duplicates:
            self._note("ucca/two-parents", node, f"has {len(primary)} primary parents", primary)

    def _check_parents(self, unit: Unit) -> None:
        if len(unit.incoming) == 1 and unit.incoming[0].is_primary:
            return
        edges = [
            edge
            for edge in unit.incoming
            if edge.parent.layer == FOUNDATIONAL_LAYER and edge.parent.kind != LINKAGE
        ]
        primary = [edge for edge in edges if not edge.is_remote]
        if unit in self._circular:
            if not primary and not self.root:
                self.root = unit
        elif len(primary) > 1:
            self._note_parents(unit, primary)
        elif primary:
            self._check_sharing(edges)
        elif not edges and not self.root:
            self.root = unit
        elif self._report.is_whole and edges:
            self._note("ucca/only-remote", unit, "has only remote parents", edges)
        elif self._report.is_whole:
            self._note("ucca/second-root", unit, "has no parent")

    def _check_sharing(self, edges: list[Edge]) -> None:
        parents: set[Unit] = set()
        is_connector = False
        for edge in sorted(edges, key=lambda edge: edge.is_remote):
            if edge.parent in parents:
                self._blame("ucca/repeated-edge", edge)
            elif is_connector and edge.has("N", "U"):
                self._blame("ucca/shared-connector", edge)
            is_connector |= edge.has("N", "U")
            parents.add(edge.parent)

    def _check_children(self, unit: Unit) -> None:
        if unit.kind != ORDINARY_UNIT and unit.kind != PUNCTUATION_UNIT:
            self._note("ucca/unknown-node-type", unit, f'is of type "{unit.kind}"')
            return
        is_empty, is_ordinary = True, unit.kind == ORDINARY_UNIT
        marks = []
        for edge in unit.outgoing:
            child = edge.child
            if not edge.is_remote:
                is_empty = False
            if isinstance(child, Token):
                if edge.labels != _TERMINAL or edge.is_remote:
                    self._check_labels(edge)
                    self._blame("ucca/token-edge", edge)
                elif child.kind == PUNCTUATION and is_ordinary:
                    marks.append(edge)
                elif child.kind == WORD and not is_ordinary:
                    self._blame("ucca/word-as-punctuation", edge)
            elif not is_ordinary:
                self._blame("ucca/word-as-punctuation", edge)
            elif edge.labels not in _PLAIN or child.kind != ORDINARY_UNIT:
                self._check_labels(edge)
                self._check_kind(edge)
        if marks and (len(unit.outgoing) == 1 or unit.children()):
            for edge in marks:
                if isinstance(edge.child, Token) and edge.child.text in _SYMBOLS:
                    self._report.add("ucca/symbol-as-punctuation", edge, self._report.link(edge))
                else:
                    self._blame("ucca/punctuation-as-word", edge)
        if unit.is_implicit and unit.outgoing:
            self._note("ucca/implicit-with-children", unit, "is implicit but has children")
        elif is_empty and not unit.is_implicit and self._report.is_whole and unit.parent:
            self._note("ucca/empty-unit", unit, f"of {self._report.name(unit.parent)} has no words")

    def _check_labels(self, edge: Edge) -> None:
        labels = edge.labels
        if not labels or any(_is_unknown(edge, index) for index in range(len(labels))):
            self._blame("ucca/unknown-category", edge)
        elif _SECONDARY.issuperset(labels):
            self._blame("ucca/lone-secondary-label", edge)

    def _check_kind(self, edge: Edge) -> None:
        kind = edge.child.kind
        if edge.has(*_TERMINAL):
            self._blame("ucca/token-edge", edge)
        elif kind == LINKAGE:
            self._blame("ucca/malformed-linkage", edge)
        elif kind == (ORDINARY_UNIT if edge.has("U") else PUNCTUATION_UNIT):
            self._blame("ucca/punctuation-edge", edge)

    def _check_linkages(self, linkages: list[Unit], units: list[Unit]) -> None:
        self._note("ucca/linkage-in-version-2", linkages[0], "is a linkage node")
        linked: set[Node] = set()
        is_whole = self._report.is_whole
        for linkage in linkages:
            relations = [edge for edge in linkage.outgoing if edge.has("LR")]
            strays = [edge for edge in linkage.outgoing if not edge.has("LR", "LA")]
            for edge in strays:
                self._blame("ucca/malformed-linkage", edge)
            if len(relations) > 1 or (not relations and not strays and self._report.is_whole):
                self._note("ucca/malformed-linkage", linkage, f"has {len(relations)} LR children")
            elif relations and relations[0].child in linked:
                self._blame("ucca/linker-in-two-linkages", relations[0])
            linked.update(edge.child for edge in relations)
            is_whole &= bool(relations)
        for unit in units if is_whole else ():
            for edge in unit.outgoing:
                if "L" in edge.labels and edge.child not in linked and unit.kind != LINKAGE:
                    linked.add(edge.child)
                    what = f"L {self._report.name(edge.child)} is in no linkage"
                    self._report.add("ucca/unlinked-linker", edge, what)


def _is_unknown(edge: Edge, index: int) -> bool:
    """Other layers may add labels, which name what they refine or are not spelt as categories."""
    if (label := edge.labels[index]) in CATEGORIES:
        return False
    notes = edge.label_notes[index] if index < len(edge.label_notes) else {}
    return index == 0 or (label == label.upper() and not notes.get("parent_name"))


def _parents_first(nodes: Iterable[Node]) -> tuple[list[Unit], list[Unit]]:
    """Sort units topologically (Kahn, 1962). Those left over are in or under a cycle."""
    waiting = {node: 0 for node in nodes if isinstance(node, Unit)}
    for unit in waiting:
        for edge in unit.outgoing:
            if isinstance(child := edge.child, Unit):
                waiting[child] += 1
    ordered = [unit for unit, parents in waiting.items() if not parents]
    for unit in ordered:
        for edge in unit.outgoing:
            if isinstance(child := edge.child, Unit):
                waiting[child] -= 1
                if not waiting[child]:
                    ordered.append(child)
    return ordered, [unit for unit, parents in waiting.items() if parents]
