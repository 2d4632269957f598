"""A sentence's tokens with their dependencies, from the parse that also gives its logic."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from reasoner.english.parsing.parser import try_parse
from reasoner.english.parsing.scores import RELATIONS, score
from reasoner.english.segmentation.tokens import STRAIGHT_QUOTES
from reasoner.english.syntax import Tree


@dataclass(frozen=True, slots=True)
class Sentence:
    tokens: Sequence[str]
    words: Sequence[int]
    """The indexes of the tokens that are not punctuation. Spans count only these."""
    heads: Sequence[int]
    """For each token, its head's index. The root's head is the number of tokens."""
    roles: Sequence[str]


def analyse(tokens: Sequence[str], words: Sequence[int], tree: Tree | None = None) -> Sentence:
    """Take the arcs of a tree over these tokens, or else of their best parse.

    Where the grammar attaches nothing, a token has the head that the scores like best.
    """
    tokens = [token.translate(STRAIGHT_QUOTES) for token in tokens]
    scores = score(tokens)
    heads: list[int] = scores.arcs.argmax(axis=1).tolist()
    roles = [RELATIONS[scores.relations[arc].argmax()] for arc in enumerate(heads)]
    owners: Sequence[int] = range(len(tokens))
    if tree is None and (tree := try_parse(" ".join(tokens))):
        # The parser splits the text in its own way, which may not be that of `tokens`.
        ends = list(accumulate(len(token) + 1 for token in tokens))
        owners = [bisect_right(ends, token.start) for token in tree.tokens]
    for dependent, head, role in _arcs(tree) if tree else ():
        own, above = owners[dependent], len(tokens) if head is None else owners[head]
        if own != above:
            heads[own], roles[own] = above, role
    return Sentence(tokens, words, heads, roles)


def _arcs(tree: Tree) -> list[tuple[int, int | None, str]]:
    arcs: list[tuple[int, int | None, str]] = []
    for node in tree.root.walk():
        inner = range(node.word.first, node.word.last + 1)
        arcs += [(index, node.position, "fixed") for index in inner]
        arcs += [(child.position, node.position, child.role) for child in node.children]
    return [*arcs, (tree.root.position, None, "root")]
