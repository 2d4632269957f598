"""The command that puts events in order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from typer import Option

from reasoner.citations import Places
from reasoner.cli.app import app
from reasoner.cli.loading import load, warn_of_corrections
from reasoner.cli.options import Budget, Date, Dl, DlReasoner, During, Json, Sources, Store, Strict
from reasoner.cli.terminal import show, show_data, show_json, warn
from reasoner.evidence import Source
from reasoner.layout import assumption_text, one_line

if TYPE_CHECKING:
    from reasoner.knowledge.timeline import Event, Timeline

_MOST_LISTED = 20
_WIDEST_COLUMN = 44


class TimelineFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    SVG = "svg"


@app.command()
def timeline(
    sources: Sources = None,
    format: Annotated[TimelineFormat, Option(help="How to print it.")] = TimelineFormat.TEXT,
    json: Json = False,
    strict: Strict = False,
    budget: Budget = None,
    date: Date = None,
    during: During = "equals",
    store: Store = None,
    dl: Dl = False,
    dl_reasoner: DlReasoner = None,
) -> None:
    """List the events in order, with their earliest and latest times."""
    kb = load(sources, date, during, budget, store=store, dl=dl_reasoner or dl)
    warn_of_corrections(kb)
    found = kb.timeline(strict=strict)
    if json or format is TimelineFormat.JSON:
        show_json(found.to_json())
        return
    place = _places(found)
    notes = [*_notes(found, place)]
    if format is TimelineFormat.TEXT:
        show("\n".join([*_rows(found.events, place), *notes]))
    else:
        show_data(found.to_svg())
        if notes:
            warn("\n".join(notes))


def _places(found: Timeline) -> Places:
    bounds = (source for event in found.events for source in event.sources)
    others = (each.source for part in (found.events, found.left_out, found.unread) for each in part)
    related = (source for finding in found.findings for source in finding.related)
    return Places([*bounds, *filter(None, others), *related])


def _rows(events: Sequence[Event], place: Places) -> Iterator[str]:
    from reasoner.knowledge.timeline import wording

    if not events:
        yield "no events"
        return
    yield 'events (only "after", "within" and dates say what order is known)'
    followed = {index for each in events for index in (*each.follows, *each.within)}
    rows = []
    for index, event in enumerate(events):
        is_loose = not (event.is_dated or index in followed)
        order = wording.order(event) or ("in no known order" if is_loose else "")
        rows.append((one_line(event.description), order))
    digits = len(str(len(events)))
    widths = [min(_WIDEST_COLUMN, max(map(len, column))) for column in zip(*rows, strict=True)]
    for number, (event, row) in enumerate(zip(events, rows, strict=True), 1):
        cells = [*map(str.ljust, row, widths), place(event.source) if event.source else ""]
        yield f"  {number:>{digits}}. {'  '.join(filter(None, cells))}".rstrip()
        if event.is_dated:
            lines = _cited(event.sources, place)
            more = "" if event.sources_complete else " and others"
            yield f"{'':{digits + 6}}{wording.dates(event)}  (from {lines}{more})"


def _cited(sources: Sequence[Source], place: Places) -> str:
    """Name each file once, as in "a.txt:1,4 b.ttl:9"."""
    lines: dict[str, dict[str, None]] = defaultdict(dict)
    for each in sources:
        lines[place(Source(each.file))] |= {str(each.line): None} if each.line else {}
    return " ".join(f"{file}:{','.join(each)}".rstrip(":") for file, each in lines.items())


def _notes(found: Timeline, place: Places) -> Iterator[str]:
    sections = {
        "assuming": [*map(assumption_text, found.assumptions)],
        "not assuming, since it conflicts": [*map(assumption_text, found.dropped)],
        "not known to have happened": [
            f'{place(each.source) + ": " if each.source else ""}"{each.label}": {each.reason}'
            for each in found.left_out
        ],
        "set aside": [
            f"{_cited(each.related or [Source(each.file, each.line)], place)}:"
            f" {each.message} [{each.code}]"
            for each in found.findings
        ],
        "not read": [f"{place(each.source)}: {each.reason}" for each in found.unread],
    }
    for heading, items in sections.items():
        if lines := [*dict.fromkeys(map(one_line, items))]:
            yield heading
            yield from (f"  {line}" for line in lines[:_MOST_LISTED])
        if more := lines[_MOST_LISTED:]:
            yield f"  and {len(more):,} more, which --json lists"
