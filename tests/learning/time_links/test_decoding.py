import math
import random
from itertools import product

import pytest

from reasoner.learning.time_links.decoding import Choice, decode
from reasoner.temporal import Constraint, Gap, Network, Relation

MEANINGS = {
    "BEFORE": Relation.BEFORE,
    "AFTER": Relation.AFTER,
    "INCLUDES": Relation.CONTAINS,
    "OVERLAP": Relation.CONTEMPORARY,
}


def case(seed, links):
    chance = random.Random(seed)
    choices = []
    for _ in range(links):
        odds = {label: chance.random() ** 3 for label in MEANINGS}
        belief = {label: each / sum(odds.values()) for label, each in odds.items()}
        choices.append(Choice(*chance.sample("abcd", 2), belief))
    return choices, [Constraint("a", chance.choice([*MEANINGS.values()]), "b")]


def holds(choices, labels, given):
    links = zip(choices, labels, strict=True)
    chosen = [Constraint(one, MEANINGS[label], other) for (one, other, _), label in links if label]
    return Network([*given, *chosen]).is_consistent()


def probability(choices, labels):
    return math.prod(each.belief[label] for each, label in zip(choices, labels, strict=True))


@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_brute_force(seed):
    choices, given = case(seed, links=5)
    ranked = sorted(product(MEANINGS, repeat=5), key=lambda each: -probability(choices, each))
    best = next(each for each in ranked if holds(choices, each, given))
    assert decode(choices, MEANINGS, given) == [*best]


@pytest.mark.parametrize("budget", [0, 100, 400])
@pytest.mark.parametrize("seed", range(8))
def test_stays_consistent_past_the_budget(seed, budget):
    choices, given = case(seed, links=12)
    labels = decode(choices, MEANINGS, given, budget)
    assert None not in labels
    assert holds(choices, labels, given)


@pytest.mark.parametrize("budget", [0, 1000])
def test_leaves_a_link_that_no_label_fits(budget):
    belief = {"BEFORE": 0.6, "AFTER": 0.4}
    choices = [Choice("a", "b", belief), Choice("b", "c", belief), Choice("c", "d", {})]
    given = [Constraint("a", Relation.EQUALS, "b")]
    assert decode(choices, MEANINGS, given, budget) == [None, "BEFORE", None]


def test_respects_durations():
    given = [Gap.lasting("the hour", 1), Gap.lasting("the day", 24)]
    choice = Choice("the hour", "the day", {"INCLUDES": 0.9, "BEFORE": 0.1})
    assert decode([choice], MEANINGS, given) == ["BEFORE"]
