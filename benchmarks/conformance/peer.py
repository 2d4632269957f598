"""owlrl, given and giving triples as we write them."""

from collections.abc import Iterable
from typing import NamedTuple

import owlrl
import rdflib
from owlrl.Namespaces import ERRNS

from reasoner.rdf import Term, Triple, is_blank, is_iri, literal, value
from reasoner.rdf.terms import language


class PeerClosure(NamedTuple):
    triples: set[Triple]
    errors: list[str]


def close(triples: Iterable[Triple], semantics: type = owlrl.OWLRL_Semantics) -> PeerClosure:
    graph = to_graph(triples)
    owlrl.DeductiveClosure(semantics).expand(graph)
    errors = dict(graph.subject_objects(ERRNS.error))
    found = {(_term(s), _term(p), _term(o)) for s, p, o in graph if s not in errors}
    return PeerClosure(found, sorted(map(str, errors.values())))


def to_graph(triples: Iterable[Triple]) -> rdflib.Graph:
    graph = rdflib.Graph()
    for s, p, o in triples:
        graph.add((_node(s), _node(p), _node(o)))
    return graph


def _node(term: Term) -> rdflib.term.Identifier:
    if is_iri(term):
        return rdflib.URIRef(value(term))
    if is_blank(term):
        return rdflib.BNode(value(term))
    datatype = term.rpartition('"')[2].partition("^^")[2][1:-1] or None
    return rdflib.Literal(value(term), language(term), datatype, normalize=False)


def _term(node: rdflib.term.Node) -> Term:
    if isinstance(node, rdflib.Literal):
        datatype = node.datatype and f"<{node.datatype}>"
        return literal(str(node), datatype=datatype, language=node.language)
    return f"_:{node}" if isinstance(node, rdflib.BNode) else f"<{node}>"
