"""What a document's other links imply of a pair.

Costa and Branco, "Temporal Relation Classification Based on Temporal Reasoning", 2013.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import product

from reasoner.learning.linear import Belief, Features
from reasoner.learning.time_links.problems import Pair, Problem, without_conflicts
from reasoner.temporal import Constraint, Network, Relation

_NEGLIGIBLE = 0.05
_LEAST_PROBABILITY = 1e-4


def likeliest(belief: Belief) -> str:
    return max(belief, key=belief.__getitem__)


def closure_features(problem: Problem, beliefs: Sequence[Belief]) -> list[Features]:
    """Describe each link by the belief about it, and by what follows from those about others."""
    evidence = _Evidence(problem, beliefs)
    return [
        evidence.features(pair, belief) if pair.lid else {}
        for pair, belief in zip(problem.pairs, beliefs, strict=True)
    ]


class _Evidence:
    def __init__(self, problem: Problem, beliefs: Sequence[Belief]) -> None:
        believed = [(pair, each) for pair, each in zip(problem.pairs, beliefs, strict=True) if each]
        believed.sort(key=lambda each: -max(each[1].values()))
        kind_of = {
            Constraint(pair.first, problem.meanings[likeliest(belief)], pair.second): pair.kind
            for pair, belief in believed
        }
        kept = without_conflicts([*_thinned(problem.order), *kind_of])
        self._without = {
            kind: Network(each for each in kept if kind_of.get(each) != kind)
            for kind in set(kind_of.values())
        }
        self._steps: dict[Hashable, dict[Hashable, dict[Relation, float]]] = defaultdict(dict)
        self._roles: dict[Hashable, str] = {}
        for pair, belief in believed:
            self._roles.update(zip(pair[:2], pair.kind.split("-"), strict=True))
            chances: dict[Relation, float] = defaultdict(float)
            for label, chance in belief.items():
                if chance > _NEGLIGIBLE:
                    chances[problem.meanings[label]] += chance
            self._add_step(pair.first, pair.second, chances)
        for first, relation, second in problem.order:
            self._add_step(first, second, {relation: 1.0})

    def features(self, pair: Pair, belief: Belief) -> Features:
        if not belief:
            return {}
        closed = self._without[pair.kind].relation(pair.first, pair.second)
        features: dict[str, float] = defaultdict(float, {f"closure={closed}": 1.0})
        for label, chance in belief.items():
            features[f"text says {label}"] = math.log(max(chance, _LEAST_PROBABILITY))
        for name, weight in self._paths(pair):
            features[name] += weight
        return features

    def _paths(self, pair: Pair) -> Iterator[tuple[str, float]]:
        """Weigh each way through one third interval: evidence, even where nothing follows."""
        for middle, first_steps in self._steps[pair.first].items():
            second_steps = self._steps[middle].get(pair.second, {})
            for (one, p), (other, q) in product(first_steps.items(), second_steps.items()):
                via = self._roles.get(middle, "time")
                yield f"via {via}: {one.value} then {other.value}", p * q

    def _add_step(self, first: Hashable, second: Hashable, chances: dict[Relation, float]) -> None:
        if first != second:
            self._steps[first][second] = chances
            self._steps[second][first] = {each.converse: p for each, p in chances.items()}


def _thinned(order: Sequence[Constraint]) -> list[Constraint]:
    """Drop each pair of times with a third between them, since that pair follows from the rest."""
    later, earlier = defaultdict(set), defaultdict(set)
    for first, relation, second in (*order, *(each.converse for each in order)):
        if relation in Relation.PRECEDES:
            later[first].add(second)
            earlier[second].add(first)
    return [
        each
        for each in order
        if later[each.first].isdisjoint(earlier[each.second])
        and later[each.second].isdisjoint(earlier[each.first])
    ]
