"""Files and folders from one format to another."""

from __future__ import annotations

import os
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, TypeAlias

from reasoner.errors import InputError, ReasonerError
from reasoner.evidence import Finding, Severity, Source
from reasoner.formats.decoding import decode
from reasoner.formats.detection import Format, UnsupportedFormatError, check_extension, detect
from reasoner.formats.losses import Losses
from reasoner.knowledge import networks
from reasoner.knowledge.files import files_in, identity, read_bytes, write_bytes
from reasoner.knowledge.sources import during_reading

if TYPE_CHECKING:
    from reasoner.formats import timeml
    from reasoner.learning import LinkModel

_Written: TypeAlias = tuple[bytes, list[Finding]]


class Target(StrEnum):
    TIMEML = "timeml"
    TEMPEVAL1 = "tempeval1"
    TEMPEVAL3 = "tempeval3"
    CSP = "csp"
    TURTLE = "turtle"


_EXTENSIONS = {Target.CSP: ".csp", Target.TURTLE: ".ttl"}
_OF_TIMEML = (".tml", ".timeml", ".xml")
_OWN_TARGETS = {Format.CSP: Target.CSP, Format.RDF: Target.TURTLE}


def convert(
    source: str | os.PathLike[str],
    target: str | os.PathLike[str],
    *,
    to: str | None = None,
    model: str | os.PathLike[str] | None = None,
    during: str = "equals",
) -> list[Finding]:
    """Convert a file, or every file in a folder, and list what was lost or could not be done.

    The format is `to`, or else what the target's extension says, or else each file's own. `model`
    types the untyped links. A file that cannot be converted is an error among the findings:
    nothing is written for it, and the rest are still converted. No input is ever overwritten.
    """
    source, target = os.fspath(source), os.fspath(target)
    files, is_folder = files_in(source), Path(source).is_dir()
    is_into_folder = is_folder or Path(target).is_dir() or target.endswith(("/", os.sep))
    if is_folder and Path(target).exists() and not Path(target).is_dir():
        raise InputError("a folder is converted into a folder, and this is a file", file=target)
    if is_folder and Path(source).resolve() in (inner := Path(target).resolve()).parents:
        files = [file for file in files if inner not in Path(file).resolve().parents]
    job = _Job(
        to=_named(to) if to else None,
        extension=None if to or is_into_folder else _extension_of(target),
        during=during_reading(during),
        model=_load_model(model) if model else None,
    )
    inputs = {identity(file) for file in (*files, *([model] if model else ()))} - {None}
    written: dict[Path, str] = {}
    findings: list[Finding] = []
    skipped = 0
    for file in files:
        try:
            format_, (data, losses) = job.run(file)
            path = Path(target)
            if is_into_folder:
                name = PurePath(file).relative_to(source) if is_folder else PurePath(file).name
                path /= _renamed(PurePath(name), format_)
            if identity(path) in inputs:
                raise InputError(f"writing {path} would overwrite an input", file=file)
            if written.setdefault(path, file) != file:
                raise InputError(f"{path} has been written from {written[path]}", file=file)
            write_bytes(path, data)
            findings += losses
        except ReasonerError as error:
            is_stray = is_folder and isinstance(error, UnsupportedFormatError)
            skipped += is_stray
            findings.append(_failure(error, file, is_stray))
    if skipped == len(files):
        raise InputError("there is no TimeML, .csp or RDF file in this folder", file=source)
    return findings


@dataclass(frozen=True)
class _Job:
    """What is done to each file. A pair of formats with no route of its own meets in a network."""

    to: Target | None
    extension: str | None
    during: str
    model: LinkModel | None

    def run(self, file: str) -> tuple[Target, _Written]:
        check_extension(file)
        found = detect(data := read_bytes(file), file)
        if found is Format.TIMEML:
            return self._from_timeml(data, file)
        if found not in _OWN_TARGETS:
            raise UnsupportedFormatError(f"{found} cannot be converted", file=file)
        if self.model:
            message = f"a model types the links of TimeML, and this is {found}"
            raise UnsupportedFormatError(message, file=file)
        to = self._target(_OWN_TARGETS[found], Target.TIMEML)
        return to, (self._from_csp if found is Format.CSP else self._from_rdf)(data, file, to)

    def _target(self, own: Target, variant: Target) -> Target:
        if self.extension is None:
            return self.to or own
        return next((to for to, each in _EXTENSIONS.items() if each == self.extension), variant)

    def _from_timeml(self, data: bytes, file: str) -> tuple[Target, _Written]:
        from reasoner.formats import timeml

        document, notes = self._labelled(timeml.loads(data, file, during=self.during))
        to = self._target(Target(document.variant), Target(document.variant))
        if to in _EXTENSIONS:
            losses = Losses()
            labelled = networks.from_timeml(document, losses, with_dates=to is Target.TURTLE)
            data, lost = self._write(labelled, to, file, losses)
        else:
            data, lost = timeml.convert(document, to)
        return to, (data, notes + lost)

    def _labelled(self, document: timeml.Document) -> tuple[timeml.Document, list[Finding]]:
        if not self.model:
            return document, []
        document = self.model.label(document)
        message = "the model has no relType for this link that can hold, so it stays untyped"
        return document, [
            Finding.at(link.source, "time/untyped-link", Severity.WARNING, message)
            for link in document.links
            if not link.kind
        ]

    def _from_csp(self, data: bytes, file: str, to: Target) -> _Written:
        from reasoner.formats import csp

        document, losses = csp.loads(data, file), Losses()
        for fault in document.findings[:1]:
            raise InputError(fault.message, file=file, line=fault.line, column=fault.column)
        if to is Target.CSP:
            return decode(data, file).encode(), []
        return self._write(networks.from_csp(document, losses), to, file, losses)

    def _from_rdf(self, data: bytes, file: str, to: Target) -> _Written:
        from reasoner.formats import rdf

        if to is Target.TURTLE:
            raise UnsupportedFormatError("it is RDF already", file=file)
        losses = Losses()
        return self._write(networks.from_rdf(rdf.loads(data, file), losses), to, file, losses)

    def _write(
        self, labelled: networks.Labelled, to: Target, file: str, losses: Losses
    ) -> _Written:
        network, labels = labelled
        if to is Target.TURTLE:
            from reasoner.formats import owltime

            return owltime.dumps(network, labels).encode(), losses.findings()
        if to is Target.CSP:
            from reasoner.formats import csp

            for _ in labels.keys() - {*network.intervals}:
                losses.add("an interval with no link is dropped", Source(file))
            return csp.dumps(network, PurePath(file).stem).encode(
                errors="replace"
            ), losses.findings()
        from reasoner.formats import timeml

        variant, during = timeml.Variant(to), timeml.During(self.during)
        data, lost = timeml.from_network(network, labels, file, variant, during)
        return data, losses.findings() + lost


def _named(name: str) -> Target:
    aliases = {"ttl": Target.TURTLE, "owltime": Target.TURTLE, "tml": Target.TIMEML}
    plain = name.lower().replace("-", "")
    try:
        return aliases.get(plain) or Target(plain)
    except ValueError:
        raise InputError(f'"{name}" is not one of the formats {", ".join(Target)}') from None


def _extension_of(target: str) -> str:
    if (extension := PurePath(target).suffix.lower()) not in (*_EXTENSIONS.values(), *_OF_TIMEML):
        message = f"the extension names no format; choose one with --to: {', '.join(Target)}"
        raise InputError(message, file=target or '""')
    return extension


def _renamed(name: PurePath, to: Target) -> PurePath:
    name = name.with_suffix("") if name.suffix.lower() == ".gz" else name
    return name.with_suffix(_EXTENSIONS.get(to, ".tml"))


def _load_model(path: str | os.PathLike[str]) -> LinkModel:
    from reasoner.learning import LinkModel

    return LinkModel.load(path)


def _failure(error: ReasonerError, file: str, is_stray: bool) -> Finding:
    located = error if isinstance(error, InputError) else InputError(str(error))
    source = Source(located.file or file, located.line, located.column)
    if is_stray:
        return Finding.at(source, "file/skipped", Severity.WARNING, located.message)
    return Finding.at(source, "convert/failed", Severity.ERROR, located.message)
