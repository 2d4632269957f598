"""Query results in the formats of SPARQL 1.1, as a table, or for a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from rdflib import BNode, Literal, Variable
from rdflib.query import Result
from rdflib.term import Identifier, Node

from reasoner import rdf
from reasoner.cli.options import ResultFormat
from reasoner.cli.terminal import harmless
from reasoner.errors import InputError
from reasoner.layout import table_text

# Where a formula could start: in a cell, or after a semicolon, which parts cells in much of Europe.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠])""")
_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")


def result_text(result: Result, format: ResultFormat | None, prefixes: Mapping[str, str]) -> str:
    if result.graph is not None:
        if format in (None, ResultFormat.TURTLE):
            return result.graph.serialize(format="turtle")
        result = _as_rows(result)
    if format is ResultFormat.TURTLE:
        raise InputError("only CONSTRUCT and DESCRIBE give Turtle; choose another --format")
    if format is ResultFormat.JSON:
        return _serialize(result, "json") + "\n"
    if result.type == "ASK":
        return "true\n" if result.askAnswer else "false\n"
    if format is ResultFormat.CSV:
        return _serialize(result, "csv")
    names = result.vars or []
    rows = [[binding.get(name) for name in names] for binding in result.bindings]
    if format is ResultFormat.SPREADSHEET:
        return _spreadsheet(names, rows)
    if format is ResultFormat.TSV:
        lines = [[name.n3() for name in names], *([*map(_written, row)] for row in rows)]
        return "".join("\t".join(line) + "\n" for line in lines)
    # A table is for people, and reaches their terminal through a pager too.
    cells = ([harmless(_shown(term, prefixes)) for term in row] for row in rows)
    return table_text(names, cells) + "\n"


def _serialize(result: Result, format: str) -> str:
    return (result.serialize(format=format) or b"").decode()


def _spreadsheet(names: Sequence[str], rows: Iterable[Sequence[Node | None]]) -> str:
    """CSV in which no text is a formula. The byte order mark tells Excel that it is UTF-8."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows([names, *(map(_cell, row) for row in rows)])
    return f"\ufeff{file.getvalue()}"


def _cell(term: Node | None) -> str:
    text = "" if term is None else f"_:{term}" if isinstance(term, BNode) else str(term)
    is_number = isinstance(term, Literal) and term.datatype and _NUMBER.fullmatch(text)
    return text if is_number else _FORMULA.sub("'", text)


def _as_rows(result: Result) -> Result:
    rows = Result("SELECT")
    rows.vars = names = [Variable(name) for name in ("subject", "predicate", "object")]
    triples = cast("Iterable[tuple[Identifier, ...]]", result.graph)
    rows.bindings = [dict(zip(names, triple, strict=True)) for triple in triples]
    return rows


def _written(term: Node | None) -> str:
    """A term as N-Triples writes it, which is always on one line."""
    if isinstance(term, Literal):
        datatype = term.datatype and f"<{term.datatype}>"
        return rdf.literal(str(term), datatype=datatype, language=term.language)
    return "" if term is None else f"_:{term}" if isinstance(term, BNode) else f"<{term}>"


def _shown(term: Node | None, prefixes: Mapping[str, str]) -> str:
    return str(term) if isinstance(term, Literal) else rdf.shorten(_written(term), prefixes)
