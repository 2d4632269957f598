import pytest

from reasoner import KnowledgeBase
from reasoner.discourse import collection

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
