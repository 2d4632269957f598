"""One term language for lambda terms, projective DRSs and first-order formulas.

A formula is a term of type t with no lambda, box, merge or proposition in it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from fractions import Fraction
from typing import Generic, TypeVar

from reasoner.logic.types import ENTITY, Basic, Function, Type

_Item = TypeVar("_Item", covariant=True)

IMPLICATED = 0
"""The pointer of a conventional implicature, which always stands at the top."""


class Term:
    __slots__ = ()

    def __call__(self, *arguments: Term) -> Apply:
        return Apply(self, arguments)

    def __str__(self) -> str:
        from reasoner.logic.printing import dumps

        return dumps(self)

    def _repr_svg_(self) -> str | None:
        from reasoner.logic.drawing import as_svg

        return as_svg(self)


@dataclass(frozen=True, slots=True)
class Variable(Term):
    name: str
    type: Type = ENTITY
    anchor: int | None = field(default=None, compare=False)
    """The position of the word that introduced it. Renaming keeps it."""

    def __hash__(self) -> int:
        return hash(self.name)


@dataclass(frozen=True, slots=True)
class Constant(Term):
    """An individual, predicate or function. Its name may be any string."""

    name: str
    type: Type = ENTITY

    def __hash__(self) -> int:
        return hash(self.name)  # hashing the type too would walk it every time


@dataclass(frozen=True, slots=True)
class Number(Term):
    value: Fraction


@dataclass(frozen=True, slots=True)
class Apply(Term):
    function: Term
    arguments: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Lambda(Term):
    variable: Variable
    body: Term


@dataclass(frozen=True, slots=True)
class Not(Term):
    body: Term


@dataclass(frozen=True, slots=True)
class And(Term):
    """With no operands it is true."""

    operands: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Or(Term):
    """With no operands it is false."""

    operands: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Implies(Term):
    """Where the antecedent is a box, its referents are universal and bind in the consequent."""

    antecedent: Term
    consequent: Term


@dataclass(frozen=True, slots=True)
class Equals(Term):
    """Identity of individuals or numbers; between truth values, the biconditional."""

    left: Term
    right: Term


@dataclass(frozen=True, slots=True)
class Exists(Term):
    variables: tuple[Variable, ...]
    body: Term


@dataclass(frozen=True, slots=True)
class ForAll(Term):
    variables: tuple[Variable, ...]
    body: Term


@dataclass(frozen=True, slots=True)
class Count(Term):
    """The number of individuals of which the body holds. What is counted is finite."""

    variable: Variable
    body: Term


@dataclass(frozen=True, slots=True)
class Pointed(Generic[_Item]):
    """A referent or condition, with the label of the box where it is interpreted."""

    pointer: int
    item: _Item


@dataclass(frozen=True, slots=True)
class Box(Term):
    """A projective DRS (Venhuizen, Bos and Brouwer 2013), of type t.

    A pointer that is the label of no accessible box is free, and marks a presupposition.
    """

    label: int
    referents: tuple[Pointed[Variable], ...] = ()
    conditions: tuple[Pointed[Term], ...] = ()


class MergeKind(Enum):
    """What becomes of the left box's content."""

    ASSERTIVE = "+"
    PROJECTIVE = "*"
    IMPLICATIVE = "•"


@dataclass(frozen=True, slots=True)
class Merge(Term):
    """The left box merged into the right one. The left's referents bind in the right."""

    kind: MergeKind
    left: Term
    right: Term


@dataclass(frozen=True, slots=True)
class Proposition(Term):
    """The body holds in the context that the referent names, and perhaps nowhere else."""

    referent: Term
    body: Term


TRUE = And(())
FALSE = Or(())


def children(term: Term) -> tuple[Term, ...]:
    """The direct subterms, without the variables that the term binds."""
    match term:
        case Apply():
            return term.function, *term.arguments
        case Constant() | Variable():
            return ()
        case And() | Or():
            return term.operands
        case Lambda() | Not() | Exists() | ForAll() | Count():
            return (term.body,)
        case Implies():
            return term.antecedent, term.consequent
        case Equals() | Merge():
            return term.left, term.right
        case Box():
            return tuple(condition.item for condition in term.conditions)
        case Proposition():
            return term.referent, term.body
    return ()


def map_children(term: Term, change: Callable[[Term], Term]) -> Term:
    """Rebuild a term with each of its `children` changed, from left to right."""
    match term:
        case Apply():
            return Apply(change(term.function), tuple(map(change, term.arguments)))
        case Constant() | Variable():
            return term
        case And() | Or():
            return type(term)(tuple(map(change, term.operands)))
        case Lambda() | Not() | Exists() | ForAll() | Count():
            return replace(term, body=change(term.body))
        case Implies():
            return Implies(change(term.antecedent), change(term.consequent))
        case Equals() | Merge():
            return replace(term, left=change(term.left), right=change(term.right))
        case Box():
            conditions = tuple(Pointed(each.pointer, change(each.item)) for each in term.conditions)
            return Box(term.label, term.referents, conditions)
        case Proposition():
            return Proposition(change(term.referent), change(term.body))
    return term


def subterms(term: Term) -> Iterator[Term]:
    """Yield the term and everything in it, in the order in which they are written."""
    stack = [term]
    while stack:
        yield (current := stack.pop())
        kind = type(current)
        if kind is not Constant and kind is not Variable:
            stack += children(current)[::-1]


def conjuncts(term: Term) -> tuple[Term, ...]:
    """The operands of a conjunction, however it is bracketed; of anything else, itself."""
    if isinstance(term, And):
        return tuple(part for operand in term.operands for part in conjuncts(operand))
    return (term,)


def conjoin(terms: Iterable[Term]) -> Term:
    """One flat conjunction of some terms, or their only conjunct."""
    operands = tuple(part for term in terms for part in conjuncts(term))
    return operands[0] if len(operands) == 1 else And(operands)


def merged_label(term: Term) -> int | None:
    """The label that a box or a merge ends up with, where that is plain without reducing it."""
    while isinstance(term, Merge):
        term = term.right
    return term.label if isinstance(term, Box) else None


def apparent_type(term: Term) -> Type:
    """The type that a term has if it is well typed. Arguments are not looked at."""
    match term:
        case Variable() | Constant():
            return term.type
        case Number() | Count():
            return Basic.NUMBER
        case Lambda():
            return Function(term.variable.type, apparent_type(term.body))
        case Apply():
            result = apparent_type(term.function)
            for _ in term.arguments:
                result = result.result if isinstance(result, Function) else result
            return result
    return Basic.TRUTH
