import shlex
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from reasoner import web
from reasoner.cli.examples import EXAMPLES, FIRST_STEPS
from reasoner.cli.process import run

FILES = Path(__file__).parents[2] / "examples"


def test_the_help_lists_every_command_with_its_whole_summary(capsys):
    assert run(["--help"]) == 0
    commands = capsys.readouterr().out.partition("Commands:\n")[2].partition("\n\n")[0]
    assert [line.split()[0] for line in commands.splitlines()] == [*EXAMPLES]
    assert "..." not in commands


@pytest.mark.parametrize("command", EXAMPLES)
def test_a_commands_help_ends_with_examples_that_can_be_pasted(capsys, command):
    assert run([command, "-h"]) == 0
    assert capsys.readouterr().out.endswith(f"\n  reasoner {EXAMPLES[command][-1].command}\n")


def test_every_example_works(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for source, name in (("outage", "reports"), ("timeml", "gold"), ("timeml", "system")):
        shutil.copytree(FILES / source, name)
    for file in ("outage/assets.ttl", "ucca/ferry.ucca", "glossary/glossary.md"):
        shutil.copy(FILES / file, ".")
    Path("summary.txt").write_text("Atlas failed.\n")
    Path("pairs.csv").write_text("id,premise,hypothesis\n1,Bo sang loudly.,Bo sang.\n")
    Path("places.rq").write_text("SELECT * { ?x ex:locatedIn ?place }")
    monkeypatch.setattr(web, "serve", lambda load, *_: load())
    monkeypatch.setattr("signal.signal", lambda *_: None)
    with Path("summary.txt").open() as questions:
        monkeypatch.setattr(sys, "stdin", questions)
        for example in (*FIRST_STEPS, *(each for group in EXAMPLES.values() for each in group)):
            status = run(shlex.split(example.command.partition(" > ")[0]))
            has_faults = example.command.startswith("validate gold/")
            assert status == has_faults, (example, capsys.readouterr().err)


def test_the_version(capsys):
    assert run(["--version"]) == 0
    assert capsys.readouterr().out == f"reasoner {version('semantic-reasoner')}\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ex", ["explain", "export"]),
        ("ask --str", ["--strict"]),
        ("ask --expect un", ["unknown", "undecided", "unparsed"]),
        ("ask --during w", ["within"]),
        ("convert a b --to temp", ["tempeval1", "tempeval3"]),
        ("export --format n", ["ntriples", "nquads"]),
        ("ask exam", []),  # which leaves the shell to offer files
    ],
)
def test_completion(capsys, monkeypatch, typed, offered):
    monkeypatch.setenv("_REASONER_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"reasoner {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert run([]) == 0
    assert capsys.readouterr().out.split() == offered


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "reasoner", "ask", "--help"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"rich.console", "numpy", "rdflib", "z3", "reasoner.knowledge"}
