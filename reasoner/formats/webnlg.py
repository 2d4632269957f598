"""WebNLG's XML (Gardent et al. 2017): sets of triples, each with the texts that express it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from urllib.parse import quote

from reasoner.english.label_shapes import words_in
from reasoner.errors import InputError
from reasoner.evidence import Source
from reasoner.formats.xml import Element, Tree, name_of, text_of
from reasoner.generation.facts import Fact, Predicate, Thing
from reasoner.rdf import literal

_RESOURCE = "http://dbpedia.org/resource/"
_ONTOLOGY = "http://dbpedia.org/ontology/"
_NOT_IN_AN_IRI = re.compile(r'[<>"{}|^`\\]')
# Objects have no types. A number may have its unit after it, with a space: 5.6 (kilograms).
_LITERAL = re.compile(r'".*|<.*>|[-+]?\d[\d.,e+-]*|[^_]* [^_]*', re.DOTALL)


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    category: str
    facts: tuple[Fact, ...]
    """The modified triples, which are those that the texts were written for."""
    references: tuple[str, ...]
    """The English texts. A test set may have none."""
    source: Source


def loads(data: bytes, file: str) -> list[Entry]:
    """Read a file's entries, in order."""
    tree = Tree(data, file)
    if name_of(tree.root) != "benchmark":
        raise _fault(f"this is not WebNLG: its root is <{name_of(tree.root)}>", tree, tree.root)
    return [_entry(element, tree) for element in tree.elements("entry")]


def _entry(element: Element, tree: Tree) -> Entry:
    facts = tuple(_fact(triple, tree) for triple in element.iter("{*}mtriple"))
    if not facts:
        raise _fault("the entry has no <mtriple>", tree, element)
    texts = (_text(lex) for lex in element.iter("{*}lex") if lex.get("lang", "en") in ("en", ""))
    id_, category = element.get("eid", ""), element.get("category", "")
    return Entry(id_, category, facts, tuple(filter(None, texts)), tree.source(element))


def _text(lex: Element) -> str:
    """The enriched corpus puts the text in an element of its own, beside its annotations."""
    inner = lex.find("{*}text")
    return " ".join(text_of(lex if inner is None else inner).split())


def _fact(element: Element, tree: Tree) -> Fact:
    parts = " ".join(text_of(element).split()).split(" | ", 2)
    if len(parts) < 3 or not all(part.strip('"_ ') for part in parts[:2]):
        raise _fault('a triple is written "subject | predicate | object"', tree, element)
    subject, predicate, target = parts
    label = " / ".join(map(words_in, predicate.split("/")))
    s, p = _resource(subject.strip('"')), Predicate(_iri(_ONTOLOGY, predicate), label)
    o = _literal(target) if _LITERAL.fullmatch(target) else _resource(target)
    return Fact(
        s, p, o, ((f"<{s.iri}>", f"<{p.iri}>", f"<{o.iri}>" if o.iri else literal(o.label)),)
    )


def _iri(namespace: str, name: str) -> str:
    return namespace + _NOT_IN_AN_IRI.sub(lambda char: quote(char[0]), name.replace(" ", "_"))


def _resource(name: str) -> Thing:
    return Thing(_iri(_RESOURCE, name), name.replace("_", " "))


def _literal(text: str) -> Thing:
    if quoted := re.fullmatch(r'"(.*)"(?:@[\w-]+|\^\^\S+| ?(\(.*\)))?', text):
        text = " ".join(filter(None, quoted.groups()))
    return Thing(None, text[1:-1] if text.startswith("<") and text.endswith(">") else text)


def _fault(message: str, tree: Tree, element: Element) -> InputError:
    place = tree.source(element)
    return InputError(message, file=place.file, line=place.line, column=place.column)
