"""A run of items that one worker takes at a time, whether it is a process here or on a cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

from reasoner.errors import ReasonerError, detached

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

TASKS_AHEAD = 8
"""For each worker: enough that one slow task seldom leaves the others idle."""


def task_size(items: int, workers: int, most: int) -> int:
    return max(1, min(most, items // (workers * TASKS_AHEAD)))


def run_task(
    function: Callable[[_Item], _Result], items: Iterable[_Item]
) -> tuple[list[_Result], ReasonerError | None]:
    """An error is returned, so that it does not take the results before it along."""
    results = []
    try:
        for item in items:
            results.append(function(item))
    except ReasonerError as error:
        return results, detached(error)
    return results, None
