"""The server's hold on its child processes. `children` has their side."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import time
from contextlib import suppress
from http import HTTPStatus
from multiprocessing.connection import Connection
from multiprocessing.reduction import send_handle
from threading import Event
from typing import Any

from reasoner.web.replies import RefusalError, Reply
from reasoner.web.service import Job, Loader
from reasoner.web.settings import Settings
from reasoner.web.workers.children import Order, run_template

_GLANCE_SECONDS = 0.1
_KILL = signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL


class Template:
    """The process that holds the knowledge, and from which workers are made.

    Its methods raise EOFError or OSError if it has died.
    """

    def __init__(self, load: Loader, settings: Settings) -> None:
        self._pipe, theirs = multiprocessing.Pipe()
        can_fork = "fork" in multiprocessing.get_all_start_methods()
        # Spawned, since the server has threads and sockets that a fork would inherit.
        self._process = multiprocessing.get_context("spawn").Process(
            target=run_template, args=(theirs, load, settings, can_fork)
        )
        with theirs:
            self._process.start()

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    def wait_until_loaded(self) -> None:
        _receive(self._pipe)

    def refresh(self) -> bool:
        self._pipe.send(Order.REFRESH)
        return bool(_receive(self._pipe))

    def start_worker(self) -> Worker:
        ours, theirs = multiprocessing.Pipe()
        with theirs:
            self._pipe.send(Order.START_WORKER)
            send_handle(self._pipe, theirs.fileno(), self._process.pid)
            return Worker(ours, _receive(self._pipe))

    def kill(self) -> None:
        """End it and all its workers."""
        if sys.platform != "win32" and self._process.pid and self.is_alive:
            with suppress(ProcessLookupError):  # it has not made its group yet
                os.killpg(self._process.pid, _KILL)
        self._process.kill()
        self._process.join()


class Worker:
    """A process that does one job at a time, and ends when its pipe is closed."""

    def __init__(self, pipe: Connection, process_id: int) -> None:
        self._pipe = pipe
        self._process_id = process_id
        self._is_loaded = False

    @property
    def is_fit(self) -> bool:
        """Whether it can take a job. Between jobs, a pipe is readable only if its worker died."""
        try:
            return not (self._is_loaded and self._pipe.poll())
        except OSError:
            return False

    def run(self, job: Job, seconds: float, abandoned: Event) -> Reply:
        """Do a job. Native code hears no signal, so the only way to stop it is to kill it."""
        try:
            if not self._is_loaded:
                _receive(self._pipe)
                self._is_loaded = True
            self._pipe.send(job)
            deadline = time.monotonic() + seconds
            while not self._pipe.poll(min(seconds, _GLANCE_SECONDS)):
                if abandoned.is_set() or time.monotonic() >= deadline:
                    os.kill(self._process_id, _KILL)
                    self._pipe.close()
                    message = f"stopped at the time limit of {seconds:g} s, which --timeout sets"
                    raise RefusalError(HTTPStatus.GATEWAY_TIMEOUT, message)
            reply: Reply = _receive(self._pipe)
        except (EOFError, OSError):
            self._pipe.close()
            message = "the worker ended without an answer, perhaps at the limit of --max-memory"
            raise RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, message) from None
        return reply


def _receive(pipe: Connection) -> Any:
    message = pipe.recv()
    if isinstance(message, RefusalError):
        raise message
    return message
