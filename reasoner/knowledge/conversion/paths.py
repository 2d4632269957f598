"""Which files are read, and where each is written."""

from __future__ import annotations

import gzip
import os
from contextlib import suppress
from datetime import date as Date
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from reasoner.errors import InputError, ReasonerError, detached
from reasoner.evidence import Finding, Severity, Source
from reasoner.formats import catalogs
from reasoner.formats.detection import (
    TABLES,
    Format,
    UnsupportedFormatError,
    check_extension,
    detect,
)
from reasoner.formats.syntaxes import Syntax
from reasoner.knowledge.conversion import targets
from reasoner.knowledge.conversion.job import Converted, Job
from reasoner.knowledge.loading.files import files_in, identity, read_bytes, write_bytes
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
_JSON = (".jsonld", ".json", "")
_JOINABLE = (".mrp", ".ucca")
"""Files of these kinds can be put end to end, so one can take a whole folder."""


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
    paths = _Paths(os.fspath(source), os.fspath(target), model)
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


class _Paths:
    def __init__(self, source: str, target: str, model: str | os.PathLike[str] | None) -> None:
        self.source, self.target = source, target
        self.files, self.is_from_folder = files_in(source), Path(source).is_dir()
        extension = PurePath(target).suffix.lower()
        is_folder = Path(target).is_dir() or target.endswith(("/", os.sep))
        self.is_into_folder = is_folder or (self.is_from_folder and extension not in _JOINABLE)
        self.extension = "" if self.is_into_folder else extension
        if self.is_into_folder and self.is_from_folder and Path(target).is_file():
            raise InputError("a folder is converted into a folder, and this is a file", file=target)
        passed_over: list[str] = []
        if self.is_from_folder:
            self.files = [file for file in self.files if PurePath(file).name != catalogs.NAME]
            if Path(source).resolve() in (inner := Path(target).resolve()).parents:
                passed_over = [f for f in self.files if inner in Path(f).resolve().parents]
                self.files = [f for f in self.files if inner not in Path(f).resolve().parents]
        self._passed_over = {*map(identity, passed_over)} - {None}
        """What OUT holds, where it is within IN: an earlier run's output, or the user's own."""
        self._inputs = {identity(f) for f in (*self.files, *([model] if model else ()))} - {None}
        self._written: dict[Path, str] = {}
        self._joined: list[bytes] = []

    def write(self, converted: Converted, file: str) -> None:
        outputs = self._place(converted, file)
        for path in outputs:
            if self._is_input(path):
                raise InputError(f"writing {path} would overwrite an input", file=file)
            if path.suffix.lower() == ".gz" and not isinstance(converted.format, Syntax):
                raise InputError("only RDF is written gzipped", file=file)
        if self.is_from_folder and not self.is_into_folder:
            if targets.extension_of(converted.format) != self.extension:
                message = (
                    f"a folder's {converted.format} cannot be put in one {self.extension} file"
                )
                raise InputError(message, file=file)
            self._joined += outputs.values()
            return
        for path, data in outputs.items():
            if self._written.setdefault(path, file) != file:
                raise InputError(f"{path} has been written from {self._written[path]}", file=file)
            is_zipped = path.suffix.lower() == ".gz"
            data = gzip.compress(data, 6, mtime=0) if is_zipped else data
            if identity(path) in self._passed_over and read_bytes(str(path)) != data:
                message = f"{path} is within {self.source}, and may be an input; remove it first"
                raise InputError(message, file=file)
            write_bytes(path, data)

    def finish(self) -> None:
        if self._joined:
            write_bytes(Path(self.target), b"".join(self._joined))

    def _is_input(self, path: Path) -> bool:
        if (found := identity(path)) is None:
            return False
        return found in self._inputs or (path.suffix.lower() in _JSON and found in self._contexts)

    @cached_property
    def _contexts(self) -> set[tuple[int, int] | None]:
        """The files from which JSON-LD inputs take their contexts. Only parsing can find them."""
        from reasoner.formats import disk, rdf

        notes: disk.Notes = {}
        for file in self.files:
            if PurePath(file.lower().removesuffix(".gz")).suffix in _JSON:
                with suppress(InputError):
                    data = read_bytes(file)  # not noted, or every file would stay in memory
                    with disk.using(notes, has_disk=True):
                        rdf.loads(data, file)
        return {identity(reply) for reply in notes.values() if isinstance(reply, Path)}

    def _place(self, converted: Converted, file: str) -> dict[Path, bytes]:
        target, extension = Path(self.target), targets.extension_of(converted.format)
        name = (
            PurePath(file).relative_to(self.source)
            if self.is_from_folder
            else PurePath(PurePath(file).name)
        )
        name = name.with_suffix("") if name.suffix.lower() == ".gz" else name
        if isinstance(content := converted.content, bytes):
            return {
                target / name.with_suffix(extension) if self.is_into_folder else target: content
            }
        if self.extension:
            message = (
                f"{self.target} can hold one passage, and this file has {len(content):,};"
                f" give a folder and --to {converted.format}"
            )
            raise InputError(message, file=file)
        folder = target / name.with_suffix("") if self.is_from_folder else target
        return {folder / f"{stem}{extension}": data for stem, data in content.items()}


def _load_model(path: str | os.PathLike[str]) -> LinkModel:
    from reasoner.learning import LinkModel

    return LinkModel.load(path)


def _failure(error: ReasonerError, file: str, is_stray: bool) -> Finding:
    located = error if isinstance(error, InputError) else InputError(str(error))
    source = Source(located.file or file, located.line, located.column)
    if is_stray:
        return Finding.at(source, "file/skipped", Severity.WARNING, located.message)
    return Finding.at(source, "convert/failed", Severity.ERROR, located.message)
