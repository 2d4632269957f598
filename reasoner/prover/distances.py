"""How far apart two endpoints can be, by the ground facts alone. It proposes; Z3 proves.

The facts make a simple temporal problem (Dechter, Meiri and Pearl 1991), whose tightest bounds
are shortest paths.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from reasoner.logic.symbols import AT_MOST, END, LESS, PLUS, START
from reasoner.logic.terms import Apply, Constant, Equals, Number, Term, apparent_type, conjuncts
from reasoner.logic.types import NUMBER
from reasoner.prover.intervals import RELATIONS
from reasoner.temporal.relations import Relation, endpoint_bounds

ORIGIN = Number(Fraction(0))
"""The start of 1970."""

_Edge = tuple[Term, Term, Fraction]
"""The second point is at most so long after the first."""


class Range(NamedTuple):
    """A side without a limit is None."""

    least: Fraction | None
    most: Fraction | None


class Distances:
    def __init__(self, formulas: Iterable[Term]) -> None:
        self._edges: defaultdict[Term, list[tuple[Term, Fraction]]] = defaultdict(list)
        self._paths: dict[Term, dict[Term, Fraction]] = {}
        for formula in formulas:
            for first, second, most in (e for part in conjuncts(formula) for e in _edges(part)):
                self._edges[first].append((second, most))

    def between(self, first: Term, second: Term) -> Range:
        """The limits on how long after one point another is. Facts that conflict give none."""
        back = self._from(second).get(first)
        return Range(None if back is None else -back, self._from(first).get(second))

    def _from(self, source: Term) -> dict[Term, Fraction]:
        if source not in self._paths:
            self._paths[source] = self._shortest(source)
        return self._paths[source]

    def _shortest(self, source: Term) -> dict[Term, Fraction]:
        best, hops, queue = {source: Fraction(0)}, {source: 0}, deque([source])
        while queue:
            here = queue.popleft()
            steps = self._edges.get(here, [])
            if isinstance(here, Apply) and here.function == END:
                steps = [*steps, (START(*here.arguments), Fraction(0))]
            for there, step in steps:
                if there not in best or best[here] + step < best[there]:
                    best[there], hops[there] = best[here] + step, hops[here] + 1
                    if hops[there] > len(best):  # a negative cycle
                        return {}
                    queue.append(there)
        return best


def _edges(fact: Term) -> Iterator[_Edge]:
    match fact:
        case Apply(symbol, (Constant() as x, Constant() as y)) if symbol in RELATIONS:
            yield from _ordered(x, RELATIONS[symbol], y)
        case Apply(symbol, (smaller, larger)) if symbol in (LESS, AT_MOST):
            yield from _at_most(smaller, larger)
        case Equals(left, right) if apparent_type(left) is NUMBER:
            yield from (*_at_most(left, right), *_at_most(right, left))
        case Equals(Constant() as x, Constant() as y):
            yield from _ordered(x, Relation.EQUALS, y)


def _ordered(x: Term, relation: Relation, y: Term) -> Iterator[_Edge]:
    points = START(x), END(x), START(y), END(y)
    for earlier, later, _ in endpoint_bounds(relation):
        yield points[later], points[earlier], Fraction(0)


def _at_most(smaller: Term, larger: Term) -> Iterator[_Edge]:
    (low, low_shift), (high, high_shift) = _split(smaller), _split(larger)
    if all(_is_point(each) for each in (low, high)):
        yield high, low, high_shift - low_shift


def _split(term: Term) -> tuple[Term, Fraction]:
    match term:
        case Number(value):
            return ORIGIN, value
        case Apply(function, (inner, Number(value))) if function == PLUS:
            point, shift = _split(inner)
            return point, shift + value
    return term, Fraction(0)


def _is_point(term: Term) -> bool:
    if isinstance(term, Apply):
        return term.function in (START, END)
    return isinstance(term, Constant | Number)
