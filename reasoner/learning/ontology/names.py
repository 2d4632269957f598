"""The classes and properties that senses and roles become."""

from __future__ import annotations

from collections.abc import Collection
from urllib.parse import quote

from reasoner.learning.definitions import meanings
from reasoner.learning.definitions.meanings import WORDNET_ID, WordSense
from reasoner.owl.dl.syntax import Entity, Sort
from reasoner.rdf import PREFIXES, iri

WORDNET = f"{PREFIXES['r']}wordnet:"
PREPOSITIONS = f"{PREFIXES['r']}preposition:"
LEXINFO = "http://www.lexinfo.net/ontology/3.0/lexinfo#"
_UNDEFINED = f"{PREFIXES['r']}word:"

_CORE_ROLES = {
    *(meanings.SUBJECT, meanings.OBJECT, meanings.RECIPIENT),
    *(meanings.EFFECT, meanings.RESULT, meanings.CONTENT, meanings.MANNER),
}


def upper_class(name: str) -> Entity:
    return Entity(Sort.CLASS, iri(PREFIXES["r"] + name))


def upper_property(name: str) -> Entity:
    return Entity(Sort.OBJECT_PROPERTY, iri(PREFIXES["r"] + name))


def role_property(role: str) -> Entity:
    """The property that a text's own triples have for a role or preposition."""
    if role in _CORE_ROLES:
        return upper_property(role)
    return Entity(Sort.OBJECT_PROPERTY, iri(PREPOSITIONS + slug(role)))


def slug(words: str) -> str:
    """
    >>> slug("fail over"), slug("C++"), slug("café")
    ('fail_over', 'C%2B%2B', 'café')
    """
    letters = (c if c.isalnum() else quote(c, safe="", errors="replace") for c in words)
    return "".join(letters).replace("%20", "_")


def part_of(whole: Entity, sort: Sort, suffix: str) -> Entity:
    """Name something after the class whose definition needs it."""
    return Entity(sort, f"{whole.term[:-1]}-{slug(suffix)}>")


class Names:
    """A class for each sense. The glossary's own are named first, so that they get plain names."""

    def __init__(self, namespace: str, own: Collection[WordSense] = ()) -> None:
        self.senses: dict[Entity, WordSense] = {}
        self._classes: dict[WordSense, Entity] = {}
        for sense in own:
            self._add(sense, f"{namespace}{slug(sense.lemma)}-{sense.pos}")

    def __call__(self, sense: WordSense) -> Entity:
        if sense in self._classes:
            return self._classes[sense]
        if WORDNET_ID.fullmatch(sense.id):
            lemma, pos, number = sense.id.rsplit(".", 2)
            return self._add(sense, f"{WORDNET}{slug(lemma)}-{pos}-{number}")
        return self._add(sense, f"{_UNDEFINED}{slug(sense.lemma)}-{sense.pos}")

    def _add(self, sense: WordSense, address: str) -> Entity:
        class_, number = Entity(Sort.CLASS, iri(address)), 1
        while class_ in self.senses:
            number += 1
            class_ = Entity(Sort.CLASS, iri(f"{address}-{number}"))
        self._classes[sense], self.senses[class_] = class_, sense
        return class_
