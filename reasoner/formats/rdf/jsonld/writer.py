"""Flattened JSON-LD with prefixes, which Oxigraph's writer does not use."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from reasoner.rdf import RDF, Term, is_blank, is_iri, is_literal, shorten, value
from reasoner.rdf.terms import datatype_of, language


def dumps(statements: Sequence[tuple[Term, ...]], prefixes: Mapping[str, str]) -> bytes:
    """Write triples and quads. Every literal keeps its spelling."""
    terms = {datatype_of(term) or term for each in statements for term in each}
    # A prefix that is also a scheme would change the meaning of a full IRI.
    schemes = {term[1:].partition(":")[0] for term in terms if not is_literal(term)}
    schemes |= {address.partition(":")[0] for address in prefixes.values()}
    context = {
        name: address
        for name, address in prefixes.items()
        if name and name not in schemes and address.endswith(("/", "#", ":"))
    }

    @cache
    def name(term: Term) -> str:
        short = term if is_blank(term) else shorten(term, context)
        return value(short) if is_iri(short) else short

    def item(term: Term) -> object:
        if not is_literal(term):
            return {"@id": name(term)}
        tag, _, direction = (language(term) or "").partition("--")
        datatype = datatype_of(term)
        kind = {"@type": datatype and name(datatype), "@language": tag, "@direction": direction}
        given = {key: each for key, each in kind.items() if each}
        return {**given, "@value": value(term)} if given else value(term)

    graphs: dict[Term | None, dict[Term, dict[str, Any]]] = {None: {}}
    for subject, predicate, term, *graph in statements:
        nodes = graphs.setdefault(graph[0] if graph else None, {})
        node = nodes.setdefault(subject, {"@id": name(subject)})
        if predicate == RDF.type and is_iri(term):
            node.setdefault("@type", []).append(name(term))
        else:
            node.setdefault(name(predicate), []).append(item(term))
    top: list[object] = []
    for graph_name, nodes in graphs.items():
        members = [*map(_without_single_lists, nodes.values())]
        top += [{"@id": name(graph_name), "@graph": members}] if graph_name else members
    text = json.dumps({"@context": context, "@graph": top}, ensure_ascii=False, indent=2)
    return f"{text}\n".encode()


def _without_single_lists(node: dict[str, Any]) -> dict[str, Any]:
    return {key: each[0] if key != "@id" and len(each) == 1 else each for key, each in node.items()}
