import pytest

from reasoner.evidence import Source, Standing, Statement
from reasoner.logic import loads
from reasoner.logic.terms import Constant
from reasoner.logic.types import ENTITY, EVENT, TRUTH, function_type

_TYPES = {
    (TRUTH,): "p q r s",
    (EVENT,): "e1 e2 e3",
    (EVENT, TRUTH): "past present fail.v end.v begin.v see.v eat.v restart.v",
    (EVENT, ENTITY, TRUTH): "subject object",
    (ENTITY, ENTITY, TRUTH): "in.p",
}
_CONSTANTS = {
    name: Constant(name, function_type(*types))
    for types, names in _TYPES.items()
    for name in names.split()
}


def _formula(text):
    return loads(text, _CONSTANTS)


def _stated(*lines):
    """A line is one formula, or the formulas of one sentence with ";" between them."""
    return [
        Statement(_formula(text), text.strip(), Source("a.txt", number))
        for number, line in enumerate(lines, 1)
        for text in line.split(";")
    ]


def _assumed(text, confidence):
    return Statement(_formula(text), text, standing=Standing.ASSUMED, confidence=confidence)


@pytest.fixture(scope="session")
def formula():
    return _formula


@pytest.fixture(scope="session")
def stated():
    return _stated


@pytest.fixture(scope="session")
def assumed():
    return _assumed


@pytest.fixture(scope="session")
def outage():
    """The question, and the statements that answer it."""
    question = """∃x e:v. server.n(x) ∧ in.p(x, england)
        ∧ fail.v(e) ∧ subject(e, x) ∧ past(e) ∧ before(e, audit)"""
    return _formula(question), _stated(
        """#(x. member(x, g)) = 3; ∀x. member(x, g) → server.n(x); member(atlas, g);
        ∀x. member(x, g) → ∃e:v. fail.v(e) ∧ subject(e, x) ∧ past(e) ∧ within(e, storm)""",
        """end.v(e1) ∧ subject(e1, storm) ∧ finishes(e1, storm)
        ∧ begin.v(e2) ∧ subject(e2, audit) ∧ starts(e2, audit) ∧ before(e1, e2)""",
        "atlas = ex_atlas",
        "located(ex_atlas, england)",
        "∀x y. located(x, y) → in.p(x, y)",
        "located(york, england)",
    )
