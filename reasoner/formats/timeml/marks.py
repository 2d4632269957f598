"""Markup held apart from its text, so that it can be filtered and added to, then put back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from lxml import etree

from reasoner.formats.xml import Element


@dataclass
class Mark:
    """An element to be written around `text[start:end]`, or a comment to be written at `start`."""

    tag: str
    start: int
    end: int
    attributes: dict[str, str] = field(default_factory=dict)
    origin: Element | None = None


COMMENT = "#comment"
"""The tag of a mark whose origin is a comment or a processing instruction."""


def render(root: Mark, text: str, marks: Iterable[Mark]) -> Element:
    """Build a tree from marks that do not cross. Of two with one extent, the first is outside."""
    builder: Any = etree.TreeBuilder()  # its stubs refuse plain dicts
    open_marks, written = [root], 0

    def write_up_to(position: int) -> None:
        nonlocal written
        if position > written:
            builder.data(text[written:position])
        written = position

    def close() -> None:
        write_up_to(open_marks[-1].end)
        builder.end(open_marks.pop().tag)

    builder.start(root.tag, root.attributes)
    for mark in sorted(marks, key=lambda mark: (mark.start, mark.end > mark.start, -mark.end)):
        while len(open_marks) > 1 and open_marks[-1].end <= mark.start:
            close()
        write_up_to(mark.start)
        if isinstance(node := mark.origin, etree._Comment):
            builder.comment(node.text)
        elif isinstance(node, etree._ProcessingInstruction):
            builder.pi(node.target, node.text)
        else:
            builder.start(mark.tag, mark.attributes)
            open_marks.append(mark)
    while open_marks:
        close()
    tree: Element = builder.close()
    return tree
