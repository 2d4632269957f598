"""A system's annotations against gold ones, for files and folders."""

from __future__ import annotations

import os
from collections import defaultdict
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, NamedTuple

from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity
from reasoner.formats.detection import Format, UnsupportedFormatError, check_extension, detect
from reasoner.knowledge.files import files_in, read_bytes
from reasoner.knowledge.sources import during_reading
from reasoner.measures import Tally

if TYPE_CHECKING:
    from reasoner.formats import timeml


class Scores(NamedTuple):
    measures: dict[str, Tally]
    """The counts under each measure, summed over all the documents."""
    findings: list[Finding]
    """Warnings of files that were skipped or unmatched, and of faults that bear on the score."""

    def to_json(self) -> dict[str, dict[str, float]]:
        return {name: tally.to_json() for name, tally in self.measures.items()}


def score(
    gold: str | os.PathLike[str], system: str | os.PathLike[str], *, during: str = "equals"
) -> Scores:
    """Score two files, or two folders whose files are paired by their paths without extensions.

    A file with no partner is scored against an empty one. One that cannot be read is an
    `InputError`, since any score without it would mislead.
    """
    from reasoner.formats import timeml

    during, findings = during_reading(during), list[Finding]()
    wanted, found = (_annotated(os.fspath(path), findings) for path in (gold, system))
    if Path(gold).is_dir() != Path(system).is_dir():
        raise InputError("give two files or two folders, not one of each")
    if not wanted:
        raise InputError("there is no TimeML file in this folder", file=os.fspath(gold))
    measures: dict[str, Tally] = defaultdict(Tally)
    for name in sorted(wanted | found):
        file = found.get(name) or wanted[name]
        tallies, notes = timeml.compare(
            _read(wanted.get(name), during, findings), _read(found.get(name), during, findings)
        )
        if name not in found:
            findings.append(_warning("unmatched", "no system file matches it: all is missed", file))
        elif name not in wanted:
            findings.append(_warning("unmatched", "no gold file matches it: all is wrong", file))
        else:
            findings += (_warning("caveat", note, file) for note in notes)
        for measure, tally in tallies.items():
            measures[measure] += tally
    return Scores(dict(measures), findings)


def _annotated(path: str, findings: list[Finding]) -> dict[str, str]:
    """List the annotated files, each under the name by which it is paired."""
    files: dict[str, str] = {}
    is_folder = Path(path).is_dir()
    for file in files_in(path):
        try:
            check_extension(file)
            if (found := detect(read_bytes(file), file)) is not Format.TIMEML:
                raise UnsupportedFormatError(f"only TimeML is scored, not {found}", file=file)
        except UnsupportedFormatError as error:
            if not is_folder:
                raise
            findings.append(Finding("file/skipped", Severity.WARNING, error.message, file))
            continue
        name = PurePath(file).relative_to(path).with_suffix("").as_posix() if is_folder else ""
        if files.setdefault(name, file) != file:
            raise InputError(f"it has the same name as {files[name]}; remove one", file=file)
    return files


def _read(file: str | None, during: str, findings: list[Finding]) -> timeml.Document:
    from reasoner.formats import timeml

    if file is None:
        return timeml.loads(b"<TimeML/>", "")
    document = timeml.loads(read_bytes(file), file, during=during)
    if faults := [each for each in document.index.findings if each.severity is Severity.ERROR]:
        more = f" (and {len(faults) - 1:,} more faults)" * (len(faults) > 1)
        message = f"not scored: {faults[0].message}{more}"
        findings.append(Finding("score/caveat", Severity.WARNING, message, file, faults[0].line))
    return document


def _warning(code: str, message: str, file: str) -> Finding:
    return Finding(f"score/{code}", Severity.WARNING, message, file)
