from fractions import Fraction

import pytest

from reasoner.logic.symbols import AT_MOST, LESS, PLUS
from reasoner.logic.terms import (
    And,
    Box,
    Constant,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Lambda,
    Merge,
    MergeKind,
    Not,
    Number,
    Or,
    Pointed,
    Proposition,
    Variable,
)
from reasoner.logic.types import ENTITY, EVENT, NUMBER, TRUTH, Function

PROPERTY = Function(ENTITY, TRUTH)
TYPES = [ENTITY, EVENT, NUMBER, TRUTH, PROPERTY, Function(PROPERTY, TRUTH)]
AWKWARD = ["x", "y", "x1", "dog.n", "fail.v@", "not", "before", "<", 'a "b"\n', "λ", "", "é", "3"]


def _term(random, type_, depth, scope, boxes):
    def sub(type_, *bound):
        return _term(random, type_, depth - 1, [*scope, *bound], boxes)

    def variable(type_=ENTITY):
        return Variable(random.choice(["x", "y", "x1", "a.b"]), type_)

    def some(make):
        return tuple(make() for _ in range(random.randrange(3)))

    def quantified():
        bound = some(variable)
        return random.choice([Exists, ForAll])(bound, sub(TRUTH, *bound))

    def box():
        referents = some(lambda: Pointed(random.randrange(4), variable()))
        bound = [referent.item for referent in referents]
        conditions = some(lambda: Pointed(random.randrange(4), sub(TRUTH, *bound)))
        return Box(random.randint(1, 3), referents, conditions)

    other = random.choice(TYPES)
    if depth <= 0:
        bound = [each for each in scope if each.type == type_]
        leaves = [*bound * 3, variable(type_), Constant(random.choice(AWKWARD), type_)]
        return random.choice(leaves)
    if random.random() < 0.4:
        return sub(Function(other, type_))(sub(other))
    if isinstance(type_, Function):
        return Lambda(bound := variable(type_.argument), sub(type_.result, bound))
    makers = [lambda: sub(type_)]
    if type_ == NUMBER:
        makers += [
            lambda: Number(Fraction(random.randint(-9, 9), random.randint(1, 3))),
            lambda: PLUS(sub(NUMBER), sub(NUMBER)),
            lambda: Count(bound := variable(), sub(TRUTH, bound)),
        ]
    if type_ == TRUTH:
        compared = random.choice([ENTITY, NUMBER, TRUTH])
        makers += [
            quantified,
            lambda: Not(sub(TRUTH)),
            lambda: random.choice([And, Or])(some(lambda: sub(TRUTH))),
            lambda: Implies(sub(TRUTH), sub(TRUTH)),
            lambda: Equals(sub(compared), sub(compared)),
            lambda: random.choice([LESS, AT_MOST])(sub(NUMBER), sub(NUMBER)),
            lambda: Proposition(sub(ENTITY), sub(TRUTH)),
        ]
        if boxes:
            merge = lambda: Merge(random.choice(list(MergeKind)), sub(TRUTH), sub(TRUTH))  # noqa: E731
            makers += [box, merge] * 3
    return random.choice(makers)()


@pytest.fixture(scope="session")
def random_term():
    """Makes well-typed terms that are full of redexes, shadowing and awkward names."""
    return lambda random, boxes=True: _term(random, TRUTH, 5, [], boxes)
