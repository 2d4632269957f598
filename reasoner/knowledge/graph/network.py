"""One temporal network for text, TimeML and OWL-Time, and the triples that follow from it."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from typing import Any, TypeAlias

from reasoner.errors import LimitError
from reasoner.evidence import Finding, Statement
from reasoner.formats.owltime import Times
from reasoner.formats.owltime.vocabulary import ORDERING, PROPERTIES
from reasoner.knowledge.graph.bridging import Bridges, Filter
from reasoner.knowledge.graph.citing import deferred
from reasoner.knowledge.graph.intervals import renamed, term_of
from reasoner.knowledge.graph.settling import Settlement, TimeFact, is_convex, parts_of
from reasoner.owl import Closure
from reasoner.rdf import TIME, Term, Triple
from reasoner.temporal import EPOCH, Instant, Network, Relation

MAX_TRIPLES = 3_000_000
"""The closure of n intervals in a row has n² pairs, so this is reached at about 1,700 of them."""

DERIVED = PROPERTIES | {TIME.inside: Relation.CONTAINS}
"""The properties that the network gives triples for."""

_BETWEEN_INTERVALS = frozenset(PROPERTIES)
_BETWEEN_ANY = frozenset(ORDERING)
_TO_INSTANT = _BETWEEN_ANY | {TIME.inside}


Terms: TypeAlias = frozenset[Term] | None
"""None is all of them."""


class TimeNetwork:
    """What a closure says about time, and `others` that are in no triple, less any conflicts."""

    def __init__(self, closure: Closure, others: Iterable[TimeFact] = ()) -> None:
        self._closure = closure
        self.times = times = Times(closure)
        self.facts = [
            *(deferred(fact, closure, *triples) for fact, triples in times.readings),
            *map(self._adopt, others),
        ]
        self.network = Network(self.facts, label=self._name)
        is_sound = self.network.is_consistent()
        self.settlement = Settlement([] if is_sound else self.facts)
        if not is_sound:
            self.facts = self.settlement.kept
            self.network = Network(self.facts, label=self._name)

    def __len__(self) -> int:
        return len(self.network.intervals)

    def _adopt(self, fact: TimeFact) -> TimeFact:
        """Restate a fact about terms, of which the closure may know some to be instants."""
        return replace(fact, content=renamed(fact.content, self._node))

    def findings(self) -> list[Finding]:
        return [*self.times.findings(), *self.settlement.findings(self._name)]

    def triples(
        self, properties: Collection[Term], subjects: Terms = None, objects: Terms = None
    ) -> list[Triple]:
        """Everything that follows, for some of the temporal properties and of their ends."""
        triples = list(islice(self._derive(properties, subjects, objects), MAX_TRIPLES + 1))
        if len(triples) > MAX_TRIPLES:
            raise LimitError(
                f"the query needs more than {MAX_TRIPLES:,} triples about the order of events;"
                " name its properties and narrow their ends, or load fewer sources"
            )
        return triples

    def explain(self, triple: Triple) -> Statement[Any] | None:
        s, predicate, o = triple
        first, second = self.times.node(s), self.times.node(o)
        if predicate not in self._applicable(first, second):
            return None
        if s == o and s not in self.times.proper:
            return None
        if self.network.relation(first, second) not in DERIVED[predicate]:
            return None
        return self.network.explain(first, second, DERIVED[predicate])

    def _derive(
        self, properties: Collection[Term], subjects: Terms, objects: Terms
    ) -> Iterator[Triple]:
        firsts, seconds = _among(subjects), _among(objects)

        @cache
        def implied(relation: Relation, applicable: frozenset[Term]) -> list[Term]:
            return [p for p in sorted(applicable) if p in properties and relation in DERIVED[p]]

        for term in sorted(self.times.proper):
            yield from ((term, p, term) for p in implied(Relation.EQUALS, _BETWEEN_INTERVALS))
        networks = [self.network]
        if EPOCH in self.network.intervals and all(map(is_convex, self.facts)):
            # Dates connect all the documents of a corpus, which is too much for one closure.
            parts = parts_of(self.facts)
            yield from self._between(Bridges(self.network, parts), properties, firsts, seconds)
            networks = [*map(Network, parts)]
        asked = (
            n for n in networks if any(map(firsts, n.intervals)) and any(map(seconds, n.intervals))
        )
        for first, relation, second in chain.from_iterable(map(Network.closure, asked)):
            if (
                (s := term_of(first))
                and (o := term_of(second))
                and s != o
                and firsts(first)
                and seconds(second)
            ):
                yield from ((s, p, o) for p in implied(relation, self._applicable(first, second)))

    def _between(
        self, bridges: Bridges, properties: Collection[Term], firsts: Filter, seconds: Filter
    ) -> Iterator[Triple]:
        for p in sorted(properties):
            for first, second in bridges.pairs(DERIVED[p], firsts, seconds):
                s, o = term_of(first), term_of(second)
                if s and o and p in self._applicable(first, second):
                    yield s, p, o

    def _applicable(self, first: Hashable, second: Hashable) -> frozenset[Term]:
        if isinstance(first, Instant):
            return _BETWEEN_ANY
        if isinstance(second, Instant):
            return _TO_INSTANT if second.name in self.times.instants else _BETWEEN_ANY
        return _BETWEEN_INTERVALS

    def _node(self, node: Hashable) -> Hashable:
        return self.times.node(node) if isinstance(node, str) else node

    def _name(self, node: Hashable) -> str:
        return self._closure.name(term) if (term := term_of(node)) else str(node)


def _among(terms: Terms) -> Filter:
    return lambda node: terms is None or term_of(node) in terms
