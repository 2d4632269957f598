from itertools import product

import pytest

from reasoner.errors import InputError
from reasoner.temporal import Constraint, Relation

EVERY = [Relation(bits) for bits in range(8192)]


@pytest.mark.parametrize(
    ("first", "second", "composed"),
    [
        ("d", "<", "<"),
        ("m", "m", "<"),
        ("o", "o", "< m o"),
        ("m", "mi", "f = fi"),
        ("di", "d", "contemporary"),
        ("<", ">", "any"),
        ("s f", "=", "s f"),
        ("none", "any", "none"),
    ],
)
def test_composition(first, second, composed):
    assert Relation.parse(first).compose(Relation.parse(second)) is Relation.parse(composed)


def test_the_table_has_allens_409_entries_and_respects_converses():
    pairs = list(product(Relation.ANY, repeat=2))
    assert sum(len(one.compose(other)) for one, other in pairs) == 409
    for one, other in pairs:
        assert one.compose(other).converse is other.converse.compose(one.converse)


def test_82_relations_are_convex_beside_the_empty_one():
    assert sum(relation.is_convex for relation in EVERY[1:]) == 82


def test_what_is_printed_reads_back():
    assert all(Relation.parse(str(relation)) is relation for relation in EVERY[::7])


def test_complement():
    assert ~Relation.ANY is Relation.NONE
    assert ~Relation.CONTEMPORARY is Relation.PRECEDES | Relation.SUCCEEDS


@pytest.mark.parametrize(
    ("name", "symbols", "converse"),
    [
        ("older", "< m o fi di", "younger"),
        ("head-to-head", "s = si", "head_to_head"),
        ("survives", "di si oi mi >", "survived_by"),
        ("precedes", "< m", "succeeds"),
        ("older_contemporary", "o fi di", "younger_contemporary"),
        ("older_and_survived_by", "< m o", "younger_and_survives"),
    ],
)
def test_freksas_relations(name, symbols, converse):
    assert Relation.parse(name) is Relation.parse(symbols)
    assert Relation.parse(name).converse is Relation.parse(converse)


def test_an_unknown_name_is_located():
    with pytest.raises(InputError, match="soon") as raised:
        Relation.parse("before or soon")
    assert raised.value.column == 11


def test_known_intervals():
    assert Relation.between((1, 4), (4, 9)) is Relation.MEETS
    with pytest.raises(ValueError, match="start before"):
        Relation.between((4, 4), (4, 9))


def test_a_constraint_from_the_other_side():
    assert Constraint("a", Relation.DURING, "b").converse.describe() == "b contains a"


def test_the_tractable_classes_have_their_published_sizes():
    relations = [Relation(value) for value in range(Relation.ANY.value + 1)]
    assert sum(each.is_convex for each in relations) == 83
    assert sum(each.is_ord_horn for each in relations) == 868


def test_neighbours_depend_on_the_kind_of_change():
    assert Relation.EQUALS.neighbours() is Relation.parse("s si f fi")
    assert Relation.EQUALS.neighbours("shift") is Relation.parse("o oi")
    assert Relation.EQUALS.neighbours("scale") is Relation.parse("d di")
    assert Relation.OLDER.is_neighbourhood
    assert not (Relation.BEFORE | Relation.OVERLAPS).is_neighbourhood
