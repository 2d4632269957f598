"""The notes that let a worker read a file which it does not have."""

from contextlib import suppress

from reasoner.errors import InputError
from reasoner.formats import disk
from reasoner.formats.detection import check_extension
from reasoner.knowledge.loading.files import read_bytes, real_path
from reasoner.knowledge.loading.importing import with_imports
from reasoner.knowledge.loading.sources import load_source


def note_file(file: str, notes: disk.Notes) -> None:
    """Enough for most files, and costs no parsing."""
    with disk.using(notes, has_disk=True), suppress(InputError):
        real_path(file)
        check_extension(file)
        read_bytes(file)


def note_references(file: str, notes: disk.Notes) -> None:
    """Add the imports and JSON-LD contexts, to any depth. Only parsing can find them."""
    with disk.using(notes, has_disk=True), suppress(InputError):
        with_imports([load_source(file)])
