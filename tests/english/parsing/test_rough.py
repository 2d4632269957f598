from itertools import product

import numpy as np
import pytest

from reasoner.english.parsing.rough import best_heads, rough_tree


def is_projective_tree(heads):
    size = len(heads)

    def reaches_the_root(word):
        return any((word := heads[word]) == size for _ in range(size))

    spans = [sorted(arc) for arc in enumerate(heads)]
    crosses = any(a < c < b < d for (a, b), (c, d) in product(spans, repeat=2))
    return heads.count(size) == 1 and not crosses and all(map(reaches_the_root, range(size)))


@pytest.mark.parametrize("size", range(1, 6))
def test_the_tree_is_the_best_of_all_that_are_projective(size):
    trees = [*filter(is_projective_tree, product(range(size + 1), repeat=size))]
    for arcs in np.random.default_rng(size).normal(size=(10, size, size + 1)):
        best = max(trees, key=lambda heads: arcs[range(size), heads].sum())
        assert tuple(best_heads(arcs)) == best


@pytest.mark.parametrize("text", [".", "? ! --", "of of of the"])
def test_anything_has_a_tree(text):
    assert rough_tree(text).root.word.text in text
