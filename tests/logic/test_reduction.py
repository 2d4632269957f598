import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner.errors import LimitError
from reasoner.logic import (
    Apply,
    Box,
    Constant,
    Count,
    Exists,
    ForAll,
    Lambda,
    Merge,
    Not,
    Number,
    Pointed,
    Variable,
    alpha_equivalent,
    dumps,
    free_variables,
    loads,
    reduce,
    type_of,
)
from reasoner.logic.substitution import rebind
from reasoner.logic.terms import children, subterms


def nameless(term, bound=()):
    """A de Bruijn term: an index, a leaf, or (tag, number of variables bound, *children)."""
    match term:
        case Variable() if term in bound:
            return bound.index(term)
        case Variable() | Constant() | Number():
            return term
        case Apply():
            result = nameless(term.function, bound)
            for argument in term.arguments:
                result = (Apply, 0, result, nameless(argument, bound))
            return result
        case Lambda() | Count():
            new = (term.variable,)
        case Exists() | ForAll():
            new = term.variables[::-1]
        case _:
            new = ()
    return (type(term), len(new), *(nameless(child, new + bound) for child in children(term)))


def map_indexes(term, change, depth=0):
    if isinstance(term, tuple):
        return (*term[:2], *(map_indexes(child, change, depth + term[1]) for child in term[2:]))
    return change(term, depth) if isinstance(term, int) and term >= depth else term


def normal_form(term):
    if not isinstance(term, tuple):
        return term
    match term := (*term[:2], *map(normal_form, term[2:])):
        case (outer, _, (inner, _, body), argument) if (outer, inner) == (Apply, Lambda):

            def put(index, depth):
                return index - 1 if index > depth else map_indexes(argument, lambda i, _: i + depth)

            return normal_form(map_indexes(body, put))
    return term


@given(st.randoms(use_true_random=True))
def test_reduction_agrees_with_de_bruijn_substitution(random_term, random):
    term = random_term(random, boxes=False)
    assert nameless(reduce(term)) == normal_form(nameless(term))


@given(st.randoms(use_true_random=True))
def test_the_result_keeps_its_type_and_repeats_no_name(random_term, random):
    term = random_term(random)
    result = reduce(term)
    assert type_of(result) == type_of(term)
    assert free_variables(result) <= free_variables(term)
    assert not any(isinstance(part, Merge) for part in subterms(result))
    names = [part.label for part in subterms(result) if isinstance(part, Box)]
    rebind(result, lambda variable: names.append(variable.name) or variable)
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[x | p(x)] + (q(x) ∧ r(x))", "[x | p(x), q(x), r(x)]"),
        ("[x | p(x)] * q(x)", "1:[2←x | 2←p(x), 1←q(x)]"),
        ("p • q", "1:[ | 0←p, 1←q]"),
        ("1:[ | ¬[ | 1←p]] • [ | ¬[ | 1←q]]", "1:[ | 0←¬[ | 0←p], ¬[ | 0←q]]"),
        ("1:[2←x | ] * 2:[ | p(x)]", "[x | p(x)]"),
        ("(p * q) + (r * s)", "1:[ | 2←p, q, 3←r, s]"),
        ("(λk. k + k)([x | p(x)] * q(x))", "[2←x 3←y | 2←p(x), q(x), 3←p(y), q(y)]"),
        ("(λk. k + k)([2←x | 2←p(x)])", "[2←x 3←y | 2←p(x), 3←p(y)]"),
        ("(λk. k + q(?x))([x | p(x)])", "[x | p(x), q(x)]"),
        ("(λk. [x | p(x)] + k)(q(?x))", "[y | p(y), q(?x)]"),
        ("(λP. [x | ] + P(x) + q(x))(λy. [x | r(y, x)])", "[a b | r(a, b), q(a)]"),
        ("(λy x. r(x, y))(?x1)", "λz. r(z, ?x1)"),
    ],
)
def test_merges_and_scope(text, expected):
    assert alpha_equivalent(reduce(loads(text)), loads(expected))


def test_names_are_short_and_anchors_survive():
    box = Box(9, (Pointed(9, Variable("xs", anchor=4)), Pointed(9, Variable("event"))))
    assert dumps(reduce(box)) == "[x1 e2 | ]"
    assert reduce(box).referents[0].item.anchor == 4


def test_endless_and_bottomless_terms_are_refused():
    x = deep = Variable("x")
    for _ in range(5000):
        deep = Not(deep)
    for term in (Lambda(x, x(x))(Lambda(x, x(x))), deep):
        with pytest.raises(LimitError):
            reduce(term)
