"""The graph as a file."""

from __future__ import annotations

import gzip
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path

from reasoner.errors import InputError
from reasoner.formats.rdf import dumps
from reasoner.formats.syntaxes import Syntax
from reasoner.knowledge.contents import Contents
from reasoner.knowledge.loading.files import write_bytes
from reasoner.rdf import PREFIXES, Term, Triple, graph_name

_OF_DATASETS = (Syntax.NQUADS, Syntax.TRIG)


def export(contents: Contents, format: str, *, stated: bool, assume: bool) -> bytes:
    """In N-Quads and TriG, each source is also a named graph, as it is for SPARQL."""
    syntax = Syntax.named(format)
    quads = _stated(contents, assume)
    statements: Iterable[tuple[Term, ...]]
    if stated:
        statements = quads if syntax in _OF_DATASETS else (quad[:3] for quad in quads)
    else:
        triples = contents.dataset(assume=assume).triples()
        statements = chain(triples, quads) if syntax in _OF_DATASETS else triples
    prefixes = dict(PREFIXES)
    for source in contents.graphs:
        prefixes |= source.document.prefixes
    return dumps(statements, format, prefixes)


def format_for(output: str | None, format: str | None) -> str:
    """Choose a syntax by its name, or else by a file's extension.

    >>> print(format_for("out.nq.gz", None), format_for(None, None))
    nquads turtle
    """
    if format is not None or output is None:
        return Syntax.named(format or "turtle")
    if syntax := Syntax.of_file(output):
        return syntax
    raise InputError("the extension names no RDF syntax; choose one with --format", file=output)


def save(data: bytes, path: Path) -> None:
    write_bytes(path, gzip.compress(data, mtime=0) if path.suffix.lower() == ".gz" else data)


def _stated(contents: Contents, assume: bool) -> Iterator[tuple[Term, ...]]:
    stated: Mapping[str, Iterable[Triple]] = {each.file: each.document for each in contents.graphs}
    if contents.texts or contents.annotated or contents.ucca:  # RDF alone needs no reasoning
        stated = contents.dataset(assume=assume).stated()
    for file, triples in stated.items():
        graph = graph_name(file)
        yield from ((*triple, graph) for triple in triples)
