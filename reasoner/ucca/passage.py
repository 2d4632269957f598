"""A text's tokens, and the units over them."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING

from reasoner.evidence import Finding, Source
from reasoner.ucca.categories import Category
from reasoner.ucca.nodes import (
    FOUNDATIONAL_LAYER,
    LINKAGE,
    ORDINARY_UNIT,
    PUNCTUATION,
    PUNCTUATION_UNIT,
    TOKEN_LAYER,
    WORD,
    Edge,
    Node,
    Notes,
    Token,
    Unit,
)

if TYPE_CHECKING:
    import networkx


@dataclass(slots=True)
class Layer:
    attributes: Notes = field(default_factory=dict)
    extra: Notes = field(default_factory=dict)


@dataclass(eq=False, repr=False)
class Passage:
    """Any graph can be held, so that what is wrong with it can be reported.

    >>> passage = Passage("1")
    >>> scene = passage.add_unit(passage.root, "H")
    >>> for label, word in [("A", "Omar"), ("P", "left")]:
    ...     _ = passage.add_unit(scene, label, tokens=[passage.add_token(word)])
    >>> scene.main_relation, scene.participants
    (<Unit 1.4 'left'>, [<Unit 1.3 'Omar'>])
    """

    id: str
    file: str = "<passage>"
    line: int | None = None
    nodes: dict[str, Node] = field(default_factory=dict)
    """Tokens, and the units of every layer, by id."""
    tokens: list[Token] = field(default_factory=list)
    layers: dict[str, Layer] = field(default_factory=dict)
    header: Notes = field(default_factory=dict)
    """What stands beside the id, such as the annotation's own."""
    attributes: Notes = field(default_factory=dict)
    extra: Notes = field(default_factory=dict)
    faults: list[Finding] = field(default_factory=list)
    """What its file said that no graph can hold, such as an edge to nowhere."""

    @property
    def root(self) -> Unit:
        """The first unit that has no parent. A passage with no units gets one."""
        units = (each for each in self.nodes.values() if _is_foundational(each))
        return (
            next((each for each in units if isinstance(each, Unit) and not each.edge), None)
            or next(iter(self.units), None)
            or self.add_unit(None)
        )

    @property
    def units(self) -> list[Unit]:
        """The foundational layer's, apart from linkages."""
        return [n for n in self.nodes.values() if isinstance(n, Unit) and _is_foundational(n)]

    @property
    def scenes(self) -> list[Unit]:
        return [unit for unit in self.units if unit.is_scene]

    @property
    def linkages(self) -> list[Unit]:
        return [unit for unit in self.layer(FOUNDATIONAL_LAYER) if unit.kind == LINKAGE]

    @property
    def edges(self) -> list[Edge]:
        return [e for node in self.nodes.values() if isinstance(node, Unit) for e in node.outgoing]

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)

    def layer(self, name: str) -> list[Unit]:
        return [n for n in self.nodes.values() if isinstance(n, Unit) and n.layer == name]

    def source(self, part: Node | Edge) -> Source:
        """Cite a part's place in the file, quoting its words."""
        node = part.child if isinstance(part, Edge) else part
        words = node.text if isinstance(node, Token | Unit) else None
        return Source(self.file, part.line or self.line, part.column, words or None)

    def to_networkx(self) -> networkx.MultiDiGraph:
        """The tokens and units as they now stand, with each `Edge` as the key of its edge."""
        import networkx

        graph = networkx.MultiDiGraph(id=self.id)
        graph.add_nodes_from(self.nodes.values())
        for edge in self.edges:
            graph.add_edge(edge.parent, edge.child, edge, labels=edge.labels, remote=edge.is_remote)
        return graph

    def to_svg(self) -> str:
        """Draw the units over the tokens. Any graph can be drawn, valid or not."""
        from reasoner.ucca.drawing import svg

        return svg(self)

    def add_token(self, text: str, *, is_punctuation: bool = False) -> Token:
        kind = PUNCTUATION if is_punctuation else WORD
        name = self._free_id(TOKEN_LAYER, len(self.tokens) + 1)
        self.nodes[name] = token = Token(
            name, kind, TOKEN_LAYER, text=text, position=len(self.tokens)
        )
        self.tokens.append(token)
        return token

    def add_unit(
        self,
        parent: Unit | None,
        *labels: str,
        tokens: list[Token] | None = None,
        is_implicit: bool = False,
    ) -> Unit:
        kind = PUNCTUATION_UNIT if Category.PUNCTUATION in labels else ORDINARY_UNIT
        name = self._free_id(FOUNDATIONAL_LAYER, len(self.nodes) - len(self.tokens) + 1)
        self.nodes[name] = unit = Unit(name, kind, FOUNDATIONAL_LAYER, is_implicit=is_implicit)
        if parent:
            self.add_edge(parent, unit, *labels)
        for token in tokens or ():
            self.add_edge(unit, token, Category.TERMINAL)
        return unit

    def add_edge(self, parent: Unit, child: Node, *labels: str, is_remote: bool = False) -> Edge:
        edge = Edge(parent, child, tuple(map(str, labels)), is_remote)
        parent.outgoing.append(edge)
        child.incoming.append(edge)
        return edge

    def remove_edge(self, edge: Edge) -> None:
        edge.parent.outgoing.remove(edge)
        edge.child.incoming.remove(edge)

    def _free_id(self, layer: str, first: int) -> str:
        return next(name for n in count(first) if (name := f"{layer}.{n}") not in self.nodes)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return f"<Passage {self.id}: {len(self.tokens)} tokens>"


def _is_foundational(node: Node) -> bool:
    return node.layer == FOUNDATIONAL_LAYER and node.kind != LINKAGE
