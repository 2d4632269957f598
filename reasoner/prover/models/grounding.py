"""Formulas without quantifiers, any model of which is a model of the originals.

Z3 is slow to find a model of quantified formulas, though a text nearly always has a plain one: it
holds only what is named, and nothing is true in it unless some formula could make it so. So, as in
the grounders of answer set programming, the atoms that could be true are gathered to a fixed point,
all others are made false, and a rule is written out only for the atoms that could set it off.
Individuals that some formula could equate share a class, and those of different classes differ.

Which atoms and classes are allowed decides only whether a model is found. That the ground formulas
have none shows nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from reasoner.logic.substitution import substitute
from reasoner.logic.symbols import AT_MOST, LESS
from reasoner.logic.terms import (
    FALSE,
    TRUE,
    And,
    Apply,
    Constant,
    Count,
    Equals,
    ForAll,
    Not,
    Number,
    Or,
    Term,
    Variable,
    apparent_type,
    subterms,
)
from reasoner.logic.types import EVENT, NUMBER, TRUTH
from reasoner.prover.counting.axioms import IF
from reasoner.prover.formulas import INDIVIDUAL_TYPES, individuals
from reasoner.prover.intervals import RELATIONS
from reasoner.prover.models.normal_form import Normaliser

_Binding = dict[str, Constant]
_Predicate = tuple[str, int]
_INTERPRETED = {LESS, AT_MOST, *RELATIONS}
_ANY_NUMBER = ""
_MOST_CASES = 4


class _UngroundableError(Exception):
    """There are too many instances, or they are of something other than named individuals."""


def ground(formulas: Sequence[Term], most_steps: int) -> list[Term] | None:
    """Give one ground formula for each, or None if that cannot be done in so many steps."""
    normal = list(map(Normaliser(), formulas))
    world = _World(individuals(And((*normal, Constant("∃"), Constant("∃e", EVENT)))), most_steps)
    stale = list(range(len(normal)))
    try:
        watched = [{*_predicates(each)} for each in normal]
        while stale:
            world.grown, world.has_merged = set(), False
            for place in stale:
                world.formula(normal[place], {}, may_add=True)
            stale = [i for i, each in enumerate(watched) if world.has_merged or each & world.grown]
        world.is_complete = True
        return [world.formula(each, {}, may_add=False) for each in normal]
    except _UngroundableError:
        return None


class _World:
    def __init__(self, named: Sequence[Constant], most_steps: int) -> None:
        self.grown: set[_Predicate] = set()
        self.has_merged = False
        self.is_complete = False
        """Until it is, arithmetic is not written out, since it makes nothing possible."""
        self._steps_left = most_steps
        self._named = named
        self._class = {each.name: each.name for each in named}
        self._members: defaultdict[str, list[Constant]] = defaultdict(list)
        for each in named:
            self._members[each.name].append(each)
        self._possible: defaultdict[_Predicate, dict[tuple[str, ...], None]] = defaultdict(dict)

    def formula(self, term: Term, binding: _Binding, may_add: bool) -> Term:
        """Ground a formula in normal form. If it `may_add`, what it affirms becomes possible."""
        self._spend(1)
        match term:
            case Not(body):
                body = self.formula(body, binding, False)
                return TRUE if body is FALSE else FALSE if body is TRUE else Not(body)
            case And(operands):
                return _all([self.formula(each, binding, may_add) for each in operands])
            case Or(operands):
                return self._disjunction(operands, binding, may_add)
            case ForAll(_, body):
                instances = self._instances(term, binding)
                return _all([self.formula(body, each, may_add) for each in instances])
            case Equals(left, right):
                left, right = self._value(left, binding), self._value(right, binding)
                return self._equation(left, right, may_add)
            case Apply(function, arguments):
                atom = Apply(function, tuple(self._value(each, binding) for each in arguments))
                return atom if function in _INTERPRETED or self._allows(atom, may_add) else FALSE
        return self._value(term, binding)

    def _disjunction(self, operands: Sequence[Term], binding: _Binding, may_add: bool) -> Term:
        # Nothing is added for a disjunction that is true as things stand.
        parts = []
        for each in operands:
            parts.append(self.formula(each, binding, False))
            if parts[-1] is TRUE:
                return TRUE
        if may_add:
            equations = [i for i, each in enumerate(operands) if isinstance(each, Equals)]
            # An equation is the last resort and one is enough, which keeps the classes small.
            has_other_way = any(not isinstance(each, Equals | Not | ForAll) for each in operands)
            is_needed = not has_other_way and all(parts[i] is FALSE for i in equations)
            spare = equations[is_needed:]
            for place, each in enumerate(operands):
                if place not in spare and not isinstance(each, Not):
                    parts[place] = self.formula(each, binding, True)
        kept = tuple(each for each in parts if each is not FALSE)
        return FALSE if not kept else kept[0] if len(kept) == 1 else Or(kept)

    def _value(self, term: Term, binding: _Binding) -> Term:
        match term:
            case Variable(name) if name in binding:
                return binding[name]
            case Constant() | Number():
                return term
            case _ if not self.is_complete:
                return term
            case Count():
                inside = (part for part in subterms(term) if isinstance(part, Variable))
                return substitute(term, {x: binding[x.name] for x in inside if x.name in binding})
            case Apply(function, (condition, then, otherwise)) if function == IF:
                test = self.formula(condition, binding, False)
                return IF(test, self._value(then, binding), self._value(otherwise, binding))
            case Apply(function, arguments) if apparent_type(term) is NUMBER:
                return Apply(function, tuple(self._value(each, binding) for each in arguments))
        raise _UngroundableError

    def _equation(self, left: Term, right: Term, may_add: bool) -> Term:
        one, other = self._class_of(left), self._class_of(right)
        if isinstance(left, Constant) and left == right and self._stands_alone(one):
            return TRUE
        if one != other:
            if not may_add:
                return FALSE
            self._merge(one, other)
        return Equals(left, right)

    def _stands_alone(self, kind: str) -> bool:
        return self.is_complete or len(self._members.get(kind, ())) < 2

    def _merge(self, kept: str, lost: str) -> None:
        self.has_merged = True
        self._class.update((each.name, kept) for each in self._members[lost])
        self._members[kept] += self._members.pop(lost)
        for predicate, rows in self._possible.items():
            if any(lost in row for row in rows):
                renamed = (tuple(kept if x == lost else x for x in row) for row in rows)
                self._possible[predicate] = dict.fromkeys(renamed)

    def _allows(self, atom: Apply, may_add: bool) -> bool:
        rows, row = self._possible[_predicate(atom)], tuple(map(self._class_of, atom.arguments))
        if may_add and row not in rows:
            rows[row] = None
            self.grown.add(_predicate(atom))
        return row in rows

    def _class_of(self, term: Term) -> str:
        is_named = isinstance(term, Constant) and term.type in INDIVIDUAL_TYPES
        return self._class[term.name] if isinstance(term, Constant) and is_named else _ANY_NUMBER

    def _instances(self, rule: ForAll, binding: _Binding) -> list[_Binding]:
        """Bind a rule's variables in every way that leaves all of its conditions possible."""
        if any(each.type not in INDIVIDUAL_TYPES for each in rule.variables):
            raise _UngroundableError
        outer = {name: self._class[each.name] for name, each in binding.items()}
        matches = (match for guards in _guards(rule.body) for match in self._join(guards, outer))
        instances = []
        for row in dict.fromkeys(tuple(m.get(x.name) for x in rule.variables) for m in matches):
            for chosen in product(*map(self._range, rule.variables, row)):
                self._spend(1)
                names = (each.name for each in rule.variables)
                instances.append(binding | dict(zip(names, chosen, strict=True)))
        return instances

    def _range(self, variable: Variable, kind: str | None) -> list[Constant]:
        named = self._named if kind is None else self._members[kind]
        fitting = [each for each in named if each.type is EVENT or variable.type is not EVENT]
        # What is possible is noted by class, so while that is gathered any member speaks for all.
        return (
            fitting if self.is_complete else [*{self._class[e.name]: e for e in fitting}.values()]
        )

    def _join(self, guards: Sequence[Apply], outer: dict[str, str]) -> list[dict[str, str]]:
        """Match all the guards, taking next the one that the matches so far narrow most."""
        matches, pending = [outer], list(guards)

        def breadth(guard: Apply) -> tuple[bool, int, int]:
            names = {each.name for each in guard.arguments if isinstance(each, Variable)}
            free = names - matches[0].keys()
            return (
                len(free) == len(guard.arguments),
                bool(free),
                len(self._possible[_predicate(guard)]),
            )

        while matches and pending:
            pending.remove(guard := min(pending, key=breadth))
            matches = [wider for match in matches for wider in self._matches(guard, match)]
        return matches

    def _matches(self, guard: Apply, match: dict[str, str]) -> Iterator[dict[str, str]]:
        rows = self._possible[_predicate(guard)]
        self._spend(1 + len(rows) // 8)
        wanted = [
            match.get(each.name) if isinstance(each, Variable) else self._class_of(each)
            for each in guard.arguments
        ]
        fitting = list(rows)
        for place, kind in enumerate(wanted):
            if kind is not None:
                fitting = [row for row in fitting if row[place] == kind]
        for row in fitting:
            pairs = zip(guard.arguments, row, strict=True)
            yield match | {x.name: kind for x, kind in pairs if isinstance(x, Variable)}

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise _UngroundableError


def _guards(body: Term) -> list[list[Apply]]:
    """Lists of atoms: a formula in normal form is true unless all of some list hold."""
    cases: list[list[Apply]] = [[]]
    match body:
        case Not(Apply(function) as atom) if function not in _INTERPRETED:
            return [[atom]]
        case Or(operands):
            for more in map(_guards, operands):
                if len(cases) * len(more) <= _MOST_CASES:
                    cases = [one + other for one, other in product(cases, more)]
        case And(operands):
            either = [case for each in operands for case in _guards(each)]
            return either if all(either) else cases
        case ForAll(_, inner):
            return _guards(inner)
    return cases


def _predicates(formula: Term) -> Iterator[_Predicate]:
    for part in subterms(formula):
        if isinstance(part, Apply):
            if apparent_type(part) not in (TRUTH, NUMBER):
                raise _UngroundableError
            yield _predicate(part)


def _predicate(atom: Apply) -> _Predicate:
    if not isinstance(atom.function, Constant):
        raise _UngroundableError
    return atom.function.name, len(atom.arguments)


def _all(parts: Sequence[Term]) -> Term:
    if any(each is FALSE for each in parts):
        return FALSE
    kept = tuple(each for each in parts if each is not TRUE)
    return TRUE if not kept else kept[0] if len(kept) == 1 else And(kept)
