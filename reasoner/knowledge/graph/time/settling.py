"""Setting aside the temporal facts that conflict, since anything at all would follow from them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from reasoner.citations import conflict_message
from reasoner.evidence import Finding, Standing, Statement
from reasoner.knowledge.graph.citing import grounds, is_deferred, worded
from reasoner.temporal import EPOCH, Constraint, Dropped, Gap, Network
from reasoner.temporal.constraints import Label
from reasoner.temporal.graphs import connected_labels
from reasoner.temporal.links import ends_of

TimeFact: TypeAlias = Statement[Any]
"""A statement of a `Constraint` or of a `Gap`."""

_MAX_QUOTED = 8


def parts_of(facts: Sequence[TimeFact]) -> list[list[TimeFact]]:
    """Group facts so that the groups share nothing but the calendar, and so cannot conflict."""
    numbers: dict[Hashable, int] = {}
    edges = []
    for fact in facts:
        ends = [each for each in ends_of(fact.content) if each != EPOCH] or [EPOCH]
        first, last = (numbers.setdefault(each, len(numbers)) for each in (ends[0], ends[-1]))
        edges.append((first, last))
    labels, parts = connected_labels(len(numbers), edges), defaultdict(list)
    for fact, (first, _) in zip(facts, edges, strict=True):
        parts[labels[first]].append(fact)
    return [*parts.values()]


def nodes_of(facts: Iterable[TimeFact]) -> list[Hashable]:
    return [*{node: None for fact in facts for node in ends_of(fact.content) if node != EPOCH}]


def is_convex(fact: TimeFact) -> bool:
    return isinstance(fact.content, Gap) or fact.content.relation.is_convex


class Settlement:
    """Facts that can all hold. Of a conflict among stated ones, no side is believed."""

    def __init__(self, facts: Sequence[TimeFact]) -> None:
        self.conflicts: list[tuple[TimeFact, ...]] = []
        self.dropped: list[Dropped] = []
        """The assumptions that give way to what is stated, or to stronger ones."""
        self.kept = [kept for part in parts_of(facts) for kept in self._settle(part)]

    def findings(self, label: Label) -> Iterator[Finding]:
        for conflict in self.conflicts:
            claims = [*dict.fromkeys(_claim(each, label) for each in conflict)]
            if more := claims[_MAX_QUOTED:]:
                claims[_MAX_QUOTED:] = [f"and {len(more)} more"]
            has_values = any(isinstance(each.content, Gap) for each in conflict)
            code = "time/value-conflict" if has_values else "time/inconsistent"
            proofs = (proof for each in conflict for proof in grounds(each))
            yield Finding.from_conflict(code, conflict_message(claims), proofs)

    def _settle(self, facts: list[TimeFact]) -> list[TimeFact]:
        if Network(facts).is_consistent():
            return facts
        confidence = {id(each): _confidence(each) for each in facts}
        guesses = [each for each in facts if confidence[id(each)] is not None]
        stated = [each for each in facts if confidence[id(each)] is None]
        # Links are checked alone first, so that a date is not blamed for their faults.
        links = self._without_conflicts([s for s in stated if isinstance(s.content, Constraint)])
        stated = self._without_conflicts(links + [s for s in stated if isinstance(s.content, Gap)])
        if not guesses:
            return stated
        dearest = len(guesses) + 1
        dropped = Network(stated + guesses).repair(lambda each: confidence[id(each)] or dearest)
        self.dropped += dropped
        gone = {id(each.statement) for each in dropped}
        return [each for each in stated + guesses if id(each) not in gone]

    def _without_conflicts(self, facts: list[TimeFact]) -> list[TimeFact]:
        while conflicts := Network(facts).conflicts():
            self.conflicts += conflicts
            # The calendar is not in doubt, and the loop sees to what else it may conflict with.
            doubted = {
                id(each)
                for conflict in conflicts
                for each in [s for s in conflict if not _is_calendar(s)] or conflict
            }
            facts = [each for each in facts if id(each) not in doubted]
        return facts


def _claim(fact: TimeFact, label: Label) -> str:
    # No one triple of a described date says what the date is.
    if isinstance(fact.content, Gap) and is_deferred(fact):
        return fact.content.describe(label)
    return worded(fact).claim.rstrip(".")


def _is_calendar(fact: TimeFact) -> bool:
    return fact.standing is Standing.CONVENTION and not (fact.source or fact.premises)


def _confidence(fact: TimeFact) -> float | None:
    """That of the weakest assumption behind a fact, or None if there is none."""
    support = (each for proof in grounds(fact) for each in proof.support())
    return min((s.confidence for s in support if s.standing is Standing.ASSUMED), default=None)
