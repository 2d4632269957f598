"""A timeline as SVG: a row for each event, on a date axis or else on an ordinal one."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reasoner import svg
from reasoner.knowledge.timeline import wording
from reasoner.knowledge.timeline.axes import DateAxis, steps
from reasoner.knowledge.timeline.results import Event, Timeline
from reasoner.temporal.graphs import connected_labels

_WIDTH, _MARGIN, _ROW, _BAR = 1080, 28, 40, 14
_LEFT, _RIGHT = 440, _WIDTH - _MARGIN  # of the plot
_TITLE_LENGTH, _DETAIL_LENGTH = 46, 60
_MOST_ARROWS = 4

MOST_IN_A_NOTEBOOK = 200

# A notebook puts the drawing into its own page, so every rule is held to the drawing's class.
_COLOURS = svg.themed(
    ".timeline .page{fill:$page} .timeline .stripe{fill:$stripe} .timeline .grid{stroke:$grid}"
    " .timeline text{fill:$ink} .timeline .muted,.timeline .tip{fill:$muted}"
    " .timeline .arrow{stroke:$muted} .timeline .possible,.timeline .certain{fill:$accent}"
)
_STYLE = f"""
.timeline text{{{svg.FONT}}}
.timeline .heading{{font-size:15px;font-weight:600}} .timeline .muted{{font-size:11px}}
.timeline .possible{{fill-opacity:.25}} .timeline .arrow{{fill:none;stroke-width:1.2}}
{_COLOURS}
"""


class _Extent(NamedTuple):
    """From left to right. An infinite end runs off the plot."""

    left: float
    right: float


def draw(timeline: Timeline, most: int | None = None) -> str:
    events = timeline.events[:most]
    page = _Page(events)
    if dated := [index for index, each in enumerate(events) if each.is_dated]:
        page.add_dated(dated)
    groups = _groups(events)
    for group in groups:
        if len(group) > 1:
            page.add_ordered(group)
    if loose := [group[0] for group in groups if len(group) == 1]:
        page.add_loose(loose)
    counts = {
        "later events not drawn": timeline.events[len(events) :],
        "assumptions used": timeline.assumptions,
        "events not known to have happened": timeline.left_out,
        "conflicts and other findings": timeline.findings,
        "passages not read": timeline.unread,
    }
    notes = [f"Events: {len(events):,}", *(f"{k}: {len(v):,}" for k, v in counts.items() if v)]
    return page.finish(" · ".join(notes))


def _groups(events: Sequence[Event]) -> list[list[int]]:
    """Part the undated events, so that those on one axis have something to do with each other."""
    undated = {index: each for index, each in enumerate(events) if not each.is_dated}
    links = ((i, j) for i, e in undated.items() for j in (*e.follows, *e.within) if j in undated)
    labels, groups = connected_labels(len(events), links), defaultdict(list)
    for index in undated:
        groups[labels[index]].append(index)
    return [*groups.values()]


class _Page:
    def __init__(self, events: Sequence[Event]) -> None:
        self._events = events
        self._shapes: list[str] = []
        self._y = _MARGIN

    def add_dated(self, indexes: Sequence[int]) -> None:
        events = [self._events[index] for index in indexes]
        axis = DateAxis((t for each in events for t in (*each.start, *each.end)), _LEFT, _RIGHT)
        rows = self._panel("By date (UTC)", indexes, [*axis.ticks()])
        for event, y in zip(events, rows, strict=True):
            self._bar("possible", _Extent(axis(event.start.earliest), axis(event.end.latest)), y)
            if event.start.latest <= event.end.earliest:
                self._bar("certain", _Extent(axis(event.start.latest), axis(event.end.earliest)), y)

    def add_ordered(self, indexes: Sequence[int]) -> None:
        ranges = steps({index: self._events[index] for index in indexes})
        count = max(last for _, last in ranges.values()) + 1
        width = (_RIGHT - _LEFT) / count
        numbered = range(0, count, math.ceil(count / 10))
        ticks = [(_LEFT + width * (step + 0.5), f"step {step + 1}") for step in numbered]
        rows = self._panel("In order, with no dates", indexes, ticks)
        gap, placed = min(32, width / 4), dict[int, tuple[float, int]]()
        for index, y in zip(indexes, rows, strict=True):
            first, last = ranges[index]
            extent = _Extent(_LEFT + width * first + gap, _LEFT + width * (last + 1) - gap)
            self._bar("certain" if first == last else "possible", extent, y)
            placed[index] = _LEFT + width * (first + 1) - gap, y
            for earlier in self._events[index].follows[-_MOST_ARROWS:]:
                if earlier in placed:
                    self._arrow(*placed[earlier], extent.left, y)

    def add_loose(self, indexes: Sequence[int]) -> None:
        for y in self._panel("With no date, and in no order among themselves", indexes, []):
            self._bar("possible", _Extent(-math.inf, math.inf), y)

    def finish(self, note: str) -> str:
        y = self._y
        for kind, x in (("certain", _RIGHT - 200), ("possible", _RIGHT - 90)):
            self._bar(kind, _Extent(x, x + 28), y)
            self._text(kind, x + 36, y + 4, "muted")
        self._text(note, _MARGIN, y + 4, "muted")
        return svg.document("Timeline", "timeline", _WIDTH, y + _MARGIN, _STYLE, self._shapes)

    def _panel(
        self, heading: str, indexes: Sequence[int], ticks: Sequence[tuple[float, str]]
    ) -> range:
        """Draw a heading, an axis and the labels of some rows, and give the middle of each row."""
        self._text(heading, _MARGIN, self._y + 12, "heading")
        top = self._y + 24
        bottom = top + _ROW * len(indexes)
        rows = range(top + _ROW // 2, bottom, _ROW)
        for y in rows[::2]:
            self._shapes.append(
                f'<rect class="stripe" x="{_MARGIN - 10}" y="{y - _ROW // 2}"'
                f' width="{_WIDTH - 2 * _MARGIN + 20}" height="{_ROW}" rx="6"/>'
            )
        for x, words in ticks:
            self._shapes.append(f'<path class="grid" d="M{x:.1f} {top - 4}V{bottom}"/>')
            self._text(words, x, top - 10, "muted", anchor="middle")
        for index, y in zip(indexes, rows, strict=True):
            self._shapes += self._caption(index, y)
        self._y = bottom + _MARGIN
        return rows

    def _caption(self, index: int, y: int) -> Iterator[str]:
        event, indent = self._events[index], _MARGIN + 12 + 7 * len(str(len(self._events)))
        detail = "; ".join(filter(None, [wording.order(event), wording.dates(event)]))
        hint = "\n".join(filter(None, [event.description, detail, str(event.source or "")]))
        baseline = y - 2 if detail else y + 4
        yield f"<g><title>{svg.escaped(hint)}</title>"
        yield svg.text(str(index + 1), indent - 10, baseline, "muted", anchor="end")
        yield svg.text(svg.shortened(event.description, _TITLE_LENGTH), indent, baseline, "label")
        yield svg.text(svg.shortened(detail, _DETAIL_LENGTH), indent, y + 13, "muted")
        yield "</g>"

    def _bar(self, kind: str, extent: _Extent, y: int) -> None:
        """Draw an extent, with a point at an end that is open. One too short to see is a dot."""
        left, right = max(extent.left, _LEFT), min(extent.right, _RIGHT)
        half = _BAR / 2
        if right - left < half / 2:
            radius = half if kind == "possible" else half - 2
            shape = f'circle cx="{(left + right) / 2:.1f}" cy="{y}" r="{radius}"'
        else:
            before, after = (half * math.isinf(each) for each in extent)
            shape = (
                f'path d="M{left:.1f} {y}l{before} {-half}H{right - after:.1f}L{right:.1f} {y}'
                f'l{-after} {half}H{left + before:.1f}z"'
            )
        self._shapes.append(f'<{shape} class="{kind}"/>')

    def _arrow(self, from_x: float, from_y: int, to_x: float, to_y: int) -> None:
        # Curves, since lines that shared a trunk would seem to join every tail to every head.
        path = f"M{from_x:.1f} {from_y}C{from_x + 20:.1f} {from_y} {to_x - 30:.1f} {to_y}"
        path += f" {to_x - 5:.1f} {to_y}"
        self._shapes.append(f'<path class="arrow" d="{path}"/>')
        self._shapes.append(f'<path class="tip" d="M{to_x:.1f} {to_y}l-6 -3.5v7z"/>')

    def _text(self, words: str, x: float, y: int, kind: str, anchor: str = "start") -> None:
        self._shapes.append(svg.text(words, x, y, kind, anchor))
