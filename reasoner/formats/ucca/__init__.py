"""UCCA's file formats. Each is a package with `loads` and `dumps`."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from importlib import import_module
from pathlib import PurePath
from typing import TYPE_CHECKING

from reasoner.errors import InputError

if TYPE_CHECKING:
    from reasoner.ucca import Passage

__all__ = ["dumps", "loads"]


class Notation(StrEnum):
    XML = "xml"
    MRP = "mrp"
    BRACKETS = "brackets"

    @classmethod
    def of_file(cls, file: str) -> Notation:
        by_extension = {".mrp": cls.MRP, ".ucca": cls.BRACKETS}
        return by_extension.get(PurePath(file).suffix.lower(), cls.XML)


def loads(data: bytes, file: str) -> list[Passage]:
    """Read the passages of a file, in the notation that its name gives."""
    module = import_module(f"{__name__}.{Notation.of_file(file)}")
    passages: list[Passage] = module.loads(data, file)
    if not passages:
        raise InputError("there is no passage in this file", file=file)
    return passages


def dumps(passages: Iterable[Passage], notation: str) -> bytes:
    """Write passages as "xml", "mrp" or "brackets"."""
    data: bytes = import_module(f"{__name__}.{Notation(notation)}").dumps(passages)
    return data
