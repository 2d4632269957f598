"""The command that finds what is wrong."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from json import dumps
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from reasoner import layout
from reasoner.cli.app import app
from reasoner.cli.loading import effort, warn_of_empty_folders
from reasoner.cli.options import (
    Budget,
    Date,
    Dl,
    DlReasoner,
    DlReasonerName,
    During,
    Jobs,
    Json,
    Scheduler,
    Store,
)
from reasoner.cli.terminal import Status, show, show_json, warn
from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity

if TYPE_CHECKING:
    from reasoner.knowledge.reporting import Summary


@app.command()
def validate(
    paths: Annotated[
        list[str] | None, Argument(metavar="[PATH]...", help="Files or folders.")
    ] = None,
    together: Annotated[
        bool, Option("--together", help="Check them as one knowledge base, as --store does.")
    ] = False,
    select: Annotated[
        list[str] | None,
        Option(metavar="CODES", help="Show only these codes or families: time,owl/inconsistent"),
    ] = None,
    ignore: Annotated[
        list[str] | None, Option(metavar="CODES", help="Hide these codes or families.")
    ] = None,
    baseline: Annotated[
        str | None, Option(metavar="FILE", help="Hide the findings in this output of --json.")
    ] = None,
    summary: Annotated[
        bool, Option("--summary", help="Count the findings by code, instead of listing them.")
    ] = False,
    profile: Annotated[
        str | None, Option(metavar="v1|v2", help="UCCA's version. By default, each passage's own.")
    ] = None,
    json: Json = False,
    sarif: Annotated[bool, Option("--sarif", help="Print SARIF 2.1.0, for code review.")] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    budget: Budget = None,
    date: Date = None,
    during: During = "equals",
    store: Store = None,
    dl: Dl = False,
    dl_reasoner: DlReasoner = None,
) -> None:
    """Find contradictions and malformed files."""
    from reasoner import knowledge
    from reasoner.knowledge import reporting
    from reasoner.knowledge.validation.paths import count_texts

    if not paths and store is None:
        raise InputError("name at least one PATH, or a store with --store")
    if sarif and (json or summary):
        raise InputError(f"give --sarif or {'--json' if json else '--summary'}, not both")
    if store is not None and scheduler is not None:
        raise InputError("--store is one piece of work, which --scheduler cannot share out")
    selection = reporting.Selection(select or (), ignore or ())
    known = None if baseline is None else reporting.Baseline(baseline)
    name = dl_reasoner or (DlReasonerName.HERMIT if dl else None)
    check = partial(knowledge.validate, together=together, jobs=jobs, scheduler=scheduler)
    if store is not None:
        from reasoner.knowledge.validation.stores import validate_store

        check = partial(validate_store, store)
    findings = check(
        paths or (), date=date, during=during, budget=effort(budget), dl=name, profile=profile
    )
    findings = selection.filter(findings)
    counts = reporting.Summary()
    findings = counts.count(known.filter(findings) if known else findings)
    if sarif:
        show(dumps(reporting.to_sarif(findings), indent=2))
    elif summary:
        _show_summary(findings, counts, json)
    else:
        _show_each(findings, json)
    warn_of_empty_folders(paths or ())
    if selection.unreadable:
        files = layout.counted(len(selection.unreadable), "file")
        warn(f"warning: {files} could not be read; add file to --select to see why")
    if known:
        gone = len(known.gone(paths if paths and store is None else (), selection))
        warn(f"baseline: {known.hidden:,} hidden, {gone:,} gone")
    if not (together or json or sarif or store) and (texts := count_texts(paths or ())) > 1:
        warn(f"note: {texts:,} texts were each checked alone; --together compares them")
    if not json:
        warn(layout.tally(counts.severities))
    raise Exit(Status.FAILED if counts.severities[Severity.ERROR] else Status.DONE)


def _show_each(findings: Iterable[Finding], json: bool) -> None:
    """A code's hint is given once, under its first finding."""
    from reasoner.knowledge.reporting import catalogue

    hinted = set()
    for finding in findings:
        if json:
            show_json(finding.to_json())
            continue
        code = None if finding.code in hinted else catalogue().get(finding.code)
        hinted.add(finding.code)
        show(layout.finding_text(finding, code.hint if code else None))


def _show_summary(findings: Iterable[Finding], counts: Summary, json: bool) -> None:
    from reasoner.knowledge.reporting import catalogue

    for _ in findings:
        pass
    table = []
    for row in counts.rows():
        if json:
            show_json(row._asdict())
        else:
            meaning = code.meaning if (code := catalogue().get(row.code)) else ""
            table.append([row.code, row.severity, f"{row.findings:,}", f"{row.files:,}", meaning])
    if table:
        show(layout.table_text(["code", "severity", "findings", "files", "meaning"], table))
