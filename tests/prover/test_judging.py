import pytest

from reasoner.logic.terms import Constant, Variable
from reasoner.prover import answers, conflicts, judge

X = Variable("x")


def does(verb, subject, patient):
    return f"(∃e:v. {verb}(e) ∧ subject(e, {subject}) ∧ object(e, {patient}) ∧ present(e))"


def claims(core):
    return [statement.claim for statement in core]


def pigeons(holes):
    birds = range(holes + 1)
    housed = [" ∨ ".join(f"p{bird}_{hole}" for hole in range(holes)) for bird in birds]
    apart = [f"¬(p{a}_{h} ∧ p{b}_{h})" for h in range(holes) for a in birds for b in range(a)]
    return housed + apart


@pytest.mark.parametrize(
    ("premises", "claim", "verdict"),
    [
        ([], "a = a", "yes"),
        ([], "p ∧ ¬p", "no"),
        ([], "p", "unknown"),
        (["A(a)"], "A(b)", "unknown"),
        (["A(a)", "¬A(b)"], "a = b", "no"),
        (["A(a)", "a = b"], "A(b)", "yes"),
        (["∀x y. x = y", "A(a)"], "B(b) → B(c)", "yes"),
        (["during(a, b)", "before(b, c)"], "after(c, a)", "yes"),
        (["within(a, b)"], "during(a, b)", "unknown"),
        (["meets(a, b)"], "contemporary(a, b)", "no"),
        ([], "start(a) < end(a)", "yes"),
        (["fail.v(e1)", "e1 = a", "e2 = a"], "fail.v(e2)", "yes"),
        (["∀e:v x. subject(e, x) → A(x)", does("see.v", "a", "b")], "∃x. A(x)", "yes"),
        (["fail.v(e1) ∧ past(e1)"], "∃e:v. past(e)", "yes"),
        (["fail.v(e1) ∧ past(e1)", "∀e:v. past(e) → ¬present(e)"], "present(e1)", "no"),
        (
            ["see.v(e1) ∧ present(e1)", "subject(e1, a) ∧ object(e1, b)"],
            does("see.v", "a", "b"),
            "yes",
        ),
        ([does("see.v", "a", "b")], does("see.v", "b", "a"), "unknown"),
        ([does("see.v", "a", "b")], "∃e:v. see.v(e) ∧ subject(e, a)", "yes"),
        ([does("see.v", "a", "b")], "∃e:v. object(e, b)", "yes"),
        (["fail.v(e1)", "past(e2)", "e1 = e2"], "∃e:v. fail.v(e) ∧ past(e)", "yes"),
        (["fail.v(e1)", "past(e2)"], "∃e:v. fail.v(e) ∧ past(e)", "unknown"),
        (["∀x. A(x) → ∃y. A(y) ∧ R(x, y)", "A(a)"], "R(a, a)", "unknown"),
    ],
)
def test_verdict(premises, claim, verdict, formula, stated):
    assert judge(formula(claim), stated(*premises)).verdict == verdict


def test_the_outage_needs_each_line_that_it_cites(outage):
    question, statements = outage
    judgement = judge(question, statements)
    assert judgement.verdict == "yes"
    assert judgement.support == tuple(sorted(statements[1:-1], key=judgement.support.index))
    for cited in judgement.support:
        assert judge(question, [each for each in statements if each != cited]).verdict == "unknown"


def test_rules_about_events(formula, stated):
    rule = f"∀x. {does('see.v', 'x', 'cat')} ∧ ¬red.a(x) → {does('eat.v', 'x', 'dog')}"
    statements = stated(rule, does("see.v", "cow", "cat"), f"¬{does('eat.v', 'cow', 'dog')}")
    assert judge(formula("red.a(cow)"), statements).support == tuple(statements)
    assert judge(formula("red.a(cat)"), statements).verdict == "unknown"


def test_both_sides_of_an_inconsistency_are_cited(formula, stated):
    judgement = judge(formula("q"), stated("p", "p → q", "¬q", "r"))
    assert judgement.verdict == "inconsistent"
    assert (claims(judgement.support), claims(judgement.refutation)) == (["p", "p → q"], ["¬q"])


def test_contradictions_elsewhere_neither_spoil_nor_prove(formula, stated):
    noise = [f"{sign}N{n}(a)" for n in range(15) for sign in ("", "¬")]
    statements = stated(*noise, "A(a)", "∀x. A(x) → B(x)")
    assert claims(judge(formula("B(a)"), statements).support) == ["A(a)", "∀x. A(x) → B(x)"]
    assert judge(formula("C(a)"), statements).verdict == "unknown"
    assert judge(formula("N7(a)"), statements).verdict == "inconsistent"


def test_a_sentence_that_the_others_make_needless_is_not_cited(formula, stated):
    support = judge(formula("p ∧ q"), stated("p", "p ∧ r; q; s", "p")).support
    assert claims(support) == ["p ∧ r", "q"]


def test_a_proof_without_assumptions_is_preferred(formula, stated, assumed):
    statements = [assumed("q", 0.9), *stated("p", "p → q")]
    assert claims(judge(formula("q"), statements).support) == ["p", "p → q"]


def test_an_assumption_gives_way_to_what_is_stated(formula, stated, assumed):
    statements = [assumed("it = a", 0.9), *stated("A(it)", "¬A(a)", "B(it)")]
    assert judge(formula("B(a)"), statements).verdict == "unknown"
    assert judge(formula("A(a)"), statements).verdict == "no"


def test_the_less_confident_assumption_is_dropped(formula, stated, assumed):
    statements = [assumed("it = a", 0.4), assumed("it = b", 0.6), *stated("a ≠ b", "A(it)")]
    assert judge(formula("A(a)"), statements).verdict == "unknown"
    assert claims(judge(formula("A(b)"), statements).support) == ["it = b", "A(it)"]


def test_a_proof_may_lie_beyond_the_first_slice(formula, stated):
    statements = stated(*(f"A(c{n})" for n in range(150)), "B(c149)", "∀x. A(x) ∧ B(x) → p")
    assert len(judge(formula("p"), statements).support) == 3


def test_an_objection_may_lie_beyond_the_first_slice(formula, stated):
    statements = stated("p", *(f"A(c{n})" for n in range(150)), "∀x. A(x) → ¬p")
    assert judge(formula("p"), statements).verdict == "inconsistent"


def test_a_spent_budget_is_reported(formula, stated):
    statements = stated(*pigeons(5)[1:])
    claim = formula(pigeons(5)[0])
    assert judge(claim, statements, budget=100).verdict == "undecided"
    assert judge(claim, statements).verdict == "no"
    found = conflicts(stated(*pigeons(5)), budget=100)
    assert found == []
    assert len(found.undecided) == len(pigeons(5))


def test_answers(formula, stated):
    a, b, c, d = candidates = [Constant(name) for name in "abcd"]
    lines = ["A(a)", "B(b)", "∀x. B(x) → A(x)", "A(c) ∨ A(d)"]
    found = answers(X, formula("A(?x)"), candidates, stated(*lines))
    assert list(found.proved) == [a, b]
    assert claims(found.proved[b].support) == lines[1:3]
    assert not found.complete
    assert not found.undecided
    assert not found.has_more  # c or d may be a or b
    assert answers(X, formula("A(?x)"), [a], stated("A(a)", "∃x. A(x) ∧ x ≠ a")).has_more
    closed = stated(*lines, "∀x. A(x) → x = a ∨ x = b")
    found = answers(X, formula("A(?x)"), candidates, closed)
    assert (found.complete, found.exclusion) == (True, (closed[-1],))
    disputed = answers(X, formula("A(?x)"), [c, d], stated("A(c)", "¬A(c)"))
    assert {each: judged.verdict for each, judged in disputed.proved.items()} == {c: "inconsistent"}


def test_conflicts(stated, assumed):
    lines = ["p", "p → q", "¬q", "r", "before(a, b)", "before(b, a)", "s"]
    found = conflicts([assumed("¬s", 0.5), *stated(*lines)])
    assert sorted(map(claims, found)) == [lines[4:6], lines[:3], ["¬s", "s"]]
    assert not found.undecided
