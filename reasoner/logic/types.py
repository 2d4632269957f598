"""Simple types."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum


class Basic(Enum):
    """Events and intervals are kinds of entity: either may stand where an entity is expected."""

    ENTITY = "e"
    EVENT = "v"
    INTERVAL = "i"
    NUMBER = "n"
    TRUTH = "t"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True, slots=True)
class Function:
    argument: Type
    result: Type

    def __str__(self) -> str:
        return f"<{self.argument},{self.result}>"


Type = Basic | Function

ENTITY = Basic.ENTITY
EVENT = Basic.EVENT
INTERVAL = Basic.INTERVAL
NUMBER = Basic.NUMBER
TRUTH = Basic.TRUTH


def function_type(*types: Type) -> Type:
    """Curry argument types and a result type.

    >>> print(function_type(EVENT, ENTITY, TRUTH))
    <v,<e,t>>
    """
    *arguments, result = types
    for argument in reversed(arguments):
        result = Function(argument, result)
    return result
