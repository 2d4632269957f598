"""Turtle, N-Triples, N-Quads, TriG and RDF/XML, gzipped or not."""

import gzip
import io
import re
import zlib
from pathlib import PurePath
from xml.parsers import expat

from pyoxigraph import RdfFormat

from reasoner.errors import InputError, LimitError
from reasoner.formats.decoding import decode_xml
from reasoner.rdf import OWL, Document

MAX_UNZIPPED_BYTES = 2**30
MAX_XML_DEPTH = 1000

_SYNTAXES = {
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    ".trig": RdfFormat.TRIG,
}

_GZIP_MARK = b"\x1f\x8b"
_XML_START = re.compile(r"\s*<([?!]|[\w:.-]+\s)")


def loads(data: bytes, file: str) -> Document:
    """Read RDF. XML is told by its content, and the other syntaxes by the file's extension.

    >>> document = loads(b"<urn:a> <urn:b> 1 .", "one.ttl")
    >>> [str(document.source(triple)) for triple in document]
    ['one.ttl:1']
    """
    if data.startswith(_GZIP_MARK):
        data = _unzip(data, file)
    text = decode_xml(data, file)
    if _XML_START.match(text):
        _check_xml(text, file)
        return Document(text, file, RdfFormat.RDF_XML)
    suffix = PurePath(file.lower().removesuffix(".gz")).suffix
    if suffix not in _SYNTAXES and not text.strip():
        raise InputError("the file is empty", file=file)
    return Document(text, file, _SYNTAXES.get(suffix, RdfFormat.TURTLE))


def _unzip(data: bytes, file: str) -> bytes:
    try:
        with gzip.open(io.BytesIO(data)) as stream:
            # Measured before it is kept, so that a file over the limit takes no memory.
            if stream.seek(MAX_UNZIPPED_BYTES + 1) > MAX_UNZIPPED_BYTES:
                message = f"unzips to more than the limit of {MAX_UNZIPPED_BYTES:,} bytes"
                raise LimitError(message, file=file)
        return gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"the gzip data is damaged or cut short: {error}", file=file) from None


def _check_xml(text: str, file: str) -> None:
    """Refuse what Oxigraph would misread: XML that is cut short, or whose entities explode."""
    parser = expat.ParserCreate(namespace_separator=" ")
    depth = 0

    def enter(name: str, _attributes: object) -> None:
        nonlocal depth
        depth += 1
        line = parser.CurrentLineNumber
        if depth == 1 and f"<{name.replace(' ', '')}>" == OWL.Ontology:
            raise InputError("OWL/XML is not read; save it as RDF/XML", file=file, line=line)
        if depth > MAX_XML_DEPTH:
            raise LimitError(f"elements nest more than {MAX_XML_DEPTH} deep", file=file, line=line)

    def leave(_name: str) -> None:
        nonlocal depth
        depth -= 1

    def declare_entity(name: str, _is_parameter: bool, content: str | None, *_: object) -> None:
        # Oxigraph expands an entity where it is declared, so expat's own limit never sees it.
        if content is None or len(re.findall(r"&(?!#|amp;)", content)) > 1:
            message = f"the entity {name!r} is external, or refers to more than one other"
            raise LimitError(message, file=file, line=parser.CurrentLineNumber)

    parser.StartElementHandler = enter
    parser.EndElementHandler = leave
    parser.EntityDeclHandler = declare_entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise InputError(
            f"not well-formed XML: {expat.ErrorString(error.code)}",
            file=file,
            line=error.lineno,
            column=error.offset + 1,
            text=text.split("\n")[error.lineno - 1],
        ) from None
