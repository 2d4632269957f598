"""A conclusion as a statement: the least that it rests on, and its rule in words."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from reasoner.evidence import Standing, Statement
from reasoner.temporal.constraints import Constraint, Gap, Label
from reasoner.temporal.links import Link, as_seen, ends_of, link_for
from reasoner.temporal.reasons import chain
from reasoner.temporal.relations import Relation
from reasoner.temporal.snapshot import Snapshot


def derivation(snapshot: Snapshot, goal: Constraint | Gap, label: Label) -> Statement[Any]:
    """Derive what is known to hold. A statement that says exactly that is returned itself."""
    island = snapshot.island_of(*ends_of(goal))
    if not island or not (links := island.support(link := link_for(goal, snapshot.numbers))):
        return truism(goal, label)
    path = None if link.distance else chain(links, link.first, link.second)
    premises = snapshot.cite(path or links)
    if premises[0].content == goal:
        return premises[0]
    rule = _name_rule(path, link.relation, snapshot.intervals)
    claim = goal.describe(label)
    return Statement(goal, claim, standing=Standing.DERIVED, rule=rule, premises=premises)


def truism(goal: Constraint | Gap, label: Label) -> Statement[Any]:
    return Statement(goal, goal.describe(label), standing=Standing.DERIVED, rule="always true")


def _name_rule(path: list[Link] | None, conclusion: Relation, names: Sequence[Hashable]) -> str:
    if path is None:
        return "taken together"
    steps = [as_seen(names[link.first], link.relation, names[link.second]) for link in path]
    if len(path) > 1:
        return ", then ".join(map(str, steps))
    return "the converse" if path[0].relation is conclusion else f"implied by {steps[0]}"
