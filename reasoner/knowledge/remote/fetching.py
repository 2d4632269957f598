"""The part of an endpoint's graph that a question can reach from its resources."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence

from reasoner import rdf
from reasoner.linking.endpoint import Endpoint, facts
from reasoner.owl.labels import LABELS, words_of
from reasoner.rdf import OWL, RDF, RDFS, Term, Triple

MAX_RESOURCES = 500
"""How many resources have their facts fetched for one question."""

# Domains, ranges and functional properties are left: DBpedia's own data breaks them so often
# that they would make a river a person, or two towns one.
_BROADER = (RDFS.subClassOf, OWL.equivalentClass, RDFS.subPropertyOf, OWL.equivalentProperty)
_OPPOSED = (OWL.disjointWith, OWL.inverseOf)
_CLASSES = (OWL.Class, RDFS.Class)
_KINDS = {*_CLASSES, OWL.TransitiveProperty, OWL.SymmetricProperty}


class Neighbourhood:
    """Triples from an endpoint, with the labels and axioms of their classes and properties."""

    def __init__(self, endpoint: Endpoint, is_asked: Callable[[Term, str], bool]) -> None:
        """`is_asked` says whether the question may mean a property that has some label."""
        self._endpoint = endpoint
        self._is_asked = is_asked
        self._visited: set[Term] = set()
        self._defined: set[Term] = set()
        self._properties: set[Term] = set()
        self.triples: set[Triple] = set()
        self.is_cut = False

    def add_classes(self, names: Collection[str]) -> None:
        """A class that no resource is in can still exclude one that it is in."""
        spellings = {each for name in names for each in (name, name.capitalize())}
        named = {s for s, _, _ in facts.labelled(self._endpoint, spellings, [RDFS.label])}
        typed = facts.outgoing(self._endpoint, named, [RDF.type])
        self._define(s for s, _, o in typed if o in _CLASSES)

    def explore(self, seeds: Sequence[Term], steps: int, *, backwards: bool) -> None:
        """Follow the asked properties for some steps, and the transitive ones to their ends."""
        new = first = self._visit(seeds)
        for _ in range(steps):
            if backwards:
                self._add_properties(facts.properties_to(self._endpoint, new))
            asked = self._asked()
            transitive = {p for p in asked if (p, RDF.type, OWL.TransitiveProperty) in self.triples}
            reached = self._visit(self._step(new, asked, backwards=backwards))
            # Up and then down again would reach everything, so each chain keeps its direction.
            reached |= self._chain(new | reached, transitive, self._objects)
            if backwards:
                reached |= self._chain(new, transitive, self._subjects)
            new = reached
        unnamed = facts.objects(each for each in self.triples if each[0] in first) - self._visited
        self.triples |= facts.labels(self._endpoint, unnamed - self._defined)

    def _step(self, terms: set[Term], properties: set[Term], *, backwards: bool) -> list[Term]:
        behind = self._subjects(terms, properties) if backwards else set()
        return [*sorted(self._objects(terms, properties)), *sorted(behind)]

    def _chain(
        self,
        terms: set[Term],
        properties: set[Term],
        step: Callable[[set[Term], set[Term]], set[Term]],
    ) -> set[Term]:
        passed, new = set(terms), set()
        while terms := step(terms, properties) - passed:
            new |= self._visit(sorted(terms))
            passed |= terms
            terms &= self._visited
        return new

    def _objects(self, terms: set[Term], properties: set[Term]) -> set[Term]:
        return facts.objects(t for t in self.triples if t[0] in terms and t[1] in properties)

    def _subjects(self, terms: set[Term], properties: set[Term]) -> set[Term]:
        found = facts.incoming(self._endpoint, terms, properties, MAX_RESOURCES + 1)
        self.is_cut |= len(found) > MAX_RESOURCES
        self.triples |= found
        return {s for s, _, _ in found}

    def _visit(self, terms: Sequence[Term]) -> set[Term]:
        """Fetch the facts of those that are new, as far as there is room, and return those."""
        new = [each for each in dict.fromkeys(terms) if each not in self._visited]
        room = MAX_RESOURCES - len(self._visited)
        self.is_cut |= len(new) > room
        self._visited.update(taken := new[:room])
        self.triples |= (found := facts.about(self._endpoint, taken))
        self._define(facts.objects(each for each in found if each[1] == RDF.type))
        self._add_properties({p for _, p, _ in found})
        return set(taken)

    def _add_properties(self, properties: set[Term]) -> None:
        self._properties |= (own := properties - {RDF.type, *LABELS})
        self._define(own)

    def _define(self, terms: Iterable[Term]) -> None:
        new = set(terms)
        while new := {e for e in new - self._defined if not (e in OWL or e in RDF or e in RDFS)}:
            self._defined |= new
            said = facts.outgoing(self._endpoint, new, [*LABELS, RDF.type, *_BROADER, *_OPPOSED])
            said |= facts.incoming(self._endpoint, new, _OPPOSED)
            self.triples |= {t for t in said if t[1] != RDF.type or t[2] in _KINDS}
            new = {end for t in said if t[1] in (*_BROADER, *_OPPOSED) for end in t[::2]}

    def _asked(self) -> set[Term]:
        """The properties that the question may mean, and those whose triples imply theirs."""
        named = [
            (s, rdf.value(o)) for s, p, o in self.triples if p in LABELS and s in self._defined
        ]
        named += ((p, words_of(p)) for p in self._properties - {s for s, _ in named})
        asked = {term for term, label in named if self._is_asked(term, label)}
        steps = [(s, o) for s, p, o in self.triples if p in (*_BROADER, OWL.inverseOf)]
        steps += (
            (o, s) for s, p, o in self.triples if p in (OWL.equivalentProperty, OWL.inverseOf)
        )
        while new := {s for s, o in steps if o in asked} - asked:
            asked |= new
        return asked & self._properties
