"""The choice of where work is done."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from reasoner.errors import InputError

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Workers:
    jobs: int | None = 1
    """Processes on this machine. One means this one, and `None` as many as repay their start."""
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers are used instead."""

    def __post_init__(self) -> None:
        if self.scheduler is not None and self.jobs not in (None, 1):
            raise InputError("give --jobs or --scheduler, not both")

    def map(
        self,
        function: Callable[[_Item], _Result],
        items: Sequence[_Item],
        *,
        worthwhile: int,
        batch: int,
        file_of: Callable[[_Item], str] | None = None,
    ) -> Iterator[_Result]:
        """Yield what `map` would, and raise where it would, holding only a few results at a time.

        `worthwhile` is how many processes the work would repay. A task has up to `batch` items,
        and must pickle. `file_of` names the file that `function` reads for an item, if it does.
        """
        if self.scheduler is not None:
            from reasoner.knowledge.parallel.cluster import map_on_cluster

            return map_on_cluster(function, items, self.scheduler, batch, file_of)
        jobs = min(self.jobs or min(worthwhile, _cores()), len(items))
        if jobs <= 1:
            return map(function, items)
        from reasoner.knowledge.parallel.processes import map_in_processes

        return map_in_processes(function, items, jobs, batch)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
