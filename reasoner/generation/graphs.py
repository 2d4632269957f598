"""The things and predicates of a graph, as a text would speak of them."""

from __future__ import annotations

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from reasoner.english.label_shapes import head_of, words_in
from reasoner.english.realisation import capitalised, words_for
from reasoner.english.words import wordnet
from reasoner.generation.facts import Predicate, Thing
from reasoner.linking.names import name_in
from reasoner.owl.labels import is_foreign
from reasoner.rdf import OWL, RDF, RDFS, Term, Triple, is_blank, is_iri, is_literal, value
from reasoner.rdf.terms import local_name
from reasoner.resources import ONTOLOGIES

_LONGEST_LABEL = 5
_PRONOUNS = {"male": "he", "female": "she"}


@cache
def _settings() -> dict[str, Any]:
    return tomllib.loads((ONTOLOGIES / "describing.toml").read_text(encoding="utf-8"))


@cache
def naming_properties() -> tuple[Term, ...]:
    return tuple(f"<{each}>" for each in _settings()["names"])


def is_unsaid(term: Term) -> bool:
    """Whether a term is about a page or a record, and not about the world."""
    return term.startswith(_unsaid())


@cache
def _unsaid() -> tuple[str, ...]:
    return tuple(f"<{each}>".partition("*")[0] for each in _settings()["unsaid"])


class Graph:
    """Stated triples, indexed by subject and by object. Nothing depends on their order."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self._from: defaultdict[Term, list[Triple]] = defaultdict(list)
        self._to: defaultdict[Term, list[Triple]] = defaultdict(list)
        for triple in triples:
            self._from[triple[0]].append(triple)
            if not is_literal(triple[2]):
                self._to[triple[2]].append(triple)
        self._things: dict[Term, Thing] = {}
        self._predicates: dict[Term, Predicate] = {}

    def __contains__(self, term: Term) -> bool:
        return term in self._from or term in self._to

    def subjects(self) -> Iterator[Term]:
        return iter(self._from)

    def about(self, subject: Term) -> list[Triple]:
        return sorted({*self._from.get(subject, ())})

    def mentioning(self, target: Term) -> list[Triple]:
        return sorted({*self._to.get(target, ())})

    def values(self, subject: Term, predicate: Term) -> list[Term]:
        return sorted({o for _, p, o in self._from.get(subject, ()) if p == predicate})

    def same(self, term: Term) -> list[Term]:
        """A term, and then all that is owl:sameAs it."""
        return self._reach(term, OWL.sameAs, both_ways=True)

    def inverses(self, predicate: Term) -> set[Term]:
        declared = {s for s, p, _ in self._to.get(predicate, ()) if p == OWL.inverseOf}
        is_symmetric = OWL.SymmetricProperty in self.values(predicate, RDF.type)
        return {*declared, *self.values(predicate, OWL.inverseOf), *[predicate] * is_symmetric}

    def label(self, term: Term) -> str | None:
        """The best of a resource's names. One in another language is better only than a code."""
        is_unread, _, name = self._best_name(term) or (True, 0, None)
        return None if is_unread and is_iri(term) and local_name(term).isalpha() else name

    def _best_name(self, term: Term) -> tuple[bool, int, str] | None:
        ranks = naming_properties()
        names = (
            (is_foreign(triple), ranks.index(triple[1]), " ".join(value(triple[2]).split()))
            for triple in self._from.get(term, ())
            if triple[1] in ranks and is_literal(triple[2]) and value(triple[2]).strip()
        )
        return min(names, default=None)

    def predicate(self, term: Term) -> Predicate:
        if term not in self._predicates:
            label = _settings()["labels"].get(value(term)) or self.words(term)
            self._predicates[term] = Predicate(value(term), label)
        return self._predicates[term]

    def words(self, term: Term) -> str:
        """A property or a class in words, in the case that they have within a sentence."""
        is_unread, _, label = self._best_name(term) or (True, 0, "")
        is_definition = label.endswith(".") and len(label.split()) > _LONGEST_LABEL
        if is_unread or is_definition:
            label = name_in(term) or value(term)
        words, bracket, remark = label.partition("(")
        return f"{words_in(words)} {bracket}{remark}".strip() or label

    def thing(self, term: Term) -> Thing:
        if is_literal(term):
            _, is_typed, datatype = term.rpartition('"')[2].partition("^^")
            return Thing(None, value(term), datatype=value(datatype) if is_typed else None)
        if term not in self._things:
            same = self.same(term)
            classes = tuple(dict.fromkeys(map(self.words, self.classes(term))))
            label = next(filter(None, map(self.label, same)), None) or _name_from(term, classes)
            iri = term if is_blank(term) else value(term)
            self._things[term] = Thing(iri, label, classes, self._gender(same))
        return self._things[term]

    def classes(self, term: Term) -> list[Term]:
        """A resource's classes and their superclasses, if they have names: the deepest first."""
        stated = {kind for each in self.same(term) for kind in self.values(each, RDF.type)}
        found = {kind for each in stated for kind in self._reach(each, RDFS.subClassOf)}
        named = (
            each for each in found if is_iri(each) and not is_unsaid(each) and self._has_words(each)
        )
        return sorted(
            named,
            key=lambda each: (each not in stated, -len(self._reach(each, RDFS.subClassOf)), each),
        )

    def is_implied(self, general: Term, specific: Term) -> bool:
        """Whether one class goes without saying beside another, by the graph or by WordNet."""
        if general in self._reach(specific, RDFS.subClassOf):
            return specific not in self._reach(general, RDFS.subClassOf) or specific < general
        wider, narrower = self.words(general), self.words(specific)
        if wider == narrower or specific in self._reach(general, RDFS.subClassOf):
            return wider == narrower and specific < general
        if not words_for("vague").isdisjoint({wider, narrower}):
            return narrower not in words_for("vague")
        senses = wordnet.senses(narrower, "n") or wordnet.senses(head_of(narrower), "n")
        kinds = {word for sense in senses[:2] for kind in sense.ancestors() for word in kind.lemmas}
        return wider == head_of(narrower) or wider in kinds

    def _has_words(self, kind: Term) -> bool:
        """Whether a class has a name, and not only a code such as Q5."""
        return self.label(kind) is not None or not local_name(kind)[-1:].isdigit()

    def _gender(self, terms: list[Term]) -> str | None:
        said = {
            (value(o) if is_literal(o) else self.words(o)).lower()
            for term in terms
            for _, p, o in self._from.get(term, ())
            if is_gender(self.predicate(p))
        }
        return _PRONOUNS.get(said.pop()) if len(said) == 1 else None

    def _reach(self, start: Term, link: Term, *, both_ways: bool = False) -> list[Term]:
        found, seen = [start], {start}
        for term in found:
            back = [s for s, p, _ in self._to.get(term, ()) if p == link] if both_ways else []
            new = sorted({*self.values(term, link), *back} - seen)
            seen.update(new)
            found += (each for each in new if not is_literal(each))
        return found


def is_gender(predicate: Predicate) -> bool:
    return predicate.label.removeprefix("has ") in ("gender", "sex", "sex or gender")


def _name_from(term: Term, classes: tuple[str, ...]) -> str:
    """A name from an IRI: ex:northDepot is "North Depot". A blank node has none."""
    if is_blank(term):
        return ""
    name = name_in(term) or value(term)
    if "_" not in local_name(term):  # "UniversityOfGraz"
        name = re.sub(r" (Of|And|The|For)(?= )", lambda word: word[0].lower(), name)
    if not name[0].islower() or "." in name:
        return name
    initials = {word.lower(): word for kind in classes for word in kind.split() if word.isupper()}
    initials |= {word: word for word in ("of", "and", "the", "for")}
    return capitalised(
        " ".join(initials.get(word) or word[0].upper() + word[1:] for word in name.split())
    )
