"""TimeML as triples."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from reasoner.english.vocabulary import adjective, noun, verb
from reasoner.english.words.morphology import lemma
from reasoner.evidence import Source, Statement
from reasoner.formats.owltime.vocabulary import property_for
from reasoner.knowledge.graph.time.intervals import Private, renamed
from reasoner.knowledge.graph.time.settling import TimeFact
from reasoner.knowledge.iris import predicate_iri, scope_of, thing_iri
from reasoner.rdf import DCTERMS, RDF, RDFS, TIME, R, Term, Triple, literal, shorten
from reasoner.temporal import EPOCH, Instant

if TYPE_CHECKING:
    from reasoner.formats import timeml

Fact: TypeAlias = tuple[Triple, Statement[Any]]
"""A triple that no RDF source states, and its reason."""

_WORD_CLASSES = {"NOUN": (noun, "NNS"), "VERB": (verb, "VBD"), "ADJECTIVE": (adjective, "JJ")}


def timeml_facts(document: timeml.Document) -> Iterator[Fact]:
    """Every instance and time is a resource, and every TLINK a triple.

    An event that is only reported, supposed or denied has an r:context instead of a class.
    """
    resource = partial(_resource, _scope(document))

    def describe(name: str, source: Source, about: list[tuple[Term, Term]]) -> Iterator[Fact]:
        for predicate, value in about:
            triple = resource(name), predicate, value
            words = "is a" if predicate == RDF.type else f"has the {shorten(predicate)}"
            claim = f"{document.labels[name]} {words} {shorten(value)}"
            yield triple, Statement(triple, claim, source)

    for event in document.events:
        for instance in event.instances:
            about = _names(event.words, event.eid, instance.eiid)
            if context := document.contexts.get(instance.eiid):
                about.append((R.context, literal(context)))
            else:
                pos = instance.attributes.get("pos") or event.attributes.get("pos", "")
                about += ((RDF.type, each) for each in _classes(event.words, pos.upper()))
            yield from describe(instance.eiid, event.source, about)
    for time in document.times:
        about = [*_names(time.words, time.tid), (RDF.type, TIME.TemporalEntity)]
        if time.value:
            about.append((RDF.value, literal(time.value)))
        yield from describe(time.tid, time.source, about)
    for link in document.constraints:
        first, relation, second = link.content
        if predicate := property_for(relation):
            yield (resource(first), predicate, resource(second)), link
        elif predicate := property_for(relation.converse):
            yield (resource(second), predicate, resource(first)), link


def scoped(document: timeml.Document, facts: Iterable[TimeFact]) -> Iterator[TimeFact]:
    """Restate facts about a document's ids as facts about its resources."""
    scope = _scope(document)

    def name(node: Hashable) -> Hashable:
        if node in document.labels:
            return _resource(scope, node)
        private = Private(scope, str(node))
        return node if node == EPOCH else Instant(private) if type(node) is Instant else private

    return (replace(each, content=renamed(each.content, name)) for each in facts)


def _scope(document: timeml.Document) -> str:
    links = sorted(link.claim for link in document.constraints)
    return scope_of([*document.text.split(), *links])


def _resource(scope: str, name: object) -> Term:
    return f"<{thing_iri(f'{scope}#{name}')}>"


def _names(words: str, *identifiers: str) -> list[tuple[Term, Term]]:
    label = RDFS.label, literal(words or identifiers[0])
    return [label, *((DCTERMS.identifier, literal(each)) for each in identifiers)]


def _classes(words: str, pos: str) -> Iterator[Term]:
    yield R.Event
    if words and pos in _WORD_CLASSES:
        predicate, tag = _WORD_CLASSES[pos]
        yield f"<{predicate_iri(predicate(lemma(words, tag)))}>"
