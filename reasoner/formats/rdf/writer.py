"""Triples and quads in any syntax, in a fixed order."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

import pyoxigraph
from pyoxigraph import RdfFormat

from reasoner.formats.rdf import jsonld, rdfxml
from reasoner.formats.rdf.reader import OXIGRAPH_FORMATS
from reasoner.formats.syntaxes import Syntax
from reasoner.rdf import RDF, Term

_PREFIX_NAME = re.compile(r"([A-Za-z]([\w.-]*[\w-])?)?", re.ASCII)


def dumps(
    triples: Iterable[tuple[Term, ...]], syntax: str, prefixes: Mapping[str, str] | None = None
) -> bytes:
    """Write triples in a fixed order, with those of the prefixes that they use.

    A fourth term names a triple's graph. Graphs are merged in a syntax that has none.

    >>> print(dumps([("<urn:x:a>", RDF.type, "<urn:x:B>")], "turtle", {"x": "urn:x:"}).decode())
    @prefix x: <urn:x:> .
    x:a a x:B .
    <BLANKLINE>
    """
    chosen, is_a = Syntax.named(syntax), RDF.type
    statements = sorted(
        {each if chosen.has_graphs else each[:3] for each in triples},
        key=lambda each: (each[3:], each[0], each[1] != is_a, each),
    )
    lines = "".join(f"{' '.join(each)} .\n" for each in statements)
    if chosen in (Syntax.NTRIPLES, Syntax.NQUADS):
        return lines.encode()
    used = {
        name: address
        for name, address in sorted((prefixes or {}).items())
        if _PREFIX_NAME.fullmatch(name) and ":" in address and f"<{address}" in lines
    }
    if chosen is Syntax.JSONLD:
        return jsonld.dumps(statements, used)
    if chosen is Syntax.RDFXML:
        return rdfxml.dumps(((s, p, o) for s, p, o in statements), used)
    quads = pyoxigraph.parse(lines, RdfFormat.N_QUADS, lenient=True)
    return pyoxigraph.serialize(quads, format=OXIGRAPH_FORMATS[chosen], prefixes=used) or b""
