"""A copy of a passage's foundational layer that can be reshaped freely."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from reasoner.ucca.nodes import FOUNDATIONAL_LAYER, ORDINARY_UNIT, Edge, Node, Unit
from reasoner.ucca.passage import Passage


class Draft:
    """It has no linkages and no cycles, and each edge keeps its place in the file."""

    def __init__(self, passage: Passage) -> None:
        self.tokens = [replace(token, incoming=[]) for token in passage.tokens]
        copies: dict[Node, Node] = dict(zip(passage.tokens, self.tokens, strict=True))
        self._ranks: dict[Unit, int] = {}
        self._reshaped: set[Unit] = set()
        originals = passage.units
        for original in originals:
            copies[original] = unit = replace(original, incoming=[], outgoing=[])
            self._ranks[unit] = len(self._ranks)
        for original, unit in zip(originals, self._ranks, strict=True):
            for edge in original.outgoing:
                if edge.child in copies:
                    self.attach(edge, parent=unit, child=copies[edge.child])
        self._break_cycles()

    @property
    def units(self) -> list[Unit]:
        return [unit for unit in self._ranks if unit.incoming or unit.outgoing]

    @property
    def roots(self) -> list[Unit]:
        return [unit for unit in self.units if not unit.incoming]

    def add_unit(self, parent: Unit, label: str, kind: str = ORDINARY_UNIT) -> Unit:
        unit = Unit("", kind, FOUNDATIONAL_LAYER, parent.line, parent.column)
        self._ranks[unit] = len(self._ranks)
        self.attach(Edge(parent, unit, (label,), line=parent.line, column=parent.column))
        return unit

    def attach(
        self,
        model: Edge,
        *,
        parent: Unit | None = None,
        child: Node | None = None,
        label: str | None = None,
        is_remote: bool = False,
    ) -> Edge:
        """Add an edge that is like a model in all but what is given."""
        edge = Edge(
            parent or model.parent,
            child or model.child,
            (label,) if label else model.labels,
            is_remote or model.is_remote,
            model.line,
            model.column,
            model.attributes,
        )
        edge.parent.outgoing.append(edge)
        edge.child.incoming.append(edge)
        self._reshaped.add(edge.parent)
        return edge

    def detach(self, edge: Edge) -> None:
        edge.parent.outgoing.remove(edge)
        edge.child.incoming.remove(edge)
        self._reshaped.add(edge.parent)

    def move(self, edge: Edge, parent: Unit, label: str | None = None) -> None:
        self.attach(edge, parent=parent, label=label)
        self.detach(edge)

    def delete(self, unit: Unit) -> None:
        """Remove a unit, and each ancestor that is left with nothing."""
        while True:
            parent = unit.parent
            for edge in [*unit.incoming, *unit.outgoing]:
                self.detach(edge)
            if not parent or parent.outgoing or parent.is_implicit or not parent.parent:
                return
            unit = parent

    def descend(self) -> Iterator[Unit]:
        """Yield the units depth first, through remote edges too, while they are being reshaped."""
        seen: set[Unit] = set()
        for root in self.roots:
            path: list[tuple[Unit, list[Unit]]] = [(root, [])]
            self._reshaped.add(root)
            yield root
            while path:
                unit, waiting = path[-1]
                if unit in self._reshaped:
                    self._reshaped.remove(unit)
                    waiting[:] = sorted(set(unit.children()) - seen, key=self.rank, reverse=True)
                if not waiting:
                    path.pop()
                elif (child := waiting.pop()) not in seen:
                    seen.add(child)
                    path.append((child, []))
                    self._reshaped.add(child)
                    yield child

    def rank(self, node: Node) -> int:
        """Its place in the order of the passage's units, after which come the new ones."""
        return self._ranks[node] if isinstance(node, Unit) else -1

    def _break_cycles(self) -> None:
        """Drop each edge that leads back to a unit on a depth-first search's path."""
        seen: set[Unit] = set()
        for start in [*self.roots, *self.units]:
            if start in seen:
                continue
            seen.add(start)
            path = {start: self._ranked_edges(start)}
            while path:
                if (edge := next(next(reversed(path.values())), None)) is None:
                    path.popitem()
                elif edge.child in path:
                    self.detach(edge)
                elif isinstance(edge.child, Unit) and edge.child not in seen:
                    seen.add(edge.child)
                    path[edge.child] = self._ranked_edges(edge.child)

    def _ranked_edges(self, unit: Unit) -> Iterator[Edge]:
        return iter(sorted(unit.outgoing, key=lambda edge: self.rank(edge.child)))
