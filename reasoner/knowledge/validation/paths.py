"""What is wrong with some sources."""

from __future__ import annotations

import datetime
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from reasoner import prover
from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity, Source
from reasoner.formats.detection import UnsupportedFormatError, has_known_extension
from reasoner.knowledge.contents import Contents
from reasoner.knowledge.loading.files import files_in, read_bytes
from reasoner.knowledge.loading.importing import with_imports
from reasoner.knowledge.loading.sources import (
    LoadedSource,
    during_reading,
    iso_date,
    load_source,
)
from reasoner.knowledge.parallel import Workers, processes_for_files
from reasoner.knowledge.parallel.workload import ENGLISH
from reasoner.watching import watched

_FILES_IN_A_TASK = 16


def validate(
    paths: Iterable[str | os.PathLike[str]],
    *,
    together: bool = False,
    date: str | datetime.date | None = None,
    during: str = "equals",
    budget: int = prover.DEFAULT_BUDGET,
    dl: str | None = None,
    profile: str | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Iterator[Finding]:
    """Check files and folders: each file alone, or all `together` as one knowledge base.

    An ontology is checked with what it imports. `dl` is "hermit" or "pellet", for OWL DL.
    `profile` is "v1" or "v2", the version of UCCA to hold passages to; by default, their own.
    Files that are checked alone are shared among `jobs` processes, with the same findings in the
    same order. `None` means as many as repay their start. With the address of a Dask `scheduler`,
    they are shared among its workers instead.

    A file that cannot be read is a finding. A path that does not exist is an `InputError`,
    raised once the rest have been checked.
    """
    workers = Workers(jobs, scheduler)
    if together and scheduler is not None:
        raise InputError("--together is one piece of work, which --scheduler cannot share out")
    checker = _Checker(iso_date(date), during_reading(during), budget, dl, ucca_profile(profile))
    files: dict[str, _File] = {}
    missing = []
    for path in (os.fspath(each) for each in paths):
        try:
            for file in files_in(path):
                key = _key(file)
                files[key] = _File(file, file == path or (key in files and files[key].is_named))
        except InputError as error:
            missing.append(error)
    listed = [*files.values()]
    outcomes: Iterable[_Outcome]
    if together:
        outcomes = checker.check(listed)
    else:
        worthwhile = processes_for_files(file.path for file in listed)
        checked = workers.map(
            checker.alone,
            listed,
            worthwhile=worthwhile,
            batch=_FILES_IN_A_TASK,
            file_of=lambda file: file.path,
        )
        outcomes = chain.from_iterable(watched(checked, len(listed), "checking files"))
    reported: set[Finding] = set()
    for outcome in outcomes:
        unlisted = (each for file, each in outcome.bad_imports if _key(file) not in files)
        found = (*unlisted, *outcome.findings)
        yield from (each for each in found if each not in reported)
        # A file that several others import is checked with each, but a finding is given once.
        if outcome.may_recur:
            reported.update(found)
    if missing:
        raise missing[0]


class _File(NamedTuple):
    path: str
    is_named: bool
    """Whether it was asked for itself, and not just found in a folder."""


class _Outcome(NamedTuple):
    findings: Sequence[Finding]
    bad_imports: Sequence[tuple[str, Finding]] = ()
    may_recur: bool = False


@dataclass(frozen=True)
class _Checker:
    date: str | None
    during: str
    budget: int
    dl: str | None
    profile: str | None

    def alone(self, file: _File) -> list[_Outcome]:
        return [*self.check([file])]

    def check(self, files: Iterable[_File]) -> Iterator[_Outcome]:
        sources: list[LoadedSource] = []
        for file in files:
            try:
                if file.path.lower().endswith(".csp"):
                    yield _Outcome(_network_findings(file.path, self.budget))
                else:
                    sources.append(load_source(file.path, date=self.date, during=self.during))
            except InputError as error:
                yield _Outcome([_refusal(file, error)])
        whole, bad_imports = with_imports(sources)
        contents = Contents(whole, dl=self.dl)
        found = findings(contents, self.budget, self.profile)
        yield _Outcome(found, bad_imports, bool(contents.graphs))


def count_texts(paths: Iterable[str]) -> int:
    """How many English texts there are among some files and folders."""
    files = {_key(file) for path in paths for file in files_in(path)}
    return sum(file.lower().endswith(ENGLISH) for file in files)


def _key(file: str) -> str:
    return str(Path(file).absolute())


def _refusal(file: _File, error: InputError) -> Finding:
    if not isinstance(error, UnsupportedFormatError):
        return Finding.from_error(error, file.path)
    if file.is_named or has_known_extension(file.path):
        return Finding("file/unsupported", Severity.ERROR, error.message, file.path)
    return Finding("file/skipped", Severity.WARNING, error.message, file.path)


def ucca_profile(name: str | None) -> str | None:
    if name is None:
        return None
    from reasoner.ucca import Profile

    return Profile.named(name)


def findings(contents: Contents, budget: int, profile: str | None = None) -> list[Finding]:
    """Check sources as one whole, and list the findings in reading order."""
    found = [*omissions(contents)]
    if contents.texts:
        found += _contradictions(contents, budget)
    if contents.definitions:
        found += contents.definitions.findings()
    if len(contents.texts) > 1:
        from reasoner.knowledge.accounts import compare

        found += compare(contents, budget)
    if contents.annotated:
        from reasoner.formats import timeml

        found += (
            each for source in contents.annotated for each in timeml.validate(source.document)
        )
    if contents.ucca:
        from reasoner import ucca

        passages = (passage for source in contents.ucca for passage in source.passages)
        found += (each for passage in passages for each in ucca.validate(passage, profile))
    if contents.graphs or contents.rules:
        found += contents.ontology.findings()
    return sorted(found, key=lambda each: (each.file, each.line or 0, each.column or 0, each.code))


def omissions(contents: Contents) -> Iterator[Finding]:
    """The files, imports, rules and sentences that were not read."""
    for graph in contents.graphs:
        yield from graph.findings
    for glossary in contents.glossaries:
        if not glossary.is_documentation:
            yield from glossary.findings
    if contents.rules:
        yield from contents.ontology.rule_findings
    if contents.corrections:
        yield from contents.corrections.findings()
    for each in contents.skipped:
        yield Finding.at(each.source, "file/skipped", Severity.WARNING, each.reason)
    for text in contents.texts:
        for each in text.unread:
            yield Finding.at(
                each.source, "text/unread", Severity.WARNING, each.reason, [each.source]
            )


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
