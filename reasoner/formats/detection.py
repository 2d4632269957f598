"""Which format a file is in: by its extension, or by its root element if that is only .xml."""

from __future__ import annotations

from enum import StrEnum
from io import BytesIO
from pathlib import PurePath

from reasoner.errors import InputError


class Format(StrEnum):
    TEXT = "text"
    TIMEML = "TimeML"
    RDF = "RDF"
    CSP = "CSP"


_RDF_EXTENSIONS = (".ttl", ".nt", ".nq", ".trig", ".rdf", ".rdfs", ".owl")
_BY_EXTENSION = {
    **dict.fromkeys((".txt", ".text", ".md", ".markdown"), Format.TEXT),
    **dict.fromkeys((".tml", ".timeml"), Format.TIMEML),
    **dict.fromkeys(_RDF_EXTENSIONS, Format.RDF),
    ".csp": Format.CSP,
}
_BY_ROOT = {"TimeML": Format.TIMEML, "TempEval": Format.TIMEML, "RDF": Format.RDF}
_OTHER_ROOTS = {"root": "UCCA", "benchmark": "WebNLG", "Ontology": "OWL/XML"}


class UnsupportedFormatError(InputError):
    """A file that may be sound, in a format that is not read."""


def has_known_extension(file: str) -> bool:
    return _extension(file) in (*_BY_EXTENSION, ".xml")


def check_extension(file: str) -> None:
    """Refuse a file that its name alone rules out, so that it need not be opened."""
    if not has_known_extension(file):
        known = ", ".join(sorted([*_BY_EXTENSION, ".xml"]))
        raise UnsupportedFormatError(f"the extension is not one of {known}", file=file)


def detect(data: bytes, file: str) -> Format:
    """Name a file's format.

    >>> print(detect(b"<TimeML/>", "story.XML"))
    TimeML
    """
    check_extension(file)
    if found := _BY_EXTENSION.get(_extension(file)):
        return found
    root = _root_element(data, file)
    if root in _BY_ROOT:
        return _BY_ROOT[root]
    kind = _OTHER_ROOTS.get(root, f"XML with the root <{root}>")
    raise UnsupportedFormatError(
        f"{kind} cannot be read: an .xml file must hold TimeML or RDF/XML", file=file
    )


def _extension(file: str) -> str:
    """The extension in lower case. Only RDF may be gzipped."""
    unzipped = PurePath(file.lower().removesuffix(".gz")).suffix
    return unzipped if unzipped in _RDF_EXTENSIONS else PurePath(file.lower()).suffix


def _root_element(data: bytes, file: str) -> str:
    from lxml import etree

    # Faults after the root's tag are left to the format's own reader, which can say more.
    events = etree.iterparse(BytesIO(data), ("start",), resolve_entities=False, recover=True)
    try:
        _, root = next(events)
    except (etree.XMLSyntaxError, StopIteration):
        raise InputError("this is not XML: it has no root element", file=file, line=1) from None
    return str(root.tag).rpartition("}")[2].rpartition(":")[2]
