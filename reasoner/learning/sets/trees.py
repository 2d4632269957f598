"""The part of a sentence's tree that joins a set and an item."""

from __future__ import annotations

from reasoner.discourse.instances.phrases import Phrase
from reasoner.english.syntax import Node
from reasoner.learning.sets.kernels import Branch

_MOST_STEPS = 3
"""On either side. Of a longer path only the ends are kept, which bounds the fragments."""


def path_tree(whole: Phrase, item: Phrase, *, is_enclosing: bool) -> Branch:
    """The shortest path, with its verbs and function words (McKinlay's SPTP).

    If `is_enclosing`, it has no words, but has the roles of all that lies between (SPETF).
    """
    paths = [(*each.above, each.node) for each in (whole, item)]
    shared = sum(a is b for a, b in zip(*paths, strict=False))
    low, high = sorted((whole.node.position, item.node.position))

    def branch(node: Node, routes: list[tuple[Node, ...]]) -> Branch:
        ends = [name for name, each in (("SET", whole), ("ITEM", item)) if each.node is node]
        parts = {node.position: _word(node, is_enclosing)}
        for child in node.children:
            if child.role in ("case", "cc", "mark", "cop") and len(parts) == 1:
                parts[child.position] = _word(child, is_enclosing)
            elif is_enclosing and low < child.position < high:
                parts[child.position] = Branch(child.role)
        for first, *rest in filter(None, routes):
            parts[first.position] = branch(first, [tuple(rest)])
        return Branch("+".join(ends) or node.role, tuple(parts[at] for at in sorted(parts)))

    routes = [path[shared:] for path in paths]
    clipped = [(*each[:-1][: _MOST_STEPS - 1], *each[-1:]) for each in routes]
    return branch(paths[0][shared - 1], clipped)


def _word(node: Node, is_bare: bool) -> Branch:
    tag = node.word.tag
    is_kept = not is_bare and not tag.startswith(("NN", "CD", "JJ"))
    return Branch(tag, (Branch(node.form),) * is_kept)
