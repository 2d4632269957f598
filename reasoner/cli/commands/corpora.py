"""The commands that convert and score annotated files."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from typer import Argument, Exit, Option

from reasoner import layout
from reasoner.cli.app import app
from reasoner.cli.options import RDF_SYNTAXES, Date, During, Jobs, Json, Scheduler
from reasoner.cli.terminal import Status, show, show_json, warn
from reasoner.evidence import Finding, Severity

_FORMATS = ["timeml", "tempeval1", "tempeval3", "csp", "ucca", "mrp", "brackets", "svg"]
_FORMATS += RDF_SYNTAXES
_TO = Option(
    metavar="FORMAT",
    help=f"Where the extension does not say: {', '.join(_FORMATS)}.",
    autocompletion=lambda: _FORMATS,
)


@app.command()
def convert(
    source: Annotated[str, Argument(metavar="IN", help="A file or folder.")],
    target: Annotated[str, Argument(metavar="OUT", help="The file or folder to write.")],
    to: Annotated[str | None, _TO] = None,
    model: Annotated[
        str | None, Option(metavar="FILE", help="Type untyped links with a learnt model.")
    ] = None,
    reparse: Annotated[
        bool, Option("--reparse", help="Annotate the text of UCCA or TimeML afresh.")
    ] = False,
    date: Date = None,
    during: During = "equals",
    json: Annotated[bool, Option("--json", help="Also print each warning as JSON.")] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Convert TimeML, .csp, UCCA or RDF, or annotate text. Warns of what is lost."""
    from reasoner import knowledge

    findings = knowledge.convert(
        source,
        target,
        to=to,
        model=model,
        during=during,
        reparse=reparse,
        date=date,
        jobs=jobs,
        scheduler=scheduler,
    )
    _report(findings)
    for finding in findings if json else ():
        show_json(finding.to_json())
    has_failed = any(finding.severity is Severity.ERROR for finding in findings)
    raise Exit(Status.BAD_INPUT if has_failed else Status.DONE)


@app.command()
def score(
    gold: Annotated[str, Argument(metavar="GOLD", help="A file or folder of TimeML or UCCA.")],
    system: Annotated[str, Argument(metavar="SYSTEM", help="The same texts, as annotated.")],
    mismatches: Annotated[
        bool, Option("--mismatches", help="List the UCCA edges that differ, instead of scores.")
    ] = False,
    json: Json = False,
    during: During = "equals",
) -> None:
    """Score a system's TimeML or UCCA. Prints JSON, or a table on a terminal."""
    from reasoner import knowledge

    scores = knowledge.score(gold, system, during=during, mismatches=mismatches)
    _report(scores.findings)
    if mismatches:
        for finding in scores.mismatches:
            if json:
                show_json(finding.to_json())
            else:
                show(layout.finding_text(replace(finding, related=())))
        return
    if json or not sys.stdout.isatty():
        show_json(scores.to_json())
        return
    rows = (
        [name, *(f"{value:.4f}" for value in values.values())]
        for name, values in scores.to_json().items()
    )
    show(layout.table_text(["measure", "precision", "recall", "f1"], rows))


def _report(findings: Iterable[Finding]) -> None:
    for finding in findings:
        warn(layout.finding_text(replace(finding, related=())))
