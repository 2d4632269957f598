"""Formulas as TPTP text: typed first-order form, without arithmetic (Sutcliffe et al. 2012).

Numbers and the endpoints of intervals are one sort, of which only the order is axiomatised. Events
are individuals that satisfy a guard. Every model of a formula is a model of its text, so whatever
a prover refutes is false. Where the converse may fail, a comment says why.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise

from reasoner.errors import InputError
from reasoner.logic.symbols import AT_MOST, END, LESS, MINUS, PLUS, START, TIMES
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Number,
    Or,
    Term,
    Variable,
    apparent_type,
    conjuncts,
)
from reasoner.logic.types import ENTITY, EVENT, INTERVAL, NUMBER, TRUTH, Function, Type
from reasoner.prover.formulas import closed, safe_name, shape
from reasoner.prover.intervals import RELATIONS
from reasoner.prover.rewriting.groups import simplify
from reasoner.temporal.relations import endpoint_bounds

LARGEST_COUNT = 12
"""The largest count that is written out as so many distinct individuals."""

_SORTS: dict[Type, str] = {ENTITY: "$i", INTERVAL: "$i", EVENT: "$i", NUMBER: "number"}
_NUMBERS = "tff(number, type, number: $tType)."
_ORDER = """\
tff(less, type, less: (number * number) > $o).
tff(irreflexive, axiom, ![A: number]: ~less(A, A)).
tff(transitive, axiom,
    ![A: number, B: number, C: number]: ((less(A, B) & less(B, C)) => less(A, C))).
tff(total, axiom, ![A: number, B: number]: (less(A, B) | A = B | less(B, A)))."""
_TIME = """\
tff(start, type, start: $i > number).
tff(end, type, end: $i > number).
tff(duration, axiom, ![X: $i]: less(start(X), end(X)))."""
_EVENTS = "tff(event, type, event: $i > $o)."


def dumps(formula: Term) -> str:
    """Write a whole problem, which is unsatisfiable only if the formula cannot be true."""
    writer = _Writer()
    parts = [writer.formula(part) for part in conjuncts(simplify(closed(formula)))] or ["$true"]
    stated = (f"tff(stated_{place}, axiom, {part})." for place, part in enumerate(parts, 1))
    return "".join(f"{line}\n" for line in (*writer.preamble(), *stated))


class _Writer:
    """Writes terms, and gathers the types and axioms that they need."""

    def __init__(self) -> None:
        self._lines: dict[str, None] = {}
        self._symbols: set[str] = set()
        self._variables: dict[Variable, str] = {}
        self._sets: dict[tuple[str, tuple[Term, ...]], int] = {}
        self._numerals: dict[Fraction, str] = {}

    def preamble(self) -> Iterator[str]:
        ascending = [self._numerals[value] for value in sorted(self._numerals)]
        for smaller, larger in pairwise(ascending):
            self._state("axiom", self._order(smaller, larger, strict=True))
        yield from self._lines

    def formula(self, term: Term) -> str:
        match term:
            case And(operands):
                return _join("&", list(map(self.formula, operands))) or "$true"
            case Or(operands):
                return _join("|", list(map(self.formula, operands))) or "$false"
            case Not(body):
                return f"~ {self.formula(body)}"
            case Implies(antecedent, consequent):
                return _join("=>", [self.formula(antecedent), self.formula(consequent)])
            case Exists(variables, body):
                guarded = _join("&", [*self._guards(variables), self.formula(body)])
                return self._bind("?", variables, guarded)
            case ForAll(variables, body):
                guards = [_join("&", each)] if (each := self._guards(variables)) else []
                return self._bind("!", variables, _join("=>", [*guards, self.formula(body)]))
            case Equals(left, right) if apparent_type(left) is TRUTH:
                return _join("<=>", [self.formula(left), self.formula(right)])
            case Equals(left, right):
                written = self._written_out(left, right, strict=False)
                if written and (converse := self._written_out(right, left, strict=False)):
                    return _join("&", [written, converse])
                return f"({self._term(left)} = {self._term(right)})"
            case Apply(sign, (left, right)) if sign in (LESS, AT_MOST):
                written = self._written_out(left, right, strict=sign == LESS)
                return written or self._order(self._term(left), self._term(right), sign == LESS)
            case Apply(symbol, (first, second)) if symbol in RELATIONS:
                points = [self._term(end(x)) for x in (first, second) for end in (START, END)]
                bounds = endpoint_bounds(RELATIONS[symbol])
                return _join("&", [self._order(points[a], points[b], s) for a, b, s in bounds])
            case Apply() | Constant() if apparent_type(term) is TRUTH:
                return self._term(term)
        raise InputError(f"not a first-order formula: {term}")

    def _term(self, term: Term) -> str:
        match term:
            case Apply(Apply(function, first), rest):
                return self._term(Apply(function, first + rest))
            case Apply(Constant() as function, arguments):
                return _call(self._symbol(function), list(map(self._term, arguments)))
            case Constant():
                return self._symbol(term)
            case Variable():
                return self._variables.setdefault(term, f"X{len(self._variables) + 1}")
            case Number(value):
                return self._numerals.setdefault(value, self._declare(f"'#{value}'", [], NUMBER))
            case Count():
                place, parameters = self._set(term)
                name = self._declare(f"size_{place}", [each.type for each in parameters], NUMBER)
                self._add(f"% {name} counts set_{place}, but is uninterpreted: sound, and weaker.")
                return _call(name, list(map(self._term, parameters)))
        raise InputError(f"not part of a first-order formula: {term}")

    def _symbol(self, constant: Constant) -> str:
        if constant in (START, END):
            self._add(_NUMBERS, _ORDER, _TIME)
            return constant.name
        parameters, result = [], constant.type
        while isinstance(result, Function):
            parameters.append(result.argument)
            result = result.result
        name = self._declare(f"'{safe_name(constant)}'", parameters, result)
        if constant in (PLUS, MINUS, TIMES):
            self._add(f"% {name} is uninterpreted: sound, and weaker.")
        if constant.type is EVENT:
            self._add(_EVENTS, f"tff('is {safe_name(constant)}', axiom, event({name})).")
        return name

    def _written_out(self, left: Term, right: Term, *, strict: bool) -> str | None:
        """Say without numbers that a count is below or above a numeral, if that is small."""
        match left, right:
            case Number(bound), Count() as count if bound <= LARGEST_COUNT:
                least = math.floor(bound) + 1 if strict else math.ceil(bound)
                return self._at_least(least, count)
            case Count(), Number():
                opposite = self._written_out(right, left, strict=not strict)
                return opposite and f"~ {opposite}"
        return None

    def _at_least(self, least: int, count: Count) -> str:
        if least <= 0:
            return "$true"
        place, parameters = self._set(count)
        members = [f"M{number}" for number in range(1, least + 1)]
        belong = [_call(f"set_{place}", [*map(self._term, parameters), each]) for each in members]
        apart = [f"{first} != {second}" for first, second in combinations(members, 2)]
        bound = ", ".join(f"{each}: {self._sort(count.variable.type)}" for each in members)
        return f"(?[{bound}]: {_join('&', belong + apart)})"

    def _set(self, count: Count) -> tuple[int, list[Variable]]:
        """Define a predicate for what is counted, so that nested counts do not multiply."""
        key = _, fillers = shape(count)
        parameters = [each for each in dict.fromkeys(fillers) if isinstance(each, Variable)]
        if key not in self._sets:
            place = self._sets[key] = len(self._sets) + 1
            variables = [*parameters, count.variable]
            name = self._declare(f"set_{place}", [each.type for each in variables], TRUTH)
            body = _join("&", [*self._guards([count.variable]), self.formula(count.body)])
            definition = _join("<=>", [_call(name, list(map(self._term, variables))), body])
            self._state("axiom", self._bind("!", variables, definition))
        return self._sets[key], parameters

    def _order(self, smaller: str, larger: str, strict: bool) -> str:
        self._add(_NUMBERS, _ORDER)
        return f"less({smaller}, {larger})" if strict else f"~ less({larger}, {smaller})"

    def _guards(self, variables: Sequence[Variable]) -> list[str]:
        if guards := [f"event({self._term(each)})" for each in variables if each.type is EVENT]:
            self._add(_EVENTS)
        return guards

    def _bind(self, quantifier: str, variables: Sequence[Variable], body: str) -> str:
        bound = ", ".join(f"{self._term(each)}: {self._sort(each.type)}" for each in variables)
        return f"({quantifier}[{bound}]: {body})" if bound else body

    def _declare(self, name: str, parameters: Sequence[Type], result: Type) -> str:
        if name not in self._symbols:
            self._symbols.add(name)
            domain = _join("*", list(map(self._sort, parameters)))
            sort = "$o" if result is TRUTH else self._sort(result)
            self._state("type", f"{name}: {domain} > {sort}" if domain else f"{name}: {sort}")
        return name

    def _sort(self, type: Type) -> str:
        if type not in _SORTS:
            raise InputError(f"a first-order formula has no variable or argument of type {type}")
        if type is NUMBER:
            self._add(_NUMBERS)
        return _SORTS[type]

    def _state(self, role: str, text: str) -> None:
        self._add(f"tff({role}_{len(self._lines) + 1}, {role}, {text}).")

    def _add(self, *lines: str) -> None:
        self._lines.update(dict.fromkeys(lines))


def _join(connective: str, operands: Sequence[str]) -> str:
    text = f" {connective} ".join(operands)
    return f"({text})" if len(operands) > 1 else text


def _call(name: str, arguments: Sequence[str]) -> str:
    return f"{name}({', '.join(arguments)})" if arguments else name
