"""Oxigraph's query results as rdflib's."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache

import pyoxigraph
import rdflib
from rdflib.query import Result
from rdflib.term import Identifier

from reasoner.errors import InputError
from reasoner.rdf.index import Solved

_PLAIN = (str(rdflib.XSD.string), str(rdflib.RDF.langString))


def to_result(answer: Solved, prefixes: Mapping[str, str], file: str = "<query>") -> Result:
    """Read an answer to its end, so that a query which fails gives no rows at all."""
    try:
        return _read(answer, prefixes)
    except RuntimeError as error:
        raise InputError(f"the query cannot be answered: {error}", file=file) from None


def _read(answer: Solved, prefixes: Mapping[str, str]) -> Result:
    convert = cache(_to_node)
    with _unconvertible_literals_allowed():
        if isinstance(answer, pyoxigraph.QueryBoolean):
            result = Result("ASK")
            result.askAnswer = bool(answer)
        elif isinstance(answer, pyoxigraph.QuerySolutions):
            result = Result("SELECT")
            result.vars = names = [rdflib.Variable(name.value) for name in answer.variables]
            result.bindings = [
                {
                    name: convert(term)
                    for name, term in zip(names, row, strict=True)
                    if term is not None
                }
                for row in answer
            ]
        else:
            result = Result("CONSTRUCT")
            # The simple store keeps the order of insertion, whatever the hash seed.
            result.graph = graph = rdflib.Graph("SimpleMemory", bind_namespaces="none")
            for prefix, namespace in prefixes.items():
                graph.bind(prefix, namespace)
            for triple in answer:
                graph.add(
                    (convert(triple.subject), convert(triple.predicate), convert(triple.object))
                )
    return result


def _to_node(term: object) -> Identifier:
    if isinstance(term, pyoxigraph.NamedNode):
        return rdflib.URIRef(term.value)
    if isinstance(term, pyoxigraph.BlankNode):
        return rdflib.BNode(term.value)
    if isinstance(term, pyoxigraph.Literal):
        datatype = None if term.language or term.datatype.value in _PLAIN else term.datatype.value
        return rdflib.Literal(term.value, term.language, datatype, normalize=False)
    raise InputError("the triple terms of RDF 1.2 are not supported in results")


@contextmanager
def _unconvertible_literals_allowed() -> Iterator[None]:
    """rdflib logs a traceback for each valid literal that Python cannot hold, like a date BCE."""

    def drop(_record: logging.LogRecord) -> bool:
        return False

    logger = logging.getLogger("rdflib.term")
    logger.addFilter(drop)
    try:
        yield
    finally:
        logger.removeFilter(drop)
