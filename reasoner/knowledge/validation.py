"""What is wrong with some sources."""

from __future__ import annotations

import datetime
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from reasoner import prover
from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity, Source
from reasoner.formats.detection import UnsupportedFormatError, has_known_extension
from reasoner.knowledge.contents import Contents
from reasoner.knowledge.files import files_in, read_bytes
from reasoner.knowledge.sources import (
    LoadedSource,
    RdfSource,
    during_reading,
    iso_date,
    load_source,
)


def validate(
    paths: Iterable[str | os.PathLike[str]],
    *,
    together: bool = False,
    date: str | datetime.date | None = None,
    during: str = "equals",
    budget: int = prover.DEFAULT_BUDGET,
    dl: str | None = None,
) -> Iterator[Finding]:
    """Check files and folders: each file alone, or all `together` as one knowledge base.

    An ontology is checked with what it imports. `dl` is "hermit" or "pellet", for OWL DL.

    A file that cannot be read is a finding. A path that does not exist is an `InputError`,
    raised once the rest have been checked.
    """
    date, during = iso_date(date), during_reading(during)
    named = [os.fspath(path) for path in paths]
    files: dict[Path, str] = {}
    missing = []
    for path in named:
        try:
            files |= {Path(file).absolute(): file for file in files_in(path)}
        except InputError as error:
            missing.append(error)
    sources: list[LoadedSource] = []
    reported: set[Finding] = set()

    def check(loaded: list[LoadedSource]) -> Iterator[Finding]:
        # A file that several others import is checked with each, but a finding is given once.
        whole, unreadable = _with_imports(loaded, files)
        found = (*unreadable, *findings(Contents(whole, dl=dl), budget))
        yield from (each for each in found if each not in reported)
        reported.update(found)

    for file in files.values():
        try:
            if file.lower().endswith(".csp"):
                yield from _network_findings(file, budget)
            else:
                sources.append(load_source(file, date=date, during=during))
        except UnsupportedFormatError as error:
            is_stray = file not in named and not has_known_extension(file)
            code = "file/skipped" if is_stray else "file/unsupported"
            yield Finding(
                code, Severity.WARNING if is_stray else Severity.ERROR, error.message, file
            )
        except InputError as error:
            yield Finding.from_error(error, file)
        if sources and not together:
            yield from check([sources.pop()])
    yield from check(sources)
    if missing:
        raise missing[0]


def findings(contents: Contents, budget: int) -> list[Finding]:
    """Check sources as one whole, and list the findings in reading order."""
    found = [*omissions(contents)]
    if contents.texts:
        found += _contradictions(contents, budget)
    if contents.annotated:
        from reasoner.formats import timeml

        found += (
            each for source in contents.annotated for each in timeml.validate(source.document)
        )
    if contents.graphs or contents.rules:
        found += contents.ontology.findings()
    return sorted(found, key=lambda each: (each.file, each.line or 0, each.column or 0, each.code))


def omissions(contents: Contents) -> Iterator[Finding]:
    """The files, imports, rules and sentences that were not read."""
    for graph in contents.graphs:
        yield from graph.findings
    if contents.rules:
        yield from contents.ontology.rule_findings
    for each in contents.skipped:
        yield Finding.at(each.source, "file/skipped", Severity.WARNING, each.reason)
    for text in contents.texts:
        for each in text.unread:
            yield Finding.at(
                each.source, "text/unread", Severity.WARNING, each.reason, [each.source]
            )


def _with_imports(
    sources: Sequence[LoadedSource], listed: Collection[Path]
) -> tuple[list[LoadedSource], list[Finding]]:
    """Add what ontologies import, and report any import that is unreadable and not `listed`."""
    whole, unreadable = [*sources], []
    seen = {Path(each.file).resolve() for each in sources}
    for number, source in enumerate(whole):
        if not isinstance(source, RdfSource):
            continue
        from reasoner.formats import imports, rdf

        found = imports.resolve(source.document, source.file)
        whole[number] = replace(source, findings=(*source.findings, *found.missing))
        for file in found.files:
            if (path := Path(file).resolve()) in seen:
                continue
            seen.add(path)
            try:
                whole.append(RdfSource(file, rdf.loads(read_bytes(file), file)))
            except InputError as error:
                if Path(file).absolute() not in listed:
                    unreadable.append(Finding.from_error(error, file))
    return whole, unreadable


def _network_findings(file: str, budget: int) -> list[Finding]:
    """Numbered intervals mean nothing outside their own network, so each is checked alone."""
    from reasoner.formats import csp

    return csp.validate(csp.loads(read_bytes(file), file), budget)


def _contradictions(contents: Contents, budget: int) -> Iterator[Finding]:
    premises = contents.premises(strict=True, whole=False)
    texts = {text.file for text in contents.texts}
    first = Source(min(texts))
    conflicts = prover.conflicts(premises.statements, budget=budget)
    for conflict in conflicts:
        cited = [premises.cite(statement) for statement in conflict]
        sources = [part.source for each in cited for part in each.support() if part.source]
        # A conflict within the graph is the graph's own finding.
        if any(source.file in texts for source in sources):
            claims = dict.fromkeys(each.claim.rstrip(".") for each in cited)
            heading = "these cannot all hold" if len(claims) > 1 else "this cannot hold"
            message = f"{heading}: {'; '.join(claims)}"
            yield Finding.from_conflict("logic/contradiction", message, cited)
    if conflicts.undecided:
        source = next((each.source for each in conflicts.undecided if each.source), first)
        message = "the solver's budget ran out, so there may be more contradictions"
        yield Finding.at(source, "logic/undecided", Severity.WARNING, message)
    if premises.shortfall:
        message = f"the text was not checked against the whole graph: {premises.shortfall}"
        yield Finding.at(first, "logic/undecided", Severity.WARNING, message)
