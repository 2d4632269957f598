"""The syntaxes of RDF: their names, their extensions and how each begins."""

from __future__ import annotations

import re
from enum import StrEnum
from pathlib import PurePath

from reasoner.errors import InputError


class Syntax(StrEnum):
    TURTLE = "turtle"
    NTRIPLES = "ntriples"
    NQUADS = "nquads"
    TRIG = "trig"
    RDFXML = "rdfxml"
    JSONLD = "jsonld"

    @classmethod
    def named(cls, name: str) -> Syntax:
        """Find a syntax by its name or by one of its extensions.

        >>> [str(Syntax.named(name)) for name in ("RDF/XML", "n-triples", "ttl")]
        ['rdfxml', 'ntriples', 'turtle']
        """
        plain = re.sub(r"[-/._ ]", "", name.lower())
        try:
            return _BY_EXTENSION.get(f".{plain}") or cls(plain)
        except ValueError:
            raise InputError(f'"{name}" is not one of the formats {", ".join(cls)}') from None

    @classmethod
    def of_file(cls, file: str) -> Syntax | None:
        """The syntax that a file's extension suggests, under any .gz."""
        return _BY_EXTENSION.get(PurePath(file.lower().removesuffix(".gz")).suffix)

    @property
    def extension(self) -> str:
        return next(each for each, syntax in _BY_EXTENSION.items() if syntax is self)

    @property
    def has_graphs(self) -> bool:
        return self in (Syntax.NQUADS, Syntax.TRIG, Syntax.JSONLD)


_BY_EXTENSION = {
    **dict.fromkeys((".ttl", ".turtle", ".n3"), Syntax.TURTLE),
    **dict.fromkeys((".nt", ".ntriples"), Syntax.NTRIPLES),
    **dict.fromkeys((".nq", ".nquads"), Syntax.NQUADS),
    ".trig": Syntax.TRIG,
    **dict.fromkeys((".rdf", ".rdfs", ".owl", ".xml"), Syntax.RDFXML),
    **dict.fromkeys((".jsonld", ".json"), Syntax.JSONLD),
}
EXTENSIONS = tuple(each for each in _BY_EXTENSION if each not in (".xml", ".json"))
"""The extensions that only RDF has."""

XML_START = re.compile(r"\s*<([?!]|[\w:.-]+\s)")
JSON_START = re.compile(r'\s*(\{\s*"|\[\s*\{)')
TURTLE_START = re.compile(
    r"""(?:\s|\#.*+)*+
        (?: @?(?i:prefix) \s+ [\w.-]*: \s* <
          | @?(?i:base) \s* <[^\s<>]*>
          | (?:<\w+:[^\s<>]*> | _:\S+) \s* (?:<\w+:[^\s<>]*> | a\s+< | \{) )""",
    re.VERBOSE,
)
"""How Turtle and its kin begin, and prose does not."""
