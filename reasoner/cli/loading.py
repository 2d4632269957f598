"""From a command's sources to a knowledge base, with warnings of what it does without."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from reasoner.cli.progress import progress
from reasoner.cli.terminal import warn
from reasoner.errors import InputError
from reasoner.evidence import Finding, Source, Unread

if TYPE_CHECKING:
    from reasoner.knowledge import KnowledgeBase

_MOST_WARNINGS = 5


def load(
    sources: Iterable[str] | None,
    date: str | None,
    during: str,
    budget: int | None = None,
    lexicon: list[str] | None = None,
    *,
    store: str | None = None,
    dl: bool | str | None = None,
    endpoint: str | None = None,
    may_be_empty: bool = False,
) -> "KnowledgeBase":
    from reasoner.knowledge import KnowledgeBase

    if not sources and store is None and endpoint is None and not may_be_empty:
        raise InputError("name at least one SOURCE, or a store with --store")
    kb = KnowledgeBase(
        store,
        read_only=True,
        budget=effort(budget),
        lexicon=lexicon or (),
        dl=dl or False,
        endpoint=endpoint,
    )
    if sources:
        with progress.task("reading the sources"):
            warn_of_skipped(kb.load(*sources, date=date, during=during))
        warn_of_empty_folders(sources)
    return kb


def warn_of_empty_folders(paths: Iterable[str]) -> None:
    """An answer from nothing, or a clean report on it, looks like any other."""
    from reasoner.knowledge.loading.files import files_in

    for path in paths:
        if not files_in(path):
            warn(f"warning: {path}: the folder has no files")


def refuse_both(sources: object, endpoint: str | None) -> None:
    """For a command that would pass over its sources if it had an endpoint."""
    if sources and endpoint is not None:
        raise InputError("this command takes --endpoint instead of sources, not beside them")


def effort(budget: int | None) -> int:
    from reasoner.prover import DEFAULT_BUDGET

    return budget or DEFAULT_BUDGET


def warn_of_skipped(files: Iterable[Unread]) -> None:
    for skipped in files:
        warn(f"warning: {skipped.source}: {skipped.reason}")


def warn_of_findings(findings: Iterable[Finding]) -> None:
    for each in findings:
        warn(f"warning: {Source(each.file, each.line)}: {each.message} [{each.code}]")


def warn_of_corrections(kb: "KnowledgeBase") -> None:
    from reasoner.knowledge.base import idle_corrections

    warn_of_findings(idle_corrections(kb))


def warn_of_omissions(kb: "KnowledgeBase", assume: bool) -> None:
    omissions = [each for each in kb.omissions(assume=assume) if each.code != "file/skipped"]
    warn_of_findings(omissions[:_MOST_WARNINGS])
    if more := omissions[_MOST_WARNINGS:]:
        warn(f"warning: and {len(more):,} more, which `reasoner validate --together` lists")
