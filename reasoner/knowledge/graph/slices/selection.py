"""Choosing few enough triples for the prover."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from reasoner import rdf
from reasoner.rdf import RDF, Triple


def find_twins(
    triples: Iterable[Triple], named: Collection[rdf.Term]
) -> dict[rdf.Term, list[rdf.Term]]:
    """Group the unnamed resources that have just the same triples, under the first of each.

    Nothing says that twins differ, so one can stand for them all: a model of it is a model of
    them, and a proof about it is a proof about each.
    """
    roles: dict[rdf.Term, set[Triple]] = defaultdict(set)
    for s, p, o in triples:
        roles[s].add(("", p, o))
        if p != RDF.type:
            roles[o].add((s, p, ""))
    alike = defaultdict(list)
    for term in sorted(roles):
        if term not in named:
            alike[frozenset(roles[term])].append(term)
    return {first: others for first, *others in alike.values() if others}


def nearest(
    extents: Sequence[Sequence[Triple]],
    times: Iterable[Triple],
    seeds: Mapping[rdf.Term, int],
    limit: int | None,
) -> list[Triple]:
    """Search outwards from the seeds, up to one triple past the limit.

    The nth triple of a resource is n steps away, so that a hub cannot crowd out the rest. Every
    triple of the extents is reached in the end, but `times` only by way of a resource.
    """
    outgoing, incoming = defaultdict(list), defaultdict(list)
    for triple in (*(each for extent in extents for each in extent), *times):
        outgoing[triple[0]].append(triple)
        if triple[1] != RDF.type:
            incoming[triple[2]].append(triple)
    queue: list[tuple[int, Triple]] = []

    def offer(triples: Sequence[Triple], distance: int) -> None:
        for entry in enumerate(triples[: limit and limit + 1], distance + 1):
            heapq.heappush(queue, entry)

    def visit(term: rdf.Term, distance: int) -> None:
        offer(outgoing.pop(term, []), distance)
        offer(incoming.pop(term, []), distance)

    for term in sorted(seeds, key=seeds.__getitem__):
        visit(term, seeds[term])
    for extent in extents:
        offer(extent, (limit or 0) // 10 if seeds else 0)
    taken: dict[Triple, None] = {}
    while queue and (limit is None or len(taken) <= limit):
        distance, triple = heapq.heappop(queue)
        taken[triple] = None
        for term in triple[::2]:
            visit(term, distance)
    return list(taken)
