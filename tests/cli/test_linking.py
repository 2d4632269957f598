import json
from pathlib import Path

import pytest

from reasoner import KnowledgeBase
from reasoner.cli.process import run

ASSETS = str(Path(__file__).parents[2] / "examples" / "outage" / "assets.ttl")
TEXT = "Café talk:\nAtlas is in Leeds."


@pytest.fixture
def link(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def link(*arguments, status=0):
        assert run(["link", *arguments]) == status
        out, err = capsys.readouterr()
        return [*map(json.loads, out.splitlines())], err

    return link


def test_a_line_for_each_mention(link):
    mentions, _ = link(TEXT, ASSETS)
    assert [[*each] for each in mentions] == [["text", "start", "end", "iri", "score"]] * 2
    assert [TEXT[each["start"] : each["end"]] for each in mentions] == ["Atlas", "Leeds"]
    assert mentions[0]["iri"].endswith("atlas")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_gives_what_its_text_does(link, encoding):
    Path("note").write_text(TEXT, encoding=encoding, newline="\r\n")
    assert link("note", ASSETS) == link(TEXT, ASSETS)


def test_a_text_too_long_to_be_a_path(link):
    assert len(link("It is in Leeds. " * 500, ASSETS)[0]) == 500


def test_it_says_when_nothing_is_linked(link):
    assert link("Nobody came.", ASSETS) == ([], "no name was linked\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("missing.txt", ASSETS), "missing.txt: it cannot be read"),
        (("./", ASSETS), "this is a folder"),
        (("Leeds", ASSETS.replace("assets.ttl", "report.txt")), "none of the sources is RDF"),
    ],
)
def test_bad_input(link, arguments, message):
    assert message in link(*arguments, status=2)[1]


def test_the_index_follows_the_sources(tmp_path):
    (other := tmp_path / "other.nt").write_text("<urn:York> <urn:near> <urn:Hull> .")
    with KnowledgeBase() as kb:
        kb.load(ASSETS)
        assert [each.text for each in kb.link("Leeds or York")] == ["Leeds"]
        kb.load(other)
        kb.remove(ASSETS)
        assert [each.text for each in kb.link("Leeds or York")] == ["York"]
