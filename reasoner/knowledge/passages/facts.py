"""What a passage adds to the graph: its structure and, in English, its events and their order."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from reasoner.english.vocabulary import verb
from reasoner.evidence import Source, Standing, Statement
from reasoner.formats.owltime.vocabulary import property_for
from reasoner.formats.ucca.rdf import Resources
from reasoner.knowledge.iris import predicate_iri
from reasoner.knowledge.passages.damage import damage
from reasoner.knowledge.passages.linkers import constraints
from reasoner.knowledge.passages.scenes import Scene, Scenes
from reasoner.knowledge.passages.sentences import is_english
from reasoner.owl.closure import Reason
from reasoner.rdf import RDF, R, Term, Triple, literal, shorten
from reasoner.temporal import Constraint
from reasoner.ucca import Edge, Passage, Unit


class PassageFacts:
    def __init__(self, passage: Passage) -> None:
        self.file = passage.file
        self._resources = resources = Resources(passage)
        stated = [*resources.statements()]
        self.guesses: list[Statement[Constraint]] = []
        """The likely order of events, beyond what is certain."""
        self.facts: list[tuple[Triple, Reason]] = []
        self._presumed: list[tuple[Term, Scene]] = []
        self.faults = damage(passage)
        if not self.faults and is_english(passage):
            scenes = Scenes(passage, resources.spans)
            for unit, scene in scenes.by_unit.items():
                if not (term := resources.terms.get(unit)):
                    continue
                if scene.is_presumed and not scene.context:
                    self._presumed.append((term, scene))
                else:
                    stated += (((term, *each), unit) for each in _as_event(scene))
            for each in constraints(scenes):
                self._add_order(each)
        self.facts += ((each, partial(self._reason, each, part)) for each, part in stated)

    def presumptions(self, *, assume: bool) -> Iterator[tuple[Triple, Reason]]:
        """A Scene that is only likely is an event by assumption, and otherwise has a context."""
        for term, scene in self._presumed:
            source = self._resources.passage.source(scene.unit)
            if assume:
                claim = f'"{scene.unit.text}" did happen'
                for predicate, value in _as_event(scene):
                    triple = term, predicate, value
                    yield triple, Statement(triple, claim, source, Standing.ASSUMED, "reading")
            else:
                triple = term, R.context, literal("it may have been forestalled")
                yield triple, self._reason(triple, scene.unit)

    def _add_order(self, link: Statement[Constraint]) -> None:
        first, second = map(self._resources.term, map(str, link.content[::2]))
        relation = link.content.relation
        link = replace(link, content=Constraint(first, relation, second))
        if link.standing is Standing.ASSUMED:
            self.guesses.append(link)
        elif predicate := property_for(relation):
            self.facts.append(((first, predicate, second), link))

    def _reason(self, triple: Triple, part: Unit | Edge | None) -> Statement[Triple]:
        resources, (subject, predicate, value) = self._resources, triple
        passage = resources.passage
        ends = [part.parent, part.child] if isinstance(part, Edge) else [part]
        names = {
            resources.terms[each]: f'"{resources.label(each)}"'
            for each in ends
            if isinstance(each, Unit)
        }
        relation = "is a" if predicate == RDF.type else f"has the {shorten(predicate)}"
        name = names.get(subject, f"passage {passage.id}")
        claim = f"{name} {relation} {names.get(value) or shorten(value)}"
        source = passage.source(part) if part else Source(passage.file, passage.line)
        return Statement(triple, claim, source)


def _as_event(scene: Scene) -> Iterator[tuple[Term, Term]]:
    if scene.context:
        yield R.context, literal(scene.context)
        return
    yield RDF.type, R.Event
    if scene.verb:
        yield RDF.type, f"<{predicate_iri(verb(scene.verb))}>"
