"""Which sources a knowledge base holds, and which of them a path means."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePath

from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity, Source
from reasoner.formats.detection import Format

TOLD = "<told>"


@dataclass(frozen=True)
class Place:
    """A file or folder as the user wrote it, and where that is."""

    name: str
    location: str

    @classmethod
    def of(cls, path: str) -> Place:
        # Links are not followed, so that a file stays inside the folder that it was loaded from.
        return cls(path, os.path.normpath(Path(path).absolute()))


@dataclass(frozen=True)
class Entry:
    """All that is recorded of a source, apart from its bytes."""

    file: str
    """The name by which proofs cite it."""
    location: str
    """Its absolute path when it was added. No two entries share one."""
    format: Format | None = None
    sha256: str = ""
    size: int = 0
    date: str | None = None
    during: str | None = None
    skipped: str | None = None
    """Why it was not read, if it is a file of no known format in a folder."""
    is_imported: bool = False
    """Whether it is held only because another source imports it."""
    imports: tuple[str, ...] = ()
    """The locations of the sources that it imports."""
    missing: tuple[Finding, ...] = ()
    """Its imports that were not found."""
    standalone: str | None = None
    """For JSON-LD with contexts in other files, the hash of a copy that has them pasted in."""
    relocation: str | None = None
    """Where it is now, if it has been moved or copied along with its store."""

    @cached_property
    def key(self) -> str:
        """A hash of all that its parsing depends on."""
        content = self.standalone or self.sha256
        return _hash((self.file, str(self.format), content, self.date, self.during))


@dataclass(frozen=True)
class Catalog:
    entries: tuple[Entry, ...] = ()
    told: tuple[str, ...] = ()

    @cached_property
    def by_location(self) -> dict[str, Entry]:
        return {each.location: each for each in self.entries}

    @property
    def hashes(self) -> set[str]:
        """The hashes of all the bytes that it needs."""
        return {
            sha256 for each in self.entries for sha256 in (each.sha256, each.standalone) if sha256
        }

    @cached_property
    def told_key(self) -> str:
        return _hash(self.told)

    @cached_property
    def text_keys(self) -> frozenset[str]:
        """The keys of all the English."""
        keys = [each.key for each in self.entries if each.format is Format.TEXT]
        return frozenset([*keys, self.told_key] if self.told else keys)

    def listing(self) -> Iterator[dict[str, object]]:
        """Describe each source, for JSON."""
        entries = [each for each in self.entries if each.format]
        if self.told:
            data = "\n".join(self.told).encode(errors="replace")
            entries.append(
                Entry(TOLD, TOLD, Format.TEXT, hashlib.sha256(data).hexdigest(), len(data))
            )
        for each in entries:
            yield {
                "file": each.file,
                "location": each.location,
                "format": each.format,
                "bytes": each.size,
                "sha256": each.sha256,
                "date": each.date,
                "during": each.during,
                "imported": each.is_imported,
            }

    def name_for(self, place: Place, sha256: str) -> str:
        """Cite a file as it was written, unless that is the name of another."""
        other = self._by_name.get(PurePath(place.name))
        is_free = other is None or _is_same(other, place, sha256)
        return place.name if is_free else place.location

    def adding(self, roots: Sequence[Place], new: Sequence[Entry]) -> Catalog:
        """Put new entries in place of all that came from some files and folders."""
        within = {each.location for each in self._within(roots)}
        added = {each.location: each for each in new}
        by_name = {PurePath(each.file): each for each in new}
        moves: dict[str, str] = {}
        kept = []
        for old in self.entries:
            namesake = by_name.get(PurePath(old.file))
            if namesake and _is_same(old, Place(namesake.file, namesake.location), namesake.sha256):
                moves[old.location] = namesake.location
            if successor := added.get(moves.get(old.location, old.location)):
                if not old.is_imported:
                    added[successor.location] = replace(successor, is_imported=False)
            elif old.location not in within:
                kept.append(replace(old, file=old.location) if namesake else old)
        if moves:
            kept = [
                replace(each, imports=tuple(moves.get(old, old) for old in each.imports))
                for each in kept
            ]
        return replace(self, entries=_needed([*kept, *added.values()]))

    def telling(self, text: str) -> Catalog:
        return replace(self, told=(*self.told, text))

    def without(self, places: Sequence[Place]) -> Catalog:
        """Drop files, folders or what was told, and the imports that only they brought."""
        gone = {each.location for place in places if place.name != TOLD for each in self._at(place)}
        told = () if any(place.name == TOLD for place in places) else self.told
        return Catalog(_needed(each for each in self.entries if each.location not in gone), told)

    def import_findings(self, entry: Entry) -> Iterator[Finding]:
        """The imports of a source that were not found, or have since been removed."""
        yield from (replace(each, file=entry.file) for each in entry.missing)
        for location in entry.imports:
            if location not in self.by_location:
                message = f"it imports {PurePath(location).name}, which has been removed"
                yield Finding.at(
                    Source(entry.file), "owl/import-missing", Severity.WARNING, message
                )

    def _at(self, place: Place) -> list[Entry]:
        """Find sources by where they were, or else by how they are cited."""
        if exact := self.by_location.get(place.location):
            return [exact]
        name = PurePath(place.name)
        found = [*self._within([place])] if place.name else []
        if not found and name.parts:
            found = [each for each in self.entries if PurePath(each.file).is_relative_to(name)]
        if not found:
            raise InputError("nothing was loaded from there", file=place.name or '""')
        return found

    def _within(self, roots: Sequence[Place]) -> Iterator[Entry]:
        locations = {PurePath(root.location) for root in roots}
        names = {PurePath(root.name) for root in roots}
        for each in self.entries:
            if _is_under(each.location, locations) or (
                each.relocation
                and _is_under(each.relocation, locations)
                and _is_under(each.file, names)
            ):
                yield each

    @cached_property
    def _by_name(self) -> dict[PurePath, Entry]:
        return {PurePath(each.file): each for each in self.entries}


def _hash(parts: tuple[str | None, ...]) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _is_same(entry: Entry, namesake: Place, sha256: str) -> bool:
    """Whether a file with an entry's name is a version of it, and not merely called the same."""
    return namesake.location in (entry.location, entry.relocation) or sha256 == entry.sha256


def _is_under(path: str, roots: set[PurePath]) -> bool:
    return (pure := PurePath(path)) in roots or not roots.isdisjoint(pure.parents)


def _needed(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Keep the sources that were asked for and all that they import, in order of name."""
    unreached = {each.location: each for each in entries}
    needed = [
        unreached.pop(each.location) for each in [*unreached.values()] if not each.is_imported
    ]
    for entry in needed:
        needed += [unreached.pop(each) for each in entry.imports if each in unreached]
    return tuple(sorted(needed, key=lambda each: each.file))
