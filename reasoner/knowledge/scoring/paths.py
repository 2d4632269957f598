"""A system's annotations against gold ones, for files and folders."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, NamedTuple

from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity
from reasoner.formats.detection import Format, UnsupportedFormatError, check_extension, detect
from reasoner.knowledge.loading.files import files_in, read_bytes
from reasoner.knowledge.loading.sources import during_reading
from reasoner.measures import Tally

if TYPE_CHECKING:
    from reasoner.formats import timeml

_SCORED = (Format.TIMEML, Format.UCCA)


class Scores(NamedTuple):
    measures: dict[str, Tally]
    """The counts under each measure, summed over all the documents."""
    findings: list[Finding]
    """Warnings of files that were skipped or unmatched, and of faults that bear on the score."""
    mismatches: Sequence[Finding] = ()
    """The UCCA edges that were missed, spurious or mislabelled, if they were asked for."""

    def to_json(self) -> dict[str, dict[str, float]]:
        return {name: tally.to_json() for name, tally in self.measures.items()}


def score(
    gold: str | os.PathLike[str],
    system: str | os.PathLike[str],
    *,
    during: str = "equals",
    mismatches: bool = False,
) -> Scores:
    """Score two files, or two folders whose files are paired by their paths without extensions.

    UCCA passages that share a file are paired by id, so one file can stand against a folder too.
    Whatever has no partner is scored against nothing. A file that cannot be read is an
    `InputError`, since any score without it would mislead.
    """
    during, findings = during_reading(during), list[Finding]()
    formats: dict[Format, str] = {}
    wanted, found = (_annotated(os.fspath(path), formats, findings) for path in (gold, system))
    if not wanted:
        raise InputError("there is no TimeML or UCCA file in this folder", file=os.fspath(gold))
    if len(formats) > 1:
        (first, other), (second, file) = formats.items()
        raise InputError(f"this is {second}, and {other} is {first}; score one kind", file=file)
    are_alike = Path(gold).is_dir() == Path(system).is_dir()
    if Format.UCCA in formats:
        from reasoner.knowledge.scoring.passages import PassageScorer

        scorer = PassageScorer(findings, keeps_mismatches=mismatches)
        if are_alike:
            for files in _paired(wanted, found, findings):
                scorer.add_files(*files)
        else:
            scorer.add_by_id(wanted.values(), found.values())
        return Scores(scorer.measures, findings, scorer.mismatches)
    if not are_alike:
        raise InputError("give two files or two folders, not one of each")
    if mismatches:
        raise InputError("mismatches are listed only for UCCA, and this is TimeML")
    return Scores(_timeml_measures(_paired(wanted, found, findings), during, findings), findings)


def _paired(
    wanted: dict[str, str], found: dict[str, str], findings: list[Finding]
) -> Iterator[tuple[str | None, str | None]]:
    for name in sorted(wanted | found):
        if name not in found:
            message = "no system file matches it: all is missed"
            findings.append(_warning("unmatched", message, wanted[name]))
        elif name not in wanted:
            message = "no gold file matches it: all is wrong"
            findings.append(_warning("unmatched", message, found[name]))
        yield wanted.get(name), found.get(name)


def _timeml_measures(
    pairs: Iterable[tuple[str | None, str | None]], during: str, findings: list[Finding]
) -> dict[str, Tally]:
    from reasoner.formats import timeml

    measures: dict[str, Tally] = defaultdict(Tally)
    for gold, system in pairs:
        tallies, notes = timeml.compare(*(_read(each, during, findings) for each in (gold, system)))
        if gold and system:
            findings += (_warning("caveat", note, system) for note in notes)
        for measure, tally in tallies.items():
            measures[measure] += tally
    return dict(measures)


def _annotated(path: str, formats: dict[Format, str], findings: list[Finding]) -> dict[str, str]:
    """List the annotated files under the names that pair them, and note one of each format."""
    files: dict[str, str] = {}
    is_folder = Path(path).is_dir()
    for file in files_in(path):
        try:
            check_extension(file)
            if (found := detect(read_bytes(file), file)) not in _SCORED:
                message = f"only TimeML and UCCA are scored, not {found}"
                raise UnsupportedFormatError(message, file=file)
        except UnsupportedFormatError as error:
            if not is_folder:
                raise
            findings.append(Finding("file/skipped", Severity.WARNING, error.message, file))
            continue
        formats.setdefault(found, file)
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
