"""Runs the commands and scripts that the manual shows. pytest runs its `>>>` examples itself.

The commands of a page run in order, in a folder that has a copy of examples/.

- After `$ reasoner ...` stands what it prints, on both streams. `...` matches any text.
- `$ cat FILE` makes the file from the lines that follow, or checks it if it exists.
- `$ echo $?` checks the last exit status.
- A `reasoner` line without a prompt must succeed, if its block uses examples/. The block's
  `? ` lines are its input.

Every other `reasoner` line, and any that needs a server, must at least be a valid usage.
"""

import doctest
import io
import re
import shlex
import shutil
from contextlib import redirect_stderr, redirect_stdout
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import pytest
from typer.main import get_command

from reasoner.cli.app import app
from reasoner.cli.process import run

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PROMPT = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
NEEDS_A_SERVER = {"serve", "--endpoint", "--scheduler"}
NEEDS_JAVA = {"--dl", "ontology"}
NEEDS_WORDNET = "/usr/share/wordnet"


class Example(NamedTuple):
    words: list[str]
    shown: str | None
    is_runnable: bool
    typed: str = ""


def examples(page):
    for _, block in FENCE.findall(page.read_text("utf-8")):
        block = block.replace("\\\n", " ")
        if prompts := PROMPT.findall(block):
            for command, shown in prompts:
                words = shlex.split(command, comments=True)
                yield Example(words, shown.strip("\n"), is_local(words))
        else:
            for command in re.findall(r"^reasoner .*", block, re.MULTILINE):
                words = shlex.split(command, comments=True)
                typed = "".join(re.findall(r"^\? (.*\n)", block, re.MULTILINE))
                yield Example(words, None, "examples/" in block and is_local(words), typed)


def is_local(words):
    return words[0] in {"reasoner", "cat", "echo"} and not {*NEEDS_A_SERVER, NEEDS_WORDNET} & {
        *words
    }


def arguments(words):
    return list(takewhile(lambda word: word not in {">", ">>", "|", "<", "&"}, words[1:]))


class Stream(io.TextIOWrapper):
    """Text over bytes, as a real standard output is."""

    def __init__(self):
        super().__init__(io.BytesIO(), "utf-8", newline="\n", write_through=True)

    def getvalue(self):
        return self.buffer.getvalue().decode()


class Shell:
    """As much of a shell as the manual uses, in this process, to save each command's start-up."""

    status = 0

    def run(self, words, shown):
        screen = Stream()
        is_redirected = words[-2:-1] == [">"]
        output = Stream() if is_redirected else screen
        if words[0] == "reasoner":
            with redirect_stdout(output), redirect_stderr(screen):
                self.status = run(arguments(words))
        elif words[0] == "echo":
            print(" ".join(arguments(words)).replace("$?", str(self.status)), file=output)
        else:
            if not (file := Path(words[1])).exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(f"{shown}\n", "utf-8")
            output.write(file.read_text("utf-8"))
        if is_redirected:
            Path(words[-1]).write_text(output.getvalue(), "utf-8")
        return "\n".join(line.rstrip() for line in screen.getvalue().splitlines()).strip("\n")


def pages_with(wanted):
    pages = [page for page in PAGES if wanted(page)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def scripts(page):
    blocks = FENCE.findall(page.read_text("utf-8"))
    return [code for kind, code in blocks if kind == "python" and code.startswith("from reasoner")]


@pytest.fixture
def clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pages_with(lambda page: any(each.is_runnable for each in examples(page)))
def test_commands_print_what_the_page_shows(page, clone, monkeypatch):
    runnable = [each for each in examples(page) if each.is_runnable]
    if any(NEEDS_JAVA & {*each.words} for each in runnable) and not shutil.which("java"):
        pytest.skip("OWL DL needs Java")
    shell = Shell()
    for words, shown, _, typed in runnable:
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        printed = shell.run(words, shown)
        if shown is None:
            assert shell.status in (0, 1), f"{shlex.join(words)}\n{printed}"
        elif not doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS):
            assert printed == shown, shlex.join(words)


@pages_with(lambda page: any(each.words[0] == "reasoner" for each in examples(page)))
def test_commands_and_their_options_exist(page):
    run(["--version"])  # which registers the commands
    for words in (each.words for each in examples(page) if each.words[0] == "reasoner"):
        command, rest = get_command(app), arguments(words)
        while hasattr(command, "commands") and rest and not rest[0].startswith("-"):
            command = command.commands[rest.pop(0)]
        known = {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
        used = {word.partition("=")[0] for word in rest if re.match(r"--?[a-z]", word)}
        assert used <= {*known, "--help"}, shlex.join(words)


@pages_with(scripts)
def test_scripts_run_and_print_what_their_comments_say(page, clone, capsys):
    names = {}
    for script in scripts(page):
        exec(compile(script, page.name, "exec"), names)
        promised = re.findall(r"print\(.*\)  # (.*)", script)
        assert set(promised) <= set(capsys.readouterr().out.splitlines())
