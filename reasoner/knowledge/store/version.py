"""A name for all that decides how English is read, so that a stale reading is never used."""

import hashlib
import sys
from functools import cache
from importlib import metadata
from pathlib import Path

from reasoner import resources

_LIBRARIES = ("lark", "markdown-it-py", "numpy")


@cache
def reader_version() -> str:
    """Hash the code, the grammars, the weights and the versions of what they run on."""
    versions = sys.version_info[:2], *map(metadata.version, _LIBRARIES)
    digest = hashlib.sha256(repr(versions).encode())
    for files in (
        Path(resources.__file__).parent.rglob("*.py"),
        resources.GRAMMARS.rglob("*.*"),
        resources.ONTOLOGIES.rglob("*.toml"),
    ):
        for file in sorted(files):
            digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()
