"""The line on standard error that says what a long command is doing."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

_QUIET_SECONDS = 1.0
_TICK_SECONDS = 0.2
_BAR_WIDTH = 20
_ERASE = "\r\x1b[K"


@dataclass(eq=False)
class Task:
    name: str
    total: int | None = None
    done: int = 0
    began: float = field(default_factory=time.monotonic)

    def describe(self, now: float) -> str:
        """
        >>> Task("judging", total=400, done=100, began=0).describe(now=30)
        'judging [#####---------------] 100 of 400, 0:30, about 1:30 left'
        """
        spent = now - self.began
        if not self.total:
            return f"{self.name}, {_clock(spent)}"
        bar = ("#" * (_BAR_WIDTH * self.done // self.total)).ljust(_BAR_WIDTH, "-")
        text = f"{self.name} [{bar}] {self.done:,} of {self.total:,}, {_clock(spent)}"
        if self.done and spent >= _QUIET_SECONDS:
            text += f", about {_clock(spent * (self.total - self.done) / self.done)} left"
        return text


class ProgressLine:
    """Shows the outermost task that counts. A thread draws it, so it runs while a solver does.

    Ctrl-C ends the process with no clean-up, so the line never hides the cursor or sets a mode.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._tasks: list[Task] = []
        self._may_draw = True
        self._is_drawn = self._has_thread = False
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._leave_to_parent)

    @contextmanager
    def task(self, name: str, total: int | None = None) -> Iterator[Task]:
        task = Task(name, total)
        with self._lock:
            self._tasks.append(task)
            if self._may_draw and not self._has_thread and _can_draw():
                self._has_thread = True
                threading.Thread(target=self._tick, daemon=True).start()
        try:
            yield task
        finally:
            with self.hidden():
                if task in self._tasks:  # those within it end too, even if an error left them open
                    del self._tasks[self._tasks.index(task) :]

    def dismiss(self) -> None:
        """Show nothing more of the tasks under way, as a command that goes on to wait must."""
        with self.hidden():
            self._tasks = []

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Keep the line off the screen while something else is written."""
        with self._lock:
            if self._is_drawn:
                self._is_drawn = False
                _write(_ERASE)
            yield

    def _leave_to_parent(self) -> None:
        self._lock = threading.RLock()  # the parent's may have been held
        self._may_draw = self._is_drawn = False

    def _tick(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            with self._lock:
                if not self._tasks:
                    self._has_thread = False
                    return
                now = time.monotonic()
                if now - self._tasks[0].began >= _QUIET_SECONDS and _is_in_foreground():
                    shown = next((each for each in self._tasks if each.total), self._tasks[-1])
                    self._is_drawn = True
                    _write(_ERASE + shown.describe(now)[: _columns() - 1])


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def _can_draw() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def _is_in_foreground() -> bool:
    with suppress(AttributeError, OSError):  # there may be no job control
        return os.tcgetpgrp(2) == os.getpgrp()
    return True


def _columns() -> int:
    with suppress(OSError):
        return os.get_terminal_size(2).columns or 80
    return 80


def _write(text: str) -> None:
    # Not through sys.stderr, whose lock a worker could inherit, held, when it is forked.
    with suppress(OSError):
        os.write(2, text.encode())


progress = ProgressLine()
