"""RDF/XML: the checks that it must pass before Oxigraph reads it, and a writer."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NoReturn
from xml.parsers import expat

from reasoner.errors import InputError, LimitError
from reasoner.rdf import PREFIXES, Term, Triple, is_blank, is_literal, value
from reasoner.rdf.terms import datatype_of, language

MAX_DEPTH = 1000
MAX_ENTITIES = 1000
MAX_ENTITY_DEPTH = 20
MAX_ENTITY_LENGTH = 2**16
MAX_EXPANSION = 10
"""Entities may add this many times the length of the file, or of a file of a million characters."""

_RDF = PREFIXES["rdf"]
_CATALOG = "urn:oasis:names:tc:entity:xmlns:xml:catalog catalog"
_REFERENCE = re.compile(r"&([^\s#&;]+);")
_BEFORE_DOCTYPE = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->)*+", re.DOTALL)
_ESCAPES = str.maketrans({'"': "&quot;", ">": "&gt;", "\n": "&#10;"})

_LETTER = "A-Za-z_\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u3001-\ud7ff"
_NAME_AT_END = re.compile(rf"[{_LETTER}][{_LETTER}0-9.-]*\Z")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_RESERVED = "RDF Description ID about parseType resource nodeID datatype li bagID aboutEach"


def checked(text: str, file: str) -> str:
    """Refuse what Oxigraph would misread: XML that is cut short, or whose entities explode.

    The text comes back with its entities declared plainly, and every element on its old line.
    An XML catalog states no triples, and comes back empty.
    """
    return _Checker(text, file).run()


class _Checker:
    def __init__(self, text: str, file: str) -> None:
        self._text, self._file = text, file
        self._depth = 0
        self._is_catalog = False
        self._declared: dict[str, tuple[str, int]] = {}
        self._expanded: dict[str, str] = {}
        self._allowance = MAX_EXPANSION * max(len(text), 10**6)
        self._parser = parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler = self._enter
        parser.EndElementHandler = self._leave
        parser.EntityDeclHandler = self._declare_entity
        parser.AttlistDeclHandler = self._declare_attribute
        parser.EndDoctypeDeclHandler = self._end_doctype

    def run(self) -> str:
        text = self._text
        try:
            self._parser.Parse(text, True)
        except expat.ExpatError as error:
            raise InputError(
                f"not well-formed XML: {expat.ErrorString(error.code)}",
                file=self._file,
                line=error.lineno,
                column=error.offset + 1,
                text=text.split("\n")[error.lineno - 1],
            ) from None
        return "" if self._is_catalog else self._text

    def _enter(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth == 1:
            self._is_catalog = name == _CATALOG
            if name == f"{PREFIXES['owl']} Ontology" and f"{_RDF} about" not in attributes:
                self._refuse(InputError, "OWL/XML is not read; save it as RDF/XML")
        elif self._depth > MAX_DEPTH:
            self._refuse(LimitError, f"elements nest more than {MAX_DEPTH:,} deep")

    def _leave(self, _name: str) -> None:
        self._depth -= 1

    def _declare_entity(
        self, name: str, is_parameter: bool, content: str | None, *_: object
    ) -> None:
        if content is None:
            self._refuse(InputError, f"the entity {name!r} is external, and is never fetched")
        if is_parameter or "<" in content:
            self._refuse(InputError, f"the entity {name!r} holds markup; write it where it is used")
        if len(self._declared) == MAX_ENTITIES:
            self._refuse(LimitError, f"there are more than {MAX_ENTITIES:,} entities")
        self._declared[name] = content, self._parser.CurrentLineNumber

    def _declare_attribute(
        self, _element: str, name: str, _kind: str, default: str | None, _required: int
    ) -> None:
        if default is not None:
            self._refuse(InputError, f"a DTD's default is not applied; write {name} in its tags")

    def _end_doctype(self) -> None:
        self._expand_entities()
        # Oxigraph reads a DTD loosely: it knows one kind of quote, and looks inside comments.
        declarations = "".join(
            f'<!ENTITY {name} "{text.translate(_ESCAPES)}">'
            for name, text in self._expanded.items()
        )
        prolog = self._text.encode()[: self._parser.CurrentByteIndex + 1].decode()
        body = self._text[len(prolog) :]
        for name, uses in Counter(each[1] for each in _REFERENCE.finditer(body)).items():
            self._spend(name, uses)
        start = len(prolog) - len(_BEFORE_DOCTYPE.sub("", prolog, count=1))
        breaks = "\n" * prolog.count("\n", start)
        self._text = f"{prolog[:start]}<!DOCTYPE RDF [{declarations}]>{breaks}{body}"

    def _expand_entities(self) -> None:
        """Expand in rounds, each taking the entities that refer only to finished ones."""
        waiting = {name: _REFERENCE.split(text) for name, (text, _) in self._declared.items()}
        for _ in range(MAX_ENTITY_DEPTH):
            for name in [
                each for each in waiting if waiting.keys().isdisjoint(waiting[each][1::2])
            ]:
                pieces = waiting.pop(name)
                pieces[1::2] = [self._expanded.get(inner, f"&{inner};") for inner in pieces[1::2]]
                if sum(map(len, pieces)) > MAX_ENTITY_LENGTH:
                    self._refuse_entity(name, f"expands to over {MAX_ENTITY_LENGTH:,} characters")
                self._expanded[name] = "".join(pieces)
                self._spend(name, 1)
        for name in waiting:
            self._refuse_entity(name, f"is circular, or more than {MAX_ENTITY_DEPTH} deep")

    def _spend(self, name: str, uses: int) -> None:
        self._allowance -= uses * len(self._expanded.get(name, ""))
        if self._allowance < 0:
            self._refuse_entity(name, f"makes the file over {MAX_EXPANSION} times as long")

    def _refuse_entity(self, name: str, fault: str) -> NoReturn:
        self._refuse(LimitError, f"the entity {name!r} {fault}", self._declared[name][1])

    def _refuse(self, kind: type[InputError], message: str, line: int | None = None) -> NoReturn:
        raise kind(message, file=self._file, line=line or self._parser.CurrentLineNumber)


def obstacle(triple: Triple) -> str | None:
    """Say what in a triple, if anything, RDF/XML has no way to write."""
    _, predicate, term = triple
    if not _element_name(predicate):
        return f"the property {predicate}"
    if is_literal(term) and _NOT_XML.search(value(term)):
        return "a control character in a literal"
    if is_literal(term) and "--" in (language(term) or ""):
        return "a literal with a direction"
    return None


def dumps(triples: Iterable[Triple], prefixes: Mapping[str, str]) -> bytes:
    """Write triples that come grouped by subject. Oxigraph's writer can give ill-formed XML."""
    from lxml import etree

    usable = {
        name: address
        for name, address in prefixes.items()
        if name and name != "rdf" and not name.lower().startswith("xml") and _is_namespace(address)
    }
    root = etree.Element(f"{{{_RDF}}}RDF", nsmap={"rdf": _RDF, **usable})
    for subject, group in groupby(triples, key=lambda triple: triple[0]):
        node = etree.SubElement(root, f"{{{_RDF}}}Description", _reference(subject, "about"))
        for triple in group:
            if what := obstacle(triple):
                raise InputError(f"RDF/XML cannot hold {what}; choose another format")
            _, predicate, term = triple
            if is_literal(term):
                etree.SubElement(node, _element_name(predicate), _kind(term)).text = value(term)
            else:
                etree.SubElement(node, _element_name(predicate), _reference(term, "resource"))
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


@lru_cache(maxsize=4096)
def _element_name(predicate: Term) -> str:
    """A property as "{namespace}name", or nothing if it cannot be an element."""
    address = value(predicate)
    name = _NAME_AT_END.search(address, address.rfind("%") + 3 if "%" in address else 0)
    if not name or address.removeprefix(_RDF) in _RESERVED.split():
        return ""
    namespace = address[: name.start()]
    return f"{{{namespace}}}{name[0]}" if _is_namespace(namespace) else ""


def _is_namespace(address: str) -> bool:
    from lxml import etree

    try:
        etree.Element("any", nsmap={"any": address})
    except ValueError:
        return False
    return True


def _reference(term: Term, attribute: str) -> dict[str, str]:
    if is_blank(term):
        return {f"{{{_RDF}}}nodeID": f"n{value(term)}"}  # an id cannot begin with a digit
    return {f"{{{_RDF}}}{attribute}": value(term)}


def _kind(literal: Term) -> dict[str, str]:
    if tag := language(literal):
        return {"{http://www.w3.org/XML/1998/namespace}lang": tag}
    datatype = datatype_of(literal)
    return {f"{{{_RDF}}}datatype": value(datatype)} if datatype else {}
