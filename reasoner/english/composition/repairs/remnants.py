"""What is left of a second clause whose verb is not repeated."""

from __future__ import annotations

from reasoner.english.syntax import Node


def with_remnant_apart(node: Node) -> Node:
    """In "three were hurt, one seriously", the adverb is not said of all three."""
    for count in node.all("unmarked", "xcomp"):
        is_set_off = count.words[0].first > node.word.last + 1
        after = (n for n in node.all("advmod") if n.word.first == count.words[-1].last + 1)
        adverb = next((each for each in after if each.form.endswith("ly")), None)
        if count.kind == "NUMBER" and is_set_off and adverb:
            return node.without(count, adverb).adding(count.adding(adverb).as_role("afterthought"))
    return node
