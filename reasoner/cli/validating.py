"""The command that finds what is wrong."""

from functools import partial
from typing import Annotated

from typer import Argument, Exit, Option

from reasoner.cli import layout
from reasoner.cli.app import app
from reasoner.cli.loading import effort
from reasoner.cli.options import Budget, Date, Dl, DlReasoner, DlReasonerName, During, Json, Store
from reasoner.cli.terminal import Status, show, show_json, warn
from reasoner.errors import InputError
from reasoner.evidence import Severity


@app.command()
def validate(
    paths: Annotated[
        list[str] | None, Argument(metavar="[PATH]...", help="Files or folders.")
    ] = None,
    together: Annotated[
        bool, Option("--together", help="Check them as one knowledge base, as --store does.")
    ] = False,
    json: Json = False,
    budget: Budget = None,
    date: Date = None,
    during: During = "equals",
    store: Store = None,
    dl: Dl = False,
    dl_reasoner: DlReasoner = None,
) -> None:
    """Find contradictions and malformed files."""
    from reasoner import knowledge
    from reasoner.knowledge.store.checking import validate_store

    if not paths and store is None:
        raise InputError("name at least one PATH, or a store with --store")
    name = dl_reasoner or (DlReasonerName.HERMIT if dl else None)
    check = (
        partial(knowledge.validate, together=together)
        if store is None
        else partial(validate_store, store)
    )
    severities = []
    for finding in check(paths or (), date=date, during=during, budget=effort(budget), dl=name):
        severities.append(finding.severity)
        if json:
            show_json(finding.to_json())
        else:
            show(layout.finding_text(finding))
    if not json:
        warn(layout.tally(severities))
    raise Exit(Status.FAILED if Severity.ERROR in severities else Status.DONE)
