"""The graphs of rdflib and the ontologies of owlready2, as N-Triples."""

from __future__ import annotations

import hashlib
import io
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from reasoner.errors import InputError
from reasoner.formats import rdf
from reasoner.rdf import Term, Triple, iri, is_blank, literal

_MAX_ROUNDS = 20


def serialise(graph: object) -> tuple[str, bytes]:
    """Name an rdflib Graph or Dataset, or an owlready2 Ontology, and write its triples.

    The name is its IRI, or else a digest. Neither result depends on the ids of blank nodes.
    A Dataset's graphs are merged, and an Ontology brings the imports that it has loaded.
    """
    libraries = {kind.__module__.partition(".")[0] for kind in type(graph).__mro__}
    if "rdflib" in libraries and hasattr(graph, "triples"):
        name, triples = _from_rdflib(graph)
    elif "owlready2" in libraries and hasattr(graph, "imported_ontologies"):
        name, triples = _from_owlready(graph)
    else:
        kind = type(graph).__name__
        raise InputError(f"expected a path, an rdflib graph or an owlready2 ontology, not {kind}")
    names = _blank_names(triples)
    data = rdf.dumps(((names.get(s, s), p, names.get(o, o)) for s, p, o in triples), "ntriples")
    return f"<{name or 'graph ' + hashlib.sha256(data).hexdigest()[:12]}>", data


def _from_rdflib(graph: Any) -> tuple[str | None, set[Triple]]:
    import rdflib

    def term(node: object) -> Term:
        if isinstance(node, rdflib.URIRef):
            return iri(str(node))
        if isinstance(node, rdflib.BNode):
            return f"_:{node}"
        if not isinstance(node, rdflib.Literal):
            raise InputError(f"{node!r} is not a term of RDF")
        datatype = iri(str(node.datatype)) if node.datatype else None
        try:
            return literal(str(node), datatype=datatype, language=node.language)
        except ValueError as error:
            raise InputError(f"{node!r} is not a literal of RDF: {error}") from None

    has_graphs = hasattr(graph, "quads")
    rows = graph.quads((None, None, None, None)) if has_graphs else graph
    triples = {(term(s), term(p), term(o)) for s, p, o, *_ in rows}
    if bad := [each for each in triples if each[0][0] == '"' or each[1][0] != "<"]:
        raise InputError(f"{' '.join(min(bad))} is not a triple of RDF")
    is_named = not has_graphs and isinstance(graph.identifier, rdflib.URIRef)
    return (str(graph.identifier) if is_named else None), triples


def _from_owlready(ontology: Any) -> tuple[str, set[Triple]]:
    name = ontology.base_iri.rstrip("#")
    triples: set[Triple] = set()
    for each in ontology.indirectly_imported_ontologies():
        if each is ontology or each.loaded:
            each.save(saved := io.BytesIO(), format="ntriples")
            triples.update(rdf.loads(saved.getvalue(), f"<{name}>"))
    return name, triples


def _blank_names(triples: Collection[Triple]) -> dict[Term, Term]:
    """Number blank nodes by their surroundings.

    Nodes are coloured by iterated hashing (Hogan, "Canonical forms for isomorphic and equivalent
    RDF graphs", 2017), then numbered in one walk, so that look-alikes keep their own neighbours.
    """
    edges: defaultdict[Term, list[tuple[str, Term]]] = defaultdict(list)
    for subject, predicate, term in triples:
        if is_blank(subject):
            edges[subject].append((f"+{predicate}", term))
        if is_blank(term):
            edges[term].append((f"-{predicate}", subject))
    colours, count = dict.fromkeys(edges, ""), 1
    for _ in range(_MAX_ROUNDS):
        colours = {
            node: _digest(label + colours.get(other, other) for label, other in around)
            for node, around in edges.items()
        }
        if count == (count := len(set(colours.values()))):
            break
    sizes = Counter(colours.values())
    pending = sorted(edges, key=lambda node: (sizes[colours[node]], colours[node]), reverse=True)
    names: dict[Term, Term] = {}
    while pending:
        if (node := pending.pop()) not in names:
            names[node] = f"_:b{len(names)}"
            onward = [(label, colours[each], each) for label, each in edges[node] if each in edges]
            pending += (each for *_, each in sorted(onward))
    return names


def _digest(parts: Iterable[str]) -> str:
    return hashlib.blake2b("\n".join(sorted(parts)).encode(), digest_size=16).hexdigest()
