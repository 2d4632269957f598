"""SPARQL's JSON results as rows of terms, with Virtuoso's departures from the standard undone."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import TypeAlias
from urllib.parse import quote

from reasoner import rdf
from reasoner.errors import EndpointError, InputError
from reasoner.linking.endpoint.transport import is_html
from reasoner.rdf import XSD, Term

Row: TypeAlias = Mapping[str, Term]
"""The term of each variable that is bound."""

EXACT = "_exact"
"""Virtuoso rounds a double to six digits, but not its STR. Select that as ?x_exact to mend ?x."""

_DATED = {XSD.date, XSD.dateTime, XSD.gYear, XSD.gYearMonth}
_SHORT_YEAR = re.compile(r"^-(\d{1,3})(?!\d)")
_NOT_IN_AN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\\[\]]|%(?![0-9A-Fa-f]{2})')


def rows_of(body: bytes, url: str) -> list[Row]:
    try:
        bindings = json.loads(body)["results"]["bindings"]
        if not isinstance(bindings, list):
            raise TypeError
        return [_row(each) for each in bindings]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise EndpointError(url, _fault(body)) from None


def _fault(body: bytes) -> str:
    if not body.strip():
        return "the reply is empty"
    if not body.lstrip().startswith(b"{") and is_html(body):
        return "the reply is an HTML page, not SPARQL results; is this the endpoint's own URL?"
    return "the reply is not SPARQL results in JSON, or is cut short"


def _row(binding: Mapping[str, Mapping[str, str]]) -> Row:
    return {
        name: _term(cell, binding.get(name + EXACT, cell)["value"])
        for name, cell in binding.items()
        if not name.endswith(EXACT)
    }


def _term(cell: Mapping[str, str], exact: str) -> Term:
    match cell["type"]:
        case "uri":
            return _iri(cell["value"])
        case "bnode":
            return f"_:b{cell['value'].encode().hex()}"
        case "literal" | "typed-literal" if "xml:lang" in cell:
            return rdf.literal(cell["value"], language=cell["xml:lang"])
        case "literal" | "typed-literal":
            datatype = _iri(cell["datatype"]) if "datatype" in cell else XSD.string
            return rdf.literal(_lexical(exact, datatype), datatype=datatype)
    raise ValueError(cell["type"])


def _lexical(text: str, datatype: Term) -> str:
    if datatype == XSD.boolean:
        return {"1": "true", "0": "false"}.get(text, text)
    if datatype in _DATED:
        return _SHORT_YEAR.sub(lambda year: f"-{year[1]:0>4}", text)
    return text


def _iri(address: str) -> Term:
    """Virtuoso stores any string as an IRI, and one bad link should not spoil a whole result."""
    for each in (address, _NOT_IN_AN_IRI.sub(lambda char: quote(char[0]), address)):
        try:
            return rdf.iri(each)
        except InputError:
            continue
    return rdf.iri(f"{rdf.PREFIXES['r']}malformed:{quote(address, safe='')}")
