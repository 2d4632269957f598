"""Beta reduction and merging, as normalisation by evaluation.

Nothing is ever substituted. An argument is a closure, evaluated by name wherever it is used
(Krivine's machine, taken under binders as in Crégut 2007), so each copy of a box gets its own
label and referents. The merges are those of Venhuizen, Bos and Brouwer (2013).
"""

from __future__ import annotations

from collections import defaultdict
from itertools import count
from typing import NamedTuple

from reasoner.errors import LimitError
from reasoner.logic.limits import MAX_STEPS, bounded_depth
from reasoner.logic.terms import (
    IMPLICATED,
    Apply,
    Box,
    Constant,
    Count,
    Exists,
    ForAll,
    Implies,
    Lambda,
    Merge,
    MergeKind,
    Pointed,
    Term,
    Variable,
    conjuncts,
    map_children,
    merged_label,
)


class _Closure(NamedTuple):
    term: Term
    scope: _Scope


class _Scope(NamedTuple):
    values: dict[Variable, _Closure | Variable]
    labels: dict[int, int]
    late: dict[Variable, Variable]
    """Referents of operands that proved to be boxes. They bind only what nothing else does."""

    def bind(self, values: dict[Variable, _Closure | Variable]) -> _Scope:
        return _Scope(self.values | values, self.labels, self.late)


@bounded_depth()
def reduce(term: Term) -> Term:
    """The beta-normal form, with merges carried out and every bound name and label unique."""
    evaluator = _Evaluator(reserved=set())
    result = evaluator.normalise(term)
    if evaluator.free_names.isdisjoint(evaluator.originals):
        return result
    # A clash is rare, so it is cheaper to start again than to look for names beforehand.
    return _Evaluator(reserved=evaluator.free_names).normalise(term)


class _Evaluator:
    def __init__(self, reserved: set[str]) -> None:
        self.free_names: set[str] = set()
        self.originals: dict[str, Variable] = {}
        self._reserved = reserved
        self._numbers = count(1)
        self._labels = count(1)
        self._redirected: dict[int, int] = {}
        self._steps = 0

    def normalise(self, term: Term) -> Term:
        result = self._evaluate(term, _Scope({}, {IMPLICATED: IMPLICATED}, {}))
        return self._settle_pointers(result)

    def _evaluate(self, term: Term, scope: _Scope) -> Term:
        arguments: list[_Closure | Variable] = []  # The next to be consumed is last.
        while True:
            self._steps += 1
            if self._steps > MAX_STEPS:
                raise LimitError(f"the term takes more than {MAX_STEPS:,} steps to reduce")
            if isinstance(term, Apply):
                arguments += [_delay(argument, scope) for argument in reversed(term.arguments)]
                term = term.function
            elif isinstance(term, Lambda) and arguments:
                scope = scope.bind({term.variable: arguments.pop()})
                term = term.body
            elif isinstance(term, Variable) and (value := scope.values.get(term)):
                if isinstance(value, Variable):
                    head: Term = value
                    break
                term, scope = value
            else:
                head = self._rebuild(term, scope)
                break
        if not arguments:
            return head
        operands = [
            self._evaluate(*each) if isinstance(each, _Closure) else each
            for each in reversed(arguments)
        ]
        return Apply(head, tuple(operands))

    def _rebuild(self, term: Term, scope: _Scope) -> Term:
        match term:
            case Variable() if term in scope.late:
                return scope.late[term]
            case Constant() | Variable():
                self.free_names.add(term.name)
                return term
            case Box() | Merge():
                return self._enter(term, scope)[0]
            case Implies():
                antecedent, scope = self._enter(term.antecedent, scope)
                return Implies(antecedent, self._evaluate(term.consequent, scope))
            case Lambda() | Count():
                variable = self._fresh(term.variable)
                body = self._evaluate(term.body, scope.bind({term.variable: variable}))
                return type(term)(variable, body)
            case Exists() | ForAll():
                variables = tuple(map(self._fresh, term.variables))
                inner = scope.bind(dict(zip(term.variables, variables, strict=True)))
                return type(term)(variables, self._evaluate(term.body, inner))
        return map_children(term, lambda child: self._evaluate(child, scope))

    def _enter(self, term: Term, scope: _Scope) -> tuple[Term, _Scope]:
        """Evaluate a term, and add to the scope what it makes accessible."""
        if isinstance(term, Box):
            return self._box(term, scope)
        if isinstance(term, Merge):
            return self._merge(term, scope)
        result = self._evaluate(term, scope)
        if isinstance(result, Box) and result.referents:
            late = {self.originals[each.item.name]: each.item for each in result.referents}
            scope = scope._replace(late=scope.late | late)
        return result, scope

    def _box(self, box: Box, scope: _Scope) -> tuple[Box, _Scope]:
        labels = scope.labels | {box.label: next(self._labels)}
        for each in (*box.referents, *box.conditions):
            if each.pointer not in labels:
                labels[each.pointer] = next(self._labels)
        referents = [Pointed(labels[old.pointer], self._fresh(old.item)) for old in box.referents]
        renamed = {old.item: new.item for old, new in zip(box.referents, referents, strict=True)}
        scope = _Scope({**scope.values, **renamed}, labels, scope.late)
        conditions = [
            Pointed(labels[old.pointer], self._evaluate(old.item, scope)) for old in box.conditions
        ]
        return Box(labels[box.label], tuple(referents), tuple(conditions)), scope

    def _merge(self, merge: Merge, scope: _Scope) -> tuple[Box, _Scope]:
        # The left may point to the right box, which has no fresh label yet.
        forward = next(self._labels)
        if (written := merged_label(merge)) is not None:
            scope = scope._replace(labels=scope.labels | {written: forward})
        first, scope = self._enter(merge.left, scope)
        second, scope = self._enter(merge.right, scope)
        left, right = self._as_box(first), self._as_box(second)
        self._redirected[forward] = right.label
        if merge.kind is MergeKind.ASSERTIVE:
            self._redirected[left.label] = right.label
        elif merge.kind is MergeKind.IMPLICATIVE:
            self._redirected[left.label] = IMPLICATED
        referents, conditions = left.referents + right.referents, left.conditions + right.conditions
        return Box(right.label, referents, conditions), scope

    def _as_box(self, term: Term) -> Box:
        if isinstance(term, Box):
            return term
        label = next(self._labels)
        return Box(label, (), tuple(Pointed(label, condition) for condition in conjuncts(term)))

    def _fresh(self, variable: Variable) -> Variable:
        letter = variable.name[0] if variable.name[:1].isalpha() else "x"
        while (name := f"{letter}{next(self._numbers)}") in self._reserved:
            pass
        self.originals[name] = variable
        return Variable(name, variable.type, variable.anchor)

    def _settle_pointers(self, term: Term) -> Term:
        """Follow the redirections that merges made, and number the surviving labels from 1."""
        numbers: defaultdict[int, int] = defaultdict(count(1).__next__, {IMPLICATED: IMPLICATED})

        def settled(label: int) -> int:
            while label in self._redirected:
                label = self._redirected[label]
            return numbers[label]

        def visit(term: Term) -> Term:
            if isinstance(term, Variable | Constant):
                return term
            if not isinstance(term, Box):
                return map_children(term, visit)
            return Box(
                settled(term.label),
                tuple([Pointed(settled(each.pointer), each.item) for each in term.referents]),
                tuple(
                    [Pointed(settled(each.pointer), visit(each.item)) for each in term.conditions]
                ),
            )

        return visit(term)


def _delay(argument: Term, scope: _Scope) -> _Closure | Variable:
    # Passing a variable's value on, unwrapped, keeps chains of closures short.
    value = scope.values.get(argument) if isinstance(argument, Variable) else None
    return value or _Closure(argument, scope)
