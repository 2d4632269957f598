import re

import pytest

from reasoner.discourse.words.classes import members
from reasoner.discourse.words.patterns import choices, patterns
from reasoner.knowledge import entail


def test_every_paraphrase_is_a_formula_with_a_claim():
    for pattern in patterns():
        atoms = pattern.conditions + pattern.conclusions
        filling = {tie.slot: "word" for tie in pattern.ties}
        for atom in atoms:
            lemmas = choices(atom.slot) or sorted(members(atom.slot) or ["word"])
            filling[atom.slot] = lemmas[0]
        assert pattern.formula(filling)
        assert pattern.claim.format_map(filling)
        # A longer name is a class, so a misspelt one would match any word.
        assert all(members(each) for each in filling if re.fullmatch("[A-Z_]{2,}", each))


@pytest.mark.parametrize(("same_scene", "verdict"), [(True, "no"), (False, "unknown")])
def test_opposite_verbs_conflict_only_at_one_moment(same_scene, verdict):
    answer = entail("Ada is tying the knot.", "Ada is untying the knot.", same_scene=same_scene)
    assert answer.verdict == verdict


def test_a_paraphrase_is_listed_once_as_an_assumption():
    answer = entail("Bo sold a boat to Ada in 1990.", "Ada bought a boat from Bo in 1990.")
    claims = [each.claim for each in answer.assumptions]
    assert claims == ["what is sold to someone is bought by them"]
