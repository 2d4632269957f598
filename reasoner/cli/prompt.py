"""`ask` with no question: a question a line, of sources that are loaded once."""

from __future__ import annotations

import os
import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from reasoner.cli.progress import progress
from reasoner.cli.terminal import show, warn
from reasoner.errors import InputError, ReasonerError
from reasoner.evidence import Unread, Verdict
from reasoner.layout import counted

if TYPE_CHECKING:
    from reasoner.knowledge import KnowledgeBase

_PROMPT = "? "
_PATH = re.compile(r"(?=.*(?:[/\\]|\.[A-Za-z]\w*$))[\w.~:*/\\-]+")
_HELP = """\
Type a question, or a statement to judge. Or:
  :tell TEXT   take these sentences as true, until you quit
  :load PATH   read a file or folder, or read it again
  :sources     list the sources
  :quit        leave, as Ctrl-D does"""


def is_source(argument: str) -> bool:
    """Whether an argument names a file, or was meant to, and so is no question.

    >>> is_source("no/such/folder"), is_source("typo.txt"), is_source("Is 3/4 of it done?")
    (True, True, False)
    >>> is_source("<b>Why?</b>"), is_source("Run.")
    (False, False)
    """
    return os.path.lexists(argument) or bool(_PATH.fullmatch(argument))


@dataclass
class Prompt:
    """`answer` shows the answer to one question, and `load` reads one more path."""

    kb: KnowledgeBase
    answer: Callable[[str], Verdict]
    load: Callable[[str], None]
    verdicts: list[Verdict] = field(default_factory=list)
    has_failed: bool = False
    """Whether a line from a pipe was refused. One who types has seen the error, and gone on."""
    _warned: list[Unread] = field(default_factory=list)

    def run(self) -> None:
        progress.dismiss()
        is_typed = sys.stdin.isatty()
        if is_typed:
            sources = counted(len(self.kb.sources()), "source")
            warn(f"{sources} loaded. Ask a question; :help lists what else you can do.")
        for line in filter(None, map(str.strip, _typed_lines() if is_typed else _piped_lines())):
            if is_typed and line in ("help", "quit", "exit"):
                line = f":{line}"
            if line in (":quit", ":exit", ":q"):
                break
            try:
                with progress.task("working"):
                    self._obey(line)
            except ReasonerError as error:
                warn(f"error: {error}")
                self.has_failed = not is_typed
        if not (is_typed or self.verdicts or self.has_failed):
            raise InputError("give a QUESTION, or one a line on standard input")

    def _obey(self, line: str) -> None:
        if not line.startswith(":"):
            self.verdicts.append(self.answer(line))
            return
        match line.split(maxsplit=1):
            case [":tell", text]:
                self._tell(text)
            case [":load", path]:
                self.load(os.path.expanduser(path.strip("'\"")))  # noqa: PTH111 - as it was spelt
            case [":sources"]:
                show("\n".join(self.kb.sources()))
            case [":help"]:
                warn(_HELP)
            case _:
                raise InputError("expected :tell TEXT, :load PATH, :sources, :help or :quit")

    def _tell(self, text: str) -> None:
        from reasoner.knowledge.base import unread_told

        self.kb.tell(text)
        unread = unread_told(self.kb)
        for each in unread:
            if each not in self._warned:
                warn(f"warning: {each.source}: not read: {each.reason}")
        self._warned = unread


def _piped_lines() -> Iterator[str]:
    """A line at a time, so that a program can wait for each answer before it asks again."""
    from reasoner.formats.decoding import decode

    for data in sys.stdin.buffer:
        if b"\0" in data:  # in UTF-16, the byte of a line end need not be one
            data += sys.stdin.buffer.read()
        yield from decode(data, "<stdin>").splitlines()


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 - gives `input` its editing keys and history
    while True:
        try:
            yield _typed_line()
        except KeyboardInterrupt:
            warn("")
        except EOFError:
            warn("")
            return


def _typed_line() -> str:
    """Ctrl-C drops the line here. In an answer it ends the process, as it does everywhere else."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        if sys.stdout.isatty():
            return input(_PROMPT)
        print(_PROMPT, end="", file=sys.stderr, flush=True)
        return input()
    finally:
        signal.signal(signal.SIGINT, usual)
