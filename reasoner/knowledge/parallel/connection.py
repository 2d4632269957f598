"""A Dask client whose every failure is an error that says what to do."""

from __future__ import annotations

import logging
import pickle
import queue
import re
import signal
import threading
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from importlib import metadata
from typing import Any

from reasoner.errors import InputError, ReasonerError
from reasoner.knowledge.parallel import worker

SECONDS_TO_CONNECT = 10.0
SECONDS_WITHOUT_WORKERS = 60.0

_SECONDS_BETWEEN_CHECKS = 0.5
_ADDRESS = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\w:.%]+\]):(?P<port>[0-9]{1,5})")
_LOST = "the connection to the scheduler was lost"
_ADVICE = "install the same versions on every machine"


@contextmanager
def connect(address: str) -> Iterator[Connection]:
    if not (match := _ADDRESS.fullmatch(address)) or not 0 < int(match["port"]) < 2**16:
        raise InputError(f'"{address}" is not a scheduler\'s address, such as tcp://10.0.0.5:8786')
    try:
        import distributed
    except ImportError:
        message = '--scheduler needs Dask: pip install "semantic-reasoner[cluster]"'
        raise ReasonerError(message) from None
    with _without_dask_logs():
        try:
            with warnings.catch_warnings(action="ignore"):  # of versions, which are checked below
                client = _started(distributed.Client, address)
        except Exception as error:  # what answers may be anything, and so may Dask's complaint
            reason = str(error.__cause__ or error).rpartition("] ")[2] or "no reply in time"
            raise ReasonerError(f"{address}: no Dask scheduler answers ({reason})") from None
        try:
            connection = Connection(client, address)
            connection.check_versions()
            yield connection
        finally:
            with suppress(OSError):
                client.close()


def _started(client_class: Callable[..., Any], address: str) -> Any:
    """Start a client in a thread, since Dask waits for ever on a port that opens but is silent."""
    started: Future[Any] = Future()

    def start() -> None:
        # Dask's threads inherit this, so a closed socket does not end a command as a pipe would.
        if hasattr(signal, "pthread_sigmask"):
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGPIPE})
        try:
            started.set_result(
                client_class(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
            )
        except Exception as error:
            started.set_exception(error)

    threading.Thread(target=start, daemon=True).start()
    return started.result(timeout=SECONDS_TO_CONNECT * 1.5)


class Connection:
    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address
        self._running: dict[str, Any] = {}
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.workers = self._await_workers()
        """How many there were when last counted."""
        self._counted = time.monotonic()

    def check_versions(self) -> None:
        """Refuse a cluster that differs from this machine, before any result is given."""
        with self._explaining():
            dask = self._client.run_on_scheduler(metadata.version, "distributed")
            if dask != (own := worker.versions()["distributed"]):
                clash = f"the scheduler has Dask {dask}, and this machine has {own}"
                raise self._error(f"{clash}; {_ADVICE}")
            call = _pickled_call(worker.check_versions, worker.versions())
            replies = self._client.run(pickle.loads, call, on_error="return")
        for name, reply in sorted(replies.items()):
            if fault := _fault_of_installation(reply):
                raise self._error(f"the worker at {name} {fault}; {_ADVICE}")

    def submit(self, function: bytes, parcels: list[bytes]) -> str:
        """Start a task, and return its name. Dask starts it again if its worker dies."""
        name = f"reasoner-{uuid.uuid4().hex}"
        call = _pickled_call(worker.work, worker.versions(), function, parcels)
        # Dask warns of large tasks, but data that is scattered instead dies with its worker.
        with self._explaining(), warnings.catch_warnings(action="ignore"):
            self._running[name] = self._client.submit(pickle.loads, call, key=name)
            self._running[name].add_done_callback(self._finished.put)
        return name

    def next_finished(self) -> tuple[str, bytes]:
        """Wait for any task, and return its name and its result."""
        while True:
            if time.monotonic() - self._counted > _SECONDS_BETWEEN_CHECKS:
                self.workers, self._counted = self._await_workers(), time.monotonic()
            try:
                future = self._finished.get(timeout=_SECONDS_BETWEEN_CHECKS)
            except queue.Empty:
                continue
            with self._explaining():
                try:
                    result = future.result(timeout=SECONDS_TO_CONNECT)
                except TimeoutError:  # the result died with its worker, and is being made again
                    future.add_done_callback(self._finished.put)
                    continue
            del self._running[future.key]
            return future.key, result

    def _await_workers(self) -> int:
        deadline = time.monotonic() + SECONDS_WITHOUT_WORKERS
        while True:
            if self._client.status != "running":
                raise self._error(_LOST)
            with self._explaining():
                if count := len(self._client.nthreads()):
                    return count
            if time.monotonic() > deadline:
                waited = f"{SECONDS_WITHOUT_WORKERS:g} s"
                advice = f"start one with `dask worker {self._address}`"
                raise self._error(f"the scheduler has had no worker for {waited}; {advice}")
            time.sleep(_SECONDS_BETWEEN_CHECKS)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            message = "one task has killed several workers, perhaps for lack of memory"
            raise self._error(message) from None
        except Exception as error:
            if fault := _fault_of_installation(error):
                raise self._error(f"a worker {fault}; {_ADVICE}") from None
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise self._error(_LOST) from None
            raise

    def _error(self, message: str) -> ReasonerError:
        return ReasonerError(f"{self._address}: {message}")


def _fault_of_installation(error: object) -> str | None:
    if isinstance(error, ImportError):
        return f"lacks a package ({error})"
    return str(error) if isinstance(error, worker.MismatchError) else None


def _pickled_call(function: Callable[..., object], *arguments: object) -> bytes:
    """Bytes that `pickle.loads` turns into a call's result.

    Dask's scheduler unpickles each task, and would otherwise have to import this package.
    """

    class Call:
        def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
            return function, arguments

    return pickle.dumps(Call())


@contextmanager
def _without_dask_logs() -> Iterator[None]:
    """They hold tracebacks of what is either overcome or raised."""
    logger = logging.getLogger("distributed")
    loggers = {each: each.level for each in (logger, logger.getChild("client"))}
    for each in loggers:
        each.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for each, level in loggers.items():
            each.setLevel(level)
