"""The `serve` command."""

import signal
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option

from reasoner.cli.app import app
from reasoner.cli.loading import load, warn_of_omissions
from reasoner.cli.options import (
    Assume,
    Budget,
    Date,
    Dl,
    DlReasoner,
    During,
    Lexicons,
    Sources,
    Store,
)
from reasoner.cli.progress import progress
from reasoner.cli.terminal import show, warn

if TYPE_CHECKING:
    from reasoner.knowledge import KnowledgeBase

_Names = list[str] | None


@app.command()
def serve(
    sources: Sources = None,
    store: Store = None,
    host: Annotated[str, Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 picks a free one.")] = 8000,
    allow_host: Annotated[
        _Names, Option(metavar="NAME", help="Answer to this host name too. May be repeated.")
    ] = None,
    allow_origin: Annotated[
        _Names, Option(metavar="URL", help="Let this site's pages call. May be repeated.")
    ] = None,
    timeout: Annotated[
        float, Option(metavar="SECONDS", help="Kill a request that runs longer.")
    ] = 30,
    workers: Annotated[
        int, Option(min=1, max=256, metavar="N", help="The most requests that run at once.")
    ] = 8,
    max_response: Annotated[
        int, Option(min=1, metavar="MB", help="Refuse a result that is larger.")
    ] = 100,
    max_memory: Annotated[
        int, Option(min=100, max=10**9, metavar="MB", help="What a worker may add, on Linux.")
    ] = 2000,
    assume: Assume = False,
    dl: Dl = False,
    dl_reasoner: DlReasoner = None,
    lexicon: Lexicons = None,
    budget: Budget = None,
    date: Date = None,
    during: During = "equals",
) -> None:
    """Serve the workbench page, SPARQL and questions over HTTP."""
    from reasoner import web

    if not 0 < timeout <= 86_400:
        raise BadParameter("it must be above 0, and at most a day.", param_hint="'--timeout'")
    settings = web.Settings(
        host=host,
        port=port,
        allowed_hosts=tuple(allow_host or ()),
        allowed_origins=tuple(allow_origin or ()),
        assume=assume,
        has_store=store is not None,
        date=date,
        during=during,
        workers=workers,
        timeout=timeout,
        response_megabytes=max_response,
        memory_megabytes=max_memory,
    )
    read = partial(
        load,
        sources,
        date,
        during,
        budget,
        lexicon,
        store=store,
        dl=dl_reasoner or dl,
        may_be_empty=True,
    )
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)  # a client that hangs up is no reason to end
    web.serve(partial(_load_and_warn, read, assume), settings, _announce)


def _load_and_warn(read: Callable[[], "KnowledgeBase"], assume: bool) -> "KnowledgeBase":
    kb = read()
    warn_of_omissions(kb, assume)
    return kb


def _announce(address: str, is_private: bool) -> None:
    progress.dismiss()
    if not is_private:
        warn("warning: anyone who can reach this address can read the sources")
    show(f"Serving at {address}")
