"""Which intervals a query can ask about, so that a quadratic closure need not be derived."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from rdflib import BNode, URIRef, Variable
from rdflib.plugins.sparql.parserutils import CompValue
from rdflib.query import Result
from rdflib.term import Node

from reasoner.knowledge.graph.patterns import paths_in
from reasoner.rdf import Term

# Under these, every solution matches every triple pattern.
_TRANSPARENT = (
    *("SelectQuery", "AskQuery", "ConstructQuery", "Project", "Distinct", "Reduced", "Slice"),
    *("OrderBy", "Filter", "Extend", "AggregateJoin", "Group"),
)


class Need(NamedTuple):
    """A property, and all that can be its subject and its object. None is anything."""

    property: Term
    subjects: frozenset[Term] | None = None
    objects: frozenset[Term] | None = None


def needs(
    properties: Collection[Term],
    algebra: CompValue,
    select: Callable[[str], Result],
) -> list[Need] | None:
    """Bound each temporal pattern by the others, or give None if the query is not a plain join."""
    patterns = [*_joined(algebra)]
    is_plain = len(patterns) == len([*paths_in(algebra)]) and not algebra.datasetClause
    if not is_plain or not patterns or not all(isinstance(p, URIRef) for _, p, _ in patterns):
        return None
    others = [each for each in patterns if each[1].n3() not in properties]

    def values(end: Node) -> frozenset[Term] | None:
        if not isinstance(end, Variable):
            return frozenset([end.n3()]) if isinstance(end, URIRef) else None
        about = [each for each in others if end in each and BNode not in map(type, each)]
        where = " . ".join(" ".join(term.n3() for term in each) for each in about)
        found: list[Any] = [*select(f"SELECT DISTINCT {end.n3()} {{ {where} }}")] if about else []
        is_known = about and all(isinstance(row[0], URIRef) for row in found)
        return frozenset(row[0].n3() for row in found) if is_known else None

    return [Need(p.n3(), values(s), values(o)) for s, p, o in patterns if p.n3() in properties]


def _joined(node: Any) -> Iterator[tuple[Any, Any, Any]]:
    if node.name == "BGP":
        yield from node.triples
    elif node.name == "Join":
        yield from (*_joined(node.p1), *_joined(node.p2))
    elif node.name in _TRANSPARENT:
        yield from _joined(node.p)
