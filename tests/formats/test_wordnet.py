from pathlib import Path

import pytest

from reasoner.english.words.wordnet import sense_named
from reasoner.errors import InputError
from reasoner.formats import wordnet

DATA = """\
  1 A licence.
00000001 30 v 01 go 0 000 01 + 02 00 | change place; "we went"; "they go home"
00000002 38 v 02 Dash_off 0 go 1 001 @ 00000001 v 0000 01 + 02 00 | leave fast; hurry away
"""
INDEX = "dash_off v 1 0 1 0 00000002\ngo v 2 0 2 0 00000001 00000002\n"


def database(folder: Path, data: str = DATA, index: str = INDEX) -> Path:
    (folder / "data.verb").write_text(data)
    (folder / "index.verb").write_text(index)
    return folder


@pytest.mark.parametrize("data", [DATA, "\ufeff" + DATA.replace("\n", "\r\n") + "\r\n"])
def test_synsets_are_entries(tmp_path, data):
    found = wordnet.entries(database(tmp_path, data), "v")
    assert [(e.sense, e.definition, e.examples, e.synonyms, e.source.line) for e in found] == [
        ("go.v.01", "change place", ("we went", "they go home"), (), 2),
        ("dash_off.v.01", "leave fast; hurry away", (), ("go",), 3),
    ]
    assert wordnet.root_verbs(tmp_path) == found[:1]


@pytest.mark.parametrize(
    ("data", "index", "place"),
    [
        ("", INDEX, "data.verb.*empty"),
        (DATA + "00000003 30 v", INDEX, "data.verb:4"),
        (DATA, INDEX + "run\n", "index.verb:3"),
    ],
)
def test_a_broken_line_is_located(tmp_path, data, index, place):
    with pytest.raises(InputError, match=place):
        wordnet.entries(database(tmp_path, data, index), "v")


def test_a_missing_part_is_named(tmp_path):
    with pytest.raises(InputError, match=r"index\.noun"):
        wordnet.entries(database(tmp_path))


def test_the_environment_names_the_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", str(database(tmp_path)))
    assert wordnet.installed() == tmp_path


@pytest.mark.skipif(not wordnet.installed(), reason="WordNet is not installed")
def test_the_installed_senses_have_the_names_of_the_shipped_ones():
    roots = wordnet.root_verbs(wordnet.installed())
    assert len(roots) == 559
    assert all(sense_named(each.sense).name == each.sense for each in roots)
