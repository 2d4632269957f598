from itertools import combinations, product
from pathlib import Path

import pytest

from benchmarks.tense import PUBLISHED, SYMBOLS, TENSES
from reasoner.temporal import Relation, Tense
from reasoner.temporal.relations import union

PAGE = Path(__file__).parents[2] / "docs" / "tense.md"


def test_the_table_allows_every_small_timeline():
    references = {"past": (2, 4), "present": (7, 10), "future": (13, 15)}

    def fits(tense, span):
        at = {"E": span, "R": references[tense.time], "S": references["present"]}
        constraints = tense.constraints("E", "R", "S")
        return all(Relation.between(at[a], at[b]) in relation for a, relation, b in constraints)

    spans = [*combinations(range(18), 2)]
    found = {tense: [span for span in spans if fits(tense, span)] for tense in Tense}
    for one, other in product(Tense, repeat=2):
        seen = union({Relation.between(*pair) for pair in product(found[one], found[other])})
        assert seen
        assert seen in one.relation_to(other)
        assert other.relation_to(one) is one.relation_to(other).converse


def test_the_page_shows_the_computed_table_and_where_it_differs():
    names = {relation: symbol for symbol, relation in SYMBOLS.items()}
    names |= {Relation.DURING: "d", Relation.CONTAINS: "di"}
    rows = [line.strip("| ").split(" | ") for line in PAGE.read_text("utf-8").splitlines()]
    shown = {row[0]: row[1:] for row in rows if len(row) == len(TENSES) + 1}
    for one in TENSES:
        cells = [(names[one.relation_to(other)], PUBLISHED[one, other]) for other in TENSES]
        expected = [f"`{ours}`" + f" (`{theirs}`)" * (ours != theirs) for ours, theirs in cells]
        assert shown[str(one)] == expected


def test_a_tense_by_its_parts():
    assert Tense.of("past", "perfect") is Tense.PAST_PERFECT
    assert Tense.PAST_PROSPECTIVE.relation_to(Tense.PAST) is Relation.AFTER
    with pytest.raises(ValueError, match="no past aorist tense"):
        Tense.of("past", "aorist")
