"""The scorer's own best tree, with no grammar: quick, and there for every sentence.

It is too rough to compose a meaning from, but good enough to find phrases in. The search is that
of Eisner, "Three New Probabilistic Models for Dependency Parsing", 1996.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from reasoner.english.parsing.network import Array
from reasoner.english.parsing.scores import RELATIONS, TAGS, score
from reasoner.english.segmentation.tokens import tokenize
from reasoner.english.syntax import Node, Tree, Word

_GRAMMAR_ROLES = {
    "acl:relcl": "relcl",
    "aux:pass": "passive",
    "cc:preconj": "preconj",
    "compound:prt": "prt",
    "det:predet": "predet",
    "nmod:poss": "poss",
    "nmod:unmarked": "unmarked",
    "nsubj:pass": "nsubj",
    "obl:agent": "obl",
    "obl:unmarked": "unmarked",
}


def rough_tree(text: str) -> Tree:
    """Parse a sentence that has at least one token. A word's category is its tag.

    >>> [child.role for child in rough_tree("The pumps were replaced.").root.children]
    ['nsubj', 'passive']
    """
    tokens = tokenize(text)
    scores = score([token.text for token in tokens])
    heads = best_heads(scores.arcs)

    def below(head: int) -> Iterator[Node]:
        for index in (index for index, own in enumerate(heads) if own == head):
            relation = RELATIONS[scores.relations[index, head].argmax()]
            if relation == "punct" and head < len(tokens):
                yield from below(index)
                continue
            tag = TAGS[scores.tags[index].argmax()]
            word = Word(index, index, index, tokens[index].text, tag, tag)
            yield Node(word, _GRAMMAR_ROLES.get(relation, relation), tuple(below(index)))

    return Tree(text, tuple(tokens), next(below(len(tokens))), text.endswith("?"), 0.0)


def best_heads(arcs: Array) -> list[int]:
    """Each word's head in the best projective tree with one root, whose head is `len(arcs)`."""
    size = len(arcs)
    # Each table is indexed by a span's head, then by its other end.
    closed, opened = np.zeros((size, size)), np.zeros((size, size))
    closed_at, opened_at = np.zeros((size, size), int), np.zeros((size, size), int)
    for width in range(1, size):
        left = np.arange(size - width)
        right, cuts = left + width, left[:, None] + np.arange(width)
        halves = closed[left[:, None], cuts] + closed[right[:, None], cuts + 1]
        for head, end in ((left, right), (right, left)):
            opened[head, end] = halves.max(axis=1) + arcs[end, head]
            opened_at[head, end] = left + halves.argmax(axis=1)
        for head, end, first in ((left, right, 1), (right, left, 0)):
            parts = opened[head[:, None], cuts + first] + closed[cuts + first, end[:, None]]
            closed[head, end] = parts.max(axis=1)
            closed_at[head, end] = left + first + parts.argmax(axis=1)
    root = int((closed[:, 0] + closed[:, -1] + arcs[:, size]).argmax())
    heads, pending = [size] * size, [(root, 0), (root, size - 1)]
    while pending:
        top, edge = pending.pop()
        if top != edge:
            child = int(closed_at[top, edge])
            cut, heads[child] = int(opened_at[top, child]), top
            pending += [(child, edge), (min(top, child), cut), (max(top, child), cut + 1)]
    return heads
