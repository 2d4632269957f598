"""Tokens, units and the edges between them. Each is equal only to itself."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NoReturn, TypeAlias

from reasoner.ucca.categories import Category

Notes: TypeAlias = Mapping[str, str]
"""What a file says beyond the structure, such as annotators' remarks, kept as it was written."""


class _NoNotes(dict[str, str]):
    """Empty for good, since most nodes share it. Unlike a mapping proxy, it can be pickled."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("these notes are shared; assign a new dict in their place")

    __setitem__ = __ior__ = setdefault = update = _refuse


NO_NOTES: Notes = _NoNotes()

WORD, PUNCTUATION = "Word", "Punctuation"
ORDINARY_UNIT, PUNCTUATION_UNIT, LINKAGE = "FN", "PNCT", "LKG"
TOKEN_LAYER, FOUNDATIONAL_LAYER = "0", "1"


@dataclass(slots=True, eq=False, repr=False)
class Node:
    id: str
    kind: str
    layer: str
    line: int | None = None
    column: int | None = None
    incoming: list[Edge] = field(default_factory=list)
    attributes: Notes = field(default_factory=lambda: NO_NOTES)
    extra: Notes = field(default_factory=lambda: NO_NOTES)

    @property
    def edge(self) -> Edge | None:
        """The primary edge that leads here."""
        return next((each for each in self.incoming if each.is_primary), None)

    @property
    def parent(self) -> Unit | None:
        return edge.parent if (edge := self.edge) else None


@dataclass(slots=True, eq=False, repr=False)
class Token(Node):
    text: str = ""
    position: int = 0
    """Its place among the passage's tokens, from 0."""

    @property
    def is_punctuation(self) -> bool:
        return self.kind == PUNCTUATION

    def __repr__(self) -> str:
        return f"<Token {self.id} {self.text!r}>"


@dataclass(slots=True, eq=False, repr=False)
class Unit(Node):
    """Children that belong together. Those named by their part include remote and implicit ones."""

    outgoing: list[Edge] = field(default_factory=list)
    is_implicit: bool = False

    @property
    def labels(self) -> Sequence[str]:
        """The part that it plays in its primary parent."""
        return edge.labels if (edge := self.edge) else ()

    def children(self, *labels: str) -> list[Unit]:
        """The units under edges that have any of some labels, or under all edges."""
        return [
            edge.child
            for edge in self.outgoing
            if isinstance(edge.child, Unit) and (not labels or edge.has(*labels))
        ]

    @property
    def main_relation(self) -> Unit | None:
        return next(iter(self.children(Category.PROCESS, Category.STATE)), None)

    @property
    def is_scene(self) -> bool:
        return self.main_relation is not None

    @property
    def participants(self) -> list[Unit]:
        return self.children(Category.PARTICIPANT)

    @property
    def adverbials(self) -> list[Unit]:
        return self.children(Category.ADVERBIAL)

    @property
    def times(self) -> list[Unit]:
        return self.children(Category.TIME)

    @property
    def centers(self) -> list[Unit]:
        return self.children(Category.CENTER)

    @property
    def elaborators(self) -> list[Unit]:
        return self.children(Category.ELABORATOR)

    @property
    def linkers(self) -> list[Unit]:
        """For a linkage, its one Linker."""
        return self.children(Category.LINKER, Category.LINK_RELATION)

    @property
    def parallel_scenes(self) -> list[Unit]:
        """For a linkage, the Scenes that it links."""
        return self.children(Category.PARALLEL_SCENE, Category.LINK_ARGUMENT)

    def walk(self) -> Iterator[Node]:
        """Yield this and all under its primary edges, parents first, each once.

        Under a linkage or a unit of a further layer lies all that it points to.
        """
        seen: set[Node] = set()
        stack: list[Node] = [self]
        while stack:
            if (node := stack.pop()) not in seen:
                seen.add(node)
                yield node
                if isinstance(node, Unit):
                    stack += (edge.child for edge in reversed(node.outgoing) if not edge.is_remote)

    @property
    def tokens(self) -> list[Token]:
        """Those under its primary edges, in the order of the text."""
        found = (node for node in self.walk() if isinstance(node, Token))
        return sorted(found, key=lambda token: token.position)

    @property
    def is_discontiguous(self) -> bool:
        return any(b.position > a.position + 1 for a, b in pairwise(self.tokens))

    @property
    def text(self) -> str:
        """Its tokens, with "…" at each gap."""
        tokens = self.tokens
        gaps = {b for a, b in pairwise(tokens) if b.position > a.position + 1}
        return " ".join(f"… {each.text}" if each in gaps else each.text for each in tokens)

    def to_svg(self) -> str:
        """Draw it alone, over its own tokens."""
        from reasoner.ucca.drawing import svg

        return svg(self)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return f"<Unit {self.id} {'implicit' if self.is_implicit else repr(self.text)}>"


@dataclass(slots=True, eq=False, repr=False)
class Edge:
    parent: Unit
    child: Node
    labels: tuple[str, ...]
    """Categories, and then any labels from layers that refine them."""
    is_remote: bool = False
    line: int | None = None
    column: int | None = None
    attributes: Notes = field(default_factory=lambda: NO_NOTES)
    extra: Notes = field(default_factory=lambda: NO_NOTES)
    label_notes: tuple[Notes, ...] = ()
    """For each label, its slot, layer and the label it refines. Empty if a file gave none."""

    def has(self, *labels: str) -> bool:
        return any(label in self.labels for label in labels)

    @property
    def is_primary(self) -> bool:
        """Whether it is an edge of the foundational layer's tree."""
        parent = self.parent
        return not self.is_remote and parent.kind != LINKAGE and parent.layer == FOUNDATIONAL_LAYER

    def __repr__(self) -> str:
        return (
            f"<Edge {self.parent.id} {'|'.join(self.labels)}{'*' * self.is_remote} {self.child.id}>"
        )
