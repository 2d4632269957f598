"""What only happens on a terminal, or to a whole process."""

import os
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from reasoner.cli import app
from reasoner.cli.process import run

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and signals")

ERASE = "\r\x1b[K"
SGR = re.compile(r"\x1b\[[\d;]*m")
PATIENCE = 60


class Screen:
    def __init__(self, descriptor, process):
        self.descriptor, self.process, self.unseen = descriptor, process, ""

    def until(self, words):
        """Give all that is written up to some words."""
        while words not in self.unseen:
            assert select.select([self.descriptor], [], [], PATIENCE)[0], self.unseen
            self.unseen += os.read(self.descriptor, 4096).decode()
        before, _, self.unseen = self.unseen.partition(words)
        return before

    def type(self, keys):
        os.write(self.descriptor, keys.encode())


@contextmanager
def terminal(*arguments):
    ours, theirs = os.openpty()
    environment = {key: value for key, value in os.environ.items() if "COLOR" not in key}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, env=environment | {"TERM": "xterm"}, **streams) as process:
        os.close(theirs)
        try:
            yield Screen(ours, process)
        finally:
            process.kill()
            os.close(ours)


@pytest.fixture
def text(tmp_path):
    (tmp_path / "a.txt").write_text("Bo sang.\n")
    return str(tmp_path / "a.txt")


@pytest.mark.parametrize(
    ("is_terminal", "environment", "has_colour"),
    [
        (True, {}, True),
        (True, {"NO_COLOR": ""}, True),
        (True, {"NO_COLOR": "1"}, False),
        (True, {"TERM": "dumb"}, False),
        (False, {}, False),
        (False, {"FORCE_COLOR": "1"}, True),
        (False, {"FORCE_COLOR": "1", "NO_COLOR": "1"}, False),
    ],
)
def test_colour_changes_no_word(text, capsys, monkeypatch, is_terminal, environment, has_colour):
    for name in ("NO_COLOR", "FORCE_COLOR", "TERM"):
        monkeypatch.delenv(name, raising=False)
    run(["ask", "Who sang?", text])
    plain = capsys.readouterr().out
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    run(["ask", "Who sang?", text])
    shown = capsys.readouterr().out
    assert (shown != plain, SGR.sub("", shown)) == (has_colour, plain)
    run(["ask", "--json", "Who sang?", text])
    assert "\x1b" not in capsys.readouterr().out


def test_the_prompt_outlives_ctrl_c_and_an_error(text):
    with terminal("-m", "reasoner", "ask", text) as screen:
        assert "1 source loaded" in screen.until("? ")
        screen.type(":load gone.txt\n")
        assert "error" in screen.until("\n? ")
        screen.type("Did")
        screen.until("Did")
        # Python hears a signal that comes just as it starts to wait only with the next one.
        while not select.select([screen.descriptor], [], [], 0.2)[0]:
            screen.process.send_signal(signal.SIGINT)
        screen.until("? ")
        screen.type("Who sang?\n")
        assert "yes: Bo" in SGR.sub("", screen.until("a.txt:1"))
        screen.type(":quit\n")
        with suppress(OSError):
            screen.until("the end of the output")
        assert screen.process.wait(PATIENCE) == 0


def test_progress_is_erased_before_anything_else_is_written():
    script = """
from reasoner.cli.terminal import show, with_progress
for number in with_progress(range(4), 4, "judging"):
    if number == 3:
        input()
show("done")
"""
    with terminal("-c", script) as screen:
        screen.until(f"{ERASE}judging [###############-----] 3 of 4")
        screen.type("\n")
        assert screen.until("done").endswith(ERASE)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("validate in", "checking files"),
        ("convert in out --to ntriples", "converting files"),
        ("add in --store s.db", "loading files"),
    ],
)
def test_files_are_counted(tmp_path, monkeypatch, command, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    for stem in "ab":
        (tmp_path / "in" / f"{stem}.ttl").write_text("<urn:a> <urn:b> <urn:c> .")
    counted = []
    monkeypatch.setattr(app, "with_progress", lambda items, *task: counted.append(task) or items)
    assert run(command.split()) == 0
    assert counted[0] == (2, name)


def test_the_solver_does_not_swallow_ctrl_c():
    script = """
import os, signal, threading
from reasoner.logic import loads
from reasoner.prover.solver import Solver

pigeons, holes = range(15), range(14)
facts = [" ∨ ".join(f"p{p}h{h}" for h in holes) for p in pigeons]
facts += [f"¬(p{p}h{h} ∧ p{q}h{h})" for p in pigeons for q in range(p) for h in holes]
solver = Solver([loads(" ∧ ".join(f"({each})" for each in facts))], 10**9)
signal.signal(signal.SIGINT, signal.SIG_DFL)
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
solver.core(frozenset([0]))
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=PATIENCE)
    assert (ended.returncode, ended.stderr) == (-signal.SIGINT, b"")


def test_a_closed_output_is_no_fault():
    command = ["sh", "-c", '"$0" -m reasoner --version >&-', sys.executable]
    ended = subprocess.run(command, capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")
