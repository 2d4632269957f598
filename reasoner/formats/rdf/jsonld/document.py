"""The triples of a JSON-LD document, and what JSON-LD leaves out of them.

Oxigraph gives a triple as soon as it is read only if keys come in the order of "Streaming JSON-LD"
(W3C Note, 2020). So it is given a copy in that order, with one value a line, whose lines map back.
"""

from __future__ import annotations

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from typing import TypeAlias

import pyoxigraph
from pyoxigraph import RdfFormat

from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity, Source
from reasoner.formats.rdf.jsonld.contexts import Contexts
from reasoner.formats.rdf.jsonld.tree import Node, parse
from reasoner.rdf import Document, Triple, is_blank, is_literal, value

_Placed: TypeAlias = tuple[str, Node]
"""A node, after the key of the property that it is a value of."""

_FIRST_KEYS = {"@context": 0, "@type": 1, "@id": 2}
_UNMAPPED = "unmapped:"
_LONGEST_QUOTE = 500
_MAX_FINDINGS = 20
_LOOK_BACK = 50


class JsonLdDocument(Document):
    """`json` is a copy that needs no other file. `findings` lists what states no triple."""

    def __init__(self, text: str, file: str) -> None:
        root = parse(text, file)
        aliases = Contexts(root, file).aliases
        ranks = {alias: _FIRST_KEYS[keyword] for alias, keyword in aliases.items()} | _FIRST_KEYS
        pieces: list[str] = []
        self._nodes: list[_Placed] = []
        self._original = text.split("\n")
        _lay_out(root, "", ranks, pieces, self._nodes)
        self.json = "\n".join(pieces)
        try:
            super().__init__(self.json, file, RdfFormat.STREAMING_JSON_LD)
        except InputError as streaming:
            # A key that is a keyword in one scope and a property in another defeats the order.
            try:
                super().__init__(self.json, file, RdfFormat.JSON_LD)
            except InputError as error:
                is_same = streaming.message.endswith(error.message.partition(": ")[2])
                place = self._cite(
                    file, self._nodes[((streaming if is_same else error).line or 1) - 1][1]
                )
                raise InputError(
                    error.message, file=file, line=place.line, text=place.text
                ) from None
        self.findings = self._omissions(root)
        if self.findings and not len(self):
            first = self.findings[0]
            message = f"this JSON-LD states no triples: {first.message}"
            raise InputError(message, file=file, line=first.line)

    def source(self, triple: Triple) -> Source:
        """Find the line of a triple's value.

        A node with no "@id" is held back until it ends, so look back for what spells the triple.
        """
        end = (super().source(triple).line or 1) - 1
        _, predicate, term = triple
        spelt = self._by_last_word.get(_last_word(value(predicate if is_blank(term) else term)), [])
        stop = bisect_right(spelt, end)
        recent = (
            self._nodes[each] for each in (end, *spelt[max(0, stop - _LOOK_BACK) : stop][::-1])
        )
        return self._cite(self.file, max(recent, key=lambda each: _likeness(each, triple))[1])

    @cached_property
    def _by_last_word(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for index, (key, node) in enumerate(self._nodes):
            places[_last_word(key if node.token == "{" else node.string or node.token)].append(
                index
            )
        return places

    def _cite(self, file: str, node: Node) -> Source:
        return Source(file, node.line, text=self._original[node.line - 1].strip()[:_LONGEST_QUOTE])

    def _omissions(self, root: Node) -> list[Finding]:
        dropped = [*dict.fromkeys(_dropped(self.json, len(self)))]
        keys: dict[str | None, int] = {}
        strings: dict[str | None, int] = {}
        for node in root.walk() if dropped else ():
            keys.setdefault(node.key, node.key_line)
            strings.setdefault(node.string and _tail(node.string), node.line)
        findings = []
        for name, message in dropped[:_MAX_FINDINGS]:
            # An IRI may have been written as a prefix and a tail.
            tails = (name[start:] for start in range(min(len(name), _LONGEST_QUOTE)))
            line = next(filter(None, (keys.get(each) or strings.get(each) for each in tails)), 1)
            findings.append(Finding("rdf/dropped", Severity.WARNING, message, self.file, line))
        if (more := len(dropped) - _MAX_FINDINGS) > 0:
            message = f"{more:,} more keys or values are dropped"
            findings.append(Finding("rdf/dropped", Severity.WARNING, message, self.file))
        return findings


def _likeness(placed: _Placed, triple: Triple) -> int:
    (key, node), (_, predicate, term) = placed, triple
    has_key = bool(key) and predicate.endswith(f"{_tail(key.removeprefix('@'))}>")
    if is_blank(term):
        return has_key and node.token == "{"
    written = node.token if node.string is None else node.string
    if is_literal(term):
        return (written == value(term)) * (1 + has_key)
    return (bool(written) and term.endswith(f"{_tail(written)}>")) * (1 + has_key)


def _last_word(text: str) -> str:
    return text[max(map(text.rfind, "/#:")) + 1 :]


def _tail(name: str) -> str:
    """What is left of a name if it has a prefix."""
    return name.rpartition(":")[2]


def _lay_out(
    node: Node, owner: str, ranks: Mapping[str, int], pieces: list[str], placed: list[_Placed]
) -> None:
    if node.key and node.key not in ("@id", "@value", "@list", "@set"):
        owner = node.key
    pieces.append(node.token if node.key is None else f"{json.dumps(node.key)}:{node.token}")
    placed.append((owner, node))
    if node.token not in ("{", "["):
        return
    children = node.children
    if node.token == "{":
        children = sorted(children, key=lambda each: ranks.get(each.key or "", len(_FIRST_KEYS)))
    for index, child in enumerate(children):
        if index:
            pieces[-1] += ","
        _lay_out(child, owner, ranks, pieces, placed)
    pieces[-1] += "}" if node.token == "{" else "]"


def _dropped(text: str, kept: int) -> Iterator[tuple[str, str]]:
    """Find what is dropped by reading again, with every key mapped and any IRI allowed."""
    probe = f'{{"@context": {{"@vocab": "{_UNMAPPED}"}}, "@graph": [{text}]}}'
    triples: dict[pyoxigraph.Triple, None] = {}
    with suppress(SyntaxError):  # the value of a dropped key need not be JSON-LD
        for quad in pyoxigraph.parse(probe, RdfFormat.JSON_LD, base_iri="base:/", lenient=True):
            triples[quad.triple] = None
    if len(triples) == kept:
        return
    is_iri = cache(_is_iri)
    for triple in triples:
        if (key := triple.predicate.value).startswith(_UNMAPPED) or ":" not in key:
            key = key.removeprefix(_UNMAPPED)
            yield key, f'the key "{key}" is dropped, since no "@context" maps it to an IRI'
            continue
        for term in (triple.subject, triple.predicate, triple.object):
            if isinstance(term, pyoxigraph.NamedNode) and not is_iri(term.value):
                name = term.value.removeprefix("base:/").removeprefix(_UNMAPPED)
                yield name, f'"{name}" is not an IRI, so its triples are dropped'
            elif isinstance(term, pyoxigraph.Literal) and not _is_language(term.language):
                tag = term.language or ""
                yield tag, f'"{tag}" is not a language tag, so its values are dropped'


def _is_iri(address: str) -> bool:
    with suppress(ValueError):
        return pyoxigraph.NamedNode(address) is not None
    return False


def _is_language(tag: str | None) -> bool:
    with suppress(ValueError):
        return pyoxigraph.Literal("", language=tag) is not None
    return False
