"""A network as SVG: a row for each interval, an arrow for each fact, and one order that fits."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from reasoner import svg
from reasoner.evidence import Statement
from reasoner.temporal.constraints import EPOCH, Amount, Gap, Label
from reasoner.temporal.search import UndecidedError
from reasoner.temporal.snapshot import PartialConflictsError

if TYPE_CHECKING:
    from reasoner.temporal.network import Network

_MOST_DRAWN, _MOST_SOLVED = 30, 200  # facts
_MARGIN, _TOP, _ROW, _COLUMN, _LINE, _PLOT, _CHARACTER = 20, 68, 26, 22, 19, 340, 8
_NAME_LENGTH, _CLAIM_LENGTH = 32, 100

_COLOURS = svg.themed(
    ".network .page{fill:$page} .network .stripe{fill:$stripe} .network text{fill:$ink}"
    " .network text.muted{fill:$muted} .network .bar{fill:$accent}"
    " .network g.fact{fill:$muted;stroke:$muted} .network g.conflict{fill:$second;stroke:$second}"
    " .network text.conflict{fill:$second}"
)
_STYLE = f"""
.network text{{{svg.FONT}}} .network text.heading{{font-size:15px;font-weight:600}}
.network text.muted{{font-size:11px}} .network g.conflict{{stroke-width:2}}
{_COLOURS}
"""


class _Outcome(NamedTuple):
    heading: str
    times: Mapping[Hashable, tuple[Amount, Amount]] = {}
    conflicting: Sequence[Statement[Any]] = ()


def draw(network: Network, label: Label) -> str:
    statements = network.statements
    heading, times, conflicting = _solve(network)
    others = (each for each in statements[: 2 * _MOST_DRAWN] if each not in conflicting)
    facts = [*conflicting, *others][:_MOST_DRAWN]
    intervals = [*dict.fromkeys(interval for each in facts for interval in _ends(each))]
    intervals.sort(key=lambda each: times.get(each, ()))
    rows = {each: _TOP + _ROW * index + _ROW // 2 for index, each in enumerate(intervals)}
    names = [svg.shortened(str(label(each)), _NAME_LENGTH) for each in intervals]
    claims = [svg.shortened(each.claim, _CLAIM_LENGTH) for each in facts]
    if more := len(statements) - len(facts):
        heading += f" ({more:,} more not drawn)"

    left = _MARGIN + _CHARACTER * max(map(len, names), default=0) + _COLUMN
    plot = left + _COLUMN * len(facts)
    legend = _MARGIN + _COLUMN + _CHARACTER * max(map(len, [heading, *claims]))
    width = max(plot + _PLOT * bool(times), legend) + _MARGIN
    bottom = _TOP + _ROW * len(rows)

    shapes = [svg.text(heading, _MARGIN, _MARGIN + 12, "heading")]
    shapes += (
        f'<rect class="stripe" x="{_MARGIN // 2}" y="{y - _ROW // 2}" width="{width - _MARGIN}"'
        f' height="{_ROW}" rx="5"/>'
        for y in [*rows.values()][::2]
    )
    shapes += (
        svg.text(n, _MARGIN, y + 4, "name") for n, y in zip(names, rows.values(), strict=True)
    )
    for number, (fact, claim) in enumerate(zip(facts, claims, strict=True), 1):
        kind = "conflict" if fact in conflicting else "fact"
        x, y = left + _COLUMN * (number - 1), bottom + _MARGIN // 2 + _LINE * number
        shapes += [
            svg.text(str(number), x, _TOP - 8, "muted", anchor="middle"),
            _arrow(x, *(rows[each] for each in _ends(fact)), kind=kind),
            svg.text(str(number), _MARGIN + 12, y, "muted", anchor="end"),
            svg.text(claim, _MARGIN + _COLUMN, y, kind),
        ]
    if times:
        shapes += _bars(times, rows, plot, width - _MARGIN)
    height = bottom + _LINE * len(facts) + 3 * _MARGIN // 2
    return svg.document("Network", "network", width, height, _STYLE, shapes)


def _solve(network: Network) -> _Outcome:
    count = len(network.statements)
    facts = f"{count:,} fact{'s' * (count != 1)}"
    if not 0 < count <= _MOST_SOLVED:
        return _Outcome(facts)
    try:
        if network.is_consistent():
            return _Outcome(f"{facts}, consistent", network.timeline())
        return _Outcome(f"{facts}, inconsistent", conflicting=network.conflicts()[0])
    except PartialConflictsError as partial:
        conflict = partial.minimal[0] if partial.minimal else ()
        return _Outcome(f"{facts}, inconsistent", conflicting=conflict)
    except UndecidedError:
        return _Outcome(f"{facts}, undecided within the budget")


def _ends(fact: Statement[Any]) -> tuple[Hashable, Hashable]:
    """The intervals that a fact joins. A date or a length joins one to itself."""
    first, second = fact.content.first, fact.content.second
    if isinstance(fact.content, Gap):
        first, second = first.interval, second.interval
    return second if first == EPOCH else first, first if second == EPOCH else second


def _arrow(x: int, tail: int, head: int, *, kind: str) -> str:
    shapes = f'<circle cx="{x}" cy="{tail}" r="2.5"/>'
    if head != tail:
        back = -7 if head > tail else 7
        shapes += f'<path d="M{x} {tail}V{head + back}M{x} {head}l-3 {back}h6z"/>'
    return f'<g class="{kind}">{shapes}</g>'


def _bars(
    times: Mapping[Hashable, tuple[Amount, Amount]],
    rows: Mapping[Hashable, int],
    left: int,
    right: int,
) -> Iterator[str]:
    """Endpoints are evenly spaced, since the amounts in a solution are mostly arbitrary."""
    drawn = {each: times[each] for each in rows if each in times}
    points = sorted({point for extent in drawn.values() for point in extent})
    step = (right - left) / max(len(points) - 1, 1)
    yield svg.text("one order that fits, not to scale; others may too", left, _TOP - 8, "muted")
    for interval, extent in drawn.items():
        start, end = (left + step * points.index(point) for point in extent)
        yield (
            f'<rect class="bar" x="{start:.1f}" y="{rows[interval] - 6}"'
            f' width="{max(end - start, 2):.1f}" height="12" rx="2"/>'
        )
