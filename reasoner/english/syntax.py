"""Words and the dependency trees that the parser builds over them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from reasoner.english.segmentation.tokens import Token


@dataclass(frozen=True, slots=True)
class Word:
    """One reading of a token, or of a fixed expression such as "at least"."""

    first: int
    last: int
    """Indexes of its tokens, inclusive."""
    position: int
    """The token that stands for it in attachments."""
    text: str
    category: str
    tag: str

    @property
    def form(self) -> str:
        return self.text.lower()

    @property
    def kind(self) -> str:
        """The category without a verb's form: "BE" for "BE FINITE"."""
        return self.category.partition(" ")[0]


@dataclass(frozen=True, slots=True)
class Node:
    """A word with its dependents, in the order in which they are written."""

    word: Word
    role: str = "root"
    children: tuple[Node, ...] = ()

    @property
    def form(self) -> str:
        return self.word.form

    @property
    def kind(self) -> str:
        return self.word.kind

    @property
    def position(self) -> int:
        return self.word.position

    def all(self, *roles: str) -> list[Node]:
        return [child for child in self.children if child.role in roles]

    def first(self, *roles: str) -> Node | None:
        return next((child for child in self.children if child.role in roles), None)

    def forms(self, *roles: str) -> list[str]:
        return [child.form for child in self.all(*roles)]

    def without(self, *dropped: str | Node | None) -> Node:
        """Copy it without these children, or those that have these roles."""
        kept = (
            child
            for child in self.children
            if not any(child is each or child.role == each for each in dropped)
        )
        return replace(self, children=tuple(kept))

    def adding(self, *children: Node) -> Node:
        merged = sorted((*self.children, *children), key=lambda child: child.position)
        return replace(self, children=tuple(merged))

    def as_role(self, role: str) -> Node:
        return replace(self, role=role)

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def words(self) -> list[Word]:
        return sorted((node.word for node in self.walk()), key=lambda word: word.first)

    @property
    def spelling(self) -> str:
        """Its words in lower case, with a space between each."""
        return " ".join(word.form for word in self.words)


@dataclass(frozen=True, slots=True)
class Tree:
    """A parsed sentence."""

    text: str
    tokens: tuple[Token, ...]
    root: Node
    is_question: bool
    cost: float
    """How much less probable it is than the scores' own best guess, in nats."""

    def phrase(self, node: Node) -> str:
        """The words of a node as they were written, leaving out dependents that it has lost."""
        pieces, previous = [], None
        for word in node.words:
            start = self.tokens[word.first].start
            if previous is not None:
                between = self.tokens[previous + 1 : word.first]
                adjacent = word.first > previous and not any(t.text.isalnum() for t in between)
                pieces.append(self.text[self.tokens[previous].end : start] if adjacent else " ")
            pieces.append(self.text[start : self.tokens[word.last].end])
            previous = word.last
        return "".join(pieces)

    def is_set_off(self, node: Node) -> bool:
        """Whether a comma, dash or bracket comes just before a phrase."""
        first = node.words[0].first
        return first > 0 and self.tokens[first - 1].text in {",", "(", "-", "--", "–", "—"}

    def to_conllu(self) -> str:
        from reasoner.english.conllu import dumps

        return dumps(self)

    def __str__(self) -> str:
        return "\n".join(_draw(self.root, "", ""))


def _draw(node: Node, lead: str, indent: str) -> Iterator[str]:
    yield f"{lead}{node.role}: {node.word.text}  ({node.word.category.lower()})"
    for child in node.children:
        is_last = child is node.children[-1]
        branch, stem = ("└─ ", "   ") if is_last else ("├─ ", "│  ")
        yield from _draw(child, indent + branch, indent + stem)
