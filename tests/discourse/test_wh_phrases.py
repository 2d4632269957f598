import pytest

from reasoner import KnowledgeBase


@pytest.mark.parametrize(
    ("text", "question", "values"),
    [
        ("Bo took off from Leeds.", "Where did Bo take off from?", ["Leeds"]),
        ("Bo moved from York to Leeds.", "Where did Bo move to?", ["Leeds"]),
        ("Bo moved from York to Leeds.", "From where did Bo move?", ["York"]),
        ("Ann works as a nurse.", "Who works as a nurse?", ["Ann"]),
    ],
)
def test_values(tmp_path, text, question, values):
    (path := tmp_path / "notes.txt").write_text(text, encoding="utf-8")
    base = KnowledgeBase()
    base.load(path)
    assert [*base.ask(question).values] == values
