"""Where the parts of a drawing go: leaves in rows, and over them a bar for each unit."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from unicodedata import east_asian_width

from reasoner.svg import shortened
from reasoner.ucca.categories import Category
from reasoner.ucca.nodes import Edge, Node, Token, Unit

_ROW_WIDTH, _NARROWEST, _PADDING = 1040, 22, 12
_LONGEST_TOKEN, _LONGEST_QUOTE, _LONGEST_LABEL = 60, 24, 24


@dataclass(eq=False)
class Branch:
    """A node as it is drawn. One that is drawn in full elsewhere is a leaf that refers to it."""

    node: Node | None
    edge: Edge | None = None
    depth: int = 0
    is_reference: bool = False
    children: list[Branch] = field(default_factory=list, repr=False)
    position: float = math.inf
    """That of its first token, or else of the token that it stands before."""
    width: float = 0
    first: int = 0
    last: int = 0
    """The first and last leaves under it, numbered along the whole text."""
    x: float = 0
    level: int = 0
    is_crossed: bool = False
    """Whether another unit's bar lies between it and its parent."""

    @property
    def label(self) -> str:
        labels = self.edge.labels if self.edge else ()
        return shortened("|".join(x for x in labels if x != Category.TERMINAL), _LONGEST_LABEL)

    @property
    def caption(self) -> str:
        """What a leaf shows."""
        match self.node:
            case Token(text=text) if not self.is_reference:
                return shortened(text, _LONGEST_TOKEN)
            case Unit(is_implicit=True):
                return "(implicit)"
            case Token(text=text) | Unit(text=text):
                return f"({shortened(text, _LONGEST_QUOTE) or 'empty'})"
        return "…"


@dataclass
class Row:
    leaves: list[Branch]
    units: list[Branch]
    """Children come before their parents."""

    @property
    def width(self) -> float:
        return sum(leaf.width for leaf in self.leaves)


def text_width(words: str) -> int:
    """A generous guess, since the font is the viewer's."""
    return sum(
        13 if each in "mwMW…@%" or east_asian_width(each) in "WF" else 9 if each.isupper() else 7
        for each in words
    )


def lay_out(starts: Sequence[Node], *, is_whole: bool) -> list[Row]:
    """Arrange what is under some nodes. Rows break between the first one's children."""
    branches = _grow(starts)
    leaves = _line_up(branches, is_whole)
    root = branches[0] if is_whole and branches and branches[0].children else None
    units = [each for each in branches if each.children and each is not root]
    units.sort(key=lambda unit: (unit.last - unit.first, -unit.depth))
    rows, row_of = list[Row](), dict[int, Row]()
    for numbers in _wrapped(leaves, units):
        rows.append(Row(leaves[numbers.start : numbers.stop], []))
        row_of |= dict.fromkeys(numbers, rows[-1])
    for unit in units:
        row_of[unit.first].units.append(unit)
    if root:
        pieces: dict[int, Branch] = {}
        for child in root.children:
            row = row_of[child.first]
            first, last = row.leaves[0].first, row.leaves[-1].last
            if first not in pieces:
                pieces[first] = Branch(root.node, first=first, last=last)
                row.units.append(pieces[first])
            pieces[first].children.append(child)
    for row in rows:
        _place(row)
    return rows


def _grow(starts: Iterable[Node]) -> list[Branch]:
    """A spanning forest of the primary edges, parents first."""
    branches: list[Branch] = []
    seen: set[Node] = set()
    for start in starts:
        stack = [] if start in seen else [Branch(start)]
        seen.add(start)
        while stack:
            branches.append(branch := stack.pop())
            if isinstance(branch.node, Unit) and not branch.is_reference:
                for edge in branch.node.outgoing:
                    is_reference = edge.is_remote or edge.child in seen
                    if not is_reference:
                        seen.add(edge.child)
                    branch.children.append(Branch(edge.child, edge, branch.depth + 1, is_reference))
                stack += reversed(branch.children)
    return branches


def _line_up(branches: list[Branch], is_whole: bool) -> list[Branch]:
    """Order and number the leaves. One that is no token goes just before its parent's first."""
    for branch in reversed(branches):
        if branch.children:
            branch.position = min(child.position for child in branch.children)
        elif isinstance(branch.node, Token) and not branch.is_reference:
            branch.position = branch.node.position
    tokens = {each for each in branches if not each.children and math.isfinite(each.position)}
    for branch in branches:
        branch.width = max(branch.width, text_width(branch.label) + _PADDING)
        for child in branch.children:
            child.position = child.position if math.isfinite(child.position) else branch.position
            child.width = branch.width if len(branch.children) == 1 else 0
    leaves = [each for each in branches if not each.children]
    if not is_whole:
        steps = pairwise(sorted(each.position for each in tokens))
        leaves += (Branch(None, position=a + 0.5) for a, b in steps if b > a + 1)
    leaves.sort(key=lambda leaf: (leaf.position, leaf in tokens, leaf.depth))
    for number, leaf in enumerate(leaves):
        leaf.first = leaf.last = number
        leaf.width = max(leaf.width, text_width(leaf.caption) + _PADDING, _NARROWEST)
    for branch in reversed(branches):
        if branch.children:
            branch.children.sort(key=lambda child: child.first)
            branch.first = branch.children[0].first
            branch.last = max(child.last for child in branch.children)
    return leaves


def _wrapped(leaves: list[Branch], units: list[Branch]) -> Iterator[range]:
    """Fill rows with leaves, never parting those of a unit or starting with punctuation."""
    reach = {unit.first: unit.last for unit in units}
    start = block = held_to = 0
    width = 0.0
    for number, leaf in enumerate(leaves):
        if number > held_to and not (isinstance(leaf.node, Token) and leaf.node.is_punctuation):
            block = number
        held_to = max(held_to, reach.get(number, number))
        width += leaf.width
        if width > _ROW_WIDTH and block > start:
            yield range(start, block)
            start, width = block, sum(each.width for each in leaves[block : number + 1])
    if leaves:
        yield range(start, len(leaves))


def _place(row: Row) -> None:
    """Put each unit above all that is already placed between its ends."""
    x = 0.0
    for leaf in row.leaves:
        leaf.x, x = x + leaf.width / 2, x + leaf.width
    offset, skyline = row.leaves[0].first, [0] * len(row.leaves)
    for unit in row.units:
        for child in unit.children:
            child.is_crossed = (
                max(skyline[child.first - offset : child.last - offset + 1]) > child.level
            )
        start, stop = unit.first - offset, unit.last - offset + 1
        unit.level = max(skyline[start:stop]) + 1
        skyline[start:stop] = [unit.level] * (stop - start)
        # The middle of a gap would be in the way of the lines that rise from it.
        children = unit.children
        gaps = (at for at, (a, b) in enumerate(pairwise(children)) if b.first > a.last + 1)
        unit.x = (children[0].x + children[next(gaps, -1)].x) / 2
