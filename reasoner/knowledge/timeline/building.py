"""From a dataset to its timeline."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from reasoner import rdf
from reasoner.evidence import Assumption, Finding, Severity, Source, Standing, Statement, Unread
from reasoner.knowledge.graph import Dataset
from reasoner.knowledge.graph.citing import grounds, is_deferred, sources
from reasoner.knowledge.graph.time.points import Points
from reasoner.knowledge.graph.time.settling import TimeFact, is_convex, nodes_of, parts_of
from reasoner.knowledge.timeline.bounds import Bounds
from reasoner.knowledge.timeline.casting import Cast
from reasoner.knowledge.timeline.order import Span, arrange
from reasoner.knowledge.timeline.results import Event, Timeline
from reasoner.temporal import EPOCH, Constraint, Gap, Network
from reasoner.temporal.links import ends_of
from reasoner.temporal.relations import WITHIN

MAX_CLOSED = 300
"""The most connected intervals whose durations and alternatives are combined in every way."""


class _Part(NamedTuple):
    facts: list[TimeFact]
    nodes: list[Hashable]


def build(
    dataset: Dataset, unread: Sequence[Unread], dropped: Iterable[Statement[Any]]
) -> Timeline:
    """`dropped` holds the assumptions that were given up before the dataset was made."""
    cast = Cast(dataset)
    layout = _Layout(cast)
    facts = (fact for part in layout.parts for fact in part.facts)
    # Only English puts assumptions behind triples, and the proofs of a large graph's are costly.
    used = [*(f for f in facts if dataset.text or not is_deferred(f)), *cast.reasons]
    assumptions = _assumptions(used)
    given_up = _assumptions([*dropped, *(each for each, _ in cast.time.settlement.dropped)])
    return Timeline(
        tuple(layout.events()),
        tuple(cast.left_out),
        assumptions,
        given_up,
        (*dataset.closure.findings(), *cast.time.findings(), *layout.findings),
        tuple(unread),
    )


class _Layout:
    """The bounds and the order of a cast's events."""

    def __init__(self, cast: Cast) -> None:
        self._roles = {cast.time.times.node(each.term): each for each in cast.roles}
        parts = (_Part(facts, nodes_of(facts)) for facts in parts_of(cast.time.facts))
        self.parts = [each for each in parts if any(node in self._roles for node in each.nodes)]
        self.findings: list[Finding] = []
        self._points = points = Points(chain(self._roles, *(each.nodes for each in self.parts)))
        self._lines: dict[int, list[Source]] = {}

        convex = [each for each in cast.time.facts if is_convex(each)]
        network = cast.time.network if len(convex) == len(cast.time.facts) else Network(convex)
        facts = (each for part in self.parts for each in part.facts if is_convex(each))
        self._edges = [*points.lengths(), *(e for f in facts for e in points.edges(f.content, f))]
        self._bounds = Bounds(network, points, self._edges)
        for part in self.parts:
            if not all(map(_is_plain, part.facts)):
                self._close(part)

    def events(self) -> Iterator[Event]:
        nodes, bounds = [*self._roles], self._bounds
        follows = arrange([*self._spans()], len(self._points), self._edges, bounds.windows)
        place = {nodes[index]: place for place, index in enumerate(follows)}
        containers = self._containers()
        for index, earlier in follows.items():
            role = self._roles[node := nodes[index]]
            start, end = self._points.span(node)
            cited = [*bounds.grounds(start), *bounds.grounds(end)]
            facts = {id(fact): fact for each in cited for fact in each.facts}.values()
            lines = {line.position: line for fact in facts for line in self._sources(fact)}
            yield Event(
                role.label,
                rdf.value(role.term) if rdf.is_iri(role.term) else role.term,
                role.description,
                role.source,
                bounds.window(start),
                bounds.window(end),
                tuple(lines[position] for position in sorted(lines)),
                all(each.is_complete for each in cited),
                tuple(sorted(place[nodes[each]] for each in earlier)),
                tuple(sorted(place[each] for each in containers.get(node, ()))),
            )

    def _close(self, part: _Part) -> None:
        """Add what no path of edges shows: an hour's work is over two hours after it began."""
        if len(part.nodes) > MAX_CLOSED:
            message = (
                f"{len(part.nodes):,} times are connected, and beyond {MAX_CLOSED} an order or"
                " a bound may be missed if it takes alternatives, or a sum of undated durations"
            )
            source = next(line for fact in part.facts for line in self._sources(fact))
            self.findings.append(Finding.at(source, "time/partial", Severity.WARNING, message))
            return
        network = Network(part.facts)
        if not all(map(is_convex, part.facts)):
            self._bounds.tighten(network)
        for each in network.closure():
            if each.first in self._roles and each.second in self._roles:
                self._edges += self._points.edges(each)

    def _spans(self) -> Iterator[Span]:
        """Rank events by date. The undated come last, part by part, in the order of the text."""
        places = {node: place for place, node in enumerate(self._roles)}
        firsts: dict[Hashable, int] = {}
        for part in self.parts:
            own = [node for node in part.nodes if node in places]
            firsts |= dict.fromkeys(own, min(map(places.__getitem__, own)))
        for node, place in places.items():
            start, end = self._points.span(node)
            known = (*self._bounds.window(start), *self._bounds.window(end))
            date = next(filter(math.isfinite, known), math.inf)
            yield Span(start, end, (date, firsts.get(node, place), place))

    def _containers(self) -> dict[Hashable, set[Hashable]]:
        found = defaultdict(set)
        for fact in (fact.content for part in self.parts for fact in part.facts):
            if isinstance(fact, Constraint) and fact.first != fact.second:
                for inner, relation, outer in (fact, fact.converse):
                    if relation in WITHIN and outer in self._roles:
                        found[inner].add(outer)
        return found

    def _sources(self, fact: TimeFact) -> list[Source]:
        if id(fact) not in self._lines:
            self._lines[id(fact)] = sources(fact)
        return self._lines[id(fact)]


def _is_plain(fact: TimeFact) -> bool:
    """Whether all that follows from a fact shows in edges and bounds."""
    if isinstance(fact.content, Gap):
        return EPOCH in ends_of(fact.content)
    return is_convex(fact)


def _assumptions(statements: Iterable[Statement[Any]]) -> tuple[Assumption, ...]:
    distinct = {id(each): each for each in statements}.values()
    support = (s for each in distinct for proof in grounds(each) for s in proof.support())
    found = {Assumption.from_statement(s) for s in support if s.standing is Standing.ASSUMED}
    return tuple(sorted(found, key=lambda a: (a.source.position if a.source else (), a.id)))
