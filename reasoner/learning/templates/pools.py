"""Predicates that mean the same, found by their having the same values."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

from reasoner.generation.facts import Fact
from reasoner.generation.messages import key_of

_AGREEMENT = 0.9
# Capitals are often the largest cities too, so unlike labels need far more cases.
_FEWEST_IF_ALIKE, _FEWEST_IF_UNLIKE, _AGREEMENT_IF_UNLIKE = 3, 30, 0.99
_IDLE = frozenset({"of", "has", "is", "the", "name", "label"})


def pools_of(facts: Iterable[Fact]) -> dict[str, str]:
    """Map each pooled predicate to the commonest of its pool."""
    values: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    words: dict[str, set[str]] = {}
    for fact in facts:
        values[key_of(fact.subject)][fact.predicate.iri].add(fact.object.label.casefold())
        words[fact.predicate.iri] = {*fact.predicate.label.lower().split()} - _IDLE
    uses = Counter(predicate for own in values.values() for predicate in own)
    both: Counter[tuple[str, str]] = Counter()
    alike: Counter[tuple[str, str]] = Counter()
    for own in values.values():
        for rarer, commoner in combinations(sorted(own, key=lambda it: (uses[it], it)), 2):
            both[rarer, commoner] += 1
            alike[rarer, commoner] += own[rarer] == own[commoner]
    pools: dict[str, str] = {}
    for rarer, commoner in sorted(both, key=lambda pair: (-uses[pair[1]], pair)):
        fewest, agreement = _FEWEST_IF_UNLIKE, _AGREEMENT_IF_UNLIKE
        if words[rarer] == words[commoner]:
            fewest, agreement = _FEWEST_IF_ALIKE, _AGREEMENT
        is_same = alike[rarer, commoner] >= max(fewest, agreement * both[rarer, commoner])
        if is_same and commoner not in pools and rarer not in pools.values():
            pools.setdefault(rarer, commoner)
    return pools
