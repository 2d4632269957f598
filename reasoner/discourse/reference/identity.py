"""One representative for individuals that are said to be the same."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from reasoner.evidence import Statement
from reasoner.logic.terms import Constant, Equals, Term


class Alias(NamedTuple):
    representative: Constant
    reasons: tuple[Statement[Term], ...] = ()


def aliases(
    statements: Iterable[Statement[Term]], rank: Callable[[Constant], int]
) -> dict[Constant, Alias]:
    """Follow the statements that are plain equations, from the individuals of lowest rank."""
    equal = defaultdict(list)
    for statement in statements:
        match statement.content:
            case Equals(Constant() as left, Constant() as right):
                equal[left].append((right, statement))
                equal[right].append((left, statement))
    found: dict[Constant, Alias] = {}
    for root in sorted(equal, key=lambda each: (rank(each), each.name)):
        found.setdefault(root, Alias(root))
        queue = deque([root])
        while queue:
            known = queue.popleft()
            for other, reason in equal[known]:
                if other not in found:
                    found[other] = Alias(root, (*found[known].reasons, reason))
                    queue.append(other)
    return found
