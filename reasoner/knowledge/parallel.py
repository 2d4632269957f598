"""One function over many items, on several cores, as if on one."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from reasoner.errors import ReasonerError

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_TASKS_AHEAD = 8
"""For each process: enough that one slow task seldom leaves the others idle."""


def map_in_order(
    function: Callable[[_Item], _Result],
    items: Sequence[_Item],
    *,
    jobs: int | None,
    worthwhile: int,
    batch: int,
) -> Iterator[_Result]:
    """Yield what `map` would, and raise where it would, holding only a few results at a time.

    Without `jobs`, there are as many processes as are `worthwhile`, up to the number of cores.
    One process means this one. A task has up to `batch` items, and must pickle.
    """
    jobs = min(jobs or min(worthwhile, _cores()), len(items))
    if jobs <= 1:
        yield from map(function, items)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    window = jobs * _TASKS_AHEAD
    size = max(1, min(batch, len(items) // window))
    pool = ProcessPoolExecutor(jobs, initializer=_end_with_parent)
    tasks = (pool.submit(_run, function, items[i : i + size]) for i in range(0, len(items), size))
    try:
        pending = deque(islice(tasks, window))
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


def _run(
    function: Callable[[_Item], _Result], items: Sequence[_Item]
) -> tuple[list[_Result], ReasonerError | None]:
    """An error is returned, so that it does not take the results before it along."""
    results = []
    try:
        for item in items:
            results.append(function(item))
    except ReasonerError as error:
        return results, error
    return results, None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _end_with_parent() -> None:
    """A pool's workers would otherwise wait for ever once a signal has ended their parent."""
    import multiprocessing

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
