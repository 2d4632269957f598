"""Converting each file by the route for its format, and reporting those that fail."""

from __future__ import annotations

import os
from datetime import date as Date
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from reasoner.errors import InputError, ReasonerError, detached
from reasoner.evidence import Finding, Severity, Source
from reasoner.formats.detection import (
    TABLES,
    Format,
    UnsupportedFormatError,
    check_extension,
    detect,
)
from reasoner.knowledge.conversion import targets
from reasoner.knowledge.conversion.job import Converted, Job
from reasoner.knowledge.conversion.paths import Paths
from reasoner.knowledge.loading.files import read_bytes
from reasoner.knowledge.loading.sources import during_reading, iso_date
from reasoner.knowledge.parallel import Workers, processes_for_files
from reasoner.watching import watched

if TYPE_CHECKING:
    from reasoner.learning import LinkModel

_ROUTES = {
    Format.TIMEML: "from_timeml",
    Format.CSP: "from_csp",
    Format.RDF: "from_rdf",
    Format.UCCA: "from_ucca",
    Format.TEXT: "from_text",
}
_FILES_IN_A_TASK = 8


def convert(
    source: str | os.PathLike[str],
    target: str | os.PathLike[str],
    *,
    to: str | None = None,
    model: str | os.PathLike[str] | None = None,
    during: str = "equals",
    reparse: bool = False,
    date: str | Date | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> list[Finding]:
    """Convert a file, or every file in a folder, and list what was lost or could not be done.

    The format is `to`, or else what the target's extension says, or else each file's own. `model`
    types the untyped links, and `reparse` annotates the text of UCCA or TimeML afresh. `date` is
    when the texts were written, unless their front matter says. A file that cannot be converted
    is an error among the findings: nothing is written for it, and the rest are still converted.
    No input is ever overwritten. `jobs` and `scheduler` share the files out, as for `validate`.
    """
    paths = Paths(os.fspath(source), os.fspath(target), model)
    chosen = targets.named(to, paths.extension) if to else None
    job = Job(
        to=chosen or (None if paths.is_into_folder else targets.of_extension(paths.target)),
        extension=paths.extension,
        during=during_reading(during),
        model=_load_model(model) if model else None,
        reparse=reparse,
        date=iso_date(date),
    )
    findings: list[Finding] = []
    skipped = 0
    outcomes = Workers(jobs, scheduler).map(
        partial(_attempt, job),
        paths.files,
        worthwhile=processes_for_files(paths.files),
        batch=_FILES_IN_A_TASK,
        file_of=str,
    )
    outcomes = watched(outcomes, len(paths.files), "converting files")
    for file, converted in zip(paths.files, outcomes, strict=True):
        try:
            if isinstance(converted, ReasonerError):
                raise converted
            paths.write(converted, file)
            findings += converted.findings
        except ReasonerError as error:
            is_stray = paths.is_from_folder and isinstance(error, UnsupportedFormatError)
            skipped += is_stray
            findings.append(_failure(error, file, is_stray))
    if skipped == len(paths.files):
        reason = f" ({findings[0].file}: {findings[0].message})" if findings else ""
        raise InputError(f"nothing in this folder can be converted{reason}", file=paths.source)
    paths.finish()
    return findings


def _attempt(job: Job, file: str) -> Converted | ReasonerError:
    try:
        return _run(job, file)
    except ReasonerError as error:
        return detached(error)


def _run(job: Job, file: str) -> Converted:
    check_extension(file)
    found = detect(data := read_bytes(file), file)
    if found is Format.GLOSSARY and not file.lower().endswith(TABLES):
        found = Format.TEXT
    if found not in _ROUTES:
        raise UnsupportedFormatError(f"{found} cannot be converted", file=file)
    if job.model and found is not Format.TIMEML:
        message = f"a model types the links of TimeML, and this is {found}"
        raise UnsupportedFormatError(message, file=file)
    if job.reparse and found not in (Format.UCCA, Format.TIMEML, Format.TEXT):
        message = f"only UCCA and TimeML can be reparsed, and this is {found}"
        raise UnsupportedFormatError(message, file=file)
    converted: Converted = import_module(f"{__package__}.{_ROUTES[found]}").run(job, data, file)
    return converted


def _load_model(path: str | os.PathLike[str]) -> LinkModel:
    from reasoner.learning import LinkModel

    return LinkModel.load(path)


def _failure(error: ReasonerError, file: str, is_stray: bool) -> Finding:
    located = error if isinstance(error, InputError) else InputError(str(error))
    source = Source(located.file or file, located.line, located.column)
    if is_stray:
        return Finding.at(source, "file/skipped", Severity.WARNING, located.message)
    return Finding.at(source, "convert/failed", Severity.ERROR, located.message)
