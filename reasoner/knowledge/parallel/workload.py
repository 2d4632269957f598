"""How many processes some input would repay."""

from collections.abc import Iterable
from pathlib import Path

from reasoner.formats.detection import has_known_extension

ENGLISH = (".txt", ".text", ".md", ".markdown")

_BYTES_WORTH_A_PROCESS = 2_000_000
_COST_OF_ENGLISH = 300
"""In bytes of markup, for each character."""


def processes_for_files(files: Iterable[str]) -> int:
    return sum(map(_cost, files)) // _BYTES_WORTH_A_PROCESS


def processes_for_text(characters: int) -> int:
    return characters * _COST_OF_ENGLISH // _BYTES_WORTH_A_PROCESS


def _cost(file: str) -> int:
    path = Path(file)
    try:
        size = path.stat().st_size if has_known_extension(file) else 0
    except OSError:
        return 0
    return size * _COST_OF_ENGLISH if path.suffix.lower() in ENGLISH else size
