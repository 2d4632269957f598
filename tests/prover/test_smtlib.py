from itertools import combinations, product

import pytest
import z3

from reasoner.errors import InputError
from reasoner.logic.terms import And, Constant, Equals, Exists, Not, Variable
from reasoner.logic.types import ENTITY, TRUTH, Function
from reasoner.prover.intervals import RELATIONS
from reasoner.prover.smtlib import dumps
from reasoner.temporal import Relation

NAMES = ["", "and", "start", "s0", "a|b", "a%7Cb", "\\", ")(assert false", "é\n\0", "\ud800", "?x"]


def run(formula):
    context = z3.Context()
    return z3.Z3_eval_smtlib2_string(context.ref(), dumps(formula)).strip()


def test_any_names_are_safe_and_distinct():
    predicates = [Constant(name, Function(ENTITY, TRUTH)) for name in NAMES]
    things = [*map(Constant, NAMES), *map(Variable, NAMES)]
    apart = [Not(Equals(a, b)) for a, b in combinations(things, 2)]
    facts = [predicate(things[0]) for predicate in predicates]
    assert run(Exists(tuple(things[len(NAMES) :]), And((*apart, *facts)))) == "sat"


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("#(x. A(x)) = 2 ∧ ¬∃x. A(x)", "unsat"),
        ("#(x. A(x)) = 2.5", "unsat"),
        ("plus(times(2, -1/4), minus(2, 1)) = 0.5", "sat"),
        ("end(a) ≤ start(a)", "unsat"),
        ("(∀x. A(x)) ∧ fail.v(e1) ∧ ¬A:<e,t>(e1)", "unsat"),
    ],
)
def test_scripts_run(text, result, formula):
    assert run(formula(text)) == result


def test_interval_relations_agree_with_their_endpoints(formula):
    spans = {
        Relation.between(x, y): (x, y) for x, y in product(combinations(range(4), 2), repeat=2)
    }
    a, b = Constant("a"), Constant("b")
    for basic, ((a0, a1), (b0, b1)) in spans.items():
        times = formula(f"start(a) = {a0} ∧ end(a) = {a1} ∧ start(b) = {b0} ∧ end(b) = {b1}")
        atoms = [r(a, b) if basic in meaning else Not(r(a, b)) for r, meaning in RELATIONS.items()]
        assert run(And((times, *atoms))) == "sat"


@pytest.mark.parametrize("text", ["λx. A(x)", "[x | A(x)]", "∃f:<e,t>. f(a)", "a"])
def test_what_is_not_a_first_order_formula_is_refused(text, formula):
    with pytest.raises(InputError):
        dumps(formula(text))
