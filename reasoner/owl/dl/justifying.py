"""Minimal sets of axioms from which something follows, found with the reasoner as a black box.

A claim follows just if its denial is inconsistent with the axioms, so all is a search for a
conflict. The search is the one in Junker, "QuickXplain" (2001): the shortest inconsistent prefix of
a list ends in an axiom that is needed. Since one JVM can try many prefixes, the list is cut in many
places at once rather than in halves. After each find, the rest is cut down to a locality module
(Suntisrivaraporn, Qi, Ji and Haase, 2008) and sorted so that the nearest axioms come first.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from reasoner.owl.dl.locality import by_entity, module
from reasoner.owl.dl.reasoners import first_inconsistent
from reasoner.owl.dl.syntax import Axiom, Entity

_Oracle: TypeAlias = Callable[[Sequence[Iterable[Axiom]]], int | None]

_CUTS = 64


class _Progress(NamedTuple):
    """Axioms that between them still complete a conflict."""

    doubtful: list[Axiom]
    needed: list[Axiom]


def conflict(
    axioms: Sequence[Axiom], denial: Sequence[Axiom] = (), oracle: _Oracle = first_inconsistent
) -> list[Axiom] | None:
    """A minimal set of axioms that is inconsistent with `denial`, or None if there is none."""
    needed: list[Axiom] = []
    rest = [*axioms]
    while rest:
        given = [*denial, *needed]
        signature = {entity for axiom in given for entity in axiom.signature}
        rest = _nearest_first(module(rest, signature), signature)
        narrow = _sift if len(rest) <= _CUTS else _shortest_prefix
        if (progress := narrow(given, rest, oracle)) is None:
            return None
        rest = progress.doubtful
        needed += progress.needed
    return needed


def _sift(given: list[Axiom], rest: list[Axiom], oracle: _Oracle) -> _Progress | None:
    """Try every prefix of a few axioms, and then do without each axiom in turn."""
    steps = [(rest[:length], _ending(rest[:length])) for length in range(len(rest))]
    for gap in reversed(range(len(rest) - 1)):
        before, after = rest[:gap], rest[gap + 1 :]
        steps.append((before + after, _Progress(before, after)))
    steps.append((rest, _Progress([], rest)))
    found = oracle([given + trial for trial, _ in steps])
    return None if found is None else steps[found][1]


def _shortest_prefix(given: list[Axiom], rest: list[Axiom], oracle: _Oracle) -> _Progress | None:
    """Find how many of `rest` it takes to make `given` inconsistent."""
    # Short prefixes are the likeliest and the cheapest, so the first cuts are closest there.
    growing = {round(len(rest) ** (step / _CUTS)) for step in range(_CUTS)}
    lengths = sorted({*range(min(len(rest), _CUTS // 2)), *growing, len(rest)})
    low = 0
    while (found := oracle([given + rest[:length] for length in lengths])) is not None:
        low, high = lengths[found - 1] + 1 if found else low, lengths[found]
        if low == high:
            return _ending(rest[:high])
        lengths = [*range(low, high, math.ceil((high - low) / _CUTS)), high]
    return None


def _ending(shortest: list[Axiom]) -> _Progress:
    return _Progress(shortest[:-1], shortest[-1:])


def _nearest_first(axioms: list[Axiom], signature: set[Entity]) -> list[Axiom]:
    """Sort by Dijkstra's distance, where a step through a much-used entity is a long one."""
    mentions = by_entity(axioms)

    def step(entity: Entity) -> float:
        return math.log(1 + len(mentions[entity]))

    distances: dict[Axiom, float] = {}
    reached: set[Entity] = set()
    frontier = sorted((step(entity), entity) for entity in signature)
    while frontier:
        distance, entity = heapq.heappop(frontier)
        if entity not in reached:
            reached.add(entity)
            for axiom in (each for each in mentions[entity] if each not in distances):
                distances[axiom] = distance
                for other in axiom.signature - reached:
                    heapq.heappush(frontier, (distance + step(other), other))
    return sorted(axioms, key=lambda each: (distances.get(each, math.inf), len(each.signature)))
