from functools import partial

import pytest

from reasoner import KnowledgeBase
from reasoner.discourse import collection, referents
from reasoner.knowledge import entail
from reasoner.prover import DEFAULT_BUDGET

STORY = """Nessa Coombe is an engineer. She joined Orrin Ltd in 2004.
Every engineer is a technician. Every technician received a bonus. Orrin Ltd did not sell a crane.
Ann Varley sang. Bo Varley danced. Varley resigned."""


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("collection")
    (folder / "story.txt").write_text(STORY)
    towns = [f"{stem}bury" for stem in ("Ash", "Dun", "Kel", "Mar", "Nor", "Pem", "Hal", "Lan")]
    (folder / "tour.txt").write_text(" ".join(f"Tom Reed visited {each}." for each in towns * 2))
    with pytest.MonkeyPatch.context() as patch, KnowledgeBase() as kb:
        patch.setattr(collection, "MOST_SEARCHED_WHOLE", 5)
        patch.setattr(collection, "ATOMS", 50)
        kb.load(folder)
        yield kb


@pytest.mark.parametrize(
    ("question", "verdict", "values"),
    [
        ("Did Nessa Coombe receive a bonus?", "yes", []),
        ("Did Coombe join Orrin Ltd before 2010?", "yes", []),
        ("Did Orrin Ltd sell a crane?", "no", []),
        ("Did Tom Reed visit Lanbury?", "yes", []),
        ("Who joined Orrin Ltd?", "yes", ["Nessa Coombe"]),
        ("Did Ann Varley resign?", "unknown", []),
    ],
)
def test_a_question_finds_what_bears_on_it(kb, question, verdict, values):
    answer = kb.ask(question)
    assert (answer.verdict, list(answer.values)) == (verdict, values)


def test_an_unknown_says_how_much_was_searched(kb):
    assert "of 24 sentences were searched" in kb.ask("Did Nessa Coombe sing?").reason


def test_it_is_undecided_if_sentences_about_its_subject_were_left_out(kb):
    answer = kb.ask("Did Tom Reed sing?")
    assert answer.verdict == "undecided"
    assert "a larger budget" in answer.reason


def test_a_larger_budget_searches_more_of_a_long_premise(monkeypatch):
    monkeypatch.setattr(collection, "MOST_SEARCHED_WHOLE", 5)
    monkeypatch.setattr(collection, "ATOMS", 10)
    premise = " ".join(f"Tom visited {stem}bury." for stem in ("Ash", "Dun", "Kel", "Mar") * 2)
    assert entail(premise, "Tom sang.").verdict == "undecided"
    assert entail(premise, "Tom sang.", budget=2 * DEFAULT_BUDGET).verdict == "unknown"


def ask_among_many(tmp_path, monkeypatch, text, question):
    monkeypatch.setattr(collection, "MOST_SEARCHED_WHOLE", 1)
    monkeypatch.setattr(collection, "ATOMS", 30)
    (tmp_path / "text.txt").write_text(text)
    with KnowledgeBase() as kb:
        kb.load(tmp_path)
        return kb.ask(question).verdict


def test_groups_that_other_rules_speak_of_do_not_crowd_out_the_right_rule(tmp_path, monkeypatch):
    rule = "Every cook who joined {} received a bonus."
    firms = ("Orrin", "Tessel", "Brandor", "Calvex", "Dunmore")
    others = " ".join(f"{rule.format(each)} They danced." for each in firms)
    text = f"{others} Nessa is a cook. Nessa joined Pellam. {rule.format('Pellam')}"
    assert ask_among_many(tmp_path, monkeypatch, text, "Did Nessa receive a bonus?") == "yes"
    assert ask_among_many(tmp_path, monkeypatch, text, "Did Nessa receive a medal?") == "unknown"


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [
        ("Every cook owns a poodle.", "yes"),
        ("Everyone owns a poodle.", "yes"),
        ("Every cook is a singer. Every singer owns a poodle.", "yes"),
        ("Every singer owns a poodle.", "unknown"),
        ("No cook owns an animal.", "no"),
        ("Every cook owns an animal.", "unknown"),
        ("No cook owns a poodle.", "unknown"),
    ],
)
def test_a_rule_with_a_narrower_or_wider_word(tmp_path, monkeypatch, rule, verdict):
    text = f"Nessa is a cook. Tom sang. {rule}"
    assert ask_among_many(tmp_path, monkeypatch, text, "Does Nessa own a dog?") == verdict


def test_a_text_looks_back_only_so_far_but_a_question_sees_all(tmp_path, monkeypatch):
    text = "A red pump leaked. A blue pump hummed. A green pump hummed. The red pump failed."
    ask = partial(ask_among_many, tmp_path, monkeypatch)
    assert ask(text, "Did a pump that leaked fail?") == "yes"
    monkeypatch.setattr(referents, "MOST_IN_REACH", 2)
    assert ask(text, "Did a pump that leaked fail?") in ("unknown", "undecided")
    assert ask(text.removesuffix(" The red pump failed."), "Did the red pump leak?") == "yes"


def test_a_firm_with_an_unknown_name_is_one_object(tmp_path, monkeypatch):
    rule = "Every engineer who joined Farnandex Ltd received a bonus."
    text = f"Nessa is an engineer. Nessa joined Farnandex Ltd in 2004. {rule}"
    assert ask_among_many(tmp_path, monkeypatch, text, "Did Nessa receive a bonus?") == "yes"


def test_a_counted_group_with_no_mention_of_its_own_is_not_matched(tmp_path):
    (tmp_path / "a.txt").write_text("Leeds was named one of the ten cities.")
    (tmp_path / "b.txt").write_text("York was named one of the ten cities. Bo sang.")
    with KnowledgeBase() as kb:
        kb.load(tmp_path)
        assert kb.ask("Did Bo sing?").verdict == "yes"
