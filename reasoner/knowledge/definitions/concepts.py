"""A glossary's entries as SKOS concepts, for SPARQL."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from reasoner.evidence import Statement
from reasoner.formats.glossary import Glossary, skos
from reasoner.knowledge.iris import scope_of, thing_iri
from reasoner.rdf import Triple, iri


def concepts(glossaries: Iterable[Glossary]) -> Iterator[tuple[Triple, Statement[Triple]]]:
    for entry in (each for glossary in glossaries for each in glossary.entries):
        concept = iri(thing_iri(f"{scope_of([entry.term, entry.definition])}#{entry.term}"))
        for triple in skos.triples(entry, concept):
            yield triple, Statement(triple, entry.source.text or "", entry.source)
