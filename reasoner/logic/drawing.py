"""A projective DRS as nested boxes, in SVG."""

from __future__ import annotations

from typing import NamedTuple
from unicodedata import east_asian_width

from reasoner import svg
from reasoner.logic.figures import Figure, Frame
from reasoner.logic.limits import bounded_depth
from reasoner.logic.printing import figure_of
from reasoner.logic.terms import Term

_CHARACTER, _LINE, _PADDING, _MARGIN = 8, 20, 8, 12

_COLOURS = svg.themed(
    ".drs .page{fill:$page} .drs text{fill:$ink} .drs .label{fill:$accent}"
    " .drs .frame{stroke:$muted} .drs .head{fill:$stripe;stroke:$muted}"
)
_STYLE = f"""
.drs text{{font:13px ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace}}
.drs .frame{{fill:none}} .drs .label{{font-weight:600}}
{_COLOURS}
"""


class _Block(NamedTuple):
    """Shapes, drawn from their own top left corner."""

    width: int
    height: int
    shapes: str

    def at(self, x: int, y: int) -> str:
        return f'<g transform="translate({x} {y})">{self.shapes}</g>'


@bounded_depth()
def as_svg(term: Term) -> str | None:
    """Draw a term, unless it has no box to draw."""
    figure = figure_of(term)
    if isinstance(figure, str):
        return None
    block = _block(figure)
    width, height = block.width + 2 * _MARGIN, block.height + 2 * _MARGIN
    return svg.document("DRS", "drs", width, height, _STYLE, [block.at(_MARGIN, _MARGIN)])


def _block(figure: Figure) -> _Block:
    if isinstance(figure, str):
        return _words(figure)
    return _frame(figure) if isinstance(figure, Frame) else _row([*map(_block, figure)])


def _words(words: str, kind: str = "words") -> _Block:
    cells = sum(2 if east_asian_width(each) in "WF" else 1 for each in words)
    indent = len(words) - len(words.lstrip())  # SVG drops leading spaces
    return _Block(cells * _CHARACTER, _LINE, svg.text(words.strip(), indent * _CHARACTER, 14, kind))


def _row(blocks: list[_Block]) -> _Block:
    height, x, shapes = max(each.height for each in blocks), 0, []
    for block in blocks:
        shapes.append(block.at(x, (height - block.height) // 2))
        x += block.width
    return _Block(x, height, "".join(shapes))


def _frame(frame: Frame) -> _Block:
    head, label = _words(frame.head), _words(frame.label and f"  {frame.label}", "label")
    rows = [*map(_block, frame.body)]
    width = max([head.width + label.width, *(each.width for each in rows)]) + 2 * _PADDING
    rule = _LINE + _PADDING // 2
    shapes = [
        f'<rect class="head" width="{width}" height="{rule}"/>',
        head.at(_PADDING, _PADDING // 4),
        label.at(width - _PADDING - label.width, _PADDING // 4),
    ]
    y = rule + _PADDING // 2
    for row in rows:
        gap = _PADDING // 2 if row.height > _LINE else 0
        shapes.append(row.at(_PADDING, y + gap))
        y += row.height + 2 * gap
    height = y + _PADDING // 2
    shapes.append(f'<rect class="frame" width="{width}" height="{height}"/>')
    return _Block(width, height, "".join(shapes))
