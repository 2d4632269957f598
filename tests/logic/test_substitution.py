import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner.logic import (
    Constant,
    Lambda,
    Variable,
    alpha_equivalent,
    free_variables,
    loads,
    reduce,
    substitute,
)

x, y = Variable("x"), Variable("y")


@pytest.mark.parametrize(
    ("text", "free"),
    [
        ("[x | r(?x, ?y)]", {y}),
        ("[x | ] → r(?x, ?y)", {y}),
        ("([x | ] + [y | ]) * r(?x, ?y)", set()),
        ("p(?x) + [x | ]", {x}),
        ("¬[x | ] + p(?x)", {x}),
        ("[x | ] ∧ p(?x)", {x}),
        ("([x | ] → q) + p(?x)", {x}),
    ],
)
def test_referents_bind_as_in_drt(text, free):
    assert free_variables(loads(text)) == free


def test_substitution_is_simultaneous_and_avoids_capture():
    result = substitute(loads("[x | ] → r(x, a, ?y)"), {Constant("a"): y, y: x})
    assert alpha_equivalent(result, loads("[z | ] → r(z, ?y, ?x)"))


@given(st.randoms(use_true_random=True))
def test_substitution_agrees_with_application(random_term, random):
    term = random_term(random, boxes=False)
    assert alpha_equivalent(reduce(substitute(term, {x: y})), reduce(Lambda(x, term)(y)))


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("λx y. r(x, y)", "λy x. r(y, x)", True),
        ("λx y. r(x, y)", "λx y. r(y, x)", False),
        ("∃x:v. ⊤", "∃x:e. ⊤", False),
        ("p(?x)", "p(?y)", False),
        ("1:[2←x | ]", "7:[5←y | ]", True),
        ("1:[2←x | ]", "1:[1←x | ]", False),
        ("1:[2←x | ]", "1:[0←x | ]", False),
        ("1:[2←x | ] + 2:[ | ]", "1:[3←x | ] + 2:[ | ]", False),
    ],
)
def test_alpha_equivalence(a, b, same):
    assert alpha_equivalent(loads(a), loads(b)) == same
