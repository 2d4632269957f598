import math
import random

import pytest

from reasoner.learning.sets.kernels import DECAY, Branch, fragments


def grown(rng, depth):
    width = rng.randint(1 if depth == 3 else 0, 2) if depth else 0
    return Branch(rng.choice("AB"), tuple(grown(rng, depth - 1) for _ in range(width)))


def nodes(tree):
    return [tree, *(node for child in tree.children for node in nodes(child))]


def production(node):
    return node.label, [child.label for child in node.children]


def shared(n, m):
    if not n.children or production(n) != production(m):
        return 0
    return DECAY * math.prod(1 + shared(a, b) for a, b in zip(n.children, m.children, strict=True))


def kernel(t, u):
    return sum(shared(n, m) for n in nodes(t) for m in nodes(u))


def test_the_dot_product_of_fragments_is_the_normalised_recursive_kernel():
    rng, overlapping = random.Random(0), 0
    for _ in range(300):
        t, u = grown(rng, 3), grown(rng, 3)
        dot = sum(value * fragments(u).get(text, 0) for text, value in fragments(t).items())
        assert dot == pytest.approx(kernel(t, u) / math.sqrt(kernel(t, t) * kernel(u, u)))
        overlapping += dot > 0
    assert overlapping > 50
