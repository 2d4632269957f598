"""A glossary in RDF: whatever has an English label and a `skos:definition`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from reasoner.evidence import Source
from reasoner.formats.glossary.entries import Entry, entry
from reasoner.rdf import Document, Term, Triple
from reasoner.rdf.terms import expand, is_iri, is_literal, language, literal, local_name, value

DEFINITION, PREFERRED = expand("skos:definition"), expand("skos:prefLabel")
_LABEL, _ALTERNATIVE = expand("rdfs:label"), expand("skos:altLabel")
_EXAMPLE, _VALUE, _TYPE = expand("skos:example"), expand("rdf:value"), expand("rdf:type")
_CONCEPT = expand("skos:Concept")
_PART = "<http://www.lexinfo.net/ontology/3.0/lexinfo#partOfSpeech>"
_READ = (DEFINITION, PREFERRED, _LABEL, _ALTERNATIVE, _EXAMPLE, _VALUE, _TYPE, _PART)
# The label of a property or a scheme is not a word for the things that its definition describes.
_NO_TERMS = ("Property", "ConceptScheme", "Collection", "Ontology", "NamedIndividual")


def read(document: Document) -> Iterator[Entry]:
    said: defaultdict[tuple[Term, Term], list[Term]] = defaultdict(list)
    for subject, predicate, thing in (t for each in _READ for t in document.table.match(each)):
        if not is_literal(thing) or (language(thing) or "en").partition("-")[0] == "en":
            said[subject, predicate].append(thing)

    def texts(subject: Term, predicate: Term) -> tuple[str, ...]:
        return tuple(value(each) for each in said.get((subject, predicate), ()) if is_literal(each))

    for (concept, predicate), definitions in said.items():
        if predicate != DEFINITION:
            continue
        labels = texts(concept, PREFERRED) or texts(concept, _LABEL)
        types = map(local_name, said.get((concept, _TYPE), ()))
        if not labels or any(each.endswith(_NO_TERMS) for each in types):
            continue
        for each in definitions:
            for definition in [value(each)] if is_literal(each) else texts(each, _VALUE):
                yield entry(
                    labels[0],
                    definition,
                    Source(document.file, document.source((concept, DEFINITION, each)).line),
                    part=next(map(local_name, said.get((concept, _PART), ())), ""),
                    sense=value(concept) if is_iri(concept) else "",
                    examples=texts(concept, _EXAMPLE),
                    synonyms=(*labels[1:], *texts(concept, _ALTERNATIVE)),
                )


def is_ontology(document: Document) -> bool:
    """Whether it has classes, and defines no SKOS concept."""
    match = document.table.match
    defined = {subject for subject, _, _ in match(DEFINITION)}
    has_concepts = any(subject in defined for subject, _, _ in match(_TYPE, _CONCEPT))
    has_classes = any(match(_TYPE, expand(each)) for each in ("owl:Class", "rdfs:Class"))
    return has_classes and not has_concepts


def triples(described: Entry, concept: Term) -> Iterator[Triple]:
    yield concept, _TYPE, _CONCEPT
    for predicate, texts in (
        (_LABEL, [described.term]),
        (PREFERRED, [described.term]),
        (DEFINITION, [described.definition]),
        (_ALTERNATIVE, described.synonyms),
        (_EXAMPLE, described.examples),
    ):
        yield from ((concept, predicate, literal(each)) for each in texts)
