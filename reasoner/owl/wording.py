"""Triples and inferences in words."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from typing import Any

from reasoner.owl.engine import Inference, Model
from reasoner.owl.labels import Labels, words_of
from reasoner.rdf import OWL, RDF, Term, Triple, is_blank, is_iri, is_literal, shorten, value
from reasoner.rdf.terms import local_name
from reasoner.resources import ONTOLOGIES

_SLOT = re.compile(r"\{(an? )?(\w+)\}")
_DEEPEST_DESCRIPTION = 4
_LONGEST_LIST = 6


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
            return f'"{value(term)}"' if "^^<" not in term.rpartition('"')[2] else value(term)
        if label := self._labels.label(term):
            return label
        return local_name(term) if is_iri(term) else self._describe(term, depth + 1)

    def claim(self, triple: Triple) -> str:
        s, p, o = triple
        for section, name in (("property-axioms", self._identifier), ("claims", self.name)):
            phrases = _phrases()[section]
            if template := phrases.get(f"{shorten(p)} {shorten(o)}") or phrases.get(shorten(p)):
                return _fill(template, {"s": name(s), "o": name(o)})
        return f"{self.name(s)} {self._verb_phrase(p)} {self.name(o)}"

    def reason(self, inference: Inference) -> str:
        wording = inference.rule.wording
        used = {f"?{slot}" for _, slot in _SLOT.findall(wording)} & inference.values.keys()
        return _fill(wording, {name[1:]: self._identifier(inference.values[name]) for name in used})

    def _identifier(self, term: Term, depth: int = 0) -> str:
        """The name that an ontology's author knows, unless it is only a number or a code."""
        readable = is_iri(term) and local_name(term).replace("_", "").isalpha()
        return local_name(term) if readable else self.name(term, depth)

    def _verb_phrase(self, predicate: Term) -> str:
        words = self._labels.label(predicate) or words_of(predicate).lower()
        forms = _phrases()["properties"]
        template = next(form for pattern, form in forms if re.fullmatch(f"(?s){pattern}", words))
        return _fill(template, {"p": words})

    def _describe(self, node: Term, depth: int) -> str:
        if depth > _DEEPEST_DESCRIPTION:
            return "…"
        about = {p: o for _, p, o in self._model.match((node, None, None))}
        if RDF.first in about:
            return f"({self._listed(node, depth)})"
        for predicate, target in about.items():
            if template := _phrases()["classes"].get(shorten(predicate)):
                restricted = self._identifier(about.get(OWL.onProperty, RDF.Property), depth)
                return _fill(template, {"p": restricted, "o": self.name(target, depth)})
        return "something unnamed"

    def _listed(self, cell: Term, depth: int) -> str:
        names: list[str] = []
        while is_blank(cell) and len(names) < _LONGEST_LIST:
            about = {p: o for _, p, o in self._model.match((cell, None, None))}
            if RDF.first not in about:
                break
            names.append(self.name(about[RDF.first], depth))
            cell = about.get(RDF.rest, RDF.nil)
        return ", ".join(names if cell == RDF.nil else [*names, "…"])


def _fill(template: str, slots: dict[str, str]) -> str:
    """Fill "{x}", and "{a x}" with an article. Other braces are the user's text, and stay."""

    def filled(slot: re.Match[str]) -> str:
        if (text := slots.get(slot[2])) is None:
            return slot[0]
        article = "an" if text.lower().startswith(tuple("aeio")) else "a"
        return f"{article} {text}" if slot[1] else text

    return _SLOT.sub(filled, template)
