"""Work shared among the workers of a Dask cluster, which need not see this machine's files."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from reasoner.errors import ReasonerError
from reasoner.formats.disk import Notes
from reasoner.knowledge.parallel.connection import Connection, connect
from reasoner.knowledge.parallel.packing import note_file, note_references
from reasoner.knowledge.parallel.tasks import TASKS_AHEAD, task_size
from reasoner.knowledge.parallel.worker import Lack

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_BYTES_IN_A_TASK = 2**22
_BYTES_AHEAD = 2**25
"""For each worker. A file that is larger than either still travels, alone."""


def map_on_cluster(
    function: Callable[[_Item], _Result],
    items: Sequence[_Item],
    address: str,
    batch: int,
    file_of: Callable[[_Item], str] | None,
) -> Iterator[_Result]:
    with connect(address) as connection:
        yield from _Run(connection, function, items, batch, file_of)


@dataclass
class _Slot(Generic[_Item]):
    """An item that has been sent, and whose result has not yet been given."""

    item: _Item
    notes: Notes = field(default_factory=dict)
    size: int = 0
    has_references: bool = False
    is_done: bool = False
    result: Any = None
    error: ReasonerError | None = None

    def packed(self) -> bytes:
        parcel = pickle.dumps((self.item, self.notes))
        self.size = len(parcel)
        return parcel


class _Run(Generic[_Item, _Result]):
    def __init__(
        self,
        connection: Connection,
        function: Callable[[_Item], _Result],
        items: Sequence[_Item],
        batch: int,
        file_of: Callable[[_Item], str] | None,
    ) -> None:
        self._connection = connection
        self._function = pickle.dumps(function)
        self._items = items
        self._batch = batch
        self._file_of = file_of
        self._sent = 0
        self._slots: dict[int, _Slot[_Item]] = {}
        self._tasks: dict[str, list[_Slot[_Item]]] = {}

    def __iter__(self) -> Iterator[_Result]:
        for index in range(len(self._items)):
            while index not in self._slots or not self._slots[index].is_done:
                self._send_ahead()
                self._receive()
            slot = self._slots.pop(index)
            if slot.error:
                raise slot.error
            yield slot.result

    def _send_ahead(self) -> None:
        workers = self._connection.workers
        size = task_size(len(self._items), workers, self._batch)
        while self._sent < len(self._items) and self._has_room(workers, size):
            slots, parcels, weight = [], [], 0
            for item in self._items[self._sent : self._sent + size]:
                slots.append(slot := _Slot(item))
                if self._file_of:
                    note_file(self._file_of(item), slot.notes)
                parcels.append(slot.packed())
                self._slots[self._sent] = slot
                self._sent += 1
                if (weight := weight + slot.size) >= _BYTES_IN_A_TASK:
                    break
            self._tasks[self._connection.submit(self._function, parcels)] = slots

    def _has_room(self, workers: int, size: int) -> bool:
        if len(self._slots) >= workers * TASKS_AHEAD * size:
            return False
        weight = sum(slot.size for slot in self._slots.values())
        return len(self._slots) < workers or weight < workers * _BYTES_AHEAD

    def _receive(self) -> None:
        name, reply = self._connection.next_finished()
        slots = self._tasks.pop(name)
        results, error = pickle.loads(reply)
        for slot, result in zip(slots, results, strict=False):
            if result is Lack.NOTES:
                self._send_again(slot)
            else:
                slot.is_done, slot.result = True, result
        for slot in slots[len(results) :]:
            slot.is_done, slot.error = True, error

    def _send_again(self, slot: _Slot[_Item]) -> None:
        """Only a file that has proved to refer to others is parsed here, to find them."""
        assert self._file_of and not slot.has_references, "a worker lacks a file"
        slot.has_references = True
        note_references(self._file_of(slot.item), slot.notes)
        self._tasks[self._connection.submit(self._function, [slot.packed()])] = [slot]
