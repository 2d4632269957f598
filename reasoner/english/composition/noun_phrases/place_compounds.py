"""Names of places, and their adjectives, that take two words before a noun."""

from __future__ import annotations

from itertools import pairwise

from reasoner.english.syntax import Node, Word
from reasoner.english.words import gazetteer


def with_places_joined(node: Node) -> Node:
    """Make one modifier of "South African" or "New York" before a noun."""
    before = [each for each in node.all("amod", "compound") if each.position < node.position]
    for first, second in pairwise(before):
        text = f"{first.word.text} {second.word.text}"
        is_national = bool(gazetteer.homelands(text))
        if not first.children and not second.children and (is_national or gazetteer.is_place(text)):
            role, category, tag = (
                ("amod", "ADJECTIVE", "JJ") if is_national else ("compound", "NAME", "NNP")
            )
            word = Word(first.word.first, second.word.last, second.position, text, category, tag)
            return node.without(first, second).adding(Node(word, role))
    return node
