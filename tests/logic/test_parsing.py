import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner.errors import InputError, LimitError
from reasoner.logic import (
    Constant,
    alpha_equivalent,
    constants,
    draw,
    dumps,
    loads,
    reduce,
    to_formula,
    type_of,
)
from reasoner.logic.limits import MAX_DEPTH
from reasoner.logic.types import EVENT

DETERMINER = "<<e,t>,<<e,t>,t>>"


@pytest.mark.parametrize(
    ("text", "type_"),
    [
        ("λP Q. ([x | ] + P(x)) + Q(x)", DETERMINER),
        ("λP Q. ([x | ] + P(x)) * Q(x)", DETERMINER),
        ("λP Q. ([x | ] + P(x)) → Q(x)", DETERMINER),
        ("λP Q. ¬([x | ] + P(x) + Q(x))", DETERMINER),
        ("λP Q. #(x. P(x) + ¬Q(x)) < #(x. P(x) + Q(x))", DETERMINER),
        (
            "λn P Q. ([g | #(x. member(x, g)) = n] + (([x | member(x, g)]) → P(x)))"
            " + ([x | member(x, g)] → Q(x))",
            f"<n,{DETERMINER}>",
        ),
        ("λV:<v,t>. [e:v | ] + V(e)", "<<v,t>,t>"),
        ("λV:<v,t>. [e | during(e, storm)] + V(e)", "<<v,t>,t>"),
        ("λV. [e:v | ] + V(e)", "<<v,t>,t>"),
        ("λP x e:v. P(e) ∧ P(x)", "<<e,t>,<e,<v,t>>>"),
        ("λp q. q • p", "<t,<t,t>>"),
        ("λp q. p ↔ q", "<t,<t,t>>"),
        ("λK. [p | holds(p, K)]", "<t,t>"),
        ("λx.dog.n(x)", "<e,t>"),
        ("λx. x", "<e,e>"),
        ("λf x. f(f(x))", "<<e,e>,<e,e>>"),
        ("λx. times(x, 1.5)", "<n,n>"),
    ],
)
def test_types_are_inferred(text, type_):
    assert str(type_of(loads(text))) == type_


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        (r"\x.dog.n(x)", "λx. dog.n(x)"),
        ("forall x, y. p(x) & not q(y) | ~r -> s <-> t", "∀x y. (p(x) ∧ ¬q(y) ∨ ¬r → s) ↔ t"),
        ("not exists x. not.n(x) & fail.v@(c, x)", "¬∃x. not.n(x) ∧ fail.v@(c, x)"),
        ("a >= 2 & a > 0.5 & a <= 3 & a != -1", "2 ≤ a ∧ 1/2 < a ∧ a ≤ 3 ∧ a ≠ -1"),
        ('\ufeffin("New York",\r\n ?x)', 'in("New York", ?x)'),
        ("1:[2<-x | 2<-pilot(x), sleep(x)]", "1:[2←x | 2←pilot(x), 1←sleep(x)]"),
        ("[x | p(x) | q(x), true]", "[x | p(x) ∨ q(x), ⊤]"),
        ("a + b * c • d", "((a + b) * c) • d"),
    ],
)
def test_spellings(text, printed):
    assert dumps(loads(text)) == printed
    assert alpha_equivalent(loads(printed), loads(text))


def test_given_constants_apply_only_to_unbound_names():
    storm = Constant("the storm", EVENT)
    assert storm in constants(loads("big(it)", {"it": storm}))
    assert storm not in constants(loads("∃it. big(it)", {"it": storm}))


@given(st.randoms(use_true_random=True))
def test_what_is_printed_reads_back(random_term, random):
    term = random_term(random)
    text = dumps(term, types=True)
    assert len(text.splitlines()) == 1
    assert alpha_equivalent(loads(text), term)
    assert draw(term)


@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ("p(a) ∧ )", 1, 8, "unexpected ')'"),
        ("p(a) ∧\n q(", 2, 4, "ends too soon"),
        ("", 1, 1, "ends too soon"),
        ("p $", 1, 3, "unexpected '$'"),
        ("∃x:e. p(x) ∧ p(3)", 1, 16, "expected type e, but this has type n"),
        ("λV:<v,t> x:e. V(x)", 1, 17, "expected type v, but this has type e"),
        ("member(a, b, c)", 1, 14, "one argument too many"),
        ("λx. x(x)", 1, 7, "contains itself"),
        ("member = member", 1, 1, "functions cannot be compared"),
        ("0:[ | ]", 1, 1, "cannot label"),
        ("[1.5←x | ]", 1, 2, "whole number"),
        ("a < 1/0", 1, 5, "0 below the line"),
        (r'p("a\q")', 1, 5, "JSON string"),
    ],
)
def test_errors_are_located(text, line, column, message):
    with pytest.raises(InputError) as caught:
        loads(text)
    assert (caught.value.line, caught.value.column) == (line, column)
    assert message in caught.value.message


@given(st.lists(st.sampled_from([*'λ∃¬∧→↔=<>+*#()[]|,.:?←"xpet01 ', "holds"])).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        term = loads(text)
    except InputError as error:
        assert error.column
    else:
        assert alpha_equivalent(loads(dumps(term, types=True)), term)


@pytest.mark.parametrize(
    ("opening", "closing"), [("¬", ""), ("[x | ", "]"), ("f(", ")"), ("∃x. ", ""), ("", " + p")]
)
def test_nesting_is_limited(opening, closing):
    term = loads(opening * MAX_DEPTH + "p" + closing * MAX_DEPTH)
    assert alpha_equivalent(loads(dumps(term)), term)
    assert draw(term)
    assert to_formula(reduce(term))
    with pytest.raises(LimitError):
        loads(opening * 1500 + "p" + closing * 1500)


def test_types_that_explode_are_refused():
    with pytest.raises(LimitError):
        loads(" ∧ ".join(f"f{n + 1}(f{n}, f{n})" for n in range(40)))


def test_a_constant_that_is_used_thousands_of_times_has_one_type():
    term = loads(" & ".join(["p(a, a, a, a)"] * 1500))
    assert {str(each.type) for each in constants(term)} == {"e", "<e,<e,<e,<e,t>>>>"}


def test_a_predicate_of_hundreds_of_places_is_refused():
    with pytest.raises(LimitError, match="steps"):
        loads(f"p(y{', x' * 800})")


def test_a_variable_that_one_binder_lists_many_times_has_one_type():
    box = loads(f"[{'x ' * 5000}| x(a)]")
    assert {str(each.item.type) for each in box.referents} == {"<e,t>"}
