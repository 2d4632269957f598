"""Which triples a query can match, so that no others need be derived or indexed.

Bindings are passed sideways, from the most selective part of a join to the rest, as in Beeri and
Ramakrishnan, "On the Power of Magic", 1987. Each variable keeps a set of terms of its own.

A solution is *wanted* under some bindings if none of its variables has a term that they exclude.
Visiting a node gathers triples such that any graph between them and the whole gives the node the
same wanted solutions. Others may be missing or false, since what surrounds the node drops them.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from functools import cache, reduce
from itertools import islice
from operator import itemgetter

from reasoner.knowledge.graph.sparql.algebra import (
    Alias,
    Bindings,
    Description,
    EachGraph,
    Filter,
    Join,
    Node,
    Pattern,
    Probe,
    Repeat,
    Sample,
    Scope,
    Stay,
    Summary,
    Terms,
    Union,
    Values,
    both,
    either,
    is_variable,
    meet,
    patterns_in,
)
from reasoner.knowledge.graph.sparql.supply import MAX_TRIPLES, Need, Row, Supply, check_size
from reasoner.rdf import Term, is_blank

_MANY = 100_000
"""From this many matches of one pattern, it pays to take the named graphs one at a time."""

_FEW_STEPS = 16
"""A path that is longer takes all the triples of its properties, if they are not too many."""


def needed(query: Node, supply: Supply) -> Collection[Row]:
    """Gather enough rows to answer a query in full, in a fixed order, or raise `LimitError`."""
    narrowing = _Narrowing(supply)
    narrowing.visit(query, {})
    return narrowing.rows


class _Narrowing:
    def __init__(self, supply: Supply) -> None:
        self.rows: dict[Row, None] = {}
        self._supply = supply
        self._count = cache(supply.count)
        self._is_transitive = cache(supply.is_transitive)

    def visit(self, node: Node, given: Bindings) -> Bindings | None:
        """Give the variables that every wanted solution binds, or None if there is no solution."""
        match node:
            case Pattern():
                return self._join([node], given)
            case Join(parts):
                return self._join(parts, given)
            case Union(parts):
                return _any_of([self.visit(part, given) for part in parts])
            case Values(bindings):
                return bindings
            case Filter(main, allowed):
                return self.visit(main, meet(given, allowed))
            case Alias(main, variable, source):
                found = self.visit(main, given)
                if found is None or (is_variable(source) and source not in found):
                    return found
                return {**found, variable: _terms(source, found)}
            case Probe(main, probes):
                # Not `given`: where a probe lacks a match, the solution survives without it.
                if (found := self.visit(main, given)) is not None:
                    for probe in probes:
                        self.visit(probe, found)
                return found
            case Scope(main, imported, exported):
                found = self.visit(main, _only(given, imported))
                return None if found is None else _only(found, exported)
            case Summary(parts):
                for part in parts:
                    self.visit(part, {})
                return {}
            case EachGraph():
                return self._each_graph(node, given)
            case Repeat(start, end, Pattern((s, p, o)), tail, head) if self._is_transitive(p):
                ends = {tail: start, head: end}
                return self._join([Pattern((ends[s], p, ends[o]))], given)
            case Repeat():
                return self._repeat(node, given)
            case Stay(start, end, graph):
                terms = both(_terms(start, given), _terms(end, given))
                graphs = self._graphs(graph, given)
                self._keep(self._supply.mentions(terms, graphs, self.rows))
                return dict.fromkeys(filter(is_variable, (start, end)), terms)
            case Description(term, graph):
                self._describe(_terms(term, given), self._graphs(graph, given))
                return {}
            case Sample(pattern, size):
                return self._sample(pattern, size)

    def _join(self, parts: Iterable[Node], given: Bindings) -> Bindings | None:
        waiting = [*parts]
        tables: list[tuple[Pattern, list[Row]]] = []
        found: Bindings = {}
        while waiting:
            known = meet(given, found)
            costs = [self._cost(each, known) for each in waiting] if waiting[1:] else [0.0]
            part = waiting.pop(costs.index(min(costs)))
            if isinstance(part, Pattern):
                tables.append((part, self._supply.match(self._need(part, known))))
                more = _bindings(*tables[-1])
            else:
                more = self.visit(part, known)
            if more is None or frozenset() in (found := meet(found, more)).values():
                return None
            # What the later parts have ruled out need not be passed on, nor indexed.
            for pattern, rows in reversed(tables[: -1 if isinstance(part, Pattern) else None]):
                if len(kept := _fitting(pattern, rows, found)) < len(rows):
                    if (more := _bindings(pattern, kept)) is None:
                        return None
                    rows[:], found = kept, meet(found, more)
        for _, rows in tables:
            self._keep(rows)
        return found

    def _each_graph(self, node: EachGraph, given: Bindings) -> Bindings | None:
        """Keep apart what each source binds, where all of it together would be too much."""
        graphs = self._graphs(node.variable, given) or frozenset()
        in_default = (each for each in patterns_in(node) if not each.graph)
        if len(graphs) < 2 or all(self._cost(each, given) < _MANY for each in in_default):
            return self.visit(node.main, given)
        cases = ({**given, node.variable: frozenset([each])} for each in sorted(graphs))
        return _any_of([self.visit(node.main, case) for case in cases])

    def _repeat(self, node: Repeat, given: Bindings) -> Bindings | None:
        """Search outwards from the end that has fewer terms."""
        ends = [(node.start, node.tail), (node.end, node.head)]
        ends.sort(key=lambda end: _size(_terms(end[0], given)))
        (near, tail), (far, head) = ends
        sources = frontier = _terms(near, given)
        reached, steps = set[Term](), 0
        is_affordable = cache(
            lambda: sum(self._cost(each, given) for each in patterns_in(node)) < MAX_TRIPLES / 2
        )
        while frontier != frozenset():
            if (steps := steps + 1) > _FEW_STEPS and is_affordable():
                frontier = None
            found = self.visit(node.step, {**given, tail: frontier}) or {head: frozenset()}
            if frontier is None or (heads := found[head]) is None:
                found = found if frontier is None else self.visit(node.step, given) or {}
                return _named({far: found.get(head)}, {near: both(sources, found.get(tail))})
            frontier = heads - reached
            reached |= heads
        return _named({far: frozenset(reached)}, {near: sources}) if reached else None

    def _describe(self, terms: Terms, graphs: Terms) -> None:
        seen: set[Term] = set()
        while terms != frozenset():
            self._keep(rows := self._supply.match(Need(terms, None, None, graphs)))
            terms = frozenset(row[2] for row in rows if terms and is_blank(row[2])) - seen
            seen |= terms

    def _sample(self, pattern: Pattern, size: int) -> Bindings | None:
        names = [*filter(is_variable, pattern.terms)]
        if len(set(names)) < len(names) or pattern.graph:
            return self.visit(pattern, {})
        rows = self._supply.stream(self._need(pattern, {}))
        self._keep([*islice(rows, min(size, MAX_TRIPLES + 1))])
        return {}

    def _cost(self, node: Node, given: Bindings) -> float:
        """About how many triples the first step of a visit would gather."""
        match node:
            case Pattern():
                return self._count(self._need(node, given))
            case Join(parts):
                return min((self._cost(each, given) for each in parts), default=0)
            case Union(parts) | Summary(parts):
                return sum(self._cost(each, given) for each in parts)
            case Filter(main, allowed):
                return self._cost(main, meet(given, allowed))
            case Alias(main) | Probe(main) | EachGraph(main):
                return self._cost(main, given)
            case Scope(main, imported):
                return self._cost(main, _only(given, imported))
            case Repeat(start, end, step, tail, head):
                ends = ({tail: _terms(start, given)}, {head: _terms(end, given)})
                return min(self._cost(step, {**given, **each}) for each in ends)
            case Stay(start, end):
                return _size(both(_terms(start, given), _terms(end, given)))
        return 0

    def _need(self, pattern: Pattern, given: Bindings) -> Need:
        s, p, o = (_terms(each, given) for each in pattern.terms[:3])
        return Need(s, p, o, self._graphs(pattern.graph, given))

    def _graphs(self, graph: Term | None, given: Bindings) -> Terms:
        return both(_terms(graph, given), self._supply.graphs) if graph else None

    def _keep(self, rows: Collection[Row]) -> None:
        self.rows |= dict.fromkeys(rows)
        check_size(len(self.rows))


def _terms(term: Term, given: Bindings) -> Terms:
    return given.get(term) if is_variable(term) else frozenset([term])


def _size(terms: Terms) -> float:
    return math.inf if terms is None else len(terms)


def _only(bindings: Bindings, names: Collection[Term]) -> Bindings:
    return {name: terms for name, terms in bindings.items() if name in names}


def _named(one: Bindings, other: Bindings) -> Bindings:
    return {name: terms for name, terms in meet(one, other).items() if is_variable(name)}


def _any_of(cases: Iterable[Bindings | None]) -> Bindings | None:
    possible = [each for each in cases if each is not None]
    return reduce(either, possible) if possible else None


def _bindings(pattern: Pattern, rows: list[Row]) -> Bindings | None:
    columns: list[Bindings] = [
        {name: frozenset(map(itemgetter(place), rows))}
        for place, name in enumerate(pattern.terms)
        if is_variable(name)
    ]
    return reduce(meet, columns or [{}]) if rows else None


def _fitting(pattern: Pattern, rows: list[Row], found: Bindings) -> list[Row]:
    for place, name in enumerate(pattern.terms):
        terms = found.get(name)
        if terms is not None and not terms.issuperset(map(itemgetter(place), rows)):
            rows = [row for row in rows if row[place] in terms]
    return rows
