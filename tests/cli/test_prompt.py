import io
import json
import sys
from pathlib import Path

import pytest

from reasoner.cli.process import run
from reasoner.knowledge.loading import gathering


@pytest.fixture
def ask(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text("Bo sang.\n")

    def ask(lines, *arguments, status=0, encoding="utf-8"):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode(encoding))))
        assert run(["ask", "--json", *arguments]) == status
        out, err = capsys.readouterr()
        return [json.loads(line)["verdict"] for line in out.splitlines()], err

    return ask


def test_the_sources_are_read_once_for_all_questions(ask, monkeypatch):
    read, read_bytes = [], gathering.read_bytes
    monkeypatch.setattr(gathering, "read_bytes", lambda f: read.append(f) or read_bytes(f))
    assert ask("\ufeffDid Bo sing?\r\n\r\n Did Bo dance?", "a.txt") == (["yes", "unknown"], "")
    assert read == ["a.txt"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_questions_are_decoded_as_a_file_is(ask, encoding):
    lines = ":tell Zoë ran.\r\nDid Zoë run?\r\nDid Bo sing?\r\n"
    assert ask(lines, "a.txt", encoding=encoding)[0] == ["yes", "yes"]


def test_what_is_told_or_loaded_holds_until_the_end_and_leaves_the_store_alone(ask, capsys):
    Path("b c.txt").write_text("Al ran.\n")
    run(["add", "a.txt", "--store", "s.db"])
    capsys.readouterr()
    questions = "Did Bo dance?\nDid Al run?\n"
    lines = f':tell Bo danced.\n:load "b c.txt"\n{questions}:quit\nDid Bo sing?'
    assert ask(lines, "--store", "s.db")[0] == ["yes", "yes"]
    assert ask(questions, "--store", "s.db")[0] == ["unknown", "unknown"]


def test_a_bad_line_is_reported_and_the_rest_are_answered(ask):
    verdicts, errors = ask(":load gone.txt\n:tell\nDid Bo sing?\n", "a.txt", status=2)
    assert verdicts == ["yes"]
    assert [line[:16] for line in errors.splitlines()] == ["error: gone.txt:", "error: expected "]


def test_an_expectation_holds_for_every_question_and_needs_one(ask):
    ask("Bo sang.\nBo danced.\n", "a.txt", "--expect", "yes", status=1)
    assert "give a QUESTION" in ask("", "a.txt", "--expect", "yes", status=2)[1]


def test_a_mistyped_path_is_not_taken_for_a_question(ask):
    assert ask("", "aa.txt", "a.txt", status=2)[1].startswith("error: aa.txt: ")


def test_what_is_told_and_not_understood_is_warned_of_once(ask):
    verdicts, warnings = ask(":tell Of the the the.\n:tell Al ran.\nDid Al run?", "a.txt")
    assert verdicts == ["yes"]
    assert warnings == 'warning: <told>:1: not read: reading stopped at "the"\n'
