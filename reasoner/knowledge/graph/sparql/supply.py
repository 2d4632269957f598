"""The triples that fit a need, from the rules, from the order of events or from one source."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from reasoner.errors import LimitError
from reasoner.knowledge.graph.sparql.algebra import Terms
from reasoner.knowledge.graph.time.network import DERIVED, TimeNetwork
from reasoner.owl import Closure
from reasoner.rdf import OWL, RDF, R, Term, Triple
from reasoner.rdf.canonical import canonical, is_typed

MAX_TRIPLES = 5_000_000
"""The most that one query can need. Each takes about half a kilobyte."""

Row: TypeAlias = tuple[Term, ...]
"""A triple of the default graph, or a triple and the name of its graph."""


class Need(NamedTuple):
    """All that can stand in each place of a pattern. With no `graphs`, it is in the default one."""

    subjects: Terms = None
    predicates: Terms = None
    objects: Terms = None
    graphs: Terms = None


def check_size(triples: int) -> None:
    if triples > MAX_TRIPLES:
        raise LimitError(
            f"an answer in full needs more than {MAX_TRIPLES:,} triples;"
            " name the properties and narrow their ends, or load fewer sources"
        )


class Supply:
    """Literals come and go in canonical form, which is how the index compares them."""

    def __init__(
        self, closure: Closure, time: TimeNetwork, stated: Mapping[Term, Iterable[Triple]]
    ) -> None:
        self.graphs = frozenset(stated)
        self._closure = closure
        self._time = time
        self._stated = stated
        self._by_predicate: dict[Term, dict[Term, list[Triple]]] = {}

    def count(self, need: Need) -> int:
        """At least as many as `match` would look at."""
        s, p, o, graphs = _loosened(need)
        if graphs is not None:
            return sum(len(self._in_graph(each, s, p, o)) for each in graphs)
        return self._closure.count(s, p, o) + self._time.estimate(s, p, o)

    def match(self, need: Need) -> list[Row]:
        """List the rows that fit, some of them perhaps twice, or raise `LimitError`."""
        is_open = need == Need(predicates=need.predicates)
        if is_open and self._time.estimate(None, need.predicates, None) > MAX_TRIPLES:
            check_size(self._time.fewest(need.predicates))
        rows = [*islice(self._spelt(_loosened(need)), MAX_TRIPLES + 1)]
        check_size(len(rows))
        return _canonical(rows, need.objects)

    def stream(self, need: Need) -> Iterator[Row]:
        """Yield the rows that fit, once each, deriving little more than is read."""
        rows, seen = self._spelt(_loosened(need)), set[Row]()
        while batch := [*islice(rows, 256)]:
            for row in _canonical(batch, need.objects):
                if row not in seen:
                    seen.add(row)
                    yield row

    def mentions(self, terms: Terms, graphs: Terms, known: Iterable[Row]) -> list[Row]:
        """Find rows that, with those known, show which terms are a subject or an object."""
        if terms is None:
            return self.match(Need(graphs=graphs))
        if graphs is not None:
            needs = Need(subjects=terms, graphs=graphs), Need(objects=terms, graphs=graphs)
            return [*chain.from_iterable(map(self.match, needs))]
        found: dict[Term, Row] = {}
        terms -= {end for row in known if not row[3:] for end in row[::2]}
        for place in (0, 2):
            missing = terms - found.keys()
            s, p, o, _ = _loosened(Need(objects=missing) if place else Need(subjects=missing))
            rows = _canonical([*self._closure.match(s, p, o)], None) if missing else []
            found |= {row[place]: row for row in rows if row[place] in missing}
        for term in sorted(terms - found.keys()):
            one = frozenset([term])
            times = chain(self._time.match(one, None, None), self._time.match(None, None, one))
            if row := next(times, None):
                found[term] = row
        return [*found.values()]

    def is_transitive(self, predicate: Term) -> bool:
        """Whether the default graph surely has a triple for every path along a property."""
        if predicate in DERIVED:
            return self._time.is_transitive(predicate)
        declared = predicate, RDF.type, OWL.TransitiveProperty
        return predicate == R.subsetOf or declared in self._closure

    def _spelt(self, need: Need) -> Iterator[Row]:
        s, p, o, graphs = need
        if frozenset() in need:
            return
        if graphs is None:
            yield from self._closure.match(s, p, o)
            yield from self._time.match(s, p, o)
        for graph in sorted(graphs or ()):
            yield from ((*triple, graph) for triple in self._in_graph(graph, s, p, o))

    def _in_graph(self, graph: Term, s: Terms, p: Terms, o: Terms) -> list[Triple]:
        if graph not in self._by_predicate:
            index: dict[Term, list[Triple]] = defaultdict(list)
            for triple in self._stated[graph]:
                index[triple[1]].append(triple)
            self._by_predicate[graph] = index
        return [
            triple
            for predicate, triples in self._by_predicate[graph].items()
            if p is None or predicate in p
            for triple in triples
            if (s is None or triple[0] in s) and (o is None or triple[2] in o)
        ]


def _loosened(need: Need) -> Need:
    """A typed literal has many spellings, so it cannot be looked up."""
    return need._replace(objects=None) if any(map(is_typed, need.objects or ())) else need


def _canonical(rows: list[Row], objects: Terms) -> list[Row]:
    if forms := canonical({row[2] for row in rows}):
        rows = [(*row[:2], forms[row[2]], *row[3:]) if row[2] in forms else row for row in rows]
    return rows if objects is None else [row for row in rows if row[2] in objects]
