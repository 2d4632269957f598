"""Which files are read, and where each is written."""

from __future__ import annotations

import gzip
import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PurePath

from reasoner.errors import InputError
from reasoner.formats import catalogs
from reasoner.formats.syntaxes import Syntax
from reasoner.knowledge.conversion import targets
from reasoner.knowledge.conversion.job import Converted
from reasoner.knowledge.loading.files import files_in, identity, read_bytes, write_bytes

_JSON = (".jsonld", ".json", "")
_JOINABLE = (".mrp", ".ucca")
"""Files of these kinds can be put end to end, so one can take a whole folder."""


class Paths:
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
