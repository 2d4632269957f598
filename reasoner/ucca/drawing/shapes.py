"""A passage as SVG: tokens along the bottom, and over them a bar for each unit."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from reasoner.svg import FONT, document, escaped, text, themed
from reasoner.ucca.categories import Category
from reasoner.ucca.drawing.layout import Branch, Row, lay_out, text_width
from reasoner.ucca.nodes import Node, Token, Unit
from reasoner.ucca.passage import Passage

_MARGIN, _LEVEL, _FIRST_LEVEL, _BELOW = 20, 34, 10, 64
_NAMES = {each.value: each.name.replace("_", " ").title() for each in Category}

# A notebook puts the drawing into its own page, so every rule is held to the drawing's class.
_COLOURS = themed(
    ".ucca .page{fill:$page} .ucca .gap{stroke:$page} .ucca text{fill:$ink}"
    " .ucca path.edge,.ucca path.bar,.ucca path.implicit{stroke:$muted}"
    " .ucca circle,.ucca text.implicit,.ucca text.punctuation{fill:$muted}"
    " .ucca path.punctuation{stroke:$grid} .ucca .tag{fill:$stripe;stroke:$grid}"
    " .ucca path.remote{stroke:$accent} .ucca text.remote,.ucca .tip{fill:$accent}"
    " .ucca text.linkage{fill:$second} .ucca .main{stroke:$ink}"
)
_STYLE = f"""
.ucca text{{{FONT}}} .ucca path{{fill:none;stroke-width:1.2}} .ucca path.gap{{stroke-width:7}}
.ucca text.label,.ucca text.linkage{{font-size:11px;font-weight:600}}
.ucca path.remote{{stroke-dasharray:5 3}} .ucca path.implicit{{stroke-dasharray:1.5 3}}
.ucca text.unsaid{{font-style:italic}}
{_COLOURS}
"""


def svg(part: Passage | Unit) -> str:
    """Draw a passage, or one unit. Any graph can be drawn, valid or not."""
    if isinstance(part, Unit):
        title, page = f"Unit {part.id}", _Page([])
        rows = lay_out([part], is_whole=False)
    else:
        title, page = f"Passage {part.id}", _Page(part.linkages)
        units = sorted(part.units, key=lambda unit: unit.edge is not None)
        rows = lay_out([*units, *part.tokens], is_whole=True)
    for row in rows:
        page.add(row)
    width = math.ceil(max((row.width for row in rows), default=0)) + 2 * _MARGIN
    return document(title, "ucca", max(width, page.right), page.bottom, _STYLE, page.shapes)


class _Page:
    def __init__(self, linkages: list[Unit]) -> None:
        self.shapes: list[str] = []
        self.right, self.bottom = 0, _MARGIN
        self._ground = 0
        self._links: dict[Node | None, list[str]] = defaultdict(list)
        for number, linkage in enumerate(linkages, 1):
            for edge in linkage.outgoing:
                self._links[edge.child].append(f"{'|'.join(edge.labels)}{number}")

    def add(self, row: Row) -> None:
        self._ground = self.bottom + _LEVEL * max((unit.level for unit in row.units), default=0)
        children = [(unit, child) for unit in row.units for child in unit.children]
        self.shapes += [
            f'<g transform="translate({_MARGIN})">',
            *(self._edge(unit, child) for unit, child in children),
            *(shape for unit in row.units for shape in self._bar(unit)),
            *(shape for unit, child in children for shape in self._label(unit, child)),
            *map(self._leaf, row.leaves),
            *self._pointers(row),
            "</g>",
        ]
        self.bottom = self._ground + _BELOW

    def _y(self, branch: Branch) -> int:
        """The height of a unit's bar, or of the top of a leaf's words."""
        return self._ground - (_LEVEL * (branch.level - 1) + _FIRST_LEVEL if branch.level else 0)

    def _edge(self, unit: Branch, child: Branch) -> str:
        return f'<path class="{_kind(child)}" d="M{child.x:.1f} {self._y(unit)}V{self._y(child)}"/>'

    def _bar(self, unit: Branch) -> Iterator[str]:
        y, places = self._y(unit), sorted(child.x for child in unit.children)
        if any(b.first != a.last + 1 for a, b in pairwise(unit.children)):
            # A line that crosses a discontiguous unit's bar passes behind it.
            gaps = (f"M{a + 3:.1f} {y}H{b - 3:.1f}" for a, b in pairwise(places))
            yield f'<path class="gap" d="{"".join(gaps)}"/>'
        yield f'<path class="bar" d="M{places[0]:.1f} {y}H{places[-1]:.1f}"/>'
        name = escaped(unit.node.id if unit.node else "")
        yield f'<circle cx="{unit.x:.1f}" cy="{y}" r="2.5"><title>{name}</title></circle>'

    def _label(self, unit: Branch, branch: Branch) -> Iterator[str]:
        if not (branch.edge and branch.label):
            return
        labels = branch.edge.labels
        width = text_width(branch.label) + 8
        y = self._y(branch) - (_LEVEL // 2 if branch.level else _FIRST_LEVEL + _LEVEL // 2)
        if branch.is_crossed:  # Under the other unit's bar, the label would seem to hang from it.
            y = self._y(unit) + _LEVEL // 2
        is_main = Category.PROCESS in labels or Category.STATE in labels
        hint = ", ".join(_NAMES.get(label, label) for label in labels)
        yield (
            f"<g><title>{escaped(hint)} {escaped(branch.edge.child.id)}</title>"
            f'<rect class="tag{" main" * is_main}" x="{branch.x - width / 2:.1f}" y="{y - 8}"'
            f' width="{width}" height="16" rx="5"/>'
            f"{text(branch.label, branch.x, y + 4, f'label {_kind(branch)}', 'middle')}</g>"
        )
        if not branch.is_reference and (links := " ".join(self._links.get(branch.node, ()))):
            x = branch.x + width / 2 + 3
            self.right = max(self.right, math.ceil(x) + text_width(links) + _MARGIN)
            yield text(links, x, y + 4, "linkage")

    def _leaf(self, leaf: Branch) -> str:
        is_said = isinstance(leaf.node, Token) and not leaf.is_reference
        kind = "token" if is_said else f"unsaid {_kind(leaf)}"
        return text(leaf.caption, leaf.x, self._ground + 15, kind, "middle")

    def _pointers(self, row: Row) -> Iterator[str]:
        """Under the words, join each reference to the words that it repeats, if they are here."""
        drawn = {each.node: each for each in (*row.leaves, *row.units) if not each.is_reference}
        y, offset = self._ground + 22, row.leaves[0].first
        for leaf in row.leaves:
            if leaf.is_reference and (target := drawn.get(leaf.node)):
                first, last = (row.leaves[at - offset] for at in (target.first, target.last))
                left, right = first.x - first.width / 2 + 5, last.x + last.width / 2 - 5
                x = (left + right) / 2
                low = y + min(36, 20 + round(abs(x - leaf.x) / 30))
                curve = f"M{leaf.x:.1f} {y}C{leaf.x:.1f} {low} {x:.1f} {low} {x:.1f} {y + 6}"
                yield f'<path class="{_kind(leaf)}" d="{curve}"/>'
                tip = f"M{left:.1f} {y}v-1H{right:.1f}v1H{x:.1f}l3.5 7h-7l3.5 -7z"
                yield f'<path class="tip" d="{tip}"/>'


def _kind(branch: Branch) -> str:
    if branch.edge and branch.edge.is_remote:
        return "remote"
    if isinstance(branch.node, Unit) and branch.node.is_implicit:
        return "implicit"
    return "punctuation" if branch.label == Category.PUNCTUATION else "edge"
