import pytest

from reasoner import InputError, LimitError
from reasoner.formats.lexicon import loads


def pairs(text, encoding="utf-8"):
    entries = loads(text.encode(encoding), "a.lex")
    return [f"{e.first.lemma} {e.relation} {e.second.lemma}" for e in entries]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Noun : Sofas=a couch  # furniture", ["sofa = couch"]),
        ("n: geese, ducks < birds < animal", ["goose < bird", "duck < bird", "bird < animal"]),
        ("adj: red | green | blue", ["red | green", "red | blue", "green | blue"]),
        ("verb: shuts down = to stop", ["shut down = stop"]),
        ("verb: bought < acquiring", ["buy < acquire"]),
        ("noun: bills of lading < shipping papers", ["bill of lading < shipping paper"]),
        ("adjective: happier = glad", ["happy = glad"]),
        ("noun: owner = subject of: owns", ["owner = own"]),
        ("  # nothing\n\n", []),
    ],
)
def test_lines(line, expected):
    assert pairs(line) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(encoding):
    assert pairs("# one\r\nnoun: café < shop\r\n", encoding) == ["café < shop"]


@pytest.mark.parametrize(
    ("line", "column", "message"),
    [
        ("sofa = couch", 1, "expected a part of speech"),
        ("nuon: sofa = couch", 1, '"nuon" is not one of'),
        ("noun: sofa", 11, "expected =, < or |"),
        ("noun: sofa =", 13, "expected a word"),
        ("noun: sofa,, bed < thing", 12, "expected a word"),
        ("noun: dog > poodle", 11, '">" cannot be part of a word'),
        ("noun: pug < dog = hound", 17, "one kind of sign"),
        ("noun: dog | dogs", 11, "cannot exclude itself"),
        ("adj: dead = verb: died", 11, 'try "subject of:"'),
    ],
)
def test_errors_are_located(line, column, message):
    with pytest.raises(InputError) as caught:
        pairs(f"# first\n{line}")
    assert (caught.value.file, caught.value.line, caught.value.column) == ("a.lex", 2, column)
    assert message in caught.value.message


def test_a_line_has_a_limit():
    with pytest.raises(LimitError):
        pairs("noun: " + "a | " * 1000 + "b")
