"""From a file of any layout to its checked entries."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING

from reasoner.errors import InputError
from reasoner.formats import syntaxes
from reasoner.formats.decoding import decode, head_of
from reasoner.formats.detection import TABLES
from reasoner.formats.glossary import lists, table
from reasoner.formats.glossary.checks import checked
from reasoner.formats.glossary.entries import Glossary

if TYPE_CHECKING:
    from reasoner.rdf import Document

_SEPARATOR = re.compile(r"[:–—|\t=]|\s--?\s|\*\*")


def loads(data: bytes, file: str) -> Glossary:
    """Read a glossary. A faulty entry is a finding, and costs only itself.

    >>> [entry] = loads(b"Our terms\\n\\nTerm;Definition\\nkill;cause to die", "terms.csv").entries
    >>> entry.term, entry.definition, entry.source.line
    ('kill', 'cause to die', 4)
    """
    extension = _extension(file)
    is_rdf = extension in (*syntaxes.EXTENSIONS, ".xml", ".json", ".gz")
    if is_rdf or syntaxes.TURTLE_START.match(head_of(data)):
        from reasoner.formats import rdf

        found = from_graph(rdf.loads(data, file))
        if not (found.entries or found.findings):
            raise InputError("nothing in it has an English label and a skos:definition", file=file)
        return found
    text = decode(data, file)
    if extension in TABLES or _is_table(text, file):
        return checked(table.read(text, file))
    if not (items := lists.read(text, file, is_expected=True)):
        message = 'expected a list of "term: definition", or a table with those two columns'
        raise InputError(message, file=file, line=1)
    taken = {number for each in items for number in each.lines}
    prose = ("" if number in taken else line for number, line in enumerate(text.split("\n")))
    found = checked(each.entry for each in items if each.entry)
    return replace(found, prose="\n".join(prose))


def from_graph(document: Document) -> Glossary:
    from reasoner.formats.glossary import skos

    return replace(checked(skos.read(document)), is_documentation=skos.is_ontology(document))


def is_glossary(data: bytes, file: str) -> bool:
    """Tell a glossary from any other table or text."""
    if _extension(file) in TABLES:
        return table.find_header(head_of(data), file) is not None
    text = decode(data, file)
    return bool(_SEPARATOR.search(text)) and (
        _is_table(text, file) or bool(lists.read(text, file, is_expected=False))
    )


def _is_table(text: str, file: str) -> bool:
    """A spreadsheet saves tab-separated values as .txt."""
    header = _extension(file) not in (".md", ".markdown") and table.find_header(text, file)
    return bool(header and header.delimiter == "\t")


def _extension(file: str) -> str:
    return PurePath(file).suffix.lower()
