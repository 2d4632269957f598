"""RDF terms, each held as the string that N-Triples writes for it.

Strings hash, compare and sort quickly, and the first character tells the kind of term.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import TypeAlias

import pyoxigraph

from reasoner.errors import InputError

Term: TypeAlias = str
Triple: TypeAlias = tuple[Term, Term, Term]

PREFIXES: Mapping[str, str] = {
    "dcterms": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "nif": "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "r": "urn:reasoner:",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "time": "http://www.w3.org/2006/time#",
    "ucca": "urn:reasoner:ucca:",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}

_LOCAL_NAME = re.compile(r"\w([\w.-]*\w)?")


def iri(address: str) -> Term:
    """Make the term for an absolute IRI."""
    try:
        return str(pyoxigraph.NamedNode(address))
    except ValueError as error:
        raise InputError(f"{address!r} is not an IRI: {error}") from None


def literal(text: str, *, datatype: Term | None = None, language: str | None = None) -> Term:
    """Make the term for a literal. Any text is safe.

    >>> print(literal('say "hi"', language="en"))
    "say \\"hi\\""@en
    """
    kind = pyoxigraph.NamedNode(value(datatype)) if datatype else None
    return str(pyoxigraph.Literal(text, datatype=kind, language=language))


def is_iri(term: Term) -> bool:
    return term.startswith("<")


def is_blank(term: Term) -> bool:
    return term.startswith("_:")


def is_literal(term: Term) -> bool:
    return term.startswith('"')


def value(term: Term) -> str:
    """The address of an IRI, the text of a literal or the id of a blank node."""
    if is_literal(term):
        # Canonical N-Triples uses only escapes that JSON has too.
        return str(json.loads(term[: term.rindex('"') + 1], strict=False))
    return term[1:-1] if is_iri(term) else term[2:]


def language(term: Term) -> str | None:
    """The language tag of a literal that has one."""
    suffix = term.rpartition('"')[2]
    return suffix[1:] if suffix.startswith("@") else None


def datatype_of(term: Term) -> Term | None:
    """The datatype of a literal that is written with one."""
    suffix = term.rpartition('"')[2]
    return suffix[2:] if suffix.startswith("^^") else None


def local_name(term: Term) -> str:
    """The last part of an IRI.

    >>> local_name("<http://example.org/assets#locatedIn>")
    'locatedIn'
    """
    return re.split("[/#:]", value(term).rstrip("/#:"))[-1]


def expand(name: str, prefixes: Mapping[str, str] = PREFIXES) -> Term:
    """Make the term for a prefixed name.

    >>> expand("r:memberOf")
    '<urn:reasoner:memberOf>'
    """
    prefix, colon, local = name.partition(":")
    if not colon or prefix not in prefixes:
        raise InputError(f"{name!r} does not start with a known prefix")
    return iri(prefixes[prefix] + local)


def shorten(term: Term, prefixes: Mapping[str, str] = PREFIXES) -> str:
    """Write a term as a prefixed name, if a prefix fits it.

    >>> shorten("<http://example.org/atlas>", {"ex": "http://example.org/"})
    'ex:atlas'
    """
    names = [
        f"{prefix}:{local}"
        for prefix, namespace in prefixes.items()
        if term.startswith(f"<{namespace}")
        and _LOCAL_NAME.fullmatch(local := term[len(namespace) + 1 : -1])
    ]
    return min(names, key=lambda name: (len(name), name), default=term)
