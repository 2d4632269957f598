"""Looks for each connected part of a conclusion in the closure, and else has it proved."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from reasoner.errors import LimitError
from reasoner.owl.closure import Closure
from reasoner.owl.entailment.claims import Claims
from reasoner.owl.entailment.reduction import Reduction
from reasoner.rdf import OWL, RDF, Document, Term, Triple, is_blank

MAX_BACKTRACKS = 10_000

_HEADER = ("_:ontology", RDF.type, OWL.Ontology)


def entails(documents: Iterable[Document], conclusion: Document) -> bool:
    """Whether every axiom of a conclusion can be proved. False means only that one was not.

    An axiom that is not in the closure of the documents costs another closure, or a few.

    >>> def turtle(text):
    ...     return Document(f"@prefix owl: <http://www.w3.org/2002/07/owl#> . {text} .", "a.ttl")
    >>> premise = turtle("<urn:above> owl:propertyChainAxiom (<urn:above> <urn:above>)")
    >>> entails([premise], turtle("<urn:above> a owl:TransitiveProperty"))
    True
    """
    premises = list(documents)
    closure = Closure(premises)
    if not closure.is_consistent:
        return True
    # An ontology's name is no axiom, so any header will do for the conclusion's own.
    axioms = [_HEADER if triple[1:] == _HEADER[1:] else triple for triple in conclusion]
    blanks = {term for triple in axioms for term in triple if is_blank(term)}
    return all(
        _is_found(part, blanks, closure) or _is_proved(part, premises)
        for part in _connected(axioms, blanks)
    )


def _is_proved(triples: Sequence[Triple], premises: Sequence[Document]) -> bool:
    claims = Claims(triples)
    reduction = Reduction(premises, claims)
    return all(map(reduction.refutes, claims.denied)) and all(
        reduction.proves(part[0])
        if claims.unknowns.isdisjoint(part[0])
        else _is_found(part, claims.unknowns, reduction.closure(()))
        for part in _connected(claims.asserted, claims.unknowns)
    )


def _connected(triples: Iterable[Triple], unknowns: Collection[Term]) -> Iterator[list[Triple]]:
    """Group the triples that unknowns link. Each follows one with which it shares an unknown."""
    ordered = sorted(triples, key=lambda t: (sum(term in unknowns for term in t), t[0] in unknowns))
    mentions = defaultdict(list)
    for triple in ordered:
        for term in triple:
            if term in unknowns:
                mentions[term].append(triple)
    seen: set[Triple] = set()
    for start in ordered:
        if start not in seen:
            seen.add(start)
            part = [start]
            for triple in part:  # The list grows as it is read: a breadth-first search.
                near = {t: None for term in triple for t in mentions.pop(term, ()) if t not in seen}
                seen.update(near)
                part.extend(near)
            yield part


def _is_found(patterns: Sequence[Triple], unknowns: Collection[Term], closure: Closure) -> bool:
    """Whether some values of the unknowns put all the patterns in a closure, by backtracking."""
    stack: list[tuple[int, dict[Term, Term]]] = [(0, {})]
    for _ in range(len(patterns) + 1 + MAX_BACKTRACKS):
        if not stack:
            return False
        done, values = stack.pop()
        if done == len(patterns):
            return True
        s, p, o = patterns[done]
        subject, object_ = (values.get(term) if term in unknowns else term for term in (s, o))
        if subject and object_:
            stack += [(done + 1, values)] * closure.follows((subject, p, object_))
        else:
            stack += [
                (done + 1, values | {s: found[0], o: found[2]})
                for found in closure.match(subject, p, object_)
                if s != o or found[0] == found[2]
            ]
    raise LimitError(f"matching the blank nodes of a conclusion took over {MAX_BACKTRACKS:,} tries")
