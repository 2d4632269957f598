"""Files and folders from one format to another."""

from __future__ import annotations

import gzip
import os
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, TypeAlias

from reasoner.errors import InputError, ReasonerError
from reasoner.evidence import Finding, Severity, Source
from reasoner.formats import catalogs
from reasoner.formats.decoding import decode
from reasoner.formats.detection import Format, UnsupportedFormatError, check_extension, detect
from reasoner.formats.losses import Losses
from reasoner.formats.syntaxes import Syntax
from reasoner.knowledge import networks
from reasoner.knowledge.files import files_in, identity, read_bytes, write_bytes
from reasoner.knowledge.sources import during_reading

if TYPE_CHECKING:
    from reasoner.formats import rdf, timeml
    from reasoner.learning import LinkModel

_Written: TypeAlias = tuple[bytes, list[Finding]]


class Target(StrEnum):
    TIMEML = "timeml"
    TEMPEVAL1 = "tempeval1"
    TEMPEVAL3 = "tempeval3"
    CSP = "csp"


_Format: TypeAlias = Target | Syntax
_OF_TIMEML = (".tml", ".timeml", ".xml")
_NAMES = ", ".join((*Target, *Syntax))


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
    if is_folder:
        files = [file for file in files if PurePath(file).name != catalogs.NAME]
    job = _Job(
        to=_named(to) if to else None if is_into_folder else _of_extension(target),
        is_timeml=not is_into_folder and PurePath(target).suffix.lower() in _OF_TIMEML,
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
            is_zipped = path.suffix.lower() == ".gz"
            if is_zipped and not isinstance(format_, Syntax):
                raise InputError("only RDF is written gzipped", file=file)
            write_bytes(path, gzip.compress(data, 6, mtime=0) if is_zipped else data)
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

    to: _Format | None
    is_timeml: bool
    """Whether the target's extension asks for TimeML, in no particular variant."""
    during: str
    model: LinkModel | None

    def run(self, file: str) -> tuple[_Format, _Written]:
        check_extension(file)
        found = detect(data := read_bytes(file), file)
        if found is Format.TIMEML:
            return self._from_timeml(data, file)
        if found not in (Format.CSP, Format.RDF):
            raise UnsupportedFormatError(f"{found} cannot be converted", file=file)
        if self.model:
            message = f"a model types the links of TimeML, and this is {found}"
            raise UnsupportedFormatError(message, file=file)
        to = self.to or (Target.TIMEML if self.is_timeml else None)
        if found is Format.RDF:
            return self._from_rdf(data, file, to)
        return to or Target.CSP, self._from_csp(data, file, to or Target.CSP)

    def _from_timeml(self, data: bytes, file: str) -> tuple[_Format, _Written]:
        from reasoner.formats import timeml

        document, notes = self._labelled(timeml.loads(data, file, during=self.during))
        to = self.to or Target(document.variant)
        if to is Target.CSP or isinstance(to, Syntax):
            losses = Losses()
            labelled = networks.from_timeml(document, losses, with_dates=to is not Target.CSP)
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

    def _from_csp(self, data: bytes, file: str, to: _Format) -> _Written:
        from reasoner.formats import csp

        document, losses = csp.loads(data, file), Losses()
        for fault in document.findings[:1]:
            raise InputError(fault.message, file=file, line=fault.line, column=fault.column)
        if to is Target.CSP:
            return decode(data, file).encode(), []
        return self._write(networks.from_csp(document, losses), to, file, losses)

    def _from_rdf(self, data: bytes, file: str, to: _Format | None) -> tuple[_Format, _Written]:
        from reasoner.formats import rdf

        losses = Losses()
        if isinstance(to, Target):
            document = rdf.loads(data, file)
            data, lost = self._write(networks.from_rdf(document, losses), to, file, losses)
            return to, (data, rdf.findings(document) + lost)
        quads = rdf.load_quads(data, file)
        data = _rewritten(quads, to := to or quads.syntax, losses)
        return to, (data, rdf.findings(quads.document) + losses.findings())

    def _write(
        self, labelled: networks.Labelled, to: _Format, file: str, losses: Losses
    ) -> _Written:
        network, labels = labelled
        if isinstance(to, Syntax):
            from reasoner.formats import owltime, rdf

            data = owltime.dumps(network, labels).encode()
            if to is not Syntax.TURTLE:
                data = _rewritten(rdf.load_quads(data, file), to, losses)
            return data, losses.findings()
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


def _rewritten(quads: rdf.Quads, to: Syntax, losses: Losses) -> bytes:
    from reasoner.formats import rdf, rdfxml
    from reasoner.rdf import PREFIXES

    whole = Source(quads.document.file)
    if not to.has_graphs:
        for _ in {each[3] for each in quads.statements if len(each) > 3}:
            losses.add("a named graph is merged into the default graph", whole)
    if any(f"<{quads.base}" in term for each in quads.statements for term in each):
        losses.add(f"relative IRIs are resolved against <{quads.base}>; declare a base", whole)
    kept = []
    for each in quads.statements:
        triple = each[0], each[1], each[2]
        if to is Syntax.RDFXML and (what := rdfxml.obstacle(triple)):
            source = quads.document.source(triple) if triple in quads.document else whole
            losses.add(f"a triple is dropped, since RDF/XML cannot hold {what}", source)
        else:
            kept.append(each)
    return rdf.dumps(kept, to, {**PREFIXES, **quads.document.prefixes})


def _named(name: str) -> _Format:
    plain = name.lower().replace("-", "")
    if plain in (*Target, "tml"):
        return Target.TIMEML if plain == "tml" else Target(plain)
    try:
        return Syntax.TURTLE if plain == "owltime" else Syntax.named(name)
    except InputError:
        raise InputError(f'"{name}" is not one of the formats {_NAMES}') from None


def _of_extension(target: str) -> _Format | None:
    """The format that a name asks for. TimeML is None, since each file keeps its own variant."""
    extension = PurePath(target).suffix.lower()
    if extension in _OF_TIMEML:
        return None
    if found := Target.CSP if extension == ".csp" else Syntax.of_file(target):
        return found
    message = f"the extension names no format; choose one with --to: {_NAMES}"
    raise InputError(message, file=target or '""')


def _renamed(name: PurePath, to: _Format) -> PurePath:
    name = name.with_suffix("") if name.suffix.lower() == ".gz" else name
    if isinstance(to, Syntax):
        return name.with_suffix(to.extension)
    return name.with_suffix(".csp" if to is Target.CSP else ".tml")


def _load_model(path: str | os.PathLike[str]) -> LinkModel:
    from reasoner.learning import LinkModel

    return LinkModel.load(path)


def _failure(error: ReasonerError, file: str, is_stray: bool) -> Finding:
    located = error if isinstance(error, InputError) else InputError(str(error))
    source = Source(located.file or file, located.line, located.column)
    if is_stray:
        return Finding.at(source, "file/skipped", Severity.WARNING, located.message)
    return Finding.at(source, "convert/failed", Severity.ERROR, located.message)
