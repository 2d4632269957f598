"""Which properties a query could match, so that no others need be derived."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from rdflib import URIRef
from rdflib.paths import AlternativePath, InvPath, MulPath, SequencePath
from rdflib.plugins.sparql import prepareQuery
from rdflib.plugins.sparql.parserutils import CompValue

from reasoner.rdf import Term


def algebra_of(sparql: str, prefixes: Mapping[str, str]) -> CompValue | None:
    try:
        algebra: CompValue = prepareQuery(sparql, initNs=prefixes).algebra
    except Exception:  # rdflib raises the base class; the real parser will word any fault
        return None
    return algebra


def reachable(properties: set[Term], algebra: CompValue | None) -> set[Term]:
    """Narrow some properties to those that a query can match. In any doubt, keep them all.

    >>> reachable({"<urn:a>", "<urn:b>"}, algebra_of("ASK { ?x ^<urn:a>+ ?y }", {}))
    {'<urn:a>'}
    """
    if algebra is None:
        return properties
    named = {each for path in paths_in(algebra) for each in _properties(path)}
    return properties if None in named or algebra.name == "DescribeQuery" else properties & named


def paths_in(node: object) -> Iterator[object]:
    """Yield the predicate or path of every triple pattern in some algebra."""
    if isinstance(node, dict):
        if "triples" in node:
            # Under EXISTS, patterns that share a subject are still one flat list.
            yield from (path for terms in node["triples"] for path in terms[1::3])
        # rdflib keeps some of the tree in attributes.
        node = [*node.values(), *getattr(node, "__dict__", {}).values()]
    if isinstance(node, list | tuple):
        for child in node:
            yield from paths_in(child)


def _properties(path: object) -> Iterator[Term | None]:
    """None stands for any property at all."""
    match path:
        case URIRef():
            yield f"<{path}>"
        case AlternativePath(args=parts) | SequencePath(args=parts):
            yield from (each for part in parts for each in _properties(part))
        case InvPath(arg=part) | MulPath(path=part):
            yield from _properties(part)
        case _:
            yield None
