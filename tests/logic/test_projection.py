from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner.logic import (
    And,
    Apply,
    Box,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Number,
    Or,
    alpha_equivalent,
    dumps,
    free_variables,
    loads,
    project,
    reduce,
    to_formula,
)
from reasoner.logic.terms import subterms

WORDS = {
    "A": "(λP Q. ([x | ] + P(x)) + Q(x))",
    "THE": "(λP Q. ([x | ] + P(x)) * Q(x))",
    "EVERY": "(λP Q. ([x | ] + P(x)) → Q(x))",
}


@pytest.mark.parametrize(
    ("meaning", "formula"),
    [
        ("¬{A}(pilot, sleep)", "¬∃x. pilot(x) ∧ sleep(x)"),
        ("¬{THE}(pilot, sleep)", "∃x. pilot(x) ∧ ¬sleep(x)"),
        ("¬(λp q. q • p)(rich(ada), chemist(ada))", "chemist(ada) ∧ ¬rich(ada)"),
        (
            "1:[x | dog(x), own(bo, x)] → [1←y | 1←y = x, bark(y)]",
            "∀x y. dog(x) ∧ own(bo, x) ∧ y = x → bark(y)",
        ),
        (
            "[x | farmer(x)] + [y | mule(y), own(x, y)] → feed(x, y)",
            "∀x y. farmer(x) ∧ mule(y) ∧ own(x, y) → feed(x, y)",
        ),
        (
            "{EVERY}(farmer, λx. {THE}(λy. mule(y) ∧ of(y, x), feed(x)))",
            "∀x y. farmer(x) ∧ mule(y) ∧ of(y, x) → feed(x, y)",
        ),
        (
            "{EVERY}(farmer, λx. {THE}(mule, feed(x)))",
            "∃y. mule(y) ∧ ∀x. farmer(x) → feed(x, y)",
        ),
        (
            "#(x. ¬{THE}(λy. of(y, x), big)) = 2",
            "#(x. ∃y. of(y, x) ∧ ¬big(y)) = 2",
        ),
        ("∀x. ¬(p(x) • q)", "∀x. p(x) ∧ ¬q"),
        ("{EVERY}(p, λx. {EVERY}(q, r(x)))", "∀x y. p(x) ∧ q(y) → r(x, y)"),
        (
            "[c | holds(c, {THE}(pilot, λx. [y | x = y, before(x, y), rain]))]",
            "∃c x. pilot(x) ∧ ∃y. same@(c, x, y) ∧ before@(c, x, y) ∧ rain@(c)",
        ),
        (
            "holds(c, [d | say(d), holds(d, #(x. member(x, g) ∧ p(x)) < 2)])",
            "∃d. say@(c, d) ∧ #(x. member(x, g) ∧ p@(d, x)) < 2",
        ),
        ("holds(c, (p ↔ q) ∧ start(a) = 1)", "(p@(c) ↔ q@(c)) ∧ start@(c, a) = 1"),
    ],
)
def test_readings(meaning, formula):
    assert alpha_equivalent(to_formula(reduce(loads(meaning.format(**WORDS)))), loads(formula))


def test_referents_of_one_name_stay_apart():
    box = loads("[x | p(x), ¬[9←x | 9←q(x), r(x)]]")
    assert dumps(project(box)) == "[x x1 | p(x), q(x1), ¬[ | r(x1)]]"


def test_flattening_captures_nothing():
    formula = to_formula(loads("p(?x) → ∀x. q(x) → r(x)"))
    assert alpha_equivalent(formula, loads("∀y. p(?x) ∧ q(y) → r(y)"))


DOMAIN = range(2)


def assignments(variables, given):
    for values in product(DOMAIN, repeat=len(variables)):
        yield given | dict(zip(variables, values, strict=True))


def embeddings(box, model, given):
    for extended in assignments([referent.item for referent in box.referents], given):
        if all(value(condition.item, model, extended) for condition in box.conditions):
            yield extended


def value(term, model, given):
    """The value of a DRS (by Kamp's verifying embeddings) or of a formula."""
    match term:
        case Box():
            return any(True for _ in embeddings(term, model, given))
        case Implies(Box() as box, then):
            return all(value(then, model, each) for each in embeddings(box, model, given))
        case Implies(condition, then):
            return not value(condition, model, given) or value(then, model, given)
        case Not(body):
            return not value(body, model, given)
        case And(operands) | Or(operands):
            combine = all if isinstance(term, And) else any
            return combine(value(each, model, given) for each in operands)
        case Exists(variables, body) | ForAll(variables, body):
            combine = any if isinstance(term, Exists) else all
            return combine(value(body, model, each) for each in assignments(variables, given))
        case Count(variable, body):
            return sum(value(body, model, each) for each in assignments([variable], given))
        case Equals(left, right):
            return value(left, model, given) == value(right, model, given)
        case Apply(predicate, arguments):
            return (predicate.name, *(given[each] for each in arguments)) in model
        case Number(number):
            return number
    return given[term]


def random_box(random, depth, scope, pointers):
    """The text of a box, and the referents that are accessible in it."""
    referents = random.sample("xyz", random.randint(0 if scope else 1, 2))
    scope = [*scope, *referents]

    def box(scope=scope):
        return random_box(random, depth - 1, scope, pointers)

    def condition():
        a, b = random.choices(scope, k=2)
        match random.randrange(9 if depth else 4):
            case 4:
                return f"¬{box()[0]}"
            case 5:
                return f"{box()[0]} ∨ {box()[0]}"
            case 6 | 7:
                antecedent, inner = box()
                return f"{antecedent} → {box(inner)[0]}"
            case 8:
                return f"#(w. {box([*scope, 'w'])[0]}) = 1"
        return random.choice([f"p({a})", f"r({a}, {b})", f"{a} = {b}"])

    conditions = [random.choice(pointers) + condition() for _ in range(random.randint(1, 2))]
    head = " ".join(random.choice(pointers) + referent for referent in referents)
    return f"[{head} | {', '.join(conditions)}]", scope


@given(st.randoms(use_true_random=True))
def test_a_formula_is_true_just_where_its_drs_is(random):
    box = loads(random_box(random, 3, [], [""])[0])
    formula = to_formula(box)
    assert not any(isinstance(part, Box) for part in subterms(formula))
    atoms = [*product("p", DOMAIN), *product("r", DOMAIN, DOMAIN)]
    for _ in range(8):
        model = {atom for atom in atoms if random.random() < 0.6}
        assert value(formula, model, {}) == value(box, model, {})


@given(st.randoms(use_true_random=True))
def test_projection_loses_nothing_and_unbinds_nothing(random):
    box = loads(random_box(random, 3, [], ["", "", "0←", "8←", "9←"])[0])
    projected = project(box)
    assert not free_variables(projected)
    assert "←" not in dumps(projected)
    assert dumps(projected).count("r(") == dumps(box).count("r(")
