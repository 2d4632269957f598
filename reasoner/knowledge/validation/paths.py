"""Validating files and folders, each file alone or all together."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from reasoner import prover
from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity
from reasoner.formats.detection import UnsupportedFormatError, has_known_extension
from reasoner.knowledge.contents import Contents
from reasoner.knowledge.loading.files import Paths, each_path, files_in, read_bytes
from reasoner.knowledge.loading.importing import with_imports
from reasoner.knowledge.loading.sources import (
    LoadedSource,
    during_reading,
    iso_date,
    load_source,
)
from reasoner.knowledge.parallel import Workers, processes_for_files
from reasoner.knowledge.parallel.workload import ENGLISH
from reasoner.knowledge.validation.checks import findings, ucca_profile
from reasoner.watching import watched

_FILES_IN_A_TASK = 16


def validate(
    paths: Paths,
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
    for path in each_path(paths):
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
        contents = Contents(whole, dl=self.dl, budget=self.budget)
        found = findings(contents, self.profile)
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


def _network_findings(file: str, budget: int) -> list[Finding]:
    """Numbered intervals mean nothing outside their own network, so each is checked alone."""
    from reasoner.formats import csp

    return csp.validate(csp.loads(read_bytes(file), file), budget)
