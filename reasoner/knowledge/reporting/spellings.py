"""Which file is meant by a path that was written down in another folder, or on another machine."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize


class Spellings:
    """Recorded paths. A relative one is tried from the working directory and from `folder`."""

    def __init__(self, names: Iterable[str], folder: Path) -> None:
        self._by_place: dict[Path, list[str]] = defaultdict(list)
        self._lost: dict[str, list[str]] = defaultdict(list)
        for name in names:
            places = _places(name, folder)
            for place in places:
                self._by_place[place].append(name)
            if not any(map(os.path.lexists, places)):
                self._lost[_parts(name)[-1]].append(name)

    def of(self, file: str) -> list[str]:
        """The recorded paths that lead to a file, or else the one that ends most like it.

        Only a path that leads nowhere is matched by its end, and only if the whole of one path
        is the end of the other: `data/a.tml` is `/ci/data/a.tml`, but is not `test/a.tml`.
        """
        if names := self._by_place.get(_real(file)):
            return names
        whole, given = _parts(str(Path(file).absolute())), _parts(_relative(file))
        overlaps = {
            name: _overlap(whole, _parts(name)) or _overlap(_parts(name), given)
            for name in self._lost.get(whole[-1], ())
        }
        longest = max(overlaps.values(), default=0)
        best = [name for name, overlap in overlaps.items() if overlap == longest > 0]
        return best if len({*map(_parts, best)}) == 1 else []

    def under(self, paths: Iterable[str]) -> set[str]:
        """The recorded paths that lead into some folders, whether or not a file is there."""
        folders = {*map(_real, paths)}
        return {
            name
            for place, names in self._by_place.items()
            if not folders.isdisjoint(place.parents)
            for name in names
        }


def _places(name: str, folder: Path) -> set[Path]:
    with suppress(ValueError):  # no path has a NUL in it
        spellings = name, name.replace("\\", "/")
        return {_real(base / each) for base in (Path(), folder) for each in spellings}
    return set()


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def _relative(file: str) -> str:
    with suppress(ValueError):  # on another drive
        return os.path.relpath(file)
    return file


def _parts(name: str) -> tuple[str, ...]:
    # macOS may spell an accent as a character of its own.
    parts = posixpath.normpath(normalize("NFC", name).replace("\\", "/")).split("/")
    return tuple(part for part in parts if part not in ("", "..")) or ("",)


def _overlap(path: tuple[str, ...], ending: tuple[str, ...]) -> int:
    return len(ending) if path[-len(ending) :] == ending else 0
