"""The subset tree kernel, as features whose dot product it is.

The kernel is that of Collins and Duffy, "New Ranking Algorithms for Parsing and Tagging", 2002. It
counts the fragments that two trees share, in which each node keeps all or none of its children.
A fragment of n productions has the value √(decay ** n), so a linear model needs no support vectors.
"""

from __future__ import annotations

import math
from collections import defaultdict
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from reasoner.learning.linear import Features

DECAY = 0.4


class Branch(NamedTuple):
    label: str
    children: tuple[Branch, ...] = ()


@lru_cache(maxsize=1 << 12)
def fragments(tree: Branch) -> Features:
    """Expand a tree to a vector of length 1. Its size is exponential, so keep the tree small.

    >>> sorted(fragments(Branch("PP", (Branch("IN", (Branch("of"),)), Branch("NP")))))
    ['(IN of)', '(PP (IN of) NP)', '(PP IN NP)']
    """
    values: dict[str, float] = defaultdict(float)

    def rooted_at(node: Branch) -> list[tuple[str, int]]:
        if not node.children:
            return []
        choices = [[(child.label, 0), *rooted_at(child)] for child in node.children]
        found = [
            (f"({node.label} {' '.join(text for text, _ in parts)})", 1 + sum(n for _, n in parts))
            for parts in product(*choices)
        ]
        for text, size in found:
            values[text] += DECAY ** (size / 2)
        return found

    rooted_at(tree)
    length = math.hypot(*values.values())
    return {text: value / length for text, value in values.items()}
