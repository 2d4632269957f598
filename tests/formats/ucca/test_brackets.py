import pytest

from reasoner.errors import InputError
from reasoner.formats.ucca import brackets
from reasoner.ucca import validate


def test_every_construction():
    passage = brackets.parse(
        "== p 1  # first\n[L=l If] [H=a [A|P Lea] [N=e either] [P e - mail] [+e or] [A]]\n"
        "[H=b [A* Lea] [P #1]] [U $] [LKG [LR* l] [LA* a] [LA* b]]"
    )
    first, second = passage.scenes
    lea, implicit = first.participants
    assert (passage.id, passage.text) == ("p 1", "If Lea either e - mail or #1 $")
    assert (lea.labels, lea.line, lea.column) == (("A", "P"), 2, 15)
    assert implicit.is_implicit
    assert first.children("N")[0].text == "either … or"
    assert (second.participants, second.outgoing[0].is_remote) == ([lea], True)
    assert [token.text for token in passage.tokens if token.is_punctuation] == ["-", "$"]
    assert passage.linkages[0].parallel_scenes == [first, second]


def test_a_spoken_symbol_is_a_word():
    passage = brackets.parse("[H [A AT & T] [P grew] [D 5 %]] [U &]")
    assert [token.position for token in passage.tokens if token.is_punctuation] == [6]


def test_a_word_under_u_is_found():
    passage = brackets.parse("[H [A Omar] [P left] [U early]]")
    assert [each.code for each in validate(passage)] == ["ucca/word-as-punctuation"]


def test_several_passages():
    passages = brackets.loads("[H a]\r\n== two\r\n[H b]".encode("utf-16"), "in/one.ucca")
    assert [(p.id, p.line, p.text) for p in passages] == [("one", 1, "a"), ("two", 2, "b")]


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("[H [A x]", 1, "never closed"),
        ("[H [A x] [P y\n== 2", 10, "never closed"),
        ("[H x]]", 6, "closes nothing"),
        ("[H x] y", 7, "inside a unit"),
        ("[H [ x]]", 4, "expected a label"),
        ("[H [A*]]", 7, "name or words"),
        ("[H [A* x]]", 8, "no unit is named"),
        ("[A x] [A x] [A* x]", 17, "2 units hold"),
        ("[A=n x] [A=n y]", 9, "already names"),
        ("[+n x]", 1, "no unit before"),
        ("[A x\\", 5, "backslash"),
        ("[A ==]", 4, "heading"),
    ],
)
def test_errors_are_located(text, column, message):
    with pytest.raises(InputError, match=message) as caught:
        brackets.parse(text)
    assert (caught.value.line, caught.value.column) == (1, column)


def test_depth_has_no_limit():
    text = "[A " * 5000 + "x" + "]" * 5000
    assert brackets.show(brackets.parse(text)) == text


def test_a_graph_that_is_no_tree_is_refused():
    passage = brackets.parse("[H [A x]] [H [P y]]")
    passage.add_edge(passage.scenes[0], passage.tokens[0].parent, "A")
    with pytest.raises(InputError, match="just one place"):
        brackets.show(passage)
