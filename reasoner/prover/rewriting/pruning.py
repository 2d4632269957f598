"""Leaving out the parts of formulas that no proof could use.

Most of a text is such a part for any one claim, yet Z3 must find a model of it all before it can
say that the claim is open. A predicate that is only ever affirmed may as well hold of everything,
and one only ever denied of nothing (Davis and Putnam 1960). An event that no formula could notice
can be added to any model.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.logic.substitution import free_variables
from reasoner.logic.symbols import SYMBOLS
from reasoner.logic.terms import (
    FALSE,
    TRUE,
    And,
    Apply,
    Constant,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Or,
    Term,
    Variable,
    apparent_type,
    children,
    conjoin,
    conjuncts,
)
from reasoner.logic.types import EVENT, TRUTH, Function

_AFFIRMED, _DENIED, _BOTH = 1, -1, 0
_ROUNDS = 3
_PASSES = 8


def prune(formulas: Sequence[Term]) -> Sequence[Term]:
    """Weaken each formula, so that any subset of them is satisfiable just if it was."""
    for _ in range(_ROUNDS):
        uses = _uses_that_matter(formulas)
        uses.empty_the_denied()
        if (pruned := [uses.pruned(formula, _AFFIRMED) for formula in formulas]) == formulas:
            break
        formulas = pruned
    return formulas


def _uses_that_matter(formulas: Sequence[Term]) -> _Uses:
    """Ignore the formulas that the others let be true, such as rules that only feed each other."""
    uses, ignored = _Uses(), formulas
    for _ in range(_PASSES):
        candidates, ignored = ignored, list[Term]()
        for formula in candidates:
            if uses.pruned(formula, _AFFIRMED) == TRUE:
                ignored.append(formula)
            else:
                uses.read(formula, _AFFIRMED)
        if len(ignored) == len(candidates):
            return uses
    for formula in ignored:
        uses.read(formula, _AFFIRMED)
    return uses


class _Uses:
    """How some formulas use each predicate, and which events they say something of in general."""

    def __init__(self) -> None:
        self._signs: dict[Term, int] = dict.fromkeys(SYMBOLS.values(), _BOTH)
        self._guards: set[frozenset[Term]] = set()
        """For each quantifier over all events, what an event must have for it to matter."""
        self._empty: set[Term] = set()

    def empty_the_denied(self) -> None:
        """This comes last: an added event could refute a formula ignored for this reason."""
        self._empty = {predicate for predicate, sign in self._signs.items() if sign == _DENIED}

    def pruned(self, term: Term, sign: int) -> Term:
        match term:
            case Apply(Constant() as predicate) if sign == _AFFIRMED:
                return TRUE if self._signs.get(predicate, _AFFIRMED) == _AFFIRMED else term
            case Apply(predicate) if predicate in self._empty:
                return FALSE
            case Not(body):
                return _negation(self.pruned(body, -sign))
            case And(operands) | Or(operands):
                return _junction(type(term), [self.pruned(each, sign) for each in operands])
            case Implies(antecedent, consequent):
                return _implication(self.pruned(antecedent, -sign), self.pruned(consequent, sign))
            case Equals(left, right) if sign == _AFFIRMED and apparent_type(left) is TRUTH:
                return TRUE if self.pruned(And((left, right)), sign) == TRUE else term
            case Exists(variables, body):
                body = self.pruned(body, sign)
                if sign == _AFFIRMED:
                    variables, body = self._without_unnoticed(variables, body)
                return _quantified(Exists, variables, body)
            case ForAll(variables, body):
                return _quantified(ForAll, variables, self.pruned(body, sign))
        return term

    def _without_unnoticed(
        self, variables: tuple[Variable, ...], body: Term
    ) -> tuple[tuple[Variable, ...], Term]:
        for event in (each for each in variables if each.type is EVENT):
            rest = [part for part in conjuncts(body) if not _describes(part, event)]
            traits = _traits(event, body)
            is_noticed = any(guard <= traits for guard in self._guards)
            if not is_noticed and event not in free_variables(And(tuple(rest))):
                variables, body = tuple(x for x in variables if x != event), conjoin(rest)
        return variables, body

    def read(self, term: Term, sign: int) -> None:
        match term:
            case Not(body):
                self.read(body, -sign)
            case Implies(antecedent, consequent):
                self.read(antecedent, -sign)
                self.read(consequent, sign)
            case Apply(Constant() as predicate, arguments):
                is_pure = self._signs.get(predicate, sign) == sign
                self._signs[predicate] = sign if is_pure else _BOTH
                for argument in arguments:
                    if not isinstance(argument, Constant | Variable):
                        self.read(argument, _BOTH)
            case _:
                self._guards.update(_guards(term, sign))
                for child in children(term):
                    self.read(child, _BOTH if isinstance(term, Equals | Count | Apply) else sign)


def _guards(term: Term, sign: int) -> Iterator[frozenset[Term]]:
    variables: Sequence[Variable]
    match term:
        case Exists(variables, condition) if sign != _AFFIRMED:
            pass
        case ForAll(variables, body) if sign != _DENIED:
            condition = body.antecedent if isinstance(body, Implies) else TRUE
        case Count(variable, condition):
            variables = [variable]
        case _:
            return
    yield from (_traits(each, condition) for each in variables if each.type is EVENT)


def _traits(event: Variable, formula: Term) -> frozenset[Term]:
    atoms = (part for part in conjuncts(formula) if isinstance(part, Apply))
    return frozenset(atom.function for atom in atoms if _describes(atom, event))


def _describes(formula: Term, event: Variable) -> bool:
    """Whether this is an atom about an event, such as its verb or a role, that only events have."""
    match formula:
        case Apply(Constant(type=Function(argument=kind)), (first, *others)):
            return kind is EVENT and first == event and event not in others
    return False


def _quantified(kind: type[Exists | ForAll], variables: tuple[Variable, ...], body: Term) -> Term:
    if not variables or body in (TRUE, FALSE):
        return body
    match body:
        case Implies(condition, result) if kind is ForAll and not free_variables(result) & {
            *variables
        }:
            # One witness will do for all, where Z3 would make one for each, and so on for ever.
            return Implies(Exists(variables, condition), result)
    return kind(variables, body)


def _negation(body: Term) -> Term:
    return FALSE if body == TRUE else TRUE if body == FALSE else Not(body)


def _implication(antecedent: Term, consequent: Term) -> Term:
    if antecedent == FALSE or consequent == TRUE:
        return TRUE
    return consequent if antecedent == TRUE else Implies(antecedent, consequent)


def _junction(kind: type[And | Or], operands: Sequence[Term]) -> Term:
    neutral, decisive = (TRUE, FALSE) if kind is And else (FALSE, TRUE)
    if decisive in operands:
        return decisive
    kept = tuple(each for each in operands if each != neutral)
    return kept[0] if len(kept) == 1 else kind(kept)
