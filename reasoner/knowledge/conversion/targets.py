"""The formats that can be written, with their names and extensions."""

from __future__ import annotations

from enum import StrEnum
from pathlib import PurePath
from typing import TypeAlias

from reasoner.errors import InputError
from reasoner.formats.syntaxes import Syntax


class Temporal(StrEnum):
    TIMEML = "timeml"
    TEMPEVAL1 = "tempeval1"
    TEMPEVAL3 = "tempeval3"
    CSP = "csp"


class Ucca(StrEnum):
    XML = "ucca"
    MRP = "mrp"
    BRACKETS = "brackets"
    SVG = "svg"


Target: TypeAlias = Temporal | Ucca | Syntax

OF_TIMEML = (".tml", ".timeml", ".xml")
_EXTENSIONS: dict[Target, str] = {
    Temporal.CSP: ".csp",
    Ucca.XML: ".xml",
    Ucca.MRP: ".mrp",
    Ucca.BRACKETS: ".ucca",
    Ucca.SVG: ".svg",
}
_BY_EXTENSION = {extension: target for target, extension in _EXTENSIONS.items()}
_BY_NAME: dict[str, Target] = {
    **{str(each): each for each in Temporal},
    **{str(each): each for each in Ucca},
    "tml": Temporal.TIMEML,
    "owltime": Syntax.TURTLE,
}
_NAMES = ", ".join((*Temporal, *Ucca, *Syntax))


def named(name: str, extension: str) -> Target:
    """The format of a name. For "ucca", an extension may say which notation."""
    found = _BY_NAME.get(name.lower().replace("-", ""))
    if found is Ucca.XML and isinstance(notation := _BY_EXTENSION.get(extension), Ucca):
        return notation
    try:
        return found or Syntax.named(name)
    except InputError:
        raise InputError(f'"{name}" is not one of the formats {_NAMES}') from None


def of_extension(file: str) -> Target | None:
    """The format that a name asks for, or None where that depends on the source."""
    extension = PurePath(file).suffix.lower()
    if extension in OF_TIMEML:
        return None
    if found := _BY_EXTENSION.get(extension) or Syntax.of_file(file):
        return found
    message = f"the extension names no format; choose one with --to: {_NAMES}"
    raise InputError(message, file=file or '""')


def extension_of(to: Target) -> str:
    return to.extension if isinstance(to, Syntax) else _EXTENSIONS.get(to, ".tml")
