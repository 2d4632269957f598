"""What a formula is made of, and names for its parts that are the same on every run."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from urllib.parse import quote

from reasoner.logic.substitution import free_variables
from reasoner.logic.terms import (
    Apply,
    Constant,
    Count,
    Exists,
    ForAll,
    Number,
    Term,
    Variable,
    children,
    subterms,
)
from reasoner.logic.types import ENTITY, EVENT, INTERVAL, TRUTH, Function

INDIVIDUAL_TYPES = (ENTITY, EVENT, INTERVAL)


def shape(term: Term) -> tuple[str, tuple[Term, ...]]:
    """Split a term into a skeleton, and the individuals and free variables that fill it.

    Terms that differ only in those, or in the names of bound variables, have one skeleton.
    """
    fillers: list[Term] = []

    def spell(term: Term, bound: tuple[Variable, ...]) -> str:
        match term:
            case Variable() if term in bound:
                return f"#{bound.index(term)}"
            case Constant(name, kind) if kind is TRUTH or isinstance(kind, Function):
                return f"{name!a}:{kind}"
            case Variable() | Constant():
                fillers.append(term)
                return "_"
            case Number(value):
                return str(value)
        binds = _bound_by(term)
        parts = " ".join(spell(child, binds + bound) for child in children(term))
        return f"({type(term).__name__}{''.join(str(each.type) for each in binds)} {parts})"

    return spell(term, ()), tuple(fillers)


def digest(text: str) -> str:
    """A short name for a text, the same on every run."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]


def safe_name(symbol: Constant | Variable) -> str:
    """A name and its type in printable ASCII, with no quotation mark, bar or backslash."""
    return f"{quote(symbol.name, safe='<>:/#@ ', errors='surrogatepass')}:{symbol.type}"


def sorted_free_variables(term: Term) -> tuple[Variable, ...]:
    """The free variables, in the same order on every run."""
    return tuple(sorted(free_variables(term), key=lambda each: (each.name, str(each.type))))


def closed(formula: Term) -> Term:
    """Say that something fits the free variables: a question has an answer."""
    return Exists(free, formula) if (free := sorted_free_variables(formula)) else formula


def has_count(formulas: Iterable[Term]) -> bool:
    return any(isinstance(part, Count) for formula in formulas for part in subterms(formula))


def is_event(term: Term) -> bool:
    return isinstance(term, Constant | Variable) and term.type is EVENT


def _bound_by(term: Term) -> tuple[Variable, ...]:
    if isinstance(term, Exists | ForAll):
        return term.variables
    return (term.variable,) if isinstance(term, Count) else ()


def individuals(term: Term) -> list[Constant]:
    """The constants that name individuals, in the order in which they are first written."""
    constants = (part for part in subterms(term) if isinstance(part, Constant))
    return list(dict.fromkeys(each for each in constants if each.type in INDIVIDUAL_TYPES))


def predicates(term: Term) -> set[Term]:
    return {part.function for part in subterms(term) if isinstance(part, Apply)}
