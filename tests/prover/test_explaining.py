import re

import pytest

from reasoner import LimitError
from reasoner.evidence import Proof, Standing
from reasoner.prover import consequences, explain, judge


def word(literals):
    """Formulas for English, with "E" for every event that the prover made."""
    return re.sub(r'"?v-[0-9a-f]{16}"?(:v)?', "E", ", ".join(map(plain, literals)))


def plain(literal):
    return re.sub(r":<[<>,a-z]*>", "", str(literal))


def derived(root):
    steps = (each for each in root.support() if each.standing is Standing.DERIVED)
    return [(step.claim, step.rule) for step in steps]


def leaves(root):
    return {each for each in root.support() if each.standing is not Standing.DERIVED}


def test_the_outage(outage):
    question, statements = outage
    core = judge(question, statements).support
    root = explain(question, core, "A server in England failed before the audit", word)
    assert leaves(root) == set(core)
    assert sorted(derived(root)) == [
        ("A server in England failed before the audit", "taken together"),
        ("before(storm, audit)", "its order of events"),
        ("fail.v(E), subject(E, atlas), past(E), before(E, audit)", "during, then before"),
        ("fail.v(E), subject(E, atlas), past(E), within(E, storm)", "each of them"),
        ("in.p(ex_atlas, england)", "the rule applies"),
        ("server.n(atlas)", "each of them"),
    ]


def test_steps_without_words_hand_on_their_premises(outage):
    question, statements = outage
    core = judge(question, statements).support
    root = explain(question, core, "So", lambda literals: None)
    assert set(root.premises) == set(core)
    assert len(Proof([root]).steps) == len(core) + 1


FAILS = "(∃e:v. fail.v(e) ∧ subject(e, {}))".format


@pytest.mark.parametrize(
    ("premises", "claim", "steps"),
    [
        (
            ["A(a)", "∀x. A(x) → B(x) ∧ D(x)", "∀x. B(x) → C(x)"],
            "C(a)",
            [("B(a)", "the rule applies"), ("So", "the rule applies")],
        ),
        (
            [f"¬{FAILS('a')}", f"∀x. A(x) → {FAILS('x')}", "A(a) ∨ B(a)"],
            "B(a)",
            [("¬A(a)", "otherwise the rule would be broken"), ("So", "the only alternative left")],
        ),
        (["A(a)", f"¬∃x. A(x) ∧ {FAILS('x')}"], f"¬{FAILS('a')}", [("So", "the rule applies")]),
        (["∀x. A(x)"], "A(a)", [("So", "the rule applies")]),
        (["A(a)", "a = b", "c = b"], "A(c)", [("So", "taken together")]),
        (["A(a) ∧ B(a)"], "A(a)", [("So", "part of what it says")]),
        (["before(a, b)", "after(c, b)"], "¬meets(a, c)", [("So", "before, then before")]),
        (["p ∨ q", "p → r", "q → r"], "r", [("So", "by logic")]),
        (["#(x. A(x)) ≥ 3"], "#(x. A(x)) ≥ 2", [("So", "by counting")]),
        ([], "p ∨ ¬p", [("So", "by logic")]),
        (["fail.v(e1) ∧ subject(e1, a)"], FAILS("a"), []),
    ],
)
def test_steps(premises, claim, steps, formula, stated):
    core = stated(*premises)
    root = explain(formula(claim), core, "So", word)
    assert derived(root) == steps
    assert leaves(root) == set(core)


def test_consequences(outage):
    _, statements = outage
    found = consequences(statements, word, 100)
    assert [each.claim for each in found] == [
        "server.n(atlas)",
        "fail.v(E), subject(E, atlas), past(E), within(E, storm)",
        "in.p(ex_atlas, england)",
        "in.p(york, england)",
    ]
    assert consequences(statements[::-1], word, 100) == found
    assert consequences(statements, word, 2) == found[:2]
    assert consequences(statements, word, len(found), is_whole=True) == found
    with pytest.raises(LimitError, match="more than 2 facts"):
        consequences(statements, word, 2, is_whole=True)


@pytest.mark.parametrize(("equation", "seen"), [("p", "c0"), ("c0 = twin", "twin")])
def test_an_event_is_found_by_its_participants_among_many(stated, equation, seen):
    crew = [f"A(c{at})" for at in range(7)]
    sight = "∃e. see.v(e) ∧ subject(e, {}) ∧ object(e, {})"
    rule = f"∀x y. A(x) ∧ A(y) → {sight.format('x', 'y')}"
    statements = stated(*crew, equation, sight.format("c1", seen), rule)
    found = consequences(statements, str, 100)
    assert sum("see.v" in str(each.content) for each in found) == 7 * 7


def test_new_individuals_stop_after_a_few_generations(stated):
    statements = stated("A(a)", "∀x. A(x) → ∃y. R(x, y) ∧ A(y)")
    assert len(consequences(statements, lambda literals: None, 100)) == 6
