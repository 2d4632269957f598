"""As much of SPARQL's algebra as decides which triples a query can match.

A variable is a term that starts with "?". All that only drops, orders or computes is left out.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from reasoner.rdf import Term

Terms: TypeAlias = frozenset[Term] | None
"""None is all of them."""

Bindings: TypeAlias = Mapping[Term, Terms]
"""All that each of some variables can be."""


@dataclass(frozen=True, slots=True)
class Pattern:
    """A subject, a predicate and an object, and then a graph unless it is the default one."""

    terms: tuple[Term, ...]

    @property
    def graph(self) -> Term | None:
        return next(iter(self.terms[3:]), None)


@dataclass(frozen=True, slots=True)
class Stay:
    """A path of no length, which joins any subject or object of the graph to itself."""

    start: Term
    end: Term
    graph: Term | None


@dataclass(frozen=True, slots=True)
class Repeat:
    """A path of one or more steps, each of which leads from `tail` to `head`."""

    start: Term
    end: Term
    step: Node
    tail: Term
    head: Term


@dataclass(frozen=True, slots=True)
class Description:
    """The triples about a term, and about the blank nodes that they lead to."""

    term: Term
    graph: Term | None


@dataclass(frozen=True, slots=True)
class Values:
    bindings: Bindings


@dataclass(frozen=True, slots=True)
class Join:
    parts: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Union:
    parts: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Filter:
    """The solutions in which some variables are among some terms."""

    main: Node
    allowed: Bindings


@dataclass(frozen=True, slots=True)
class Alias:
    """Solutions with one more variable, which copies a term or another variable."""

    main: Node
    variable: Term
    source: Term


@dataclass(frozen=True, slots=True)
class Probe:
    """Solutions, for each of which other patterns are tried: OPTIONAL, MINUS or EXISTS."""

    main: Node
    probes: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Scope:
    """A subquery. Only variables in `imported` may be narrowed from outside it."""

    main: Node
    imported: frozenset[Term]
    exported: frozenset[Term]


@dataclass(frozen=True, slots=True)
class Summary:
    """Aggregates, of which there is a row even if there is nothing to aggregate."""

    parts: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class EachGraph:
    """A group, all of whose solutions give a variable the name of a graph."""

    main: Node
    variable: Term


@dataclass(frozen=True, slots=True)
class Sample:
    """A whole query, which is content with any few matches of one pattern."""

    main: Pattern
    size: int


Node: TypeAlias = (
    Pattern
    | Stay
    | Repeat
    | Description
    | Values
    | Join
    | Union
    | Filter
    | Alias
    | Probe
    | Scope
    | Summary
    | EachGraph
    | Sample
)


def is_variable(term: Term) -> bool:
    return term.startswith("?")


def patterns_in(node: Node) -> Iterator[Pattern]:
    match node:
        case Pattern():
            yield node
        case Join(parts) | Union(parts) | Summary(parts):
            yield from (each for part in parts for each in patterns_in(part))
        case Probe(main, probes):
            yield from patterns_in(Join((main, *probes)))
        case Filter(main) | Alias(main) | Scope(main) | EachGraph(main) | Repeat(step=main):
            yield from patterns_in(main)


def both(one: Terms, other: Terms) -> Terms:
    return one if other is None else other if one is None else one & other


def meet(one: Bindings, other: Bindings) -> Bindings:
    """The bindings of solutions that have both."""
    return {**one, **{name: both(one.get(name), terms) for name, terms in other.items()}}


def either(one: Bindings, other: Bindings) -> Bindings:
    """The bindings of solutions that have one or the other."""
    pairs = ((name, terms, other[name]) for name, terms in one.items() if name in other)
    return {name: None if a is None or b is None else a | b for name, a, b in pairs}
