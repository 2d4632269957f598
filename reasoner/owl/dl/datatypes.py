"""The datatypes, literals and facets that HermiT and Pellet both read as OWL 2 means them."""

from __future__ import annotations

import re

from reasoner.owl.datatypes import IllTypedError, value_of
from reasoner.owl.dl.graph import is_reserved
from reasoner.owl.dl.syntax import NotDlError
from reasoner.rdf import OWL, RDF, RDFS, XSD, Term, is_literal, shorten, value
from reasoner.rdf.terms import datatype_of, language

_NUMBERS = {OWL.real, OWL.rational} | {
    getattr(XSD, name)
    for name in (
        *("decimal", "integer", "long", "int", "short", "byte", "float", "double"),
        *("nonNegativeInteger", "positiveInteger", "nonPositiveInteger", "negativeInteger"),
        *("unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte"),
    )
}
_TEXTS = {RDF.PlainLiteral} | {
    getattr(XSD, name)
    for name in ("string", "normalizedString", "token", "language", "Name", "NCName", "NMTOKEN")
}
_BOUNDS = (XSD.minInclusive, XSD.minExclusive, XSD.maxInclusive, XSD.maxExclusive)
_LENGTHS = (XSD.length, XSD.minLength, XSD.maxLength)
FACETS: dict[Term, tuple[Term, ...]] = {
    **dict.fromkeys((*_NUMBERS, XSD.dateTime, XSD.dateTimeStamp), _BOUNDS),
    **dict.fromkeys((*_TEXTS, XSD.anyURI), (*_LENGTHS, XSD.pattern)),
    **dict.fromkeys((XSD.hexBinary, XSD.base64Binary), _LENGTHS),
    **dict.fromkeys((RDFS.Literal, RDF.XMLLiteral, XSD.boolean), ()),
}
"""The datatypes that both reasoners know, and the facets of each."""

_URI_PART = r"([\w\-.~!$&'()*+,;=:@/?]|%[0-9A-Fa-f]{2})*"
_URI_START = r"([A-Za-z][A-Za-z0-9+.-]*:(?=[^#])|(?![^/?#]*:))(?!//([?#]|$))"
_READABLE = {
    **dict.fromkeys(
        (XSD.dateTime, XSD.dateTimeStamp), r"-?(?!0000)\d{4}-[^.]*(\.\d{1,3}(?!\d).*)?"
    ),
    **dict.fromkeys((XSD.float, XSD.double), r"(?!\+INF).*"),
    XSD.anyURI: f"(?a){_URI_START}{_URI_PART}(#{_URI_PART})?",
}
"""The texts that they can read, where that is less than a datatype allows."""
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_DIALECT = re.compile(r"""\\[A-Za-z]|[@#&~<>"$]|(?<!\[)\^|-\[""")
"""What they misread in a pattern. To HermiT, `\\d` is the letter and `@` is any text."""


def supported(datatype: Term) -> Term:
    if datatype in FACETS:
        return datatype
    if is_reserved(datatype):
        raise NotDlError(f"{shorten(datatype)} is not a datatype that the DL reasoners support")
    raise NotDlError("a datatype is neither one of OWL's nor defined by an axiom")


def literal(term: Term) -> Term:
    if not is_literal(term):
        raise NotDlError("a data property has a value that is not a literal")
    text, datatype = value(term), supported(datatype_of(term) or XSD.string)
    try:
        value_of(term)
    except IllTypedError:
        raise NotDlError("a literal is ill-typed") from None
    if _CONTROL.search(text) or "--" in (language(term) or ""):
        raise NotDlError("the DL reasoners cannot read text with control characters or a direction")
    if datatype in _READABLE and not re.fullmatch(_READABLE[datatype], text):
        raise NotDlError(f"the DL reasoners cannot read this form of {shorten(datatype)}")
    return term


def facet(name: Term, limit: Term) -> tuple[Term, Term]:
    if name == XSD.pattern and _DIALECT.search(value(literal(limit))):
        raise NotDlError("an xsd:pattern has an escape or a sign that the DL reasoners misread")
    return name, literal(limit)
