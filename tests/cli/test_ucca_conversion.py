from pathlib import Path

import pytest

from reasoner.cli.process import run
from reasoner.cli.terminal import Status
from reasoner.formats import rdf, ucca
from reasoner.formats.ucca import brackets

ONE, TWO = "[H [A Omar] [P left]] [U .]", "[H [A Lea] [P called]]"


@pytest.fixture
def convert(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("one.ucca").write_text(ONE)
    Path("both.ucca").write_text(f"== a\n{ONE}\n== b\n{TWO}\n")

    def convert(arguments, status=0):
        assert run(["convert", *arguments.split()]) == status
        return capsys.readouterr().err

    return convert


def read(file):
    return [brackets.show(each) for each in ucca.loads(Path(file).read_bytes(), file)]


def test_through_every_notation(convert):
    for step in ("one.ucca a.xml", "a.xml b.xml", "b.xml c.mrp", "c.mrp d.ucca"):
        assert convert(step) == ""
    assert read("d.ucca") == [ONE]


def test_a_file_to_a_folder_and_back(convert):
    assert "give a folder" in convert("both.ucca a.xml", Status.BAD_INPUT)
    convert("both.ucca parts --to ucca")
    convert("parts copy")
    convert("copy all.mrp")
    assert (read("copy/b.xml"), read("all.mrp")) == ([TWO], [ONE, TWO])


def test_ids_make_safe_and_distinct_names(convert):
    Path("odd.ucca").write_text(f"== ../x\n{ONE}\n== a\n{ONE}\n== A\n{TWO}\n")
    convert("odd.ucca out/ --to svg")
    assert {each.name for each in Path("out").iterdir()} == {"_._x.svg", "a.svg", "A-3.svg"}
    assert "called" in Path("out/A-3.svg").read_text()


def test_losses_are_warned_of(convert):
    convert("one.ucca a.xml")
    marked = Path("a.xml").read_text().replace("</edge>", '<extra remarks="hm"/></edge>')
    Path("a.xml").write_text(marked)
    assert "remarks" in convert("a.xml a.ucca")
    assert "not read back" in convert("a.xml a.ttl")
    assert any(
        '"Omar"' in each for each in rdf.load_quads(Path("a.ttl").read_bytes(), "a.ttl").statements
    )


def test_a_broken_passage_is_not_written(convert):
    convert("one.ucca a.xml")
    Path("a.xml").write_text(Path("a.xml").read_text().replace('toID="1.3"', 'toID="9"'))
    assert '"9"' in convert("a.xml a.mrp", Status.BAD_INPUT)
    assert "cannot be converted" in convert("one.ucca a.tml", Status.BAD_INPUT)
    Path("empty.mrp").touch()
    assert "no passage" in convert("empty.mrp a.ucca", Status.BAD_INPUT)
    assert not Path("a.mrp").exists()


def test_text_and_reparsing(convert):
    Path("a.txt").write_text("Omar left.")
    Path("flat.ucca").write_text("[H Omar left .]")
    convert("a.txt a.xml")
    convert("flat.ucca b.mrp --reparse")
    assert read("a.xml") == read("b.mrp")
    assert "[A Omar] [P left]" in read("a.xml")[0]
