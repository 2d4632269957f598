"""One temporal network for text, TimeML and OWL-Time, and the triples that follow from it."""

from __future__ import annotations

from collections.abc import Collection, Container, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, product
from typing import Any

from reasoner.evidence import Finding, Standing, Statement
from reasoner.formats.owltime import Times
from reasoner.formats.owltime.reader import Reading
from reasoner.formats.owltime.vocabulary import ORDERING, PROPERTIES
from reasoner.knowledge.graph.citing import deferred
from reasoner.knowledge.graph.sparql.algebra import Terms, both
from reasoner.knowledge.graph.time.bridging import Bridges, check_width
from reasoner.knowledge.graph.time.intervals import renamed, term_of
from reasoner.knowledge.graph.time.order import Kinds, Nodes, Order, Question
from reasoner.knowledge.graph.time.settling import Settlement, TimeFact, parts_of
from reasoner.owl import Closure
from reasoner.rdf import RDF, TIME, Term, Triple, is_literal
from reasoner.temporal import EPOCH, Constraint, Gap, Instant, Network, Relation
from reasoner.temporal.links import ends_of

DERIVED = PROPERTIES | {TIME.inside: Relation.CONTAINS}
"""The properties that the network gives triples for."""

_APPLICABLE: dict[Kinds, Collection[Term]] = {
    (False, False): PROPERTIES,
    (False, True): {*ORDERING, TIME.inside},
    (True, False): ORDERING,
    (True, True): ORDERING,
}

_PROPERTIES_OF_A_PAIR = 8
"""About the most that hold at once."""

_FEW_FACTS = 300
"""Up to here, a proof is cut down until it has no fact to spare."""


class TimeNetwork:
    """What a closure says about time, and `others` that are in no triple, less any conflicts.

    `known` are triples of the closure that follow from the rest, and so need not be read.
    """

    def __init__(
        self, closure: Closure, others: Iterable[TimeFact] = (), known: Container[Triple] = ()
    ) -> None:
        self._closure = closure
        self.times = Times(closure)
        readings = [each for each in self.times.readings if each.triples[0] not in known]
        self._readings = _without_idle_alternatives(readings)
        self._others = [*map(self._adopt, others)]
        self.settlement = Settlement([])
        self._order = self._ordered()
        if not self._order.is_consistent():
            self._readings = readings
            self.settlement = Settlement([*map(self._fact, range(self._size))])
            self._readings, self._others = [], self.settlement.kept
            self._order = self._ordered()

    @cached_property
    def facts(self) -> list[TimeFact]:
        return [*map(self._fact, range(self._size))]

    @cached_property
    def network(self) -> Network:
        return Network(self.facts, label=self._name)

    def findings(self) -> list[Finding]:
        return [*self.times.findings(), *self.settlement.findings(self._name)]

    def match(self, subjects: Terms, predicates: Terms, objects: Terms) -> Iterator[Triple]:
        """Yield the triples that follow and fit, deriving little more than is read."""
        if not (properties := _derived(predicates)):
            return
        proper = both(both(subjects, objects), frozenset(self.times.proper)) or ()
        reflexive = [p for p in properties if Relation.EQUALS in DERIVED[p]]
        yield from ((term, p, term) for term, p in product(sorted(proper), reflexive))
        firsts, seconds = self._nodes(subjects), self._nodes(objects)
        check_width(self._order, firsts, seconds)
        asked = [(p, k) for p in properties for k, fitting in _APPLICABLE.items() if p in fitting]
        questions = [Question(DERIVED[p], kinds) for p, kinds in asked]
        within = self._order.pairs(questions, firsts, seconds)
        for first, p, second in chain(
            ((first, asked[place][0], second) for first, place, second in within),
            self._across(properties, firsts, seconds),
        ):
            s, o = term_of(first), term_of(second)
            if s and o and s != o and (p != TIME.inside or o in self.times.instants):
                yield s, p, o

    def estimate(self, subjects: Terms, predicates: Terms, objects: Terms) -> int:
        """About the most triples that `match` could give."""
        size = max(len(self._order.nodes), len(self.times.proper))
        ones, others = (size if t is None else min(size, len(t)) for t in (subjects, objects))
        return ones * others * min(len(_derived(predicates)), _PROPERTIES_OF_A_PAIR)

    def fewest(self, predicates: Terms) -> int:
        """No more triples than `match` gives with both ends open, found without deriving them."""
        relations = [DERIVED[p] for p in _derived(predicates) if p in PROPERTIES]
        each_pair = sum(
            basic in r for r in relations for basic in (Relation.BEFORE, Relation.AFTER)
        )
        if not each_pair:
            return 0
        nodes = (node for node in self._order.nodes if type(node) is not Instant)
        named = {term: node for node in nodes if (term := term_of(node))}
        return each_pair * self._order.fewest_before(named.values())

    def is_transitive(self, predicate: Term) -> bool:
        """Whether `match` gives a triple for every path along a property, stated links included."""
        relation, node = DERIVED[predicate], self.times.node
        if Relation.EQUALS in relation or relation.compose(relation) not in relation:
            return False
        is_sound = not (self.settlement.conflicts or self.settlement.dropped)
        return is_sound and all(
            _is_applicable(node(s), predicate, node(o)) and not is_literal(o)
            for s, _, o in self._closure.links(predicate)
        )

    def explain(self, triple: Triple) -> Statement[Any] | None:
        s, p, o = triple
        first, second = self.times.node(s), self.times.node(o)
        if not _is_applicable(first, p, second) or (
            p == TIME.inside and o not in self.times.instants
        ):
            return None
        goal = Constraint(first, DERIVED[p], second)
        if s == o:
            return self._reflexive(goal)
        if self._size <= _FEW_FACTS or not self._order.is_convex:
            holds = self.network.relation(first, second) in goal.relation
            return self.network.explain(first, second, goal.relation) if holds else None
        if (places := self._order.support(goal)) is None:
            return None
        facts = tuple(map(self._fact, places))
        if len(facts) > _FEW_FACTS:
            claim, standing = goal.describe(self._name), Standing.DERIVED
            return Statement(goal, claim, standing=standing, rule="taken together", premises=facts)
        return self._explain_from(facts, goal)

    def _explain_from(self, facts: Iterable[TimeFact], goal: Constraint) -> Statement[Any]:
        network = Network(facts, label=self._name)
        # That two ends cannot both touch may rest on lengths that no path between them passes.
        if network.relation(goal.first, goal.second) not in goal.relation:
            network = self.network
        return network.explain(goal.first, goal.second, goal.relation)

    def _reflexive(self, goal: Constraint) -> Statement[Any] | None:
        term = term_of(goal.first)
        if term not in self.times.proper or Relation.EQUALS not in goal.relation:
            return None
        truism = self.network.explain(goal.first, goal.second, goal.relation)
        declared = term, RDF.type, TIME.ProperInterval
        return replace(truism, premises=(deferred(declared, self._closure, declared),))

    def _across(
        self, properties: Iterable[Term], firsts: Nodes, seconds: Nodes
    ) -> Iterator[tuple[Hashable, Term, Hashable]]:
        if bridges := self._bridges:
            for p in properties:
                pairs = bridges.pairs(DERIVED[p], firsts, seconds)
                yield from ((a, p, b) for a, b in pairs if _is_applicable(a, p, b))

    @cached_property
    def _bridges(self) -> Bridges | None:
        """Dates connect all the documents of a corpus, which is too much for one closure."""
        if not self._order.needs_bridges:
            return None
        parts = parts_of(self.facts)
        dated = [part for part in parts if any(EPOCH in ends_of(fact.content) for fact in part)]
        return Bridges(self.network, dated)

    @property
    def _size(self) -> int:
        return len(self._readings) + len(self._others)

    def _fact(self, place: int) -> TimeFact:
        if place >= len(self._readings):
            return self._others[place - len(self._readings)]
        fact, triples = self._readings[place]
        return deferred(fact, self._closure, *triples)

    def _ordered(self) -> Order:
        return Order([*(r.fact for r in self._readings), *(each.content for each in self._others)])

    def _adopt(self, fact: TimeFact) -> TimeFact:
        """Restate a fact about terms, of which the closure may know some to be instants."""
        return replace(fact, content=renamed(fact.content, self._node))

    def _nodes(self, terms: Terms) -> Nodes:
        return None if terms is None else [*map(self.times.node, sorted(terms))]

    def _node(self, node: Hashable) -> Hashable:
        return self.times.node(node) if isinstance(node, str) else node

    def _name(self, node: Hashable) -> str:
        return self._closure.name(term) if (term := term_of(node)) else str(node)


def _without_idle_alternatives(readings: list[Reading]) -> list[Reading]:
    """Drop each relation that is not convex, and so is costly, if a convex one implies it.

    OWL-Time's own axioms derive an intervalDisjoint from every intervalBefore.
    """
    constraints = [fact for fact, _ in readings if type(fact) is Constraint]
    costly = {
        relation for relation in {each.relation for each in constraints} if not relation.is_convex
    }
    if not costly:
        return readings
    convex = {(a, b): relation for a, relation, b in constraints if relation not in costly}

    def is_idle(fact: Constraint | Gap) -> bool:
        if not isinstance(fact, Constraint) or fact.relation not in costly:
            return False
        sides = (fact, fact.converse)
        return any(convex.get((a, b), Relation.ANY) in relation for a, relation, b in sides)

    return [each for each in readings if not is_idle(each.fact)]


def _derived(predicates: Terms) -> list[Term]:
    return sorted(DERIVED if predicates is None else predicates & DERIVED.keys())


def _is_applicable(first: Hashable, predicate: Term, second: Hashable) -> bool:
    return predicate in _APPLICABLE[type(first) is Instant, type(second) is Instant]
