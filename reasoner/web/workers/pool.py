"""Sharing a few workers among many requests."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http import HTTPStatus

from reasoner.web.replies import RefusalError, Reply
from reasoner.web.service import Job, Loader
from reasoner.web.settings import Settings
from reasoner.web.workers.processes import Template, Worker

MAX_WAITING = 128


class Pool:
    """Workers start when they are first needed, and stay until the knowledge changes.

    Making a pool loads the knowledge. After that, `run` belongs to one event loop.
    """

    def __init__(self, load: Loader, settings: Settings) -> None:
        self._load = load
        self._settings = settings
        self._turns = asyncio.Semaphore(settings.workers)
        self._waiting = 0
        self._threads = ThreadPoolExecutor(settings.workers)
        self._is_closed = False
        self._template_lock = threading.Lock()
        # A stack, so the warmest worker is next. New knowledge gets a new stack, and the old
        # workers end as the last references to their pipes go.
        self._idle: list[Worker] = []
        self._start_template()

    async def run(self, job: Job, abandoned: threading.Event) -> Reply:
        """Do a job in a worker, which is killed if it runs too long or once `abandoned` is set."""
        await self._wait_for_turn()
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._threads, self._run, job, abandoned)
        finally:
            self._turns.release()

    def close(self) -> None:
        self._is_closed = True
        self._template.kill()

    async def _wait_for_turn(self) -> None:
        if self._waiting >= MAX_WAITING:
            raise _unavailable(f"the server is busy: {MAX_WAITING} requests are waiting")
        self._waiting += 1
        try:
            async with asyncio.timeout(self._settings.timeout):
                await self._turns.acquire()
        except TimeoutError:
            raise _unavailable("the server is busy: no worker came free in time") from None
        finally:
            self._waiting -= 1

    def _run(self, job: Job, abandoned: threading.Event) -> Reply:
        try:
            if abandoned.is_set():
                raise _unavailable("the client has gone")
            with self._worker() as worker:
                return worker.run(job, self._settings.timeout, abandoned)
        except RefusalError:
            self._check_open()
            raise

    @contextmanager
    def _worker(self) -> Iterator[Worker]:
        if not self._template_lock.acquire(timeout=self._settings.timeout):
            raise _unavailable("the server is busy: it is loading the knowledge again")
        try:
            worker, home = self._take_worker(), self._idle
        except (EOFError, OSError):
            raise _unavailable("the process that holds the knowledge ended; try again") from None
        except RefusalError as refusal:
            self._idle = []
            raise _unavailable(f"the knowledge cannot be read: {refusal}") from None
        finally:
            self._template_lock.release()
        try:
            yield worker
        finally:
            home.append(worker)

    def _take_worker(self) -> Worker:
        self._check_open()
        if not self._template.is_alive:
            self._idle = []
            self._start_template()
        elif self._settings.has_store and self._template.refresh():
            self._idle = []
        while self._idle:
            if (worker := self._idle.pop()).is_fit:
                return worker
        return self._template.start_worker()

    def _start_template(self) -> None:
        self._template = Template(self._load, self._settings)
        try:
            self._template.wait_until_loaded()
        except BaseException:
            self._template.kill()
            raise

    def _check_open(self) -> None:
        if self._is_closed:
            raise _unavailable("the server is stopping")


def _unavailable(message: str) -> RefusalError:
    return RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, message)
