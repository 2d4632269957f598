"""What runs on the workers of a cluster."""

from __future__ import annotations

import pickle
import platform
import threading
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, lru_cache, partial
from importlib import metadata
from typing import Any

from reasoner.formats import disk
from reasoner.knowledge.parallel.tasks import run_task
from reasoner.knowledge.store.version import reader_version

_LIBRARIES = (
    *("distributed", "lark", "lxml", "markdown-it-py", "numpy", "owlready2", "pyoxigraph"),
    *("rdflib", "z3-solver"),
)
_one_at_a_time = threading.Lock()
"""A Dask worker may have several threads, and the solver must not be shared among them."""


class Lack(Enum):
    NOTES = "the item's file refers to others, which were not sent"


class MismatchError(Exception):
    """A worker that might not give the results that its client would."""


@cache
def versions() -> dict[str, str]:
    """All that a result depends on, with the likeliest cause of a difference first."""
    return {
        "Python": ".".join(platform.python_version_tuple()[:2]),
        **{name: metadata.version(name) for name in _LIBRARIES},
        "reasoner build": reader_version()[:12],
    }


def check_versions(wanted: Mapping[str, str]) -> None:
    for name, version in wanted.items():
        if (own := versions().get(name)) != version:
            raise MismatchError(f"has {name} {own}, and this machine has {version}")


def work(wanted: Mapping[str, str], function: bytes, parcels: list[bytes]) -> bytes:
    """Run one task. Each parcel holds an item and its notes."""
    with _one_at_a_time:
        check_versions(wanted)  # since a worker can join at any time
        return pickle.dumps(run_task(partial(_apply, _loaded(function)), parcels))


def _apply(function: Callable[[Any], object], parcel: bytes) -> object:
    item, notes = pickle.loads(parcel)
    try:
        with disk.using(notes, has_disk=False):
            return function(item)
    except disk.NotNotedError:
        return Lack.NOTES


@lru_cache(maxsize=1)
def _loaded(function: bytes) -> Any:
    """A function can hold a lexicon or a model, and is the same for every task of a run."""
    return pickle.loads(function)
