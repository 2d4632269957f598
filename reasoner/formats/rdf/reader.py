"""From bytes in any syntax to a document that knows its lines."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import pyoxigraph
from pyoxigraph import RdfFormat

from reasoner.errors import InputError, LimitError
from reasoner.evidence import Finding
from reasoner.formats.decoding import decode_xml
from reasoner.formats.rdf import jsonld, rdfxml
from reasoner.formats.syntaxes import JSON_START, XML_START, Syntax
from reasoner.formats.unzipping import blocks, unzipped
from reasoner.rdf import PREFIXES, Document, Term, Triple, is_blank
from reasoner.rdf.document import Dump
from reasoner.rdf.ntriples import scan

OXIGRAPH_FORMATS = {
    Syntax.TURTLE: RdfFormat.TURTLE,
    Syntax.NTRIPLES: RdfFormat.N_TRIPLES,
    Syntax.NQUADS: RdfFormat.N_QUADS,
    Syntax.TRIG: RdfFormat.TRIG,
    Syntax.RDFXML: RdfFormat.RDF_XML,
    Syntax.JSONLD: RdfFormat.JSON_LD,
}
_OTHER_OWL_START = re.compile(r"(?:\s|#.*+)*+(?:Prefix|Ontology)(\s*\(|:\s)")
_UP_TO_TRIPLE_TERM = re.compile(
    r"""(?: [^"'<\#\\]++ | \\. | \#[^\n]*+ | <[^\s<>]*+> | <(?!<\()
          | (?P<quote>"{3}|'{3}|"|') (?:\\.|(?!(?P=quote)).)*+ (?P=quote) )*+ <<\(""",
    re.VERBOSE | re.DOTALL,
)


def loads(data: bytes, file: str) -> Document:
    """Read RDF. The syntax is told by the content, and the extension says only what to try first.

    >>> document = loads(b"<urn:a> <urn:b> 1 .", "one.ttl")
    >>> [str(document.source(triple)) for triple in document]
    ['one.ttl:1']
    """
    if Syntax.of_file(file) is Syntax.NTRIPLES and (scanned := scan(blocks(data, file))):
        return Dump(scanned, file)
    return _parse(*_prepare(_text(data, file), file), file)[0]


def findings(document: Document) -> list[Finding]:
    """List what a document's file holds that gave no triple. Only JSON-LD allows such a thing."""
    return document.findings if isinstance(document, jsonld.JsonLdDocument) else []


@dataclass(frozen=True)
class Quads:
    """A document whose named graphs are kept apart."""

    document: Document
    syntax: Syntax
    statements: list[tuple[Term, ...]]
    """Each triple, followed by the name of its graph if that has one."""
    base: str
    """The IRI against which relative ones were resolved."""


def load_quads(data: bytes, file: str) -> Quads:
    text, syntaxes = _prepare(_text(data, file), file)
    document, syntax = _parse(text, syntaxes, file)
    text = document.json if isinstance(document, jsonld.JsonLdDocument) else text
    base = f"{PREFIXES['r']}document:{hashlib.sha256(text.encode()).hexdigest()[:16]}/"
    blanks: dict[Term, Term] = {}
    statements = []
    for quad in pyoxigraph.parse(text, OXIGRAPH_FORMATS[syntax], base_iri=base):
        terms = str(quad.triple).split(" ", 2)
        if not isinstance(quad.graph_name, pyoxigraph.DefaultGraph):
            terms.append(str(quad.graph_name))
        statements.append(
            tuple(blanks.setdefault(t, f"_:b{len(blanks)}") if is_blank(t) else t for t in terms)
        )
    return Quads(document, syntax, statements, base)


def skim(data: bytes, file: str, word: str) -> Iterator[Triple]:
    """Yield triples up to the first fault, parsing only on demand, and only if a word is there."""
    if word not in (text := _text(data, file)):
        return
    text, syntaxes = _prepare(text, file)
    if syntaxes == [Syntax.JSONLD]:
        yield from jsonld.JsonLdDocument(text, file)
        return
    for syntax in syntaxes:
        with suppress(SyntaxError, MemoryError):
            for quad in pyoxigraph.parse(text, OXIGRAPH_FORMATS[syntax], base_iri=PREFIXES["r"]):
                yield str(quad.subject), str(quad.predicate), str(quad.object)
            return


def _text(data: bytes, file: str) -> str:
    return decode_xml(unzipped(data, file), file)


def _prepare(text: str, file: str) -> tuple[str, list[Syntax]]:
    """Make a text safe to parse, and list the syntaxes that it may be in, likeliest first."""
    named = Syntax.of_file(file)
    if XML_START.match(text):
        text = rdfxml.checked(text, file)
        return text, [Syntax.RDFXML if text else Syntax.TURTLE]
    if JSON_START.match(text) or (named is Syntax.JSONLD and re.match(r"\s*[{\[]", text)):
        return text, [Syntax.JSONLD]
    if named in (Syntax.RDFXML, Syntax.JSONLD) and not text.strip():
        raise InputError("the file is empty", file=file)
    if other := _OTHER_OWL_START.match(text):
        kind = "functional" if "(" in other[1] else "Manchester"
        message = f"OWL's {kind} syntax is not read; save it as Turtle or RDF/XML"
        raise InputError(message, file=file, line=text.count("\n", 0, other.start(1)) + 1)
    # Refused unparsed, since deeply nested ones overflow Oxigraph's stack.
    if "<<(" in text and (found := _UP_TO_TRIPLE_TERM.match(text)):
        message = "the triple terms of RDF 1.2 are not supported"
        raise InputError(message, file=file, line=text.count("\n", 0, found.end()) + 1)
    first = named if named and named not in (Syntax.RDFXML, Syntax.JSONLD) else Syntax.TURTLE
    return text, [*dict.fromkeys((first, Syntax.TRIG, Syntax.NQUADS))]


def _parse(text: str, syntaxes: list[Syntax], file: str) -> tuple[Document, Syntax]:
    """Take the first syntax that fits. If none does, blame the one that read furthest."""
    errors = []
    for syntax in syntaxes:
        try:
            if syntax is Syntax.JSONLD:
                return jsonld.JsonLdDocument(text, file), syntax
            return Document(text, file, OXIGRAPH_FORMATS[syntax]), syntax
        except InputError as error:
            errors.append(error)
        except MemoryError as error:
            if "buffer" not in str(error):
                raise
            raise LimitError("a literal or an IRI is longer than 16 MiB", file=file) from None
    raise max(errors, key=lambda error: error.line or 0)
