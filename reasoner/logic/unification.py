"""Solving constraints of the form "this type may stand where that one is expected".

Unification (Robinson 1965) settles the shape of every type, taking all individuals as alike.
What is left is atomic subtyping (Mitchell 1984): which individuals are events or intervals.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from reasoner.errors import LimitError
from reasoner.logic.limits import MAX_STEPS
from reasoner.logic.types import ENTITY, EVENT, INTERVAL, TRUTH, Basic, Function, Type

Path = tuple[int, ...]
"""Where a subterm is, as indexes into `children`."""

_INDIVIDUALS = (ENTITY, EVENT, INTERVAL)


class Mismatch(Exception):
    def __init__(self, message: str, path: Path) -> None:
        super().__init__(message)
        self.path = path


class _Unknown:
    __slots__ = ()


def unknown() -> Type:
    """A stand-in for a type that is to be inferred."""
    return cast(Type, _Unknown())


def _is_unknown(type_: Type) -> bool:
    return not isinstance(type_, Basic | Function)


class _Constraint(NamedTuple):
    found: Type
    expected: Type
    path: Path


class Constraints:
    """Call `require` for each constraint, then `solve`, then `solution` for any type."""

    def __init__(self) -> None:
        self._constraints: list[_Constraint] = []
        self._shapes: dict[Type, Type] = {}
        self._expansions: dict[Type, Type] = {}
        self._sorts: dict[Type, Type] = {sort: sort for sort in Basic}
        self._steps = 0

    def require(self, found: Type, expected: Type, path: Path) -> None:
        if found is expected:
            return
        if not self._unify(found, expected, path):
            raise _mismatch(self._shape(found), self._shape(expected), path)
        self._constraints.append(_Constraint(found, expected, path))

    def as_function(self, type_: Type, path: Path) -> Function | None:
        """The type as that of a function, unless it cannot be one."""
        if isinstance(type_, Function):
            return type_
        if isinstance(self._resolve(type_), Basic):
            return None
        function = Function(unknown(), unknown())
        self.require(type_, function, path)
        self.require(function, type_, path)
        return function

    def default_to_truth(self, types: Iterable[Type], *, unless_among: Iterable[Type]) -> None:
        """Make t of each type that is still open, unless it is tied to one of the others."""
        if still_open := [type_ for type_ in map(self._resolve, types) if _is_unknown(type_)]:
            tied = set(filter(_is_unknown, map(self._resolve, unless_among)))
            self._shapes.update({type_: TRUTH for type_ in still_open if type_ not in tied})

    def solve(self) -> None:
        flows = [
            (lower, upper, each)
            for each in self._constraints
            for lower, upper in self._flows(self._expand(each.found), self._expand(each.expected))
        ]
        self._choose_sorts([(lower, upper) for lower, upper, _ in flows])
        for lower, upper, (found, expected, path) in flows:
            if self._sorts[upper] not in (ENTITY, self._sorts[lower]):
                raise _mismatch(self.solution(found), self.solution(expected), path)

    def solution(self, type_: Type) -> Type:
        return self._with_sorts(self._expand(type_))

    def _with_sorts(self, type_: Type) -> Type:
        if isinstance(type_, Function):
            return Function(self._with_sorts(type_.argument), self._with_sorts(type_.result))
        return self._sorts.get(type_, ENTITY)

    def _step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise LimitError(f"the term's types take more than {MAX_STEPS:,} steps to work out")

    def _resolve(self, type_: Type) -> Type:
        self._step()
        chain = []
        while _is_unknown(type_) and type_ in self._shapes:
            chain.append(type_)
            type_ = self._shapes[type_]
        self._shapes.update(dict.fromkeys(chain, type_))
        return type_

    def _unify(self, a: Type, b: Type, path: Path) -> bool:
        a, b = self._resolve(a), self._resolve(b)
        if a is b:
            return True
        if isinstance(a, Function) and isinstance(b, Function):
            arguments_agree = self._unify(a.argument, b.argument, path)
            return arguments_agree and self._unify(a.result, b.result, path)
        for variable, other in ((a, b), (b, a)):
            if _is_unknown(variable):
                if self._occurs(variable, other):
                    raise Mismatch("this would need a type that contains itself", path)
                self._shapes[variable] = other
                return True
        return a in _INDIVIDUALS and b in _INDIVIDUALS

    def _occurs(self, variable: Type, type_: Type) -> bool:
        type_ = self._resolve(type_)
        if isinstance(type_, Function):
            return self._occurs(variable, type_.argument) or self._occurs(variable, type_.result)
        return type_ is variable

    def _shape(self, type_: Type) -> Type:
        type_ = self._resolve(type_)
        if isinstance(type_, Function):
            return Function(self._shape(type_.argument), self._shape(type_.result))
        return ENTITY if _is_unknown(type_) else type_

    def _expand(self, type_: Type) -> Type:
        """Give each unknown its shape, with a new unknown for each individual in that."""
        if isinstance(type_, Function):
            return Function(self._expand(type_.argument), self._expand(type_.result))
        if not _is_unknown(type_):
            return type_
        if type_ not in self._expansions:
            self._expansions[type_] = _without_sorts(self._shape(type_))
        return self._expansions[type_]

    def _flows(self, found: Type, expected: Type) -> Iterator[tuple[Type, Type]]:
        """Pair off the basic types. An argument flows the other way."""
        pending = [(found, expected)]
        while pending:
            self._step()
            lower, upper = pending.pop()
            if isinstance(lower, Function) and isinstance(upper, Function):
                pending += (lower.result, upper.result), (upper.argument, lower.argument)
            elif lower is not upper:
                yield lower, upper

    def _choose_sorts(self, flows: list[tuple[Type, Type]]) -> None:
        above: defaultdict[Type, list[Type]] = defaultdict(list)
        below: defaultdict[Type, list[Type]] = defaultdict(list)
        for lower, upper in flows:
            above[lower].append(upper)
            below[upper].append(lower)
        sorts = self._sorts

        # Whatever stands where an event or an interval is expected must be one.
        pending: list[Type] = [EVENT, INTERVAL]
        for upper in pending:
            for lower in below[upper]:
                if lower not in sorts:
                    sorts[lower] = sorts[upper]
                    pending.append(lower)
        forced = set(sorts)

        def spread(pending: list[Type]) -> None:
            for lower in pending:
                for upper in above[lower]:
                    join = (
                        sorts[lower] if sorts.get(upper, sorts[lower]) is sorts[lower] else ENTITY
                    )
                    if upper not in forced and sorts.get(upper) is not join:
                        sorts[upper] = join
                        pending.append(upper)

        # Any other place is as narrow as what is put there allows; what nothing reaches is an e.
        spread(list(sorts))
        unreached = {sort: ENTITY for flow in flows for sort in flow if sort not in sorts}
        sorts.update(unreached)
        spread(list(unreached))


def _without_sorts(shape: Type) -> Type:
    if isinstance(shape, Function):
        return Function(_without_sorts(shape.argument), _without_sorts(shape.result))
    return unknown() if shape in _INDIVIDUALS else shape


def _mismatch(found: Type, expected: Type, path: Path) -> Mismatch:
    return Mismatch(f"expected type {expected}, but this has type {found}", path)
