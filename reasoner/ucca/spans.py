"""The tokens under all of a passage's units, found in linear time however deep it is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from reasoner.ucca.nodes import Node, Token, Unit
from reasoner.ucca.passage import Passage

MAX_WORDS = 200


class Spans:
    def __init__(self, passage: Passage) -> None:
        self._parents = {node: node.parent for node in passage.nodes.values()}
        self._leading: dict[Unit, list[Token]] = defaultdict(list)
        self._last: dict[Unit, int] = {}
        for token in passage.tokens:
            for unit in self._above(token):
                tokens = self._leading[unit]
                if len(tokens) == MAX_WORDS or (tokens and tokens[-1] is token):
                    break  # all above it are full too, or this is a cycle
                tokens.append(token)
        for token in reversed(passage.tokens):
            for unit in self._above(token):
                if unit in self._last:
                    break
                self._last[unit] = token.position

    def tokens(self, unit: Unit) -> list[Token]:
        """Its first MAX_WORDS tokens."""
        return self._leading.get(unit, [])

    def of(self, unit: Unit) -> range:
        """The positions from its first token to its last."""
        tokens = self.tokens(unit)
        return range(tokens[0].position, self._last[unit] + 1) if tokens else range(0)

    def words(self, unit: Unit) -> str:
        """Its tokens, with "…" at each gap and for any beyond MAX_WORDS."""
        span, words = self.of(unit), []
        expected = span.start
        for token in self.tokens(unit):
            words.append(token.text if token.position == expected else f"… {token.text}")
            expected = token.position + 1
        return " ".join(words) + " …" * (expected < span.stop)

    def _above(self, node: Node) -> Iterator[Unit]:
        while parent := self._parents.get(node):
            yield parent
            node = parent
