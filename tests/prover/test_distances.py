from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from reasoner.logic.symbols import AT_MOST, END, INTERVAL_RELATIONS, PLUS, START
from reasoner.logic.terms import Constant, Number
from reasoner.prover.distances import ORIGIN, Distances

A, B = Constant("a"), Constant("b")
POINTS = [START(A), END(A), START(B), END(B)]
HOLDS = {
    "meets": lambda a, b, c, d: b == c,
    "within": lambda a, b, c, d: c <= a and b <= d,
    "starts": lambda a, b, c, d: a == c and b <= d,
    "after": lambda a, b, c, d: d <= a,
    "contemporary": lambda a, b, c, d: a <= d and c <= b,
}


def number(value):
    return Number(Fraction(value))


@pytest.mark.parametrize("seed", range(30))
def test_limits_are_those_that_enumeration_finds(seed):
    random = Random(seed)
    name = random.choice(sorted(HOLDS))
    gaps = [(*random.sample(range(4), 2), random.randint(-2, 3)) for _ in range(2)]
    facts = [INTERVAL_RELATIONS[name](A, B)]
    facts += [AT_MOST(POINTS[i], PLUS(POINTS[j], number(most))) for i, j, most in gaps]
    facts += [f for p in POINTS for f in (AT_MOST(ORIGIN, p), AT_MOST(p, number(5)))]
    models = [
        at
        for at in product(range(6), repeat=4)
        if at[0] <= at[1] and at[2] <= at[3] and HOLDS[name](*at)
        if all(at[i] <= at[j] + most for i, j, most in gaps)
    ]
    for i, j in combinations(range(4), 2):
        apart = [at[j] - at[i] for at in models]
        expected = min(apart, default=None), max(apart, default=None)
        assert Distances(facts).between(POINTS[i], POINTS[j]) == expected
