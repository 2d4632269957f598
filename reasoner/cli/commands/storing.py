"""The commands that change a store, list it, and write out a graph."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from reasoner.cli.app import app
from reasoner.cli.loading import load, warn_of_findings, warn_of_omissions, warn_of_skipped
from reasoner.cli.options import (
    RDF_SYNTAXES,
    Assume,
    Budget,
    Date,
    Dl,
    DlReasoner,
    During,
    Jobs,
    Json,
    Scheduler,
    Sources,
    Store,
)
from reasoner.cli.terminal import show, show_data, show_json, warn
from reasoner.errors import InputError
from reasoner.layout import table_text

if TYPE_CHECKING:
    from reasoner.knowledge.loading.holdings import Change

TheStore = Annotated[str, Option("--store", metavar="FILE", help="The store.")]


@app.command()
def add(
    paths: Annotated[list[str], Argument(metavar="PATH...", help="Files or folders.")],
    store: TheStore,
    json: Json = False,
    date: Date = None,
    during: During = "equals",
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Put sources in a store, in place of their earlier versions. Make it if need be."""
    from reasoner.knowledge.loading.holdings import Holdings
    from reasoner.knowledge.parallel import Workers
    from reasoner.knowledge.store import Store

    holdings = Holdings(Store(store, is_writable=True, workers=Workers(jobs, scheduler)))
    change = holdings.add(paths, date, during)
    warn_of_skipped(change.skipped)
    warn_of_findings(change.findings)
    _show_change(change, json)
    holdings.complete_readings()


@app.command()
def remove(
    paths: Annotated[
        list[str], Argument(metavar="PATH...", help="Files or folders, or names from `sources`.")
    ],
    store: TheStore,
    json: Json = False,
) -> None:
    """Take sources out of a store, and so all that followed from them."""
    from reasoner.knowledge.loading.holdings import Holdings
    from reasoner.knowledge.store import Store

    _show_change(Holdings(Store(store, is_writable=True, must_exist=True)).remove(paths), json)


@app.command()
def sources(store: TheStore, json: Json = False) -> None:
    """List what a store holds."""
    from reasoner.knowledge.store import Store

    records = [*Store(store).catalog().listing()]
    if json:
        for record in records:
            show_json(record)
    else:
        columns = ("file", "format", "bytes", "date", "during", "imported")
        show(table_text(columns, ([_cell(each[name]) for name in columns] for each in records)))


@app.command()
def export(
    sources: Sources = None,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="[default: standard output]")
    ] = None,
    format: Annotated[
        str | None,
        Option(
            metavar="|".join(RDF_SYNTAXES),
            autocompletion=lambda: RDF_SYNTAXES,
            help="[default: by the extension of --output, or turtle]",
        ),
    ] = None,
    stated: Annotated[bool, Option("--stated", help="Leave out what is derived.")] = False,
    originals: Annotated[
        str | None,
        Option(metavar="FOLDER", help="Write the store's sources there as they were, instead."),
    ] = None,
    assume: Assume = False,
    budget: Budget = None,
    date: Date = None,
    during: During = "equals",
    store: Store = None,
    dl: Dl = False,
    dl_reasoner: DlReasoner = None,
) -> None:
    """Write the graph of what is stated and derived."""
    if originals is not None:
        if store is None or sources or output or format:
            raise InputError("--originals needs --store, and takes no source, --output or --format")
        _unpack(store, originals)
        return
    from reasoner.knowledge.exporting import format_for, save

    format = format_for(output, format)
    kb = load(sources, date, during, budget, store=store, dl=dl_reasoner or dl)
    if output is not None:
        _protect(output, [*([store] if store else []), *kb.sources()])
    data = kb.export(format, stated=stated, assume=assume)
    if not stated:
        warn_of_omissions(kb, assume)
    if output is not None:
        save(data, Path(output))
    else:
        show_data(data)


def _unpack(store: str, folder: str) -> None:
    from reasoner.knowledge.store.unpacking import unpack

    for path in unpack(store, folder):
        show(str(path))


def _protect(output: str, inputs: Iterable[str]) -> None:
    from reasoner.knowledge.loading.files import identity

    if (target := identity(output)) and target in map(identity, inputs):
        raise InputError("the output would overwrite the store or a source", file=output)


def _show_change(change: "Change", json: bool) -> None:
    outcomes = [*change.outcomes()]
    for file, outcome in outcomes:
        if json:
            show_json({"file": file, "outcome": outcome})
        else:
            show(f"{outcome} {file}")
    if not outcomes and not json:
        warn("no source has changed")


def _cell(value: object) -> str:
    return "yes" if value is True else "" if value is None or value is False else str(value)
