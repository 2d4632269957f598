"""Work shared among processes on this machine."""

from __future__ import annotations

import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from itertools import islice
from typing import TypeVar

from reasoner.errors import ReasonerError
from reasoner.knowledge.parallel.tasks import TASKS_AHEAD, run_task, task_size

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def map_in_processes(
    function: Callable[[_Item], _Result], items: Sequence[_Item], jobs: int, batch: int
) -> Iterator[_Result]:
    size = task_size(len(items), jobs, batch)
    pool = ProcessPoolExecutor(jobs, initializer=_end_with_parent)
    starts = range(0, len(items), size)
    tasks = (pool.submit(run_task, function, items[i : i + size]) for i in starts)
    try:
        pending = deque(islice(tasks, jobs * TASKS_AHEAD))
        while pending:
            results, error = pending.popleft().result()
            yield from results
            if error:
                raise error
            pending.extend(islice(tasks, 1))
    except BrokenProcessPool:
        raise ReasonerError("a process died, perhaps for lack of memory; use fewer jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    """A pool's workers would otherwise wait for ever once a signal has ended their parent."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
