"""Triples and inferences in words."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

from reasoner.english.label_shapes import shape_of, words_in
from reasoner.english.realisation import indefinite, listed
from reasoner.owl.engine.inferences import Inference
from reasoner.owl.engine.model import Model
from reasoner.owl.labels import Labels, words_of
from reasoner.owl.rules import CONFLICT
from reasoner.rdf import OWL, RDF, XSD, Term, Triple, is_iri, is_literal, literal, shorten, value
from reasoner.rdf.terms import datatype_of, local_name
from reasoner.resources import ONTOLOGIES

_SLOT = re.compile(r"\{(an? )?(\w+)\}")
_PHRASE_SLOT = re.compile(r"\{(?:(a|verb) )?(\w+)(?:, ([\w ]+))?\}")
_DEEPEST_DESCRIPTION = 4
_LONGEST_LIST = 6
_BARE_IN_TURTLE = (XSD.integer, XSD.decimal, XSD.boolean)
_MORE = literal("…", datatype=XSD.token)

_Namer: TypeAlias = Callable[[Term, int], str]


@cache
def _phrases() -> dict[str, Any]:
    return tomllib.loads((ONTOLOGIES / "wording.toml").read_text(encoding="utf-8"))


class Wording:
    """Puts the facts of a model into English, with the phrases of wording.toml."""

    def __init__(self, model: Model, labels: Labels) -> None:
        self._model = model
        self._labels = labels

    def name(self, term: Term, depth: int = 0) -> str:
        """A label, else the last part of an IRI, else a description of a blank node."""
        if is_literal(term):
            return value(term) if datatype_of(term) else f'"{value(term)}"'
        if label := self._labels.label(term):
            return label
        return local_name(term) if is_iri(term) else self._describe(term, depth + 1)

    def claim(self, triple: Triple) -> str:
        s, p, o = triple
        for section, name in (("property-axioms", self._identifier), ("claims", self.name)):
            phrases = _phrases()[section]
            if template := phrases.get(f"{shorten(p)} {shorten(o)}") or phrases.get(shorten(p)):
                return self._phrase(template, s, o, name, 0)
        return f"{self.name(s)} {self._verb_phrase(p)} {self.name(o)}"

    def reason(self, inference: Inference) -> str:
        wording = inference.rule.wording
        used = {f"?{slot}" for _, slot in _SLOT.findall(wording)} & inference.values.keys()
        namer = self._exact if inference.rule.head[1] == CONFLICT else self._identifier
        return _fill(wording, {name[1:]: namer(inference.values[name]) for name in used})

    def _exact(self, term: Term) -> str:
        """Keep a literal's datatype or language, which may be all that a conflict is about."""
        if not is_literal(term):
            return self._identifier(term)
        if (datatype := datatype_of(term)) in _BARE_IN_TURTLE:
            return value(term)
        tag = f"^^{shorten(datatype)}" if datatype else term.rpartition('"')[2]
        return f'"{value(term)}"{tag}'

    def _identifier(self, term: Term, depth: int = 0) -> str:
        """The name that an ontology's author knows, unless it is only a number or a code."""
        readable = is_iri(term) and local_name(term).replace("_", "").isalpha()
        return local_name(term) if readable else self.name(term, depth)

    def _verb_phrase(self, predicate: Term) -> str:
        return str(shape_of(words_in(self._labels.label(predicate) or words_of(predicate))))

    def _describe(self, node: Term, depth: int) -> str:
        if depth > _DEEPEST_DESCRIPTION:
            return "…"
        about = self._about(node)
        if RDF.first in about:
            return f"({', '.join(self.name(item, depth) for item in self._items(node))})"
        for predicate, target in about.items():
            if template := _phrases()["unnamed"].get(shorten(predicate)):
                return self._phrase(template, node, target, self.name, depth)
        return "something unnamed"

    def _phrase(self, template: str, s: Term, o: Term, name: _Namer, depth: int) -> str:
        """Fill a template of wording.toml, which describes the slots."""

        def filled(slot: re.Match[str]) -> str:
            manner, key = slot[1], slot[2]
            if not (term := {"s": s, "o": o}.get(key) or self._about(s).get(getattr(OWL, key))):
                return "…"
            if manner == "verb":
                return self._verb_phrase(term)
            namer = self._identifier if key == "onProperty" else name
            names = [namer(each, depth) for each in (self._items(term) if slot[3] else [term])]
            return _joined([_with_article(each) for each in names] if manner else names, slot[3])

        return _PHRASE_SLOT.sub(filled, template)

    def _items(self, cell: Term) -> list[Term]:
        """The start of a list, with _MORE in place of the rest."""
        items: list[Term] = []
        while len(items) < _LONGEST_LIST and RDF.first in (about := self._about(cell)):
            items.append(about[RDF.first])
            cell = about.get(RDF.rest, RDF.nil)
        return items if cell == RDF.nil else [*items, _MORE]

    def _about(self, node: Term) -> dict[Term, Term]:
        about = {p: o for _, p, o in self._model.match((node, None, None))}
        if OWL.onDataRange in about:
            about[OWL.onClass] = about[OWL.onDataRange]
        return about


def _joined(names: list[str], conjunction: str | None) -> str:
    return listed(names or ["nothing"], conjunction or "and")


def _with_article(noun: str) -> str:
    return noun if noun == "…" else indefinite(noun)


def _fill(template: str, slots: dict[str, str]) -> str:
    """Fill "{x}", and "{a x}" with an article. Other braces are the user's text, and stay."""

    def filled(slot: re.Match[str]) -> str:
        if (text := slots.get(slot[2])) is None:
            return slot[0]
        return _with_article(text) if slot[1] else text

    return _SLOT.sub(filled, template)
