"""Which format a file is in: by its extension, or by its content where that does not say."""

from __future__ import annotations

import os
import re
from enum import StrEnum
from io import BytesIO
from pathlib import Path, PurePath

from reasoner.errors import InputError
from reasoner.formats import syntaxes
from reasoner.formats.decoding import head_of
from reasoner.formats.disk import consults_disk


class Format(StrEnum):
    TEXT = "text"
    TIMEML = "TimeML"
    UCCA = "UCCA"
    RDF = "RDF"
    CSP = "CSP"
    RULES = "rules"
    CORRECTIONS = "corrections"
    GLOSSARY = "glossary"


_BY_EXTENSION = {
    **dict.fromkeys((".txt", ".text", ".md", ".markdown"), Format.TEXT),
    **dict.fromkeys((".tml", ".timeml"), Format.TIMEML),
    **dict.fromkeys(syntaxes.EXTENSIONS, Format.RDF),
    **dict.fromkeys((".mrp", ".ucca"), Format.UCCA),
    ".csp": Format.CSP,
    ".rules": Format.RULES,
    ".corrections": Format.CORRECTIONS,
}
TABLES = (".csv", ".tsv")
_TOLD_BY_CONTENT = ("", ".json", ".gz", *TABLES)
_NAMING = "under a name that gives its format, such as notes.txt for English"
_BY_ROOT = {"TimeML": Format.TIMEML, "TempEval": Format.TIMEML, "RDF": Format.RDF}
_OTHER_ROOTS = {"Ontology": "OWL/XML"}
_CATALOG_ROOT = "{urn:oasis:names:tc:entity:xmlns:xml:catalog}catalog"
_PASSAGE_START = re.compile(r"\s*(<\?xml[^>]*>\s*)?<root\b[^>]*\spassageID=")
_JSON_LD_KEY = re.compile(r'"@(context|graph|id)"\s*:')


class UnsupportedFormatError(InputError):
    """A file that may be sound, in a format that is not read."""


def has_known_extension(file: str) -> bool:
    return _extension(file) in (*_BY_EXTENSION, ".xml")


def check_extension(file: str) -> None:
    """Refuse a file that its name alone rules out, so that it need not be opened."""
    if has_known_extension(file):
        return
    if _extension(file) not in _TOLD_BY_CONTENT:
        raise _unknown_extension(file)
    if _is_special(file):
        message = f"a source must be an ordinary file, not a pipe or a device; save it {_NAMING}"
        raise UnsupportedFormatError(message, file=file)


@consults_disk
def _is_special(file: str) -> bool:
    return os.path.lexists(file) and not Path(file).is_file()


def detect(data: bytes, file: str) -> Format:
    """Name a file's format. An XML catalog goes with RDF, as a file that states no triples.

    >>> print(detect(b"<TimeML/>", "story.XML"), detect(b"@prefix : <urn:x:> .", "download"))
    TimeML RDF
    """
    check_extension(file)
    extension = _extension(file)
    if extension in TABLES:
        if not _is_glossary(data, file):
            message = 'a table is read only as a glossary, with the columns "term" and "definition"'
            raise UnsupportedFormatError(message, file=file)
        return Format.GLOSSARY
    if extension in _BY_EXTENSION and extension != ".txt":
        if _BY_EXTENSION[extension] is Format.TEXT:
            return _kind_of_text(data, file)
        return _BY_EXTENSION[extension]
    head = head_of(data)
    if syntaxes.TURTLE_START.match(head):
        return Format.RDF
    if extension == ".txt":
        return _kind_of_text(data, file)
    # Some writers put the context last.
    if syntaxes.JSON_START.match(head) and (_JSON_LD_KEY.search(head) or b'"@context"' in data):
        return Format.RDF
    if extension == ".xml":
        # Parsing for the root would add a third to the time that a corpus of passages takes.
        return Format.UCCA if _PASSAGE_START.match(head) else _by_root(data, file)
    if syntaxes.XML_START.match(head) and "/22-rdf-syntax-ns#" in head:
        return Format.RDF
    if extension == ".json":
        raise UnsupportedFormatError('this is not JSON-LD: it has no "@context"', file=file)
    raise _unknown_extension(file)


def _kind_of_text(data: bytes, file: str) -> Format:
    return Format.GLOSSARY if _is_glossary(data, file) else Format.TEXT


def _is_glossary(data: bytes, file: str) -> bool:
    from reasoner.formats.glossary import is_glossary

    return is_glossary(data, file)


def _unknown_extension(file: str) -> UnsupportedFormatError:
    if _extension(file) in (".db", ".sqlite", ".sqlite3"):
        return UnsupportedFormatError("a database is no source; give a store to --store", file=file)
    if not _extension(file):
        message = f"only RDF is read without an extension; save it {_NAMING}"
        return UnsupportedFormatError(message, file=file)
    if _extension(file) == ".gz":
        return UnsupportedFormatError("only RDF is read gzipped; unzip it", file=file)
    known = ", ".join(sorted([*_BY_EXTENSION, *TABLES, ".xml"]))
    return UnsupportedFormatError(f"the extension is not one of {known}", file=file)


def _extension(file: str) -> str:
    """The extension in lower case. Only RDF may be gzipped."""
    unzipped = PurePath(file.lower().removesuffix(".gz")).suffix
    return unzipped if unzipped in syntaxes.EXTENSIONS else PurePath(file.lower()).suffix


def _by_root(data: bytes, file: str) -> Format:
    from lxml import etree

    # Faults after the root's tag are left to the format's own reader, which can say more.
    events = etree.iterparse(BytesIO(data), ("start",), resolve_entities=False, recover=True)
    try:
        _, root = next(events)
    except (etree.XMLSyntaxError, StopIteration):
        raise InputError("this is not XML: it has no root element", file=file, line=1) from None
    name = str(root.tag).rpartition("}")[2].rpartition(":")[2]
    if name in _BY_ROOT:
        return _BY_ROOT[name]
    if name == "root" and ("passageID" in root.attrib or "layerID" in head_of(data)):
        return Format.UCCA
    if root.tag == _CATALOG_ROOT or any(key.endswith("-ns#}about") for key in root.attrib):
        return Format.RDF
    if name == "benchmark":
        message = "WebNLG is no source: only `describe FILE.xml` and `learn templates` read it"
        raise UnsupportedFormatError(message, file=file)
    kind = _OTHER_ROOTS.get(name, f"XML with the root <{name}>")
    raise UnsupportedFormatError(
        f"{kind} cannot be read: an .xml file must hold TimeML, UCCA or RDF/XML", file=file
    )
