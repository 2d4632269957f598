"""What runs in the server's child processes.

    server ── template ─┬─ worker
                        └─ worker

The template loads the knowledge once and answers no request, so it is never killed for being
slow. A worker is a fork of it, and so starts warm in milliseconds. Each talks to the server over
a pipe of its own, and gives a `RefusalError` in place of any result that it cannot give.
"""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from multiprocessing.reduction import recv_handle
from pathlib import Path
from typing import TypeVar

from reasoner.web.replies import RefusalError
from reasoner.web.service import Loader, Service
from reasoner.web.settings import MEGABYTE, Settings

_Result = TypeVar("_Result")


class Order(Enum):
    START_WORKER = auto()  # followed by the worker's end of a pipe; gives its process id
    REFRESH = auto()  # gives whether the knowledge changed


def run_template(server: Connection, load: Loader, settings: Settings, can_fork: bool) -> None:
    if sys.platform != "win32":
        os.setsid()  # so that one signal ends it, its workers and whatever they started
    _end_with_parent()
    service = _attempt(partial(Service, load, settings))
    if isinstance(service, RefusalError):
        server.send(service)
        return
    with suppress(EOFError, OSError):
        server.send(None)
        while True:
            _reap_until_spoken_to(server)
            if server.recv() is Order.REFRESH:
                server.send(_attempt(service.refresh))
            else:
                with type(server)(recv_handle(server)) as pipe:
                    process_id = _attempt(partial(_start_worker, pipe, service, can_fork))
                server.send(process_id)
    _end_all()


def _start_worker(pipe: Connection, service: Service, can_fork: bool) -> int | None:
    # A collection would write to every object, and so copy the memory that a fork shares.
    gc.freeze()
    start = (
        multiprocessing.get_context("fork") if can_fork else multiprocessing.get_context("spawn")
    )
    worker = start.Process(target=_run_worker, args=(pipe, service))
    worker.start()
    gc.unfreeze()
    return worker.pid


def _run_worker(server: Connection, service: Service) -> None:
    _end_with_parent()
    _limit_memory(service.settings.memory_megabytes)
    with suppress(EOFError, OSError):
        server.send(None)
        while True:
            server.send(_attempt(partial(server.recv(), service)))
    os._exit(0)  # what it inherited, such as the store's connection, is not its to close


def _attempt(work: Callable[[], _Result]) -> _Result | RefusalError:
    try:
        return work()
    except Exception as error:
        refusal = RefusalError.from_error(error)
        if refusal.is_bug and os.environ.get("REASONER_DEBUG"):
            traceback.print_exc()
        return refusal


def _reap_until_spoken_to(server: Connection) -> None:
    while True:
        workers: dict[object, BaseProcess] = {
            each.sentinel: each for each in multiprocessing.active_children()
        }
        ready = wait([server, *(each.sentinel for each in workers.values())])
        for sentinel in workers.keys() & ready:
            workers[sentinel].join()
        if server in ready:
            return


def _end_with_parent() -> None:
    """Watch for the parent's death, since one that is killed cannot announce it.

    The thread sleeps in a system call and holds no lock, so forking beside it is safe.
    """

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            _end_all()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _end_all() -> None:
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def _limit_memory(megabytes: int) -> None:
    """Bound what this process adds to the memory that it has. Only Linux enforces that."""
    if sys.platform == "linux":
        import resource

        data_pages = int(Path("/proc/self/statm").read_text().split()[5])
        limit = data_pages * resource.getpagesize() + megabytes * MEGABYTE
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or limit < soft:
            resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))
