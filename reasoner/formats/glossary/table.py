"""A glossary in CSV or TSV."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from reasoner.errors import InputError
from reasoner.evidence import Finding, Source
from reasoner.formats import tables
from reasoner.formats.glossary.entries import Entry, entry

# Each column's headings. Where a table has several of them, the earliest here is the column.
_HEADINGS = {
    "term": ("term", "terms", "headword", "word", "concept"),
    "definition": ("definition", "definitions", "meaning", "gloss"),
    "part": ("part of speech", "pos", "word class"),
    "sense": ("sense", "sense id"),
    "examples": ("example", "examples"),
    "synonyms": ("synonym", "synonyms", "abbreviation", "acronym"),
}
REQUIRED = ("term", "definition")


def names(headings: list[str]) -> list[str]:
    """Name the columns. Those that mean nothing to a glossary get no name."""
    plain = [" ".join(re.findall(r"[^\W_]+", each.lower())) for each in headings]
    if {"term", "terms"} & set(plain) and not set(_HEADINGS["definition"]) & set(plain):
        plain = ["definition" if each == "description" else each for each in plain]
    chosen = {
        next((each for each in spellings if each in plain), None): name
        for name, spellings in _HEADINGS.items()
    }
    return [chosen.get(each, "") for each in plain]


def find_header(text: str, file: str) -> tables.Header | None:
    return tables.find_header(text, file, REQUIRED, names)


def read(text: str, file: str) -> Iterator[Entry | Finding]:
    if not (header := find_header(text, file)):
        message = 'expected a table with the columns "term" and "definition"'
        raise InputError(message, file=file, line=1)
    for line, fields, fault in tables.rows(text, header):
        if fault:
            yield Finding.from_error(InputError(fault, line=line), file)
        elif fields.get("term") or fields.get("definition"):
            yield from_row(fields, Source(file, line, 1))


def from_row(fields: Mapping[str, str], source: Source) -> Entry:
    return entry(
        fields.get("term", ""),
        fields.get("definition", ""),
        source,
        part=fields.get("part", ""),
        sense=fields.get("sense", ""),
        examples=tuple(re.split(r"[\n|;]", fields.get("examples", ""))),
        synonyms=tuple(re.split(r"[\n|;,]", fields.get("synonyms", ""))),
    )
