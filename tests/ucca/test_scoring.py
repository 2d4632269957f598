import random

import pytest

from reasoner import ucca
from reasoner.errors import InputError
from reasoner.formats.ucca import xml
from reasoner.formats.ucca.brackets import parse
from reasoner.ucca import Passage


def counts(tally):
    return tally.correct, tally.proposed, tally.wanted


def edges(passage):
    """What is scored, once the passage is normalised."""
    passage = parse(passage) if isinstance(passage, str) else passage
    marks = {"primary": "", "remote": "*", "implicit": "?"}
    missed = ucca.score(passage, None).mismatches
    return {f"{'|'.join(each.gold_labels)}{marks[each.kind]} {each.words}" for each in missed}


def test_each_kind_of_edge_is_counted_apart():
    gold = parse("[H [A Omar] [P left] [A]] [L and] [H [A* Omar] [P ran] [D fast]] [U .]")
    system = parse("[H [A Omar] [S left]] [L and] [H [D* Omar] [P ran fast]] [U .]")
    result = ucca.score(gold, system)
    assert [*map(counts, result.labelled.values())] == [(4, 5, 7), (0, 1, 1), (0, 0, 1)]
    assert [*map(counts, result.unlabelled.values())] == [(5, 5, 7), (1, 1, 1), (0, 0, 1)]
    assert counts(result.by_category["primary", "P"]) == (0, 1, 2)
    assert [(m.kind, m.words, m.gold_labels, m.system_labels) for m in result.mismatches] == [
        ("primary", "left", ("P",), ("S",)),
        ("primary", "ran", ("P",), ()),
        ("primary", "fast", ("D",), ()),
        ("remote", "Omar", ("A",), ("D",)),
        ("implicit", "Omar left", ("A",), ()),
    ]


def test_one_label_in_common_is_a_match():
    result = ucca.score(parse("[H [A my] [S|A aunt]]"), parse("[H [A my] [S aunt]]"))
    assert result.labelled["primary"].f1 == 1
    assert counts(result.by_category["primary", "A"]) == (1, 1, 2)


def test_a_ratio_with_nothing_to_count_is_one():
    result = ucca.score(parse("[H [P Go] [A]]"), parse("[H [P Go]]"))
    assert result.labelled["implicit"].to_json() == {"precision": 1, "recall": 0, "f1": 0}
    assert result.labelled["remote"].f1 == 1


@pytest.mark.parametrize(
    ("written", "scored"),
    [
        ("[A Lea] [P left]", "H Lea left, A Lea, P left"),
        (
            "[H [A [E old] [C [E red] [C cars]]] [P rust]]",
            "H old red cars rust, A old red cars, E old, E red, C cars, P rust",
        ),
        ("[H [A [C Lea]] [P left]]", "H Lea left, A Lea, P left"),
        ("[H [A Lea] [P [C left]]] [U .]", "H Lea left, A Lea, C|P left"),
        ("[H [F [E has] [C been]] [P sold]]", "H has been sold, E has, F been, P sold"),
        ("[H [D [F so]] [S cold]]", "H so cold, D so, S cold"),
        ("[H [A Thanks]]", "H Thanks"),
        ("[H [A] [D very] [G well]]", "H very well, D very, G well"),
        ("[H [H [P eat]] [L or] [H [P go]]]", "H|P eat, L or, H|P go"),
        ("[H [A|H Lea] [P left]]", "H Lea left, A|H Lea, H|P left"),
    ],
)
def test_normalisation(written, scored):
    assert edges(written) == set(scored.split(", "))


def test_a_marked_coordination_is_split():
    passage = parse("[H [A Lea] [P [C sang] [N and] [C left]]]")
    passage.scenes[0].main_relation.edge.attributes = {"Coordinated_Main_Rel.": "True"}
    assert edges(passage) == {"H Lea sang", "A Lea", "P sang", "L and", "H|P left", "A* Lea"}


def test_where_functions_and_punctuation_are_attached_does_not_matter():
    gold = parse("[H [A Lea] [F has] [P left] [A [F the] [C room]]] [U .]")
    system = parse("[H [A Lea] [P [F has] [C left]] [F the] [A room] [U .]]")
    assert not ucca.score(gold, system).mismatches


def test_differing_tokens_are_named():
    with pytest.raises(InputError, match='token 2 is "ran" here and "left" in'):
        ucca.score(parse("[A Lea] [P left]"), parse("[A Lea] [P ran]"))
    with pytest.raises(InputError, match="token 2 is missing here"):
        ucca.score(parse("[A Lea] [P left]"), parse("[A Lea]"))


def tangle(rng):
    """Any graph at all: cycles, several roots, several parents and loose tokens."""
    passage = Passage("1")
    tokens = [passage.add_token(text, is_punctuation=text == ",") for text in "ab,cd,"]
    units = [passage.root]
    for _ in range(rng.randrange(12)):
        parent, labels = rng.choice([*units, None]), rng.sample("AACCFFHHPSLU", rng.randint(1, 2))
        units.append(passage.add_unit(parent, *labels, is_implicit=rng.random() < 0.1))
    for token in rng.sample(tokens, 5):
        passage.add_edge(rng.choice(units), token, "Terminal")
    for _ in range(rng.randrange(5)):
        parent, child = rng.choices(units, k=2)
        passage.add_edge(parent, child, rng.choice("ACFHP"), is_remote=rng.random() < 0.7)
    for edge in passage.edges:
        edge.attributes = {"Coordinated_Main_Rel.": "True"} if rng.random() < 0.1 else {}
    return passage


def test_any_graph_matches_itself_scores_symmetrically_and_is_left_alone():
    rng = random.Random(0)
    for _ in range(150):
        one, other = tangle(rng), tangle(rng)
        before = xml.dumps([one])
        assert not ucca.score(one, one).mismatches
        there, back = ucca.score(one, other).measures, ucca.score(other, one).measures
        assert {k: t.precision for k, t in there.items()} == {k: t.recall for k, t in back.items()}
        assert xml.dumps([one]) == before


def test_a_very_deep_passage_is_scored():
    passage = Passage("deep")
    unit = passage.add_unit(passage.root, "H")
    for _ in range(5000):
        passage.add_unit(unit, "P", tokens=[passage.add_token("said")])
        unit = passage.add_unit(unit, "A")
    passage.add_unit(unit, "P", tokens=[passage.add_token("go")])
    assert counts(ucca.score(passage, passage).labelled["primary"]) == (10_001,) * 3


def test_a_function_that_is_set_apart_keeps_its_remote_parent():
    passage = parse("[H [A* The] [C [F The] [C images]] [S amaze]]")
    assert counts(ucca.score(passage, passage).labelled["remote"]) == (1, 1, 1)
