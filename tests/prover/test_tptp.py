import re
import shutil
import subprocess
from contextlib import suppress
from itertools import combinations, product
from pathlib import Path

import pytest
import z3

from reasoner.discourse import pose, read, readings
from reasoner.english.segmentation.sentences import split
from reasoner.errors import InputError
from reasoner.evidence import Source
from reasoner.logic.terms import And, Constant, Equals, Exists, Not, Variable
from reasoner.logic.types import ENTITY, TRUTH, Function
from reasoner.prover import conflicts, judge, smtlib, tptp
from reasoner.prover.intervals import RELATIONS
from reasoner.temporal import Relation

needs_e = pytest.mark.skipif(not shutil.which("eprover"), reason="eprover is not installed")

NAMES = ["", "tff", "less", "start", "$true", "X1", "#1", "1", "a'b", "a%27b", "\\", "é\n\0", '"a"']
LINES = (
    (Path(__file__).parents[1] / "discourse/inferences/core.txt").read_text("utf-8").splitlines()
)
CASES = [line.split(" | ") for line in LINES if line and not line.startswith("#")]
JUDGED = [case for case in CASES if case[0] in ("yes", "no", "unknown")]


def run_e(formula, *options):
    command = ["eprover", "--silent", *options]
    done = subprocess.run(command, input=tptp.dumps(formula), capture_output=True, text=True)
    assert not done.stderr
    return re.search(r"SZS status (\w+)", done.stdout)[1]


def status(formula):
    return run_e(formula, "--auto", "--total-clause-set-limit=5000")


def refuted(formula):
    return status(formula) == "Unsatisfiable"


@pytest.fixture(scope="module")
def english():
    texts = {text for _, *pair in CASES for text in pair}
    sentences = sorted({text[start:end] for text in texts for start, end in split(text)})
    formulas = []
    for sentence in sentences:
        # Some have no reading without the sentence before them.
        with suppress(InputError):
            formulas += [reading.formula for reading in readings(sentence, 1)]
    assert len(formulas) > 0.9 * len(sentences)
    return formulas


def test_z3_accepts_what_english_gives(english):
    context = z3.Context()
    for formula in english:
        assert z3.parse_smt2_string(smtlib.dumps(formula), ctx=context)


@needs_e
def test_e_accepts_what_english_gives(english):
    for formula in english:
        assert run_e(formula, "--cnf")


@needs_e
def test_e_agrees_with_our_verdicts():
    proofs = []
    for _, text, claim in JUDGED[:: len(JUDGED) // 25]:
        question = pose(claim, [read([Source("a", text=text[i:j]) for i, j in split(text)], "a")])
        # A wh-question is no closed formula. We set a contradiction aside, but E cannot.
        if question.variable or conflicts(question.statements):
            continue
        verdict = judge(question.formula, question.statements).verdict
        for goal, meaning in (Not(question.formula), "yes"), (question.formula, "no"):
            problem = And((goal, *(each.content for each in question.statements)))
            found = status(problem)
            if verdict != meaning:
                assert found != "Unsatisfiable", (text, claim)
            elif "uninterpreted" not in tptp.dumps(problem):
                assert found != "Satisfiable", (text, claim)
                proofs.append(found == "Unsatisfiable")
    assert sum(proofs) > 0.8 * len(proofs)


@needs_e
def test_any_names_are_safe_and_distinct():
    things = [*map(Constant, NAMES), *map(Variable, NAMES)]
    apart = [Not(Equals(a, b)) for a, b in combinations(things, 2)]
    facts = [Constant(name, Function(ENTITY, TRUTH))(things[0]) for name in NAMES]
    assert status(Exists(tuple(things[len(NAMES) :]), And((*apart, *facts)))) == "Satisfiable"


@needs_e
@pytest.mark.parametrize(
    ("text", "is_refuted"),
    [
        ("#(x. A(x)) = 2 ∧ ¬∃x. A(x)", True),
        ("#(x. A(x)) = 1.5", True),
        ("#(x. A(x)) < 0", True),
        ("#(x. A(x)) ≥ 3 ∧ #(x. A(x)) < 3", True),
        ("#(x. A(x)) ≥ 2 ∧ #(x. A(x)) ≤ 2", False),
        ("#(x. A(x)) > 2 ∧ ∀x. A(x) → x = a ∨ x = b", True),
        ("#(x. A(x)) > 50 ∧ #(y. A(y)) < 40", True),
        ("#(x. A(x)) > 40 ∧ #(y. A(y)) < 50", False),
        ("(∀y. #(x. R(x, y)) ≥ 2) ∧ ¬∃x. R(x, a)", True),
        ("#(y. #(x. R(x, y)) ≥ 2) ≥ 2 ∧ ¬∃x y. R(x, y)", True),
        ("plus(1, 1) = 2", False),
        ("(∀x. x = a) ∧ 1 < 2", False),
        ("(∀e:v. A:<e,t>(e)) ∧ ¬A:<e,t>(a)", False),
        ("(∀e:v. past(e)) ∧ ¬past(e1)", True),
        ("during(a, b) ∧ before(b, c) ∧ ¬before(a, c)", True),
        ("during(a, b) ∧ before(a, c) ∧ ¬before(b, c)", False),
    ],
)
def test_counts_sorts_and_time(text, is_refuted, formula):
    assert refuted(formula(text)) == is_refuted


@needs_e
def test_interval_relations_agree_with_their_endpoints(formula):
    spans = {
        Relation.between(x, y): (x, y) for x, y in product(combinations(range(4), 2), repeat=2)
    }
    a, b = Constant("a"), Constant("b")
    for basic, ((a0, a1), (b0, b1)) in spans.items():
        times = formula(f"start(a) = {a0} ∧ end(a) = {a1} ∧ start(b) = {b0} ∧ end(b) = {b1}")
        atoms = [r(a, b) if basic in meaning else Not(r(a, b)) for r, meaning in RELATIONS.items()]
        assert refuted(And((times, Not(And(tuple(atoms))))))


@pytest.mark.parametrize("text", ["#(x. A(x)) > #(x. B(x))", "#(x. A(x)) = 99", "plus(1, 1) = 2"])
def test_what_is_left_uninterpreted_has_a_comment(text, formula):
    assert re.search("^% .* uninterpreted", tptp.dumps(formula(text)), re.MULTILINE)


@pytest.mark.parametrize("text", ["λx. A(x)", "[x | A(x)]", "∃f:<e,t>. f(a)", "a"])
def test_what_is_not_a_first_order_formula_is_refused(text, formula):
    with pytest.raises(InputError):
        tptp.dumps(formula(text))
