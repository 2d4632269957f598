"""Allen's interval algebra, computed from the order of endpoints.

Allen, "Maintaining Knowledge about Temporal Intervals", 1983; Freksa, "Temporal Reasoning Based
on Semi-Intervals", 1992.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from enum import Flag
from functools import cache, cached_property, reduce
from itertools import combinations, product
from operator import or_
from typing import Literal, NamedTuple, TypeAlias

from reasoner.errors import InputError

START, END = 0, 1

Deformation: TypeAlias = Literal["endpoint", "shift", "scale"]


class _Span(NamedTuple):
    start: int
    end: int


# One example of each basic relation to the span from 2 to 5, in the order of Relation's bits.
_REFERENCE = _Span(2, 5)
_EXAMPLES = [
    _Span(*ends)
    for ends in [
        *[(0, 1), (0, 2), (0, 3), (2, 3), (3, 4), (3, 5), (2, 5)],
        *[(0, 5), (0, 6), (2, 6), (3, 6), (5, 6), (6, 7)],
    ]
]


def _where(holds: Callable[[_Span, _Span], bool]) -> int:
    return sum(1 << bit for bit, span in enumerate(_EXAMPLES) if holds(span, _REFERENCE))


class Relation(Flag):
    """A set of Allen's thirteen basic relations: exactly one of them holds.

    >>> print(Relation.DURING.compose(Relation.BEFORE))
    before
    >>> print((Relation.BEFORE | Relation.MEETS).converse)
    met_by or after
    >>> Relation.MEETS in Relation.OLDER
    True
    """

    # A relation and its converse mirror each other around EQUALS.
    BEFORE = 1 << 0
    MEETS = 1 << 1
    OVERLAPS = 1 << 2
    STARTS = 1 << 3
    DURING = 1 << 4
    FINISHES = 1 << 5
    EQUALS = 1 << 6
    FINISHED_BY = 1 << 7
    CONTAINS = 1 << 8
    STARTED_BY = 1 << 9
    OVERLAPPED_BY = 1 << 10
    MET_BY = 1 << 11
    AFTER = 1 << 12

    NONE = 0
    ANY = (1 << 13) - 1

    # Freksa's relations, each of which orders only some endpoints.
    OLDER = _where(lambda x, y: x.start < y.start)
    YOUNGER = _where(lambda x, y: x.start > y.start)
    HEAD_TO_HEAD = _where(lambda x, y: x.start == y.start)
    SURVIVES = _where(lambda x, y: x.end > y.end)
    SURVIVED_BY = _where(lambda x, y: x.end < y.end)
    TAIL_TO_TAIL = _where(lambda x, y: x.end == y.end)
    PRECEDES = _where(lambda x, y: x.end <= y.start)
    SUCCEEDS = _where(lambda x, y: x.start >= y.end)
    BORN_BEFORE_DEATH = _where(lambda x, y: x.start < y.end)
    DIED_AFTER_BIRTH = _where(lambda x, y: x.end > y.start)
    CONTEMPORARY = BORN_BEFORE_DEATH & DIED_AFTER_BIRTH
    OLDER_AND_SURVIVED_BY = OLDER & SURVIVED_BY
    YOUNGER_AND_SURVIVES = YOUNGER & SURVIVES
    OLDER_CONTEMPORARY = OLDER & CONTEMPORARY
    YOUNGER_CONTEMPORARY = YOUNGER & CONTEMPORARY
    SURVIVING_CONTEMPORARY = SURVIVES & CONTEMPORARY
    SURVIVED_BY_CONTEMPORARY = SURVIVED_BY & CONTEMPORARY

    # Each value has one instance. Enum's own hash runs in Python, and relations key every cache.
    __hash__ = object.__hash__

    @classmethod
    def parse(cls, text: str) -> Relation:
        """Read names or Allen's symbols, parted by spaces, commas, "|" or "or".

        >>> Relation.parse("before or meets") is Relation.parse("( < m )") is Relation.PRECEDES
        True
        """
        relation = cls.NONE
        for word in re.finditer(r"[^\s,|()]+", text):
            name = word[0].upper().replace("-", "_")
            if name in _NAMES:
                relation |= _NAMES[name]
            elif name != "OR":
                message = f'"{word[0]}" is not an interval relation, such as "before" or "met_by"'
                raise InputError(message, column=word.start() + 1, text=text)
        return relation

    @classmethod
    def between(cls, first: tuple[float, float], second: tuple[float, float]) -> Relation:
        """Find the basic relation of two known intervals, each a start and a later end."""
        if not (first[START] < first[END] and second[START] < second[END]):
            raise ValueError("an interval must start before it ends")
        return _BASIC[_signs(first, second)]

    @cached_property
    def converse(self) -> Relation:
        """The relation of the second interval to the first."""
        return Relation(int(f"{self.value:013b}"[::-1], 2))

    def compose(self, other: Relation) -> Relation:
        """Find how x relates to z, where x has this relation to y, and y has `other` to z."""
        table = _composition_table()
        return union(table[pair] for pair in product(self, other))

    @cached_property
    def is_convex(self) -> bool:
        """Whether `<` and `≤` between endpoints can say exactly this, without an "or"."""
        return convex_hull(self) is self

    @cached_property
    def is_ord_horn(self) -> bool:
        """Whether it is in ORD-Horn, for which path consistency decides (Nebel and Bürckert 1995).

        The test is Ligozat's: its convex hull adds only relations of a lower dimension.
        """
        return not self or _dimension(convex_hull(self) & ~self) < _dimension(self)

    def neighbours(self, deformation: Deformation = "endpoint") -> Relation:
        """Find the relations that these turn into directly, as an interval changes smoothly.

        Freksa's three kinds of change move one "endpoint", "shift" both, or "scale" the whole.

        >>> print(Relation.MEETS.neighbours())
        before or overlaps
        """
        return union(other for one, other in _neighbours(deformation) if one in self) & ~self

    @cached_property
    def is_neighbourhood(self) -> bool:
        """Whether each of its relations can turn into each other without leaving it."""
        reached = next(iter(self), self)
        while more := reached.neighbours() & self:
            reached |= more
        return reached is self

    def __str__(self) -> str:
        if self in (Relation.NONE, Relation.ANY):
            return str(self.name).lower()
        return " or ".join(str(basic.name).lower() for basic in self)


WITHIN = Relation.STARTS | Relation.DURING | Relation.FINISHES | Relation.EQUALS
"""No part of the first interval lies outside the second."""


class Bound(NamedTuple):
    """That one endpoint is no later than another, or earlier if `strict`.

    Endpoints 0 and 1 are the first interval's start and end, and 2 and 3 the second's.
    """

    earlier: int
    later: int
    strict: bool


def verb_for(relation: Relation) -> str:
    return _VERBS.get(relation) or " or ".join(_VERBS[basic] for basic in relation)


def union(relations: Iterable[Relation]) -> Relation:
    return reduce(or_, relations, Relation.NONE)


@cache
def satisfying(bound: Bound) -> Relation:
    """Find the basic relations under which a bound holds."""
    earlier, later, strict = bound
    return Relation(_where(lambda x, y: (*x, *y)[earlier] + strict <= (*x, *y)[later]))


@cache
def endpoint_bounds(relation: Relation) -> tuple[Bound, ...]:
    """Find bounds that say all that bounds can say of a relation, with none to spare."""
    pairs = [*product((0, 1), (2, 3)), *product((2, 3), (0, 1))]
    candidates = (Bound(*pair, strict) for strict in (False, True) for pair in pairs)
    bounds = [bound for bound in candidates if relation in satisfying(bound)]
    hull = _satisfying_all(bounds)
    # The weakest go first, so that those left imply the rest by transitivity.
    for bound in sorted(bounds, key=lambda bound: -len(satisfying(bound))):
        if _satisfying_all(rest := [other for other in bounds if other != bound]) is hull:
            bounds = rest
    return tuple(bounds)


@cache
def convex_hull(relation: Relation) -> Relation:
    """Find the smallest convex relation that includes this one."""
    return _satisfying_all(endpoint_bounds(relation))


@cache
def convex_parts(relation: Relation) -> tuple[Relation, ...]:
    """Split a relation into few convex ones."""
    parts: list[Relation] = []
    while remaining := relation & ~union(parts):
        part = Relation.NONE
        for basic in remaining:
            if (grown := convex_hull(part | basic)) in remaining:
                part = grown
        parts.append(part)
    return tuple(parts)


def _dimension(relation: Relation) -> int:
    """How many endpoints can move freely: none in "equals", two in "before"."""
    signs = (signs for signs, basic in _BASIC.items() if basic in relation)
    return max((2 - each.count(0) for each in signs), default=-1)


@cache
def _neighbours(deformation: Deformation) -> frozenset[tuple[Relation, Relation]]:
    """Nudge an interval of every length and place, and see what its relation becomes."""
    moves = {"endpoint": [(1, 0), (0, 1)], "shift": [(1, 1)], "scale": [(-1, 1)]}[deformation]
    reference, pairs = (12, 24), set()
    for span in combinations(range(0, 40, 4), 2):
        for (early, late), sign in product(moves, (1, -1)):
            moved = span[START] + sign * early, span[END] + sign * late
            before, after = Relation.between(span, reference), Relation.between(moved, reference)
            pairs |= {(before, after), (after, before)}
    return frozenset(pairs)


def _satisfying_all(bounds: Iterable[Bound]) -> Relation:
    return reduce(Relation.__and__, map(satisfying, bounds), Relation.ANY)


def _signs(first: tuple[float, float], second: tuple[float, float]) -> tuple[int, ...]:
    return tuple((x > y) - (x < y) for x in first for y in second)


@cache
def _composition_table() -> dict[tuple[Relation, Relation], Relation]:
    # Three intervals have six endpoints, so six instants show every way that they can lie.
    spans = [*combinations(range(6), 2)]
    basic = {(x, y): Relation.between(x, y) for x, y in product(spans, repeat=2)}
    table = dict.fromkeys(product(Relation.ANY, Relation.ANY), Relation.NONE)
    for x, y, z in product(spans, repeat=3):
        table[basic[x, y], basic[y, z]] |= basic[x, z]
    return table


_BASIC = {_signs(span, _REFERENCE): Relation(1 << bit) for bit, span in enumerate(_EXAMPLES)}
_SYMBOLS = ["<", "M", "O", "S", "D", "F", "=", "FI", "DI", "SI", "OI", "MI", ">"]
_NAMES = {**Relation.__members__, **dict(zip(_SYMBOLS, Relation.ANY, strict=True))}
_VERBS = {
    Relation.BEFORE: "is before",
    Relation.MEETS: "meets",
    Relation.OVERLAPS: "overlaps",
    Relation.STARTS: "starts",
    Relation.DURING: "is during",
    Relation.FINISHES: "finishes",
    Relation.EQUALS: "is at the same time as",
    Relation.FINISHED_BY: "is finished by",
    Relation.CONTAINS: "contains",
    Relation.STARTED_BY: "is started by",
    Relation.OVERLAPPED_BY: "is overlapped by",
    Relation.MET_BY: "is met by",
    Relation.AFTER: "is after",
    Relation.NONE: "has no possible relation to",
    Relation.ANY: "may have any relation to",
    Relation.OLDER: "starts before the start of",
    Relation.YOUNGER: "starts after the start of",
    Relation.HEAD_TO_HEAD: "starts together with",
    Relation.SURVIVES: "ends after the end of",
    Relation.SURVIVED_BY: "ends before the end of",
    Relation.TAIL_TO_TAIL: "ends together with",
    Relation.BORN_BEFORE_DEATH: "starts before the end of",
    Relation.DIED_AFTER_BIRTH: "ends after the start of",
    Relation.CONTEMPORARY: "shares some time with",
    WITHIN: "is within",
}
