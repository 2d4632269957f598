"""Constraints between numbered intervals, which is the form that the algorithms take."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping
from functools import cache
from typing import NamedTuple

from reasoner.temporal.constraints import Amount, Constraint, Gap, Instant
from reasoner.temporal.relations import Relation, union

# An instant is modelled as the start of an interval whose end nothing constrains.
_TO_INSTANT = {
    Relation.BEFORE: Relation.OLDER,
    Relation.EQUALS: Relation.HEAD_TO_HEAD,
    Relation.AFTER: Relation.YOUNGER,
}
_TO_INTERVAL = {
    Relation.BEFORE: Relation.OLDER,
    Relation.STARTS: Relation.HEAD_TO_HEAD,
    Relation.DURING: Relation.YOUNGER_CONTEMPORARY,
    Relation.FINISHES: Relation.MET_BY,
    Relation.AFTER: Relation.AFTER,
}


class Distance(NamedTuple):
    """The limits on the time from an endpoint of a link's first interval to one of its second."""

    from_end: bool
    to_end: bool
    least: Amount = -math.inf
    most: Amount = math.inf
    strict: bool = False


class Link(NamedTuple):
    """A relation or a distance between two intervals, and the number of the statement behind it."""

    first: int
    relation: Relation
    second: int
    origin: int = -1
    distance: Distance | None = None


def ends_of(constraint: Constraint | Gap) -> tuple[Hashable, Hashable]:
    if isinstance(constraint, Gap):
        return constraint.first.interval, constraint.second.interval
    return constraint.first, constraint.second


def link_for(
    constraint: Constraint | Gap, numbers: Mapping[Hashable, int], origin: int = -1
) -> Link:
    if isinstance(constraint, Gap):
        one, other, least, most = constraint
        distance = Distance(one.is_end, other.is_end, least, most)
        return Link(numbers[one.interval], Relation.ANY, numbers[other.interval], origin, distance)
    first, relation, second = constraint
    if type(first) is Instant or type(second) is Instant:
        relation = modelled(constraint)
    return Link(numbers[first], relation, numbers[second], origin)


def modelled(constraint: Constraint) -> Relation:
    """Restate a relation that has an instant on either side as one between intervals."""
    first, relation, second = constraint
    images = _images(type(first) is Instant, type(second) is Instant)
    return union(image for basic, image in images.items() if basic in relation)


def as_seen(first: Hashable, relation: Relation, second: Hashable) -> Relation:
    """Undo the modelling of instants in a relation that was worked out for two intervals."""
    if type(first) is not Instant and type(second) is not Instant:
        return relation
    images = _images(type(first) is Instant, type(second) is Instant)
    return union(basic for basic, image in images.items() if image & relation)


@cache
def _images(is_first_instant: bool, is_second_instant: bool) -> dict[Relation, Relation]:
    if is_first_instant:
        return _TO_INSTANT if is_second_instant else _TO_INTERVAL
    return {basic.converse: image.converse for basic, image in _TO_INTERVAL.items()}
