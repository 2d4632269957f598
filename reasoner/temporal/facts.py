"""The facts that a network holds, as they were given."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from reasoner.evidence import Statement
from reasoner.temporal.constraints import Constraint

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"


@dataclass(frozen=True, eq=False)
class Columns:
    """Constraints between whole numbers, in arrays. A row's statement is made only on request."""

    first: Array
    relations: Array
    """The `value` of each row's relation."""
    second: Array
    statement: Callable[[int], Statement[Constraint]]

    def __len__(self) -> int:
        return len(self.relations)

    def __getitem__(self, row: int) -> Statement[Constraint]:
        return self.statement(row)

    def __iter__(self) -> Iterator[Statement[Constraint]]:
        return map(self.statement, range(len(self)))
