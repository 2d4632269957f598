import pytest

from reasoner import prover
from reasoner.formats.owltime.vocabulary import PROPERTIES
from reasoner.knowledge.graph.time.intervals import from_formula, renamed, to_formula
from reasoner.logic import Constant, Equals, Or
from reasoner.logic.symbols import AT_MOST, END, LESS, START
from reasoner.rdf import RDFS, Document, R
from reasoner.resources import ONTOLOGIES
from reasoner.temporal import EPOCH, Constraint, Gap, Relation, end, start

X, Y = Constant("x"), Constant("y")


@pytest.mark.parametrize("name", PROPERTIES)
def test_a_formula_allows_just_the_basic_relations_of_its_property(name):
    relation = PROPERTIES[name]
    either = [to_formula(Constraint("x", basic, "y"), Constant) for basic in relation]
    same = Equals(to_formula(Constraint("x", relation, "y"), Constant), Or(tuple(either)))
    assert prover.judge(same, []).verdict == "yes"


@pytest.mark.parametrize(
    ("atom", "relation"),
    [
        (LESS(END(X), START(Y)), Relation.BEFORE),
        (AT_MOST(START(X), START(Y)), Relation.OLDER | Relation.HEAD_TO_HEAD),
        (Equals(START(X), END(Y)), Relation.MET_BY),
    ],
)
def test_endpoints_are_read_as_relations(atom, relation):
    assert from_formula(atom) == (X, relation, Y)


@pytest.mark.parametrize(
    "gap",
    [
        Gap(start(EPOCH), end("x"), 5, 5),
        Gap(start(EPOCH), start("x"), most=-5),
        Gap(start("x"), end("x"), most=60),
        Gap(end("x"), start("y"), least=3),
    ],
)
def test_a_gap_reads_back_from_its_formula(gap):
    assert renamed(from_formula(to_formula(gap, Constant)), lambda n: getattr(n, "name", n)) == (
        renamed(gap, lambda n: getattr(n, "name", n))
    )


def test_the_vocabulary_defines_every_temporal_property():
    vocabulary = Document((ONTOLOGIES / "reasoner.ttl").read_text(), "reasoner.ttl")
    defined = {s for s, p, _ in vocabulary if p == RDFS.comment}
    assert {each for each in PROPERTIES if each in R} <= defined
