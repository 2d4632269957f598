"""The axioms and triples of an ontology that the prover is given for one question."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from weakref import WeakKeyDictionary

from reasoner.knowledge.graph.ontology import Ontology
from reasoner.knowledge.graph.slices.axioms import Axiom
from reasoner.knowledge.graph.slices.gathering import Differences, Gathering
from reasoner.knowledge.graph.slices.selection import find_twins, nearest
from reasoner.knowledge.graph.slices.theory import SAME, SUBJECT, Demand, Need, Theory, possible
from reasoner.rdf import Term, Triple

MAX_COMPARED = 30
"""Of how many individuals, nearest first, the prover is told which differ."""

_THEORIES: WeakKeyDictionary[Ontology, Theory] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class Interest:
    """What some English asks of a graph."""

    seeds: Mapping[Term, int]
    """The individuals that it names, each with its distance from the question."""
    needs: Sequence[Need]
    """The classes and properties that it speaks of."""
    goals: Collection[Term]
    """Those of them for which a new fact, and not only the graph's own, could matter."""
    fixed_ends: Mapping[Term, Collection[tuple[int, ...]]]
    """For a property that is only looked up, the ways in which its ends are seeds."""
    times: Iterable[Triple]
    equates: bool
    counts: bool
    dating: Collection[Term] = ()
    """The properties whose values are placed in the calendar, so that no two are alike."""


class Excerpt:
    def __init__(self, ontology: Ontology, interest: Interest, limit: int | None) -> None:
        """With no limit, there is every triple that an axiom or the English speaks of."""
        if ontology not in _THEORIES:
            facts = (triple for triple, _ in ontology.facts)
            _THEORIES[ontology] = Theory(ontology.documents, facts, ontology.rules)
        theory = _THEORIES[ontology]
        self._interest = interest
        self._asked = {each.predicate for each in interest.needs}
        self._closure = ontology.closure
        self._search(theory.axioms, theory.populated)
        if not self._found.too_many:
            # Now that the triples are known, many axioms have nothing left to act on.
            near = self._populated(chain(*self._found.extents.values()))
            if len(possible(axioms := [*self._demand.axioms], near)) < len(axioms):
                self._search(axioms, near)
        demand, found = self._demand, self._found

        axioms = [each for each in demand.axioms if self._is_near(each)]
        self.aliases = list(dict.fromkeys(found.aliases))
        compared = found.reached if demand.counts else ()
        self.differences = Differences(theory, ontology.closure, set(compared))
        self.twins: dict[Term, list[Term]] = {}
        self.is_cut = bool(found.too_many)
        self.triples = self._choose(limit)
        self.axioms = possible(axioms, self._populated(self.triples))
        terms = dict.fromkeys(chain(self._seeds, *(each[::2] for each in self.triples)))
        self.compared = [each for each in terms if each in self.differences.concerned]
        self.is_cut |= len(self.compared) > MAX_COMPARED
        del self.compared[MAX_COMPARED:]

    def _populated(self, triples: Iterable[Triple]) -> set[Term]:
        """What some triples and the English speak of, under any name."""
        terms = {*self._interest.seeds, *chain.from_iterable(triples)}
        if self._demand.merges:
            terms.update(*(each.individuals for each in self._demand.axioms))
        aliases = (alias for alias, _, chosen in self._found.aliases if chosen in terms)
        denied = (
            term for each in self._demand.axioms if each.is_ground for term in each.individuals
        )
        return {*terms, *aliases, *denied, *self._asked}

    def _search(self, axioms: Sequence[Axiom], populated: Collection[Term]) -> None:
        interest = self._interest
        self._seeds = dict(sorted(interest.seeds.items(), key=lambda seed: seed[::-1]))
        self._demand = demand = Demand(axioms, populated, self._asked, interest.goals)
        self._found = Gathering(self._closure, self._seeds, self._asked)
        demand.extend(
            supposed=[*self._asked, *[SAME] * interest.equates],
            wanted=[*interest.needs, *[Need(SAME, False, SUBJECT)] * interest.counts],
        )
        if enumerations := [*demand.enumerations()]:
            held = {each.predicate for each in self._found.said_of(set(self._seeds))}
            demand.extend(applied=[each for each in enumerations if each.required <= held])
        self._gather()
        if demand.merges and (near := list(self._found.reached)[:MAX_COMPARED]):
            # Whatever is known of one individual may be new of another that it turns out to be.
            known = [each for each in self._found.said_of(near) if demand.is_moved_by(each)]
            demand.extend([each.predicate for each in known], sorted(known))
            self._gather()

    def _gather(self) -> None:
        general = (each for each in self._demand.axioms if not each.is_ground)
        named = sorted({term for axiom in general for term in axiom.individuals})
        self._seeds = dict.fromkeys(named, 2) | self._seeds
        self._found.add_named(named)
        self._found.meet(self._demand.needs)

    def _is_near(self, axiom: Axiom) -> bool:
        """A negative assertion matters only if the search came to someone whom it is about."""
        if not axiom.is_ground:
            return True
        named = sorted(axiom.individuals)
        if is_near := any(map(self._found.has_reached, named)):
            self._seeds = dict.fromkeys(named, 2) | self._seeds
            self._found.add_named(named)
        return is_near

    def _choose(self, limit: int | None) -> list[Triple]:
        extents = {each: self._fitting(each) for each in sorted(self._found.extents)}
        if limit is None:
            return nearest([*extents.values()], self._interest.times, self._seeds, None)
        triples = self._nearest([*extents.values()], limit)
        if len(triples) <= limit:
            return triples
        # What the English speaks of comes first, and what only axioms need fills any room left.
        self.is_cut = True
        asked = self._nearest([extents[each] for each in extents if each in self._asked], limit)
        alike = {*self.twins, *chain(*self.twins.values())}
        others = (each for each in triples if alike.isdisjoint(each[::2]))
        return list(dict.fromkeys([*asked, *others]))[:limit]

    def _nearest(self, extents: Sequence[Sequence[Triple]], limit: int) -> list[Triple]:
        times = self._interest.times
        fixed = {*self._seeds, *chain(*times), *self.differences.concerned}
        fixed.update(chosen for _, _, chosen in self.aliases)
        fixed.update(o for _, p, o in chain(*extents) if p in self._interest.dating)
        self.twins = find_twins(chain(*extents), fixed)
        spare = set(chain(*self.twins.values()))
        extents = [[t for t in extent if spare.isdisjoint(t[::2])] for extent in extents]
        return nearest(extents, times, self._seeds, limit)

    def _fitting(self, predicate: Term) -> list[Triple]:
        """Drop the pairs that have a stranger where the question has someone in particular."""
        extent, ways = sorted(self._found.extents[predicate]), self._interest.fixed_ends
        if predicate not in ways or predicate in self._demand.joined:
            return extent
        named = {*self._seeds, *(chosen for _, _, chosen in self.aliases)}
        return [t for t in extent if any(named >= {t[i] for i in ends} for ends in ways[predicate])]
