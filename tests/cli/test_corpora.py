import json
import shutil
from pathlib import Path

import pytest

from reasoner.cli.process import run
from reasoner.formats import csp, timeml
from reasoner.temporal import Relation

EXAMPLES = Path(__file__).parents[2] / "examples" / "timeml"


@pytest.fixture
def reasoner(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("gold").mkdir()
    for name in "harbour.tml", "bakery.tml":
        shutil.copy(EXAMPLES / name, "gold")

    def reasoner(command, status=0):
        assert run(command.split()) == status
        return capsys.readouterr()

    return reasoner


def read(file):
    return timeml.loads(Path(file).read_bytes(), file)


def relations(file):
    (block,) = csp.loads(Path(file).read_bytes(), file).blocks
    return sorted(link.relation.value for link in block.network().closure())


def test_a_conversion_warns_only_of_what_it_loses(reasoner):
    assert reasoner("convert gold/harbour.tml same.xml") == ("", "")
    out, err = reasoner("convert gold/harbour.tml coarse.tml --to TempEval-1")
    assert not out
    assert "gold/harbour.tml:20:1: warning: <SLINK> is dropped [convert/lost]" in err
    assert (read("same.xml").variant, read("coarse.tml").variant) == ("tempeval3", "tempeval1")


@pytest.mark.parametrize("via", ["a.ttl", "a.tml"])
def test_a_network_comes_back_from_other_formats(reasoner, via):
    reasoner("convert gold/harbour.tml a.csp")
    reasoner(f"convert a.csp {via}")
    reasoner(f"convert {via} b.csp")
    expected = sorted(link.relation.value for link in read("gold/harbour.tml").network().closure())
    assert relations("a.csp") == relations("b.csp") == expected


def test_nodes_keep_their_numbers_through_turtle(reasoner):
    Path("a.csp").write_text(network := "10 #a\n2 10 ( < o )\n.\n")
    reasoner("convert a.csp a.ttl")
    assert reasoner("convert a.ttl b.csp").err == ""
    assert Path("b.csp").read_text() == network


def test_dates_become_the_relations_that_they_imply(reasoner):
    reasoner("convert gold/harbour.tml a.ttl")
    assert "dates, durations and instants are dropped" in reasoner("convert a.ttl a.tml").err
    eiids = {event.words: event.eiids[0] for event in read("a.tml").events}
    assert (
        read("a.tml").network().relation(eiids["Monday"], eiids["8 March 2024"]) is Relation.BEFORE
    )


def test_a_relation_that_timeml_lacks_is_left_untyped(reasoner):
    Path("a.csp").write_text("1 #\n0 1 ( o )\n.\n1 #\n0 1 ( < )\n.\n")
    assert "a.csp:2: warning: a relation that no relType" in reasoner("convert a.csp a.tml").err
    assert [link.kind for link in read("a.tml").links] == [None, "BEFORE"]


def test_a_folder_goes_on_past_a_bad_file(reasoner):
    Path("gold/cut.tml").write_text("<TimeML><TEXT>")
    Path("gold/notes.pdf").write_text("")
    shutil.copy("gold/harbour.tml", "gold/harbour.xml")
    err = reasoner("convert gold out --to csp", status=2).err
    assert sorted(path.name for path in Path("out").iterdir()) == ["bakery.csp", "harbour.csp"]
    for words in "cut.tml:1:15: error", "notes.pdf: warning", "written from gold/harbour.tml":
        assert words in err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("gold/harbour.tml gold/../gold/harbour.tml --to tempeval1", "overwrite an input"),
        ("gold/harbour.tml gold/new/../harbour.tml --to tempeval1", "overwrite an input"),
        ("gold new/../gold --to tempeval1", "overwrite an input"),
        ("gold gold --to tempeval1", "overwrite an input"),
        ("gold/harbour.tml out.doc", "--to"),
        ("gold/harbour.tml out.tml --to word", "not one of the formats"),
        ("gold/harbour.tml gold/bakery.tml/out.tml", "cannot be written"),
        ("gold gold/bakery.tml", "this is a file"),
        ("absent.tml out.tml", "no such file"),
        ("gold out --model absent.json", "model cannot be read"),
    ],
)
def test_a_refusal_changes_nothing(reasoner, arguments, words):
    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = files()
    assert words in reasoner(f"convert {arguments}", status=2).err
    assert files() == before


def test_a_folder_within_the_input_is_written_only_where_nothing_is_lost(reasoner):
    reasoner("convert gold gold/more")
    reasoner("convert gold gold/more")
    shutil.copy("gold/bakery.tml", "gold/more/harbour.tml")
    assert "may be an input" in reasoner("convert gold gold/more", status=2).err
    assert Path("gold/more/harbour.tml").read_bytes() == Path("gold/bakery.tml").read_bytes()


def test_the_context_of_json_ld_is_an_input_too(reasoner):
    Path("terms.jsonld").write_text(context := '{"@context": {"name": "urn:name"}}')
    Path("a.jsonld").write_text('{"@context": "terms.jsonld", "@id": "urn:a", "name": "A"}')
    assert "overwrite an input" in reasoner("convert a.jsonld terms.jsonld", status=2).err
    assert Path("terms.jsonld").read_text() == context
    for _ in range(2):
        reasoner("convert a.jsonld b.jsonld")


def test_a_model_types_the_untyped_links(reasoner):
    Path("bare.tml").write_bytes(timeml.dumps(read("gold/harbour.tml").with_types({"l4": None})))
    reasoner("learn time-links gold -o model.json")
    reasoner("convert bare.tml typed.tml --model model.json")
    assert all(link.kind for link in read("typed.tml").links)
    assert read("typed.tml").network().is_consistent()


def test_a_corpus_scores_perfectly_against_itself(reasoner):
    out, err = reasoner("score gold gold")
    assert json.loads(out)["awareness"] == {"precision": 1, "recall": 1, "f1": 1}
    assert {each["f1"] for each in json.loads(out).values()} == {1}
    assert "bakery.tml: warning: the gold links cannot all hold" in err


def test_unmatched_files_count_against_the_score(reasoner):
    Path("system").mkdir()
    shutil.copy("gold/harbour.tml", "system/harbour.xml")
    share = 5 / (5 + len(read("gold/bakery.tml").events))
    out, err = reasoner("score --json gold system")
    assert [*json.loads(out)["event"].values()][:2] == [1, share]
    assert "gold/bakery.tml: warning: no system file" in err
    assert [*json.loads(reasoner("score system gold").out)["event"].values()][:2] == [share, 1]
    assert "two files or two folders" in reasoner("score gold system/harbour.xml", status=2).err
